"""Paints a picture and the pen's cursor on a `Surface` of any size. It needs no running app."""

from collections.abc import Iterable
from math import floor

from textual.geometry import Region

from honor_core.frozen import frozen
from honor_core.sketch.canvas import Canvas, outline
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Ink
from honor_tui.kit.surface import Surface
from honor_tui.sketch.inks import CURSOR_COLOUR, NOTE, PAPER_COLOUR
from honor_tui.sketch.picture import CURSOR_PIXEL, cells_at, overlaid, render

__all__ = ["CanvasView", "Cursor", "Viewport", "paint_canvas"]

_MAX_COORDINATE = 127
"""A mark's coordinates are single signed bytes."""
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))


@frozen
class Cursor:
    at: Point
    down: bool = False
    """The pen or the eraser is on the paper."""
    tip: Mark | None = None
    """The pixels to highlight in the middle of the crosshair."""


@frozen
class CanvasView:
    pixels: bytes = bytes(WIDTH * HEIGHT)
    """Row by row from the top left: 0 for paper, or else the colour's number."""
    preview: Mark | None = None
    """A shape that is being placed."""
    cursor: Cursor | None = None
    caption: str = ""
    """A line of text in the middle of the paper."""

    @classmethod
    def of(cls, marks: Iterable[Mark]) -> "CanvasView":
        return cls(bytes(Canvas(marks).pixels))


@frozen
class Viewport:
    """Where the paper lies among cells, and at what zoom."""

    paper: Region
    zoom: int

    @classmethod
    def fit(cls, area: Region) -> "Viewport":
        """The largest paper that fits, centred. In less than 28x9 cells, it overhangs."""
        zoom = max(1, min(area.width * 2 // WIDTH, area.height * 4 // HEIGHT))
        width, height = cells_at(zoom)
        x, y = area.x + (area.width - width) // 2, area.y + (area.height - height) // 2
        return cls(Region(x, y, width, height), zoom)

    def pixel_at(self, column: float, row: float) -> Point:
        """The pixel under a cell. It may be off the paper."""
        x = floor((column - self.paper.x) * 2 / self.zoom)
        y = floor((row - self.paper.y) * 4 / self.zoom)
        limit = _MAX_COORDINATE
        return max(-limit, min(x, limit)), max(-limit, min(y, limit))

    def cell_of(self, pixel: Point) -> tuple[int, int]:
        x, y = pixel
        return self.paper.x + x * self.zoom // 2, self.paper.y + y * self.zoom // 4


def paint_canvas(surface: Surface, view: CanvasView, look: Look) -> None:
    viewport, cursor = Viewport.fit(surface.region), view.cursor
    layers: list[tuple[set[Point], int]] = []
    if view.preview:
        layers.append((outline(view.preview), view.preview.colour))
    if cursor and look.pixels:
        layers.append((_crosshair(cursor, viewport.zoom), CURSOR_PIXEL))
    picture = render(overlaid(view.pixels, *layers), viewport.zoom, look)
    surface.paste(*viewport.paper.offset, picture)
    if cursor and not look.pixels:
        ink = Ink(CURSOR_COLOUR, PAPER_COLOUR, bold=True, reverse=True)
        surface.put(*viewport.cell_of(cursor.at), "@" if cursor.down else "+", ink)
    if view.caption:
        paper = surface.window(viewport.paper.intersection(surface.region))
        paper.centre(max(0, paper.height // 2 - 1), view.caption, NOTE)


def _crosshair(cursor: Cursor, zoom: int) -> set[Point]:
    x, y = cursor.at
    distances = (2, 3) if zoom <= 2 else (2,)
    arms = {(x + dx * far, y + dy * far) for dx, dy in _DIRECTIONS for far in distances}
    return arms | outline(cursor.tip) if cursor.tip else arms
