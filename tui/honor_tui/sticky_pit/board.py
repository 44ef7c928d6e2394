"""Sticky Pit's board as a Textual widget round a `StickyPitPainter`."""

from typing import Unpack

from textual.reactive import var

from honor_core._moved import keep_old_names
from honor_core.game import AnyGame, Seat
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.state import View
from honor_tui.kit.board import PainterBoard
from honor_tui.kit.painted import WidgetOptions
from honor_tui.kit.scene import Scene
from honor_tui.sticky_pit.painter import StickyPitPainter
from honor_tui.sticky_pit.picker import Picker
from honor_tui.sticky_pit.shown import Shown

__all__ = ["BOARD", "StickyPitBoard"]


class StickyPitBoard(PainterBoard[View, Action]):
    """With no scene, it shows a sample opening and offers the first roll."""

    painter: StickyPitPainter

    risk = var(False, init=False)
    """Each road is shaded by its chance of being hit."""

    def __init__(
        self,
        game: AnyGame = GAME,
        scene: Scene[View] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(StickyPitPainter(game, scene), **options)

    @property
    def me(self) -> Seat | None:
        return self.painter.me

    @property
    def picker(self) -> Picker | None:
        return self.painter.picker

    @property
    def shown(self) -> Shown:
        return self.painter.shown

    def watch_risk(self, risk: bool) -> None:
        self.painter.risk = risk
        self.repaint()

    def repaint(self) -> None:
        self.risk = self.painter.risk
        super().repaint()


BOARD = StickyPitBoard

keep_old_names(__name__, StreetBoard="StickyPitBoard")
