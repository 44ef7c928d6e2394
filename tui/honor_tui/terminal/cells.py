"""Turns styled text into cells, each with the codes that draw it."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from honor_tui.terminal.graphemes import NARROW, visible_graphemes

DEFAULT_INK, DEFAULT_PAPER = "39", "49"

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SEEN_ON_A_SPACE = frozenset("479")


class Pen(NamedTuple):
    """SGR parameters: the effects, the foreground (`ink`) and the background (`paper`)."""

    effects: str
    ink: str | None
    """None where the foreground does not matter, as on a space."""
    paper: str


class Cell(NamedTuple):
    text: str
    """Empty for the right half of a wide character."""
    pen: Pen
    regular: bool = True
    """True if every terminal draws it one column wide. For other cells, terminals differ."""


@lru_cache(maxsize=2048)
def cells_of(text: str, style: Style | None) -> tuple[Cell, ...]:
    pen = _pen(style or Style.null())
    if NARROW.fullmatch(text):
        return tuple([_cell(char, pen) for char in text])
    cells: list[Cell] = []
    for grapheme, width in visible_graphemes(text):
        if width == len(grapheme) == 1 and grapheme <= "\uffff":
            cells.append(_cell(grapheme, pen))
        else:
            cells += (Cell(grapheme, pen, False), Cell("", pen, False))[:width]
    return tuple(cells)


@lru_cache(maxsize=4096)
def _cell(char: str, pen: Pen) -> Cell:
    """Cells that look the same are made equal, so that neither is sent in place of the other."""
    if _SEEN_ON_A_SPACE.isdisjoint(pen.effects) and (
        char == " " or (not pen.effects and pen.ink == _as_ink(pen.paper) != DEFAULT_INK)
    ):
        return Cell(" ", Pen("", None, pen.paper))
    return Cell(char, pen)


def _as_ink(paper: str) -> str:
    code, semicolon, rest = paper.partition(";")
    return f"{int(code) - 10}{semicolon}{rest}"


@lru_cache(maxsize=1024)
def _pen(style: Style) -> Pen:
    def code(colour: Color | None, is_ink: bool) -> str:
        if colour is None:
            return DEFAULT_INK if is_ink else DEFAULT_PAPER
        return ";".join(colour.get_ansi_codes(is_ink))

    effects = ";".join(number for name, number in _EFFECTS.items() if getattr(style, name))
    return Pen(effects, code(style.color, True), code(style.bgcolor, False))
