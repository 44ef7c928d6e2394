"""Amulet's board as a Textual widget: an `AmuletPainter`, with a `Hand` and a `Spinner` on it."""

from functools import partial
from typing import Unpack

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from honor_core.amulet import GAME
from honor_core.amulet.actions import Action
from honor_core.amulet.state import View
from honor_core.game import AnyGame
from honor_tui.amulet.layout import lay_out
from honor_tui.amulet.painter import AmuletPainter
from honor_tui.amulet.widgets import Hand, Spinner
from honor_tui.kit.board import PainterBoard
from honor_tui.kit.painted import WidgetOptions
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface

__all__ = ["BOARD", "AmuletBoard"]


def _place(child: Widget, size: Size) -> Region:
    layout = lay_out(*size)
    return layout.hand if isinstance(child, Hand) else layout.spinner


class _TrayLayout(Layout):
    """Puts the hand and the spinner where the painter leaves room for them."""

    name = "tray"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        return [
            WidgetPlacement(_place(child, size), NULL_OFFSET, NULL_SPACING, child)
            for child in children
        ]


class AmuletBoard(PainterBoard[View, Action]):
    """With no scene, it shows a sample opening and offers the first spin."""

    secrets = True
    painter: AmuletPainter

    def __init__(
        self,
        game: AnyGame = GAME,
        scene: Scene[View] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(AmuletPainter(game, scene), **options)
        self.hand = Hand()
        self.spinner = Spinner(auto_spin=False)
        for child in (self.hand, self.spinner):
            child.can_focus = False
        self._update_children()

    @property
    def layout(self) -> Layout:
        return _TrayLayout()

    def compose(self) -> ComposeResult:
        yield self.hand
        yield self.spinner

    def paint(self, surface: Surface) -> None:
        self.painter.look = self.look
        self.painter.paint_background(surface)
        self.painter.paint_flight(surface, lay_out(surface.width, surface.height))

    def repaint(self) -> None:
        super().repaint()
        self._update_children()

    def on_hand_highlighted(self, message: Hand.Highlighted | Hand.Selected) -> None:
        message.stop()
        self.painter.click_hand(message.index)
        self.repaint()

    on_hand_selected = on_hand_highlighted

    def on_spinner_pressed(self, message: Spinner.Pressed) -> None:
        message.stop()
        self.painter.click_spinner()

    def _update_children(self) -> None:
        painter = self.painter
        self.hand.show(painter.hand)
        self.spinner.sides = painter.scene.view.settings.spinner
        self.spinner.value = painter.scene.view.spin
        self.spinner.angle = painter.animation.needle
        flying = painter.animation.flight is not None
        for child in (self.hand, self.spinner):
            if flying or child.overlay:
                child.overlay = partial(self._paint_flight_over, child) if flying else None
                child.repaint()

    def _paint_flight_over(self, child: Widget, surface: Surface) -> None:
        self.painter.paint_flight(surface, lay_out(*self.size), _place(child, self.size).offset)


BOARD = AmuletBoard
