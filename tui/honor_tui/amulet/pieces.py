"""The pieces: mice where a space has room, down to one cell each where four share a small one."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region

from honor_tui.amulet.scenery import painterly
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, Ink, Piece
from honor_tui.kit.surface import Surface

Figure = tuple[str, ...]
"""`@` is the piece's shape, `#` a solid cell, and `:` an eye."""

_MICE: tuple[Figure, ...] = (
    ("▟█▙ ▟█▙", "▜█████▛", " ▐:#:▌ ", "═─▜@▛─═"),
    ("██▄██", " :#: ", "─▜@▛─"),
    ("██▄██", "─▜@▛─"),
    ("▙▄▟", "▜@▛"),
)
_COUNTERS: tuple[Figure, ...] = (("#@#",), ("@#",), ("@",))


def paint_pieces(surface: Surface, space: Region, pieces: Sequence[Piece], look: Look) -> None:
    """Paint the pieces on one space, at the largest size at which they all fit."""
    figures = (*_MICE, *_COUNTERS) if painterly(look) else _COUNTERS
    # A lone piece may overhang its space by one column.
    room = space.width + (len(pieces) == 1 and space.width > 3 and space.height > 2)
    for figure in figures:
        width, height = len(figure[0]), len(figure)
        across = min(len(pieces), room // width)
        if across and ceil(len(pieces) / across) * height <= space.height:
            break
    across = max(1, across)
    down = ceil(len(pieces) / across)
    left = space.x + (space.width - across * width) // 2
    top = space.y + (space.height - down * height + 1) // 2
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        _paint_figure(surface, left + column * width, top + row * height, figure, piece)


def _paint_figure(surface: Surface, x: int, y: int, figure: Figure, piece: Piece) -> None:
    solid = Ink(piece.colour, PAPER, bold=True, reverse=True)
    marks = {"@": piece.shape, "#": " ", ":": "•"}
    for down, row in enumerate(figure):
        for along, glyph in enumerate(row):
            if glyph in marks:
                surface.put(x + along, y + down, marks[glyph], solid)
            elif glyph != " ":
                surface.put(x + along, y + down, glyph, Ink(piece.colour))
