"""Where one guest is: the lobby or a game, and which sheet is open over it. A reload keeps it."""

import asyncio
from collections import deque
from collections.abc import Callable

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import RoomChanged, RoomUpdate, Stage
from honor_net.status import Phase
from honor_net.table import Table
from honor_net.updates import Changed, Noticed, Said
from honor_tui.kit.chat_log import ChatLine, ChatLog
from honor_tui.kit.lines import Line
from honor_tui.kit.look import Look
from honor_tui.progress.record import count_game
from honor_tui.progress.store import ProgressStore
from honor_tui.room.flow import LAST_MOVES_SECONDS, game_to_show, left_behind
from honor_tui.settings import load_settings
from honor_tui.table.context import TableContext
from honor_tui.web.game import GameView
from honor_tui.web.messages import Display
from honor_tui.web.wording import explain

_TOASTS_KEPT = 3


class Visit:
    def __init__(self, room: Room, wake: Callable[[], None], leave: Callable[[], None]) -> None:
        """`wake` is called when there may be something new to send."""
        room.name_opponents()
        self.room = room
        self.progress = ProgressStore()
        self.leave = leave
        self._wake = wake
        self.version = 0
        """It rises when anything changes but the board's cells and the picture's pixels."""
        self.display = Display()
        self.look = Look(touch=True)
        self.auto_roll = load_settings().auto_roll
        self.sheet: tuple[str, str] | None = None
        """A name in `sheets.SHEETS`, and what it is about."""
        self.toasts: deque[Line] = deque(maxlen=_TOASTS_KEPT)
        """Refusals and news that have yet to be sent."""
        self.call = ""
        """As `GameView.call`. A new one closes the sheet."""
        self.chat = ChatLog()
        for said in room.history:
            self.chat.add(ChatLine.of(said, ()))
        self.game: GameView | None = None
        self._counted: GameView | None = None
        self._shown: Table | None = None
        self._followed: Table | None = None
        self._unfollow: Callable[[], object] = lambda: None
        self._giving_up: asyncio.TimerHandle | None = None
        self._unsubscribe = room.subscribe(self._hear)
        self._review()

    @property
    def links(self) -> list[str]:
        """The room's own word on its links, which never reaches someone who was removed."""
        return [line for line in self.room.status.entrances if line.startswith("http")]

    def stop(self) -> None:
        self._unsubscribe()
        self._unfollow()
        if self._giving_up:
            self._giving_up.cancel()
        if self.game:
            self.game.stop()

    def changed(self) -> None:
        call = self.game.call if self.game else ""
        if call and call != self.call:
            self.sheet = None
        self.call = call
        if (
            self.game
            and self.game.table.status.phase is Phase.OVER
            and self._counted is not self.game
        ):
            self._counted = self.game
            count_game(self.progress, self.game.table)
        self.version += 1
        self._wake()

    def toast(self, line: Line) -> None:
        self.toasts.append(line)
        self._wake()

    def attempt(self, action: Callable[[], object]) -> bool:
        """If the room or the table refuses, the guest is told why."""
        try:
            action()
        except HonorError as error:
            self.toast(explain(error.problem))
            return False
        return True

    def show_on(self, display: Display) -> None:
        self.display = display
        self.look = Look(light=display.light, motion=display.motion, touch=True)
        if self.game:
            self.game.painter.look = self.look
        self.changed()

    def set_auto_roll(self, on: bool) -> None:
        self.auto_roll = on
        if self.game:
            self.game.player.auto_roll = on
            self.game.player.wake()

    def open(self, name: str, about: str = "") -> None:
        self.sheet = name, about

    def close_sheet(self) -> None:
        self.sheet = None

    def to_lobby(self) -> None:
        if self.room.status.stage is Stage.CLOSED:
            self.leave()
        elif self.game:
            self.game.stop()
            self.game = self.sheet = None
            self.changed()

    def _hear(self, update: RoomUpdate) -> None:
        match update:
            case RoomChanged():
                self._review()
            # A game hears its room's chat too, and records it in the same log.
            case Said() if self.game is None:
                self.chat.add(ChatLine.of(update, self.room.status.seats))
            case Noticed(text) if self.game is None:
                self.chat.add(ChatLine(text))
        self.changed()

    def _review(self) -> None:
        self._follow(self.room.table)
        current = self.game.table if self.game else None
        if self.room.status.stage is Stage.CLOSED:
            return
        if table := game_to_show(self.room, current, self._shown):
            if self.game:
                self.game.stop()
            context = TableContext(table, None, chat_log=self.chat)
            context.room = self.room
            self.game = GameView(context, self.look, self.changed, self._wake, self.toast)
            self.game.player.auto_roll = self.auto_roll
            self._shown, self.sheet = table, None
            self.changed()
        elif left_behind(self.room, current) and self._giving_up is None:
            loop = asyncio.get_running_loop()
            self._giving_up = loop.call_later(LAST_MOVES_SECONDS, self._give_up)

    def _follow(self, table: Table | None) -> None:
        """A table's phase may change a moment after its room's stage."""

        def hear(update: object) -> None:
            begun = isinstance(update, Changed) and update.status.phase is not Phase.LOBBY
            if begun and table is not self._shown:
                self._review()

        if table is not self._followed:
            self._unfollow()
            self._followed = table
            self._unfollow = table.subscribe(hear) if table else lambda: None

    def _give_up(self) -> None:
        self._giving_up = None
        if self.game and left_behind(self.room, self.game.table):
            self.to_lobby()
            self.toast("That game is over, and the room has gone on to the next.")
