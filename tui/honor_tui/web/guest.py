"""One guest's peer, which outlasts their page. It drops out once the page has been gone a while."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import REMOVED, RoomUpdate, Stage
from honor_net.storage.folders import using_home
from honor_tui.serve.guest_folders import BOOKMARK, note_visit, trim
from honor_tui.web.frames import Frames
from honor_tui.web.inputs import take_input
from honor_tui.web.limits import WebLimits
from honor_tui.web.page_socket import PageSocket
from honor_tui.web.visit import Visit
from honor_tui.web.wording import explain

_logger = logging.getLogger(__name__)


class Guest:
    """Make it, and call `serve`, with the guest's home in use."""

    def __init__(
        self, room: Room, home: Path, limits: WebLimits, on_closed: Callable[[], object]
    ) -> None:
        self._room = room
        self._home = home
        self._limits = limits
        self._on_closed = on_closed
        self._page: PageSocket | None = None
        self._drop: asyncio.TimerHandle | None = None
        self._key: bytes | None = None
        self._games = -1
        self.closing: asyncio.Task[None] | None = None
        self.visit = Visit(room, self._changed, self._leave)
        room.subscribe(self._follow)
        self._follow(None)
        self._drop_after(monotonic())

    def rename(self, name: str) -> None:
        """For someone who has left, and comes back to their points under another name."""
        if (me := self._room.status.me) and self._room.file and me.players[0].name != name:
            with suppress(HonorError):
                self._room.introduce([replace(me.players[0], name=name)])

    async def serve(self, page: PageSocket) -> None:
        """Until the page goes, or another of this guest's takes its place."""
        if self._page:
            self._page.end("You have this room open in another tab.", "Play here")
        if self._drop:
            self._drop.cancel()
        self._page = page
        self.visit.show_on(page.display)
        frames = Frames(self.visit)
        tasks = [
            asyncio.create_task(page.send_frames(frames.next)),
            asyncio.create_task(self._listen(page, frames)),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()
            if self._page is page:
                self._page = None
                self._drop_after(page.heard_at)

    async def close(self, *, cut_off: bool = True) -> None:
        await asyncio.shield(self._begin_closing(cut_off))

    async def _listen(self, page: PageSocket, frames: Frames) -> None:
        while True:
            message = await page.receive(self._limits.drop_seconds)
            if self._page is page and not self.closing:
                take_input(self.visit, frames, message)
                page.changed()

    def _changed(self) -> None:
        if self._page:
            self._page.changed()

    def _follow(self, _: RoomUpdate | None) -> None:
        status = self._room.status
        with suppress(OSError):
            if status.me and status.me.key != self._key:
                self._key = status.me.key
                note_visit(self._home, self._room.id, self._key)
            if status.games_played != self._games:
                self._games = status.games_played
                trim(self._home, self._limits.disk_per_guest)
        if status.stage is not Stage.CLOSED:
            return
        if status.trouble == REMOVED:
            self._end(REMOVED.cause, button="", for_good=True)
        elif self.visit.game is None:
            # A game's last moves and its results are still worth seeing.
            self._end(explain(status.trouble) if status.trouble else "The room has closed.")

    def _leave(self) -> None:
        self._end("You have left the room.", "Join again", for_good=True)

    def _end(self, text: str, button: str = "Try again", for_good: bool = False) -> None:
        if for_good:
            with suppress(OSError):
                (self._home / BOOKMARK).unlink()
        if self._page:
            self._page.end(text, button)
        self._begin_closing(cut_off=False)

    def _drop_after(self, heard_at: float) -> None:
        if not self.closing:
            left = heard_at + self._limits.drop_seconds - monotonic()
            self._drop = asyncio.get_running_loop().call_later(left, self._begin_closing, True)

    def _begin_closing(self, cut_off: bool) -> asyncio.Task[None]:
        async def close() -> None:
            try:
                await self._room.close(cut_off=cut_off)
            except Exception:
                _logger.exception("A fault kept a guest's peer from closing")
            finally:
                self._on_closed()

        if not self.closing:
            if self._drop:
                self._drop.cancel()
            self.visit.stop()
            with using_home(self._home):
                self.closing = asyncio.create_task(close())
        return self.closing
