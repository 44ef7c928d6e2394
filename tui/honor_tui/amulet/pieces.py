"""The pieces: mice where a space has room, down to one cell each where four share a small one."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region

from honor_tui.amulet.route import Route
from honor_tui.amulet.scenery import painterly
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, Colour, Ink, Piece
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
_TAG = Ink(Colour("#ffffff", "#1d1c22"), PAPER)


def paint_pieces(
    surface: Surface, space: Region, pieces: Sequence[Piece], look: Look, mine: Piece | None = None
) -> None:
    """Paint the pieces on one space, at the largest size at which they all fit.

    The person's own stands on a plain ground or, in a line drawing, is the only solid one.
    """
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
        place = Region(left + column * width, top + row * height, width, height)
        if piece == mine and painterly(look):
            surface.fill(space if len(pieces) == 1 else place, " ", Ink(bg=PAPER))
        faint = mine not in (piece, None) and not painterly(look)
        _paint_figure(surface, place.x, place.y, figure, piece, faint)


def paint_tag(
    surface: Surface, route: Route, number: int, piece: Piece, others: Sequence[int], look: Look
) -> None:
    """YOU, beside the person's space, on whichever side it hides least. `others` are spaces."""
    label, space = f" {piece.shape} YOU ", route.spaces[number]
    if not painterly(look) and others.count(number) == 1 and space.height > 2:
        # A line drawing has no stones, so the tag stays close to the counter itself.
        space = Region(space.x, space.y + space.height // 2, space.width, 1)
    x, y = space.x + (space.width - len(label)) // 2, space.y + space.height // 2
    places = [(x, space.bottom), (x, space.y - 1), (space.right, y), (space.x - len(label), y)]
    tags = [Region(*place, len(label), 1).translate_inside(surface.region) for place in places]
    signs = [landmark.sign for landmark in route.landmarks]
    pieces = [space, *(route.spaces[other] for other in others if other != number)]
    precious = (pieces, signs, [each for n, each in enumerate(route.spaces) if n != number])

    def hidden(tag: Region) -> list[int]:
        return [sum(tag.intersection(part).area for part in parts) for parts in precious]

    ink = _TAG if painterly(look) else Ink(piece.colour, PAPER)
    surface.put(*min(tags, key=hidden).offset, label, ink._replace(bold=True, reverse=True))


def _paint_figure(
    surface: Surface, x: int, y: int, figure: Figure, piece: Piece, faint: bool
) -> None:
    solid = piece.ink if faint else Ink(piece.colour, PAPER, bold=True, reverse=True)
    marks = {"@": piece.shape, "#": " ", ":": "•"}
    for down, row in enumerate(figure):
        for along, glyph in enumerate(row):
            if glyph in marks:
                surface.put(x + along, y + down, marks[glyph], solid)
            elif glyph != " ":
                surface.put(x + along, y + down, glyph, Ink(piece.colour))
