"""The game's Textual widgets, for use in any app. Nothing imports this module at start-up."""

from honor_tui.amulet.board import AmuletBoard
from honor_tui.amulet.widgets import Hand, Spinner
from honor_tui.sketch.canvas import Canvas
from honor_tui.sketch.countdown import Countdown
from honor_tui.sticky_pit.board import StickyPitBoard

__all__ = ["AmuletBoard", "Canvas", "Countdown", "Hand", "Spinner", "StickyPitBoard"]
