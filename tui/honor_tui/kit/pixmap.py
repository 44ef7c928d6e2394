"""Square pixels, two to a cell, for pictures that are put together from shapes and sprites."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise, zip_longest
from math import ceil, floor, hypot

from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.surface import Surface

__all__ = ["Pixmap", "Point", "paint_of"]

Point = tuple[float, float]


def paint_of(rgb: str, ansi: int | None = None) -> Colour:
    """A colour for a picture, the same on light and dark backgrounds."""
    return Colour(rgb, rgb, ansi)


class Pixmap:
    """Coordinates are in units of `zoom` pixels, so one drawing serves several sizes."""

    def __init__(self, width: int, height: int, zoom: float = 1.0) -> None:
        self.width = ceil(width / zoom)
        self.height = ceil(height / zoom)
        self._zoom = zoom
        self._rows: list[list[Colour | None]] = [[None] * width for _ in range(height)]

    def block(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        left, right = self._edge(x), self._edge(x + width)
        for row in self._rows[self._edge(y) : self._edge(y + height)]:
            row[left:right] = [colour] * len(row[left:right])

    def _edge(self, units: float) -> int:
        """The nearest boundary between pixels."""
        return floor(units * self._zoom + 0.5) if units > 0 else 0

    def sprite(self, x: int, y: int, rows: Sequence[str], colours: Mapping[str, Colour]) -> None:
        for down, row in enumerate(rows):
            for along, letter in enumerate(row):
                if letter in colours:
                    self.block(x + along, y + down, 1, 1, colours[letter])

    def oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        """From its centre and its two radii."""
        corners = [(x - across, y - down), (x + across, y + down)]
        self._where(corners, lambda u, v: hypot((u - x) / across, (v - y) / down) <= 1, colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        edges = list(pairwise([*points, points[0]]))

        def inside(u: float, v: float) -> bool:
            crossings = sum(
                (y0 > v) != (y1 > v) and u < x0 + (v - y0) * (x1 - x0) / (y1 - y0)
                for (x0, y0), (x1, y1) in edges
            )
            return crossings % 2 == 1

        self._where(points, inside, colour)

    def line(self, points: Sequence[Point], colour: Colour) -> None:
        """One pixel thick at any zoom."""
        pixel = 1 / self._zoom
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = max(1, round(max(abs(x1 - x0), abs(y1 - y0)) * self._zoom))
            for step in range(steps + 1):
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                self.block(x, y, pixel, pixel, colour)

    def _where(
        self, bounds: Sequence[Point], inside: Callable[[float, float], bool], colour: Colour
    ) -> None:
        zoom = self._zoom
        xs, ys = [x * zoom for x, _ in bounds], [y * zoom for _, y in bounds]
        for y in range(max(0, floor(min(ys))), min(len(self._rows), ceil(max(ys)))):
            row = self._rows[y]
            for x in range(max(0, floor(min(xs))), min(len(row), ceil(max(xs)))):
                if inside((x + 0.5) / zoom, (y + 0.5) / zoom):
                    row[x] = colour

    def paint(self, surface: Surface, x: int, y: int) -> None:
        """Pixels that were never coloured are see-through."""
        pairs = zip_longest(self._rows[::2], self._rows[1::2], fillvalue=())
        for down, (above, below) in enumerate(pairs, y):
            along = x
            for (top, bottom), alike in groupby(zip_longest(above, below)):
                count = len(list(alike))
                if top and bottom:
                    # A background even under a full block, so that text can be written over it.
                    glyph = "█" if top == bottom else "▀"
                    surface.put(along, down, glyph * count, Ink(top, bottom))
                elif top or bottom:
                    surface.put(along, down, ("▀" if top else "▄") * count, Ink(top or bottom))
                along += count
