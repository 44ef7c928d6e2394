"""Who is let in, and their folders. A guest is known by the token in their browser."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from honor_core.errors import HonorError, UsageError
from honor_core.sketch.languages import ENGLISH, first_known
from honor_core.text import plain
from honor_net import opening
from honor_net.errors import BrokerError, JoinError, SaveError
from honor_net.plan import Pilot
from honor_net.room import Room
from honor_net.room_status import REMOVED
from honor_net.status import Player
from honor_net.storage.folders import using_home
from honor_net.storage.room_file import find_rooms
from honor_net.table import Table
from honor_tui.serve.guest_folders import (
    GuestFolders,
    enter,
    keys_in,
    read_bookmark,
    write_bookmark,
)
from honor_tui.settings import LONGEST_NAME, load_settings
from honor_tui.web.entrance import Entrance
from honor_tui.web.guest import Guest
from honor_tui.web.limits import WebLimits
from honor_tui.web.messages import Hello, Join
from honor_tui.web.page_socket import PageSocket, RefusedError
from honor_tui.web.wording import explain

_logger = logging.getLogger(__name__)

LINK_CHANGED = "This room has a new link. Ask the host for it."
_FORM_SECONDS = 1800.0


class Guests:
    def __init__(self, folder: Path, limits: WebLimits, pilot: Pilot) -> None:
        self._folders = GuestFolders(folder)
        self._limits = limits
        self._pilot = pilot
        self._guests: dict[Path, Guest] = {}
        self._entering: set[Path] = set()
        self._locks: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    @property
    def present(self) -> int:
        return len(self._guests)

    def knows(self, entrance: Entrance, token: str) -> bool:
        """Whether they have been in that room, and have not left it."""
        return bool(read_bookmark(self._home(entrance, token)))

    def _home(self, entrance: Entrance, token: str) -> Path:
        return self._folders.with_code(entrance.room_id, token)

    async def serve(
        self,
        page: PageSocket,
        hello: Hello,
        entrance: Entrance,
        look_again: Callable[[], Entrance | None],
    ) -> None:
        """For as long as the page is connected. The room may change while a name is typed."""
        home = self._home(entrance, hello.token)
        with using_home(home):
            language = first_known([load_settings().language, *hello.languages]) or ENGLISH
            try:
                guest = await self._come_back(home, entrance, language)
            except BrokerError:
                # The page tries again by itself, as it does when the gateway is down.
                return
            except HonorError as error:
                raise RefusedError(explain(error.problem)) from None
            problem = ""
            while guest is None:
                join = await self._ask_name(page, problem)
                try:
                    guest = await self._arrive(home, look_again(), join, language)
                except RefusedError:
                    raise
                except HonorError as error:
                    problem = explain(error.problem)
            await guest.serve(page)

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*(guest.close() for guest in list(self._guests.values())))

    async def _ask_name(self, page: PageSocket, problem: str) -> Join:
        await page.send({"join": {"problem": problem, "longest": LONGEST_NAME}})
        while not isinstance(message := await page.receive(_FORM_SECONDS), Join):
            pass
        return message

    async def _come_back(self, home: Path, entrance: Entrance, language: str) -> Guest | None:
        """None for someone who has yet to give a name."""
        async with self._lock(home):
            if guest := await self._staying(home):
                return guest
            bookmark = read_bookmark(home)
            # A player's stored place is deleted when they learn that they were removed.
            lost = bookmark.get("seated") and not find_rooms()
            _check(home, entrance, known=bool(bookmark) and not lost)
            if not bookmark:
                return None
            join = Join(str(bookmark.get("name", "Guest")), watch=not bookmark.get("seated"))
            return await self._enter(home, entrance, join, language)

    async def _arrive(
        self, home: Path, entrance: Entrance | None, join: Join, language: str
    ) -> Guest:
        if entrance is None:
            raise RefusedError(LINK_CHANGED)
        if not (name := plain(join.name, LONGEST_NAME)):
            raise UsageError("Type a name first.")
        async with self._lock(home):
            if guest := await self._staying(home):
                return guest
            _check(home, entrance, known=False)
            guest = await self._enter(home, entrance, Join(name, join.watch), language)
            guest.rename(name)
            return guest

    def _lock(self, home: Path) -> asyncio.Lock:
        return self._locks.setdefault(home, asyncio.Lock())

    async def _staying(self, home: Path) -> Guest | None:
        """The guest, if their peer is running. One that is stopping must let go of its files."""
        if (guest := self._guests.get(home)) and guest.closing:
            await guest.close()
            return None
        return guest

    async def _enter(self, home: Path, entrance: Entrance, join: Join, language: str) -> Guest:
        if self.present + len(self._entering) >= self._limits.guests:
            raise RefusedError(
                f"This gateway already has its limit of {self._limits.guests} guests."
            )
        self._entering.add(home)
        try:
            if not home.exists():
                self._make_room()
            enter(home)
            room = await self._open(entrance, join, replace(self._pilot, language=language))
            try:
                if self._closed:
                    raise BrokerError("The gateway is stopping.")
                seated = "yes" if room.file else ""
                write_bookmark(home, {"room": room.id, "name": join.name, "seated": seated})
            except BaseException:
                await room.close(cut_off=True)
                raise
        except OSError as error:
            _logger.info("Could not store a guest's place: %s", error.strerror)
            raise SaveError("The gateway can't store a guest's place.") from None
        finally:
            self._entering.discard(home)
        self._guests[home] = guest = Guest(room, home, self._limits, lambda: self._guests.pop(home))
        return guest

    def _make_room(self) -> None:
        # It runs on the loop, so that nobody can come back to a folder while it is being deleted.
        if not self._folders.make_room(self._limits.disk, {*self._guests, *self._entering}):
            raise RefusedError("This gateway has no disk space left for another guest.")

    async def _open(self, entrance: Entrance, join: Join, pilot: Pilot) -> Room:
        invite, via, stored = entrance.invite, entrance.via, find_rooms()
        opened: Room | Table | None = None
        if stored or not join.watch:
            # A place is found by the name that it was stored under, which may have changed since.
            player = Player(stored[0].record.name if stored else join.name)
            try:
                opened = await opening.join_room(invite, player, pilot, via=via)
            except JoinError as error:
                if stored or not error.can_watch:
                    raise
        opened = opened or await opening.watch_room(invite, join.name, via=via, pilot=pilot)
        if not isinstance(opened, Room):
            await opened.close(cut_off=True)
            raise JoinError("The room is not answering.", advice="Try again in a moment.")
        opened.set_pace(pilot.pace)
        return opened


def _check(home: Path, entrance: Entrance, known: bool) -> None:
    if not keys_in(home, entrance.room_id).isdisjoint(entrance.removed):
        raise RefusedError(REMOVED.cause)
    if entrance.former and not known:
        raise RefusedError(LINK_CHANGED)
