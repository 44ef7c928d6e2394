"""A pawn, in each size and for each kind of terminal. Each shows its seat's shape."""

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


# @ is the seat's shape, e an eye and u the mouth. An underscore in the blocks is a space.
_BLOCKS = {
    Scale.SMALL: ("_@_", "▟█▙"),
    Scale.MEDIUM: ("_@_", "▟█▙", "▝▀▀▀▘"),
    Scale.LARGE: ("▄▄▄", "▐e█e▌", "▟@▙", "▟███▙"),
    Scale.HUGE: ("▗▄▄▄▖", "▟█e█e█▙", "▜██u██▛", "▐███▌", "▗██@██▖", "▟███████▙"),
}
_LETTERS = {
    Scale.SMALL: (" @ ", "/_\\"),
    Scale.MEDIUM: ("(@)", "/ \\", "/___\\"),
    Scale.LARGE: ("___", "(e e)", "/@\\", "/___\\"),
    Scale.HUGE: ("___", "/e e\\", "\\_u_/", "/ \\", "/ @ \\", "(_______)"),
}


def pawn_rows(scale: Scale) -> list[int]:
    """The width of each row, from the head down."""
    return [len(row) for row in _BLOCKS[scale]]


def paint_pawn(
    surface: Surface, foot: Offset, piece: Piece, scale: Scale, look: Look, mood: Mood = Mood.CALM
) -> None:
    rows = _inked(piece, scale, look, mood)
    for down, (width, line) in enumerate(rows, foot.y + 1 - len(rows)):
        surface.put(foot.x - width // 2, down, line)


@lru_cache(maxsize=64)
def _inked(piece: Piece, scale: Scale, look: Look, mood: Mood) -> list[tuple[int, list[Span]]]:
    rows, inked = (_LETTERS if look.ascii else _BLOCKS)[scale], []
    features = {"@": piece.shape, "e": mood.value, "u": "o" if mood is Mood.DAZED else "◡"}
    if look.ascii:
        features |= {"e": "o" if mood is Mood.CALM else mood.value, "u": "-"}
    else:
        features["_"] = " "
    sculpted = scale >= Scale.LARGE and not look.ascii
    for down, row in enumerate(rows):
        colour = piece.colour
        if sculpted and look.shades:
            colour = lit(colour, 0.25) if down < len(rows) // 2 else colour
            colour = shaded(colour, 0.18) if down == len(rows) - 1 else colour
        body = Ink(colour, bold=not sculpted)
        feature = Ink(colour, PAPER, reverse=True) if sculpted else body
        cells = [(features[g], feature) if g in features else (g, body) for g in row]
        runs = groupby(cells, itemgetter(1))
        inked.append((len(row), [("".join(g for g, _ in run), ink) for ink, run in runs]))
    return inked
