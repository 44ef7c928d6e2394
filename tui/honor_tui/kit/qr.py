"""A link as a QR code, for a phone's camera."""

from functools import lru_cache

from textual.geometry import Size

from honor_tui.kit.look import Look
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.surface import Cell, Surface

__all__ = ["qr_picture", "why_no_qr"]

_DARK, _LIGHT = Colour("#000000", "#000000", 0), Colour("#ffffff", "#ffffff", 15)
_BORDERS = (4, 3, 2)
"""In modules. The standard asks for four, and readers manage with two."""


def qr_picture(link: str, room: Size, look: Look) -> Surface | None:
    """With the widest border that fits. None if the code does not fit at all."""
    pictures = (_picture(link, border, look) for border in _BORDERS)
    return next((p for p in pictures if p.width <= room.width and p.height <= room.height), None)


def why_no_qr(link: str, room: Size, screen: Size, look: Look) -> str:
    least = _picture(link, _BORDERS[-1], look)
    width = screen.width + max(0, least.width - room.width)
    height = screen.height + max(0, least.height - room.height)
    return f"The QR code needs a terminal of {width}x{height}."


@lru_cache(maxsize=8)
def _picture(link: str, border: int, look: Look) -> Surface:
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=border)]
    if look.ascii:
        # With no half blocks, a square module is two cells wide.
        cells = [[_cell(dark, dark, look) for dark in row for _ in range(2)] for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
        cells = [[_cell(*halves, look) for halves in zip(*pair, strict=True)] for pair in pairs]
    picture = Surface(len(cells[0]), len(cells))
    picture.rows[:] = cells
    return picture


def _cell(top: int, bottom: int, look: Look) -> Cell:
    """As much as can be is background, which fills a cell however far apart the lines are."""
    if look.colour:
        above, below = (_DARK if dark else _LIGHT for dark in (top, bottom))
        return " " if top == bottom else "▄", Ink(below, above)
    # The terminal's text is dark on a light background, and light on a dark one.
    return " " if top == bottom else "▄", Ink(reverse=bool(top) == look.light)
