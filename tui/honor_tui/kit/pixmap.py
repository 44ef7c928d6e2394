"""Square pixels, two to a cell, for pictures that are put together from parts."""

from collections.abc import Mapping, Sequence

from honor_tui.kit.palette import Colour
from honor_tui.kit.surface import Surface


def paint_of(rgb: str, ansi: int | None = None) -> Colour:
    """A colour for a picture, the same on light and dark backgrounds."""
    return Colour(rgb, rgb, ansi)


class Pixmap:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._rows = [[" "] * width for _ in range(height)]
        self._letters: dict[Colour, str] = {}

    def block(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        letter = self._letters.setdefault(colour, chr(ord("A") + len(self._letters)))
        left, right = max(0, x), max(0, min(self.width, x + width))
        for row in self._rows[max(0, y) : max(0, y + height)]:
            row[left:right] = letter * (right - left)

    def sprite(self, x: int, y: int, rows: Sequence[str], colours: Mapping[str, Colour]) -> None:
        for down, row in enumerate(rows):
            for along, letter in enumerate(row):
                if letter in colours:
                    self.block(x + along, y + down, 1, 1, colours[letter])

    def paint(self, surface: Surface, x: int, y: int, scale: int = 1) -> None:
        rows = ["".join(letter * scale for letter in row) for row in self._rows]
        colours = {letter: colour for colour, letter in self._letters.items()}
        surface.pixels(x, y, [row for row in rows for _ in range(scale)], colours)
