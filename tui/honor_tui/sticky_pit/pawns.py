"""A pawn, in each size and for each kind of terminal. Each shows its seat's shape.

The person's own stand on a solid base that says YOU. With no colour, the others are only outlines.
"""

from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from textual.geometry import Offset

from honor_tui.kit.lines import Span
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.colours import lit, shaded
from honor_tui.sticky_pit.layout import Scale


class Mood(StrEnum):
    """The eyes, in the sizes that have room for a face."""

    CALM = "•"
    DAZED = "×"
    GLAD = "^"


# @ is the seat's shape, e an eye and u the mouth.
_BLOCKS = {
    Scale.SMALL: ("@", "▟█▙"),
    Scale.MEDIUM: ("@", "▐█▌", "▟███▙"),
    Scale.LARGE: ("▄▄▄", "▐e█e▌", "▟@▙", "▟███▙"),
    Scale.HUGE: ("▗▄▄▄▖", "▟█e█e█▙", "▜██u██▛", "▐███▌", "▗██@██▖", "▟███████▙"),
}
_LETTERS = {
    Scale.SMALL: ("@", "/_\\"),
    Scale.MEDIUM: ("(@)", "/ \\", "/___\\"),
    Scale.LARGE: ("___", "(e e)", "/@\\", "/___\\"),
    Scale.HUGE: ("___", "/e e\\", "\\_u_/", "/ \\", "/ @ \\", "(_______)"),
}


_YOU = {
    Scale.SMALL: "▟YOU▙",
    Scale.MEDIUM: "▟YOU▙",
    Scale.LARGE: "▟ YOU ▙",
    Scale.HUGE: "▟  YOU  ▙",
}


def pawn_rows(scale: Scale) -> list[int]:
    """The width of each row, from the head down."""
    return [len(row) for row in _BLOCKS[scale]]


def paint_pawn(
    surface: Surface,
    foot: Offset,
    piece: Piece,
    scale: Scale,
    look: Look,
    mood: Mood = Mood.CALM,
    *,
    mine: bool = False,
    outline: bool = False,
) -> None:
    rows = _inked(piece, scale, look, mood, outline)
    for down, (width, line) in enumerate(rows, foot.y + 1 - len(rows)):
        surface.put(foot.x - width // 2, down, line)
    if mine:
        left, label, right = _YOU[scale][0], _YOU[scale][1:-1], _YOU[scale][-1]
        solid = Ink(piece.colour, PAPER, bold=True, reverse=True)
        ends = [("/", solid), ("\\", solid)] if look.ascii else [left, right]
        base = [ends[0], (label, solid), ends[1]]
        surface.put(foot.x - len(_YOU[scale]) // 2, foot.y, base, Ink(piece.colour))


@lru_cache(maxsize=64)
def _inked(
    piece: Piece, scale: Scale, look: Look, mood: Mood, outline: bool
) -> list[tuple[int, list[Span]]]:
    letters = look.ascii or outline
    rows, inked = (_LETTERS if letters else _BLOCKS)[scale], []
    features = {"@": piece.shape, "e": mood.value, "u": "o" if mood is Mood.DAZED else "◡"}
    if letters:
        features |= {"e": "o" if mood is Mood.CALM else mood.value, "u": "-"}
    sculpted = scale >= Scale.LARGE and not letters
    for down, row in enumerate(rows):
        colour = piece.colour
        if sculpted and look.shades:
            colour = lit(colour, 0.25) if down < len(rows) // 2 else colour
            colour = shaded(colour, 0.18) if down == len(rows) - 1 else colour
        body = Ink(colour, bold=not (sculpted or outline))
        feature = Ink(colour, PAPER, reverse=True) if sculpted else body
        cells = [(features[g], feature) if g in features else (g, body) for g in row]
        runs = groupby(cells, itemgetter(1))
        inked.append((len(row), [("".join(g for g, _ in run), ink) for ink, run in runs]))
    return inked
