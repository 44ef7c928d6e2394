"""A room with no screen: its invite, its lobby, and each game in turn.

Standard output ends with a result. Nobody knows between two games that the second will come, so
what is said there goes to standard error.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing

from honor_core.errors import HonorError, Problem
from honor_net.room import Room
from honor_net.room_status import LateRequest, RoomChanged, RoomUpdate, Stage
from honor_net.status import Phase
from honor_net.table import Table
from honor_net.updates import Changed, Update
from honor_tui.cli.headless_table import HeadlessTable
from honor_tui.cli.printer import Printer, warn
from honor_tui.cli.text_output import TextOutput, lobby_line

_QUICK_ANSWER_SECONDS = 2.0

NO_GAME = Problem(
    "This room has no game planned.", "To choose one, run honor resume without --autopilot."
)
NO_SEAT = Problem("The room closed before you had a seat.", "Ask the host for a new invite.")


class HeadlessRoom:
    def __init__(self, room: Room, printer: Printer) -> None:
        self._room = room
        self._printer = printer
        self._output = TextOutput()
        self._latest: dict[str, object] = {}
        """What was last printed on each subject."""
        self._playing = False
        """A game is being followed. Its table passes on the room's chat and notices."""
        self._results = 0
        self._link: str | None = None
        """The line for phones that was printed last, if this machine lets them in."""
        self._lobby: Table | None = None
        self._leave_lobby: Callable[[], None] = lambda: None

    async def run(self, entrance: Callable[[Room], Awaitable[Sequence[str]]] | None) -> int:
        """Returns the exit status."""
        room = self._room
        self._print_invite()
        opening = len(self._printer)
        unsubscribe = room.subscribe(self._on_update)
        self._on_update(RoomChanged(room.status))
        # A game between bots may begin at once, so it is followed from now on.
        following = asyncio.create_task(self._follow())
        try:
            if entrance:
                lines = await entrance(room)
                self._printer.insert(opening, lines)
                self._link = next((line for line in lines if line.startswith("web: ")), None)
            if room.came_for_a_seat and not room.stays:
                await self._wait_for_seat()
            return await self._printer.during(following)
        finally:
            unsubscribe()
            self._leave_lobby()
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)

    async def _wait_for_seat(self) -> None:
        def explain() -> None:
            if (me := self._room.status.me) and me.late is LateRequest.ASKING:
                warn("The game has begun. Waiting for the host to give you a seat...")

        timer = asyncio.get_running_loop().call_later(_QUICK_ANSWER_SECONDS, explain)
        try:
            await self._room.until_seated()
        finally:
            timer.cancel()

    async def _follow(self) -> int:
        room = self._room
        failed = had_seat = False
        unsaved = None
        async with aclosing(room.games()) as games:
            async for table in games:
                # That of the last game is told on leaving.
                warn(unsaved)
                game, self._playing = HeadlessTable(table, self._printer), True
                await game.follow()
                self._results += 1
                failed |= game.failed
                had_seat |= bool(table.status.my_seats)
                if not room.stays:
                    return int(failed)
                self._playing, unsaved = False, table.unsaved
                self._latest.pop("lobby", None)
                self._on_update(RoomChanged(room.status))
        if not (self._results and room.ended_well):
            raise HonorError.of(room.status.trouble or NO_GAME)
        if room.came_for_a_seat and not had_seat:
            raise HonorError.of(NO_SEAT)
        return int(failed)

    def _on_update(self, update: RoomUpdate) -> None:
        if self._results and not self._room.stays:
            return
        if not isinstance(update, RoomChanged):
            if not self._playing:
                self._printer.add(self._output.lines(update), to_stderr=self._results > 0)
            return
        status = update.status
        if status.stage in (Stage.LOBBY, Stage.PLAYING):
            self._print_invite()
        if status.stage is Stage.LOBBY and not self._playing:
            if self._is_new("lobby", line := lobby_line(status.seats)):
                self._printer.add([line], to_stderr=self._results > 0)
            if (table := self._room.table) is not self._lobby:
                self._leave_lobby()
                self._lobby = table
                self._leave_lobby = table.subscribe(self._on_lobby) if table else lambda: None
            self._warn_of_trouble()

    def _on_lobby(self, update: Update) -> None:
        if isinstance(update, Changed) and update.status.phase is Phase.LOBBY:
            self._warn_of_trouble()

    def _warn_of_trouble(self) -> None:
        table, status = self._lobby, self._room.status
        in_lobby = table and table.status.phase is Phase.LOBBY
        # The table's is the more exact, as it finds out why a broker has gone quiet.
        trouble = (table.status.trouble if table and in_lobby else None) or status.trouble
        if status.stage is Stage.LOBBY and self._is_new("trouble", trouble):
            warn(trouble)

    def _print_invite(self) -> None:
        room = self._room
        if (room.status.hosting or room.broker) and self._is_new("invite", str(room.invite)):
            self._printer.add([f"invite: {room.invite}"])
            if self._is_new("reach", room.invite.reach):
                warn(room.invite.reach)
        if self._link and (link := room.status.link) and self._link != f"web: {link}":
            self._link = f"web: {link}"
            self._printer.add([self._link])
        if self._is_new("code", code := room.announced_code) and code:
            self._printer.add([f"code: {code}"])
        if self._is_new("nearby", room.nearby_problem):
            warn(room.nearby_problem)

    def _is_new(self, subject: str, value: object) -> bool:
        before, self._latest[subject] = self._latest.get(subject), value
        return value != before
