"""The rooms on the local network, for a form that takes a four-digit code."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from honor_core.registry import title_of
from honor_net.lan import NONE_FOUND, Browser, NearbyRoom, is_short_code
from honor_net.lan.browser import BROWSE_SECONDS
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row
from honor_tui.kit.lines import cut
from honor_tui.kit.palette import QUIET
from honor_tui.pages.form_page import FormPage

LOOKING = "Looking for rooms nearby…"


def room_name(room: NearbyRoom) -> str:
    return f"{cut(room.host, 20)}'s room" if room.host else "A room"


def _row(room: NearbyRoom, run: Callable[[], object]) -> Row:
    seats = f"{room.open_seats} open" if room.open_seats else "full"
    about = f"{title_of(room.game)}, {'playing' if room.phase == 'playing' else seats}"
    help = cut(f"At {room.address}: {', '.join(room.players)}", 100)
    return Row(room_name(room), about, help, run, "choose")


class NearbyRooms:
    """`go` is called with the room that the person means, and the code that they typed."""

    def __init__(self, page: FormPage, go: Callable[[NearbyRoom, str], object]) -> None:
        self._page = page
        self._go = go
        self._browser = Browser(page.repaint)
        self._started = False
        self._all_heard = False
        """Every room has had the time to answer."""
        self._waiting_code: str | None = None

    def look(self) -> None:
        """Keep the list up to date until the page closes."""
        if not self._started:
            self._started = True
            self._page.run_worker(self._look(), group="nearby")

    async def _look(self) -> None:
        async with self._browser:
            if not self._browser.problem:
                await asyncio.sleep(BROWSE_SECONDS)
            self._all_heard = True
            code, self._waiting_code = self._waiting_code, None
            if code and self._page.is_active:
                self.use_code(code)
            self._page.repaint()
            await asyncio.Event().wait()

    @property
    def note(self) -> str:
        """What to say of a code that waits for the rooms to answer."""
        return LOOKING if self._waiting_code else ""

    @property
    def why_none(self) -> str:
        if self._browser.rooms or not self._all_heard:
            return ""
        return self._page.honor.user.explain(self._browser.problem or NONE_FOUND).line

    def forget_code(self) -> None:
        self._waiting_code = None

    def rows(self) -> Iterator[Row]:
        for room in self._browser.rooms:
            yield _row(room, partial(self._ask_for_code, room))
        if not self._browser.rooms:
            yield Row([("None found." if self._all_heard else "Looking…", QUIET)])

    def use_code(self, code: str) -> None:
        """A code is never tried on a guess, since each room allows only a few wrong tries."""
        rooms = self._browser.rooms
        if not self._all_heard:
            self._waiting_code = code
            self.look()
        elif not rooms:
            self._page.error = self.why_none
        elif len(rooms) == 1:
            self._go(rooms[0], code)
        else:
            rows = [_row(room, partial(self._go, room, code)) for room in rooms]
            text = "Several rooms are nearby. Whose code is it?"
            self._page.honor.push_screen(Dialog("Which room?", text, lambda: rows))

    def _ask_for_code(self, room: NearbyRoom, again: bool = False) -> None:
        code = Field(limit=12)

        def submit() -> None:
            if is_short_code(code.text):
                self._go(room, code.text)
            else:
                self._ask_for_code(room, again=True)

        text = "A room's code is four digits." if again else "Type the four-digit code."
        row = Row("Code", "0000", run=submit, verb=self._page.verb, field=code)
        dialog = Dialog(room_name(room), f"{text} It is in the room's lobby.", lambda: [row])
        self._page.honor.push_screen(dialog)
