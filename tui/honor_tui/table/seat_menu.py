"""The menu's rows for pausing, for seats and for the host's powers during a game."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from honor_net.room_status import Late, LateRequest, Stage
from honor_net.status import Connection, Phase
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.journal import badge
from honor_tui.kit.lines import cut
from honor_tui.kit.palette import QUIET
from honor_tui.shell import Shell
from honor_tui.table.context import TableContext

if TYPE_CHECKING:
    from honor_net.room import Room

_LATE = {
    Late.ASK: ("ask me", "You are asked before someone takes a bot's seat."),
    Late.WELCOME: ("welcome", "Anyone who comes can take a bot's seat."),
    Late.WATCH: ("only watch", "They watch, and wait for the next game."),
}


class SeatMenu:
    def __init__(self, app: Shell, context: TableContext) -> None:
        self._app = app
        self._context = context
        self._table = context.table

    @property
    def _playing(self) -> bool:
        return self._table.status.phase is Phase.PLAYING and not self._context.guide

    @property
    def _hosting(self) -> bool:
        room = self._context.room
        return room.status.hosting if room else self._table.status.hosting

    def pause_rows(self, toggle: Callable[[], object]) -> Iterator[Row]:
        status = self._table.status
        if not self._playing:
            return
        if status.paused_by is not None:
            reason = f"{status.paused_by} or the host can end this pause."
            row = Row("End the pause", "Ctrl-P", "The clocks run again.", toggle)
            yield row if status.can_unpause else self._greyed("End the pause", reason)
        elif status.my_seats or self._hosting:
            yield self._new_feature(Row("Pause", "Ctrl-P", "Stops every clock.", toggle))

    def rows(self) -> Iterator[Row]:
        status, room = self._table.status, self._context.room
        if not self._playing or status.connection is Connection.LOCAL:
            return
        if status.my_seats:
            about = "A bot has it for the rest of the game, and you watch."
            if self._table.game.drop_in:
                about = "It stays empty, with your points, and you watch."
            yield self._new_feature(Row("Give up my seat", help=about, run=self._ask_to_give_up))
        elif room:
            yield from self._watcher_rows(room)
        if room and self._hosting:
            late = room.status.late
            word, about = _LATE[late]

            def change(by: int) -> None:
                self._context.attempt(partial(room.change_late, cycle(list(Late), late, by)))

            yield self._new_feature(Row("Late arrivals", word, about, change=change))
        if self._hosting or (status.short_of_players and status.my_seats):
            about = "For everyone, with no winner."
            yield self._new_feature(Row("End the game", help=about, run=self.ask_to_end))

    def _watcher_rows(self, room: "Room") -> Iterator[Row]:
        status, me = self._table.status, room.status.me
        if me is None or room.status.stage is not Stage.PLAYING:
            return
        stand = partial(self._context.attempt, room.stand)
        if me.late in (LateRequest.ASKING, LateRequest.ADMITTED):
            yield Row("Stop asking for a seat", help="You go on watching.", run=stand)
            return
        welcome = room.status.late is not Late.WATCH and len(me.players) == 1
        if status.free_seats and welcome:
            how = "Join the next round" if self._table.game.drop_in else "Take over from a bot"
            about = f"{how}. If the host says no, you are in line for the next game."
            yield self._new_feature(Row("Take a seat", help=about, run=partial(self._take, room)))
        elif status.free_seats and len(me.players) == 1:
            yield self._greyed("Take a seat", "The host lets nobody in until the next game.")
        if me.wants_seat:
            yield Row("Leave the line", help="You will watch the next game too.", run=stand)
        elif not (status.free_seats and welcome) or status.outdated:
            # While a seat can be had, getting in line is the same as asking for it.
            sit = partial(self._context.attempt, room.sit)
            about = "Those who sat out get a seat first."
            yield Row("Get in line for the next game", help=about, run=sit)

    def _take(self, room: "Room") -> None:
        status = self._table.status
        rows = [
            Row(
                [badge(status.seats[seat])],
                run=partial(self._context.attempt, partial(room.sit, seat)),
            )
            for seat in status.free_seats
        ]
        if len(rows) > 1:
            self._app.push_screen(Dialog("Take whose seat?", rows=lambda: rows))
        else:
            self._context.attempt(partial(room.sit, next(iter(status.free_seats), None)))

    def _ask_to_give_up(self) -> None:
        again = " It is yours again only if the host lets you back in." * bool(self._context.room)
        text = f"A bot plays on from where you are, and you watch.{again}"
        if self._table.game.drop_in:
            text = "The game goes on without you, and you watch. Your points stay with the seat."
        self._confirm("Give up your seat?", text, "Give it up", self._table.give_up_seat)

    def ask_to_end(self) -> None:
        text = "It ends for everyone and can't be resumed. Nobody wins or gets a point."
        self._confirm("End the game?", text, "End it", self._table.end_game)

    def _confirm(self, title: str, text: str, yes: str, action: Callable[[], object]) -> None:
        def act() -> None:
            # The game may have ended while the question was up, and the room gone on to the next.
            if self._playing:
                self._context.attempt(action)

        self._app.push_screen(Dialog.confirm(title, text, yes, act))

    def _new_feature(self, row: Row) -> Row:
        """The row, greyed out if a seated player's release can't follow it."""
        if not (outdated := self._table.status.outdated):
            return row
        have = "has" if len(outdated) == 1 else "have"
        reason = f"{cut(', '.join(outdated), 34)} {have} an older release, which can't follow this."
        return self._greyed(str(row.label), reason)

    def _greyed(self, label: str, reason: str) -> Row:
        """The cursor can rest on it, to show the reason."""
        tell = partial(self._app.tell, label, reason)
        return Row([(label, QUIET)], "not now", reason, tell, verb="why")


def succession(room: "Room | None") -> str:
    """If we are the host, who takes over when we leave."""
    if room is None or not room.status.hosting:
        return ""
    for person in room.status.people:
        if person.key == room.status.heir:
            return f"{cut(person.name, 16)} becomes the host."
    return "Nobody here can take over as host."
