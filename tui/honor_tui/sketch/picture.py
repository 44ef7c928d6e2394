"""Turns a picture's pixels into cells, at any zoom and for any terminal.

A zoom is counted in halves: at 2, a pixel is one half block. Where a half block covers several
pixels the darkest wins, so every line is as thick as the next and none is lost.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

from honor_core._moved import keep_old_names
from honor_core.sketch.marks import HEIGHT, WIDTH, Point
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Ink
from honor_tui.kit.surface import Cell, Surface
from honor_tui.sketch.inks import CURSOR_COLOUR, PAINTS, PAPER_COLOUR

CURSOR_PIXEL = len(PAINTS)
"""The value of a pixel under the cursor."""
_COLOURS = (*(paint.colour for paint in PAINTS), CURSOR_COLOUR)
_INTERIOR = 16
"""Added to a pixel inside a patch of colour, where glyphs must stand in for colour."""
_FAINTEST_FIRST = (0, *range(_INTERIOR, 2 * _INTERIOR), 4, 3, 5, 2, 6, 7, 8, 1, CURSOR_PIXEL)
_STRENGTH = {value: rank for rank, value in enumerate(_FAINTEST_FIRST)}


def cells_at(zoom: int) -> tuple[int, int]:
    """The picture's width and height in cells."""
    return WIDTH * zoom // 2, HEIGHT * zoom // 4


def overlaid(pixels: bytes | bytearray, *layers: tuple[Iterable[Point], int]) -> bytes:
    """The picture with some pixels set on top, for a preview or the cursor."""
    shown = bytearray(pixels)
    for points, value in layers:
        for x, y in points:
            if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                shown[y * WIDTH + x] = value
    return bytes(shown)


def render(pixels: bytes, zoom: int, look: Look) -> Surface:
    if not look.pixels:
        pixels = _mark_interiors(pixels)
    picture = Surface(0, 0)
    picture.width, picture.height = cells_at(zoom)
    lines = [pixels[rows.start * WIDTH : rows.stop * WIDTH] for rows in _covers(HEIGHT, zoom)]
    picture.rows = [
        _row(top, bottom, zoom, look.colour, look.ascii)
        for top, bottom in zip(lines[::2], lines[1::2], strict=True)
    ]
    return picture


@lru_cache
def _covers(size: int, zoom: int) -> tuple[range, ...]:
    """For each half block along one side, the pixels under it."""
    return tuple(range(2 * at // zoom, -(-2 * (at + 1) // zoom)) for at in range(size * zoom // 2))


@lru_cache(maxsize=256)
def _row(top: bytes, bottom: bytes, zoom: int, in_colour: bool, ascii: bool) -> list[Cell]:
    pairs = zip(_stretched(top, zoom), _stretched(bottom, zoom), strict=True)
    if in_colour and not ascii:
        return [_half_blocks(*pair) for pair in pairs]
    return [_glyph(*pair, in_colour, ascii) for pair in pairs]


def _stretched(rows: bytes, zoom: int) -> bytes:
    """One or two rows of pixels as one row of half blocks."""
    row = rows if len(rows) == WIDTH else _darkest(rows[:WIDTH], rows[WIDTH:])
    if zoom == 2:
        return row
    first, last = _ends(zoom)
    return _darkest(first(row), last(row))


@lru_cache
def _ends(zoom: int) -> "tuple[itemgetter[tuple[int, ...]], ...]":
    return tuple(itemgetter(*(under[end] for under in _covers(WIDTH, zoom))) for end in (0, -1))


def _darkest(one: Iterable[int], other: Iterable[int]) -> bytes:
    pairs = zip(one, other, strict=True)
    return bytes(a if a == b or _STRENGTH[a] > _STRENGTH[b] else b for a, b in pairs)


@lru_cache(maxsize=256)
def _half_blocks(top: int, bottom: int) -> Cell:
    if top == bottom:
        return " ", Ink(bg=_COLOURS[top])
    # The fainter half is the background, so that a line on paper needs few colour codes.
    if _STRENGTH[top] > _STRENGTH[bottom]:
        return "▀", Ink(_COLOURS[top], _COLOURS[bottom])
    return "▄", Ink(_COLOURS[bottom], _COLOURS[top])


@lru_cache(maxsize=1024)
def _glyph(top: int, bottom: int, in_colour: bool, ascii: bool) -> Cell:
    strongest = max(top, bottom, key=_STRENGTH.__getitem__)
    if not strongest:
        return " ", Ink(bg=PAPER_COLOUR)
    solid = (0 < top < _INTERIOR) + 2 * (0 < bottom < _INTERIOR)
    glyphs = ' "m#' if in_colour else ':"m#' if ascii else "░▀▄█"
    background = (
        _COLOURS[max(top, bottom) - _INTERIOR] if max(top, bottom) > _INTERIOR else PAPER_COLOUR
    )
    return glyphs[solid], Ink(_COLOURS[strongest % _INTERIOR], background)


@lru_cache(maxsize=4)
def _mark_interiors(pixels: bytes) -> bytes:
    """Marks the inside of each patch of colour, so that it can be told from its outline."""
    if max(pixels) <= 1:
        return pixels
    amounts = [pixels.count(ink) for ink in range(len(_COLOURS))]
    # Where two colours meet, the rarer one is the line and the other is its background.
    backgrounds = [
        {0} | {other for other in range(2, CURSOR_PIXEL) if amounts[other] > amount}
        for amount in amounts
    ]
    marked = bytearray(pixels)
    for at, ink in enumerate(pixels):
        if ink > 1:
            x = at % WIDTH
            beside = pixels[at - (x > 0) : at + 1 + (x < WIDTH - 1)]
            column = pixels[max(x, at - WIDTH) : at + WIDTH + 1 : WIDTH]
            if backgrounds[ink].isdisjoint(beside + column):
                marked[at] += _INTERIOR
    return bytes(marked)


keep_old_names(__name__, SIGHT="CURSOR_PIXEL")
