"""Puts a round of Pictionary in the board's place: live, or played back with its result."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual.geometry import Region

from honor_core.game import GroupSketch
from honor_net.steps import Drawing, Step
from honor_tui.kit.lines import width_of
from honor_tui.kit.surface import Surface
from honor_tui.table.base_page import BaseTablePage
from honor_tui.table.step_player import StepPlayer

if TYPE_CHECKING:
    from honor_tui.sketch.panel import RoundPanel


class RoundDisplay:
    def __init__(
        self,
        page: BaseTablePage,
        player: StepPlayer,
        arrange: Callable[[], None],
        update: Callable[[], None],
    ) -> None:
        """`arrange` is called when `is_up` is set, and `update` after a result has been shown."""
        self._page, self._context, self._table = page, page.context, page.table
        self._player, self._arrange, self._update_page = player, arrange, update
        self.panel: RoundPanel | None = None
        """It is mounted for the first round, and kept."""
        self.is_up = False
        """A round has the board's place, though a pause may cover it."""
        self._playing_back = False

    @property
    def is_all_rounds(self) -> bool:
        """Everyone guesses, and the game goes from round to round with no board between."""
        player, status = self._player, self._table.status
        taught = player.lesson_runner and player.lesson_runner.lesson
        if taught or player.finished or player.looking is not None:
            return False
        begun = self.is_up or status.round or status.short_of_players
        return bool(begun) and isinstance(player.step.need, GroupSketch)

    def update(self) -> None:
        """Show the table's round, or put the panel away."""
        player, status = self._player, self._table.status
        # News, such as a pause, must not cost the drawer their pen or the guesser their typing.
        goes_on = self.panel and self.panel.is_live and player.only_news_ahead
        caught_up = player.settled or goes_on
        if self.is_all_rounds:
            from honor_tui.table.group_game import show_status

            if caught_up:
                show_status(self._bring_panel(), status, self._ask_to_end)
        elif status.round and caught_up:
            self._bring_panel().show_round(status.round, status.seats, own_words=status.own_words)
        elif self.panel and not self._playing_back and not self._drawing_is_next():
            self.panel.put_away()
            self.is_up = False
            self._arrange()

    async def show_drawing(self, drawing: Drawing, behind: bool) -> None:
        if not (drawing.live or self._page.look.motion):
            # Showing it takes two full screens, which is more bytes than four turns.
            return
        panel, seats = self._bring_panel(), self._table.status.seats
        scores = self._table.steps[self._player.shown].scores
        await self._show_ending(panel.show_drawing(drawing, seats, wait=not behind, scores=scores))

    async def show_skip(self, panel: "RoundPanel", step: Step) -> None:
        from honor_tui.table.group_game import show_skip

        await self._show_ending(show_skip(panel, step, self._table))

    async def _show_ending(self, showing: Awaitable[None]) -> None:
        self._playing_back = True
        try:
            # It may have been overtaken already.
            self._page.call_later(self.end_overtaken_result)
            await showing
        finally:
            self._playing_back = False
        self._update_page()

    def end_overtaken_result(self) -> None:
        """Where all guess, the last round's result takes none of the next one's time."""
        view = self._table.status.round
        if self._playing_back and self.panel and view and view.guessers and view.started:
            self.panel.motion.skip()

    def _bring_panel(self) -> "RoundPanel":
        page, context = self._page, self._context
        if self.panel is None:
            from honor_tui.sketch.panel import RoundPanel

            chat = self._table.chat if page.networked else None
            self.panel = RoundPanel(self._table, chat, context.draft, context.chat_log)
            self.panel.side_points = context.room is not None
            page.mount(self.panel)
        self.is_up = True
        self._arrange()
        page.repaint()
        return self.panel

    def _ask_to_end(self) -> None:
        from honor_tui.table.seat_menu import SeatMenu

        SeatMenu(self._page.honor, self._context).ask_to_end()

    def _drawing_is_next(self) -> bool:
        """The board must not flash up between a round and its result."""
        upcoming = self._table.steps[self._player.shown : self._player.shown + 1]
        return any(step.drawing for step in upcoming) and self._player.looking is None

    def paint_chat(self, surface: Surface, panel: "RoundPanel") -> None:
        """The panel has its own box of chat. Only what that can't show covers the picture."""
        page = self._page
        if not page.networked:
            return
        self._context.chat_log.set_shown(True)
        places, draft = panel.places, self._context.draft
        field_width = places.prompt.width - width_of("Say ▸  ")
        overflows = page.chatting and width_of(draft.field.text) >= field_width - 1
        if page.chatting and (overflows or panel.chat_is_cut or draft.scrolled is not None):
            left, top = places.frame.x, places.frame.y
            space = Region.from_corners(left, top, places.side.right, places.paper.bottom)
            page.chat_view.paint_open(surface, space, field_width)
