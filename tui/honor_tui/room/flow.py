"""Follows a room: to each game as it begins, and home when the room closes.

Going back to the lobby is the person's own step, so that they can read the results in peace.
"""

from collections.abc import Callable
from typing import Any, Protocol

from textual.screen import Screen
from textual.timer import Timer

from honor_net.room import Room
from honor_net.room_status import REMOVED, RoomChanged, RoomUpdate, Stage
from honor_net.status import Phase
from honor_net.table import Table
from honor_net.updates import Changed, Noticed
from honor_tui.room.arrival import greet
from honor_tui.room.context import RoomContext
from honor_tui.room.lobby import RoomLobbyPage
from honor_tui.shell import Shell
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.context import TableContext

LAST_MOVES_SECONDS = 6.0
"""How long to wait for the end of a game that the room has already left behind."""
_GOES_ON = "Guests can still come in by {}, until a few minutes after the last has left."
_UNDER_WAY = (Phase.PLAYING, Phase.WAITING)


def game_to_show(room: Room, on_screen: Table | None, last_shown: Table | None) -> Table | None:
    """The room's game, if the person should now be taken to it."""
    table = room.table
    if table is None or table is on_screen:
        return None
    if table.status.phase is Phase.OVER:
        return None if table is last_shown else table
    playing = room.status.stage is Stage.PLAYING and table.status.phase in _UNDER_WAY
    return table if playing else None


def left_behind(room: Room, on_screen: Table | None) -> bool:
    """The room is done with a game whose end has not come."""
    between_games = room.status.stage in (Stage.LOBBY, Stage.OVER)
    return bool(on_screen and between_games and on_screen.status.phase in _UNDER_WAY)


class RoomShell(Shell, Protocol):
    @property
    def context(self) -> TableContext | None: ...
    @property
    def screen(self) -> Screen[Any]: ...

    def show_game(self, context: TableContext) -> None: ...
    def call_later(self, callback: Callable[[], None], /) -> object: ...
    def set_timer(self, delay: float, callback: Callable[[], None], /) -> Timer: ...


class RoomFlow:
    def __init__(self, app: RoomShell, room: Room) -> None:
        self._app = app
        self.room = room
        self.context = RoomContext(room, app.user.explain)
        self._shown: Table | None = None
        self._followed: Table | None = None
        self._unfollow: Callable[[], object] = lambda: None
        self._greeted = False
        self._giving_up: Timer | None = None
        self._unsubscribe = room.subscribe(self._hear)

    @property
    def why_over(self) -> str:
        """The title for the news that the person is no longer in the room."""
        status = self.room.status
        if status.stage is not Stage.CLOSED:
            return "The table has closed"
        return "You were removed" if status.trouble == REMOVED else "The room has closed"

    def begin(self) -> None:
        if table := self._game_to_show():
            self._show(table)
        else:
            self._app.show_lobby()
        self.review_soon()

    async def close(self, *, cut_off: bool = False) -> str | None:
        self._unsubscribe()
        self._unfollow()
        status = self.room.status
        goes_on = status.stage is not Stage.CLOSED and (status.heir or not status.hosting)
        parting = await self.room.close(cut_off=cut_off)
        ways = {"ssh" if line.startswith("ssh ") else "phone" for line in status.entrances}
        told = goes_on and ways and (parting or status.hosting)
        still = _GOES_ON.format(" or ".join(sorted(ways))) if told else None
        return "\n".join(filter(None, (parting, still))) or None

    def review_soon(self) -> None:
        # The room calls back from outside Textual, so use the app's own queue.
        self._app.call_later(self._review)

    def _hear(self, update: RoomUpdate) -> None:
        if isinstance(update, RoomChanged):
            self.review_soon()
            return
        at_table = self._app.context
        # A table hears its room's chat too, and records it in the same log.
        if at_table is None:
            self.context.record(update)
        if isinstance(update, Noticed) and self.room.status.stage is not Stage.PLAYING:
            self.context.notice = update.text

    def _review(self) -> None:
        app, status = self._app, self.room.status
        if app.room is not self.room:
            return
        self._follow(self.room.table)
        if status.stage is Stage.CLOSED:
            # A game's last moves and its results are still worth seeing.
            if app.context is None or status.trouble == REMOVED:
                app.go_home(status.trouble)
        elif table := self._game_to_show():
            page = app.screen
            in_chat = self.context.draft.open and isinstance(page, BaseTablePage)
            if not (in_chat or isinstance(page, RoomLobbyPage)):
                app.interrupt()
            self._show(table)
        elif self._left_behind() and self._giving_up is None:
            self._giving_up = app.set_timer(LAST_MOVES_SECONDS, self._give_up)
        # A game's board replaces whatever is shown, so wait for it.
        arrived = status.stage is not Stage.PLAYING or app.context
        if arrived and not self._greeted and status.stage is not Stage.CLOSED:
            self._greeted = greet(app, self.room)

    def _follow(self, table: Table | None) -> None:
        """A table's phase may change a moment after its room's stage."""
        if table is self._followed:
            return
        self._unfollow()
        self._followed = table

        def hear(update: object) -> None:
            if isinstance(update, Changed) and self._game_to_show():
                self.review_soon()

        self._unfollow = table.subscribe(hear) if table else lambda: None

    def _game_to_show(self) -> Table | None:
        context = self._app.context
        return game_to_show(self.room, context.table if context else None, self._shown)

    def _show(self, table: Table) -> None:
        context = TableContext(table, None, self._app.user.explain, self.context.chat_log)
        context.room, context.draft = self.room, self.context.draft
        self._shown, self.context.notice = table, ""
        self._app.show_game(context)

    def _left_behind(self) -> bool:
        context = self._app.context
        return left_behind(self.room, context.table if context else None)

    def _give_up(self) -> None:
        self._giving_up = None
        if self._app.room is self.room and self._left_behind():
            self._app.interrupt()
            self._app.show_lobby()
            self.context.notice = "That game is over, and the room has gone on to the next."
