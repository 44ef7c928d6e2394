"""The paper and its eight inks. They are the same on a dark terminal and a light one."""

from typing import NamedTuple

from honor_core._moved import keep_old_names
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.pixmap import paint_of


class Paint(NamedTuple):
    name: str
    colour: Colour


def _paint(name: str, rgb: str, ansi: int) -> Paint:
    return Paint(name, paint_of(rgb, ansi))


PAINTS = (
    _paint("paper", "#fffdf5", 15),
    _paint("black", "#22222a", 0),
    _paint("red", "#d72b1f", 1),
    _paint("orange", "#f28e1c", 9),
    _paint("yellow", "#f7d633", 11),
    _paint("green", "#12a071", 2),
    _paint("blue", "#2b7fe0", 4),
    _paint("purple", "#8b45b5", 5),
    _paint("brown", "#87531f", 3),
)
"""By ink number, with blank paper first."""

PAPER_COLOUR = PAINTS[0].colour
NOTE = Ink(paint_of("#6b675e", 8), PAPER_COLOUR)
"""For notes on the paper that are no part of the picture."""
CURSOR_COLOUR = paint_of("#ff3fa4", 6)
"""The cursor, in a colour that no ink has."""

keep_old_names(__name__, SHEET="PAPER_COLOUR", SIGHTS="CURSOR_COLOUR")
