"""As a turn comes to this keyboard: the bell, the window's title, and the guard on Enter."""

from collections.abc import Callable

from honor_core.game import Choice
from honor_tui.table import wording
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.step_player import StepPlayer


class TurnAlerts:
    def __init__(
        self, page: BaseTablePage, player: StepPlayer, come_forward: Callable[[], None]
    ) -> None:
        self._page, self._table, self._player = page, page.table, player
        self._come_forward = come_forward
        self._called: object = None
        """The turn or the round for which the bell last rang."""
        self._guarded: object = None
        """What was last guarded against a key pressed from habit."""

    def update(self, in_round: bool, paused: bool) -> None:
        drawing = self._player.settled and in_round
        due = self._player.asked is not None or drawing
        if due:
            self._call_player(drawing)
        self._set_title(due, paused)
        self._guard_against_habit()

    def forget_call(self) -> None:
        """Whoever is in turn will be called again."""
        self._called = None

    def _call_player(self, drawing: bool) -> None:
        """The bell rings once for each turn or round."""
        view = self._table.status.round
        call = self._player.step.turn, (view.drawer, view.started) if view and drawing else None
        if call != self._called:
            self._called = call
            self._page.ring()
            if drawing:
                # The clock of a round runs, whatever page is being read.
                self._come_forward()

    def _set_title(self, due: bool, paused: bool) -> None:
        app, game = self._page.honor, self._table.game.title
        if app.settings.window_title:
            stopped = self._player.finished or paused
            mine = due or (wording.in_turn(self._player).mine and not stopped)
            app.set_window_title(f"Your move - {game}" if mine else f"{game} - Honor System")

    def _guard_against_habit(self) -> None:
        """The Enter for a step that went by itself must not answer whatever comes after it."""
        page, player, view = self._page, self._player, self._table.status.round
        choosing = player.board.offer and isinstance(player.board.offer.need, Choice)
        picking_word = player.settled and view and view.drawing and not view.started
        if (choosing or picking_word or player.finished) and self._guarded is not player.step:
            self._guarded = player.step
            if player.went_by_itself and page.is_active and not page.chatting:
                page.honor.stray_keys.expect_habit()
