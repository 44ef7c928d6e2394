"""Paints a board on a grid that suits the page, and sends only the cells that changed."""

from itertools import groupby
from typing import Any

from honor_tui.kit.board_painter import BoardPainter
from honor_tui.kit.palette import PAPER, TEXT, Ink
from honor_tui.kit.surface import Cell, Surface
from honor_tui.web.items import Json, hex_of

_SMALLEST_GRIDS = ((52, 33), (80, 19))
"""Upright, and as a terminal has it. Every board fits both."""
_LARGEST_GRID = (160, 48)
_WIDEST_CELL = 10.0
_FLATTEST_CELL = 1.75
"""A cell's height, in widths. It is 2 where there is room."""
_MOST_INKS = 4000


def grid_for(width: int, height: int) -> tuple[int, int]:
    """The columns and rows that give the largest cells in so many CSS pixels."""

    def cell(grid: tuple[int, int]) -> float:
        return min(_WIDEST_CELL, width / grid[0], height / grid[1] / _FLATTEST_CELL)

    upright, wide = _SMALLEST_GRIDS
    least = upright if cell(upright) > cell(wide) else wide
    size = max(cell(least), 1.0)
    columns, rows = max(least[0], int(width / size)), max(least[1], int(height / size / 2))
    return min(columns, _LARGEST_GRID[0]), min(rows, _LARGEST_GRID[1])


class Cells:
    """What one page has of the board."""

    def __init__(self) -> None:
        self.surface = Surface(0, 0)
        """The last one sent, whose spots a tap goes to."""
        self._inks: dict[Ink, int] = {}
        self._light = False

    def changes(self, painter: BoardPainter[Any, Any], grid: tuple[int, int]) -> Json:
        """A run is its column, row, ink and glyphs. "size" starts afresh, with no inks."""
        surface, light = Surface(*grid), painter.look.light
        painter.paint(surface)
        before, self.surface = self.surface, surface
        update: Json = {}
        if before.region != surface.region or light != self._light or len(self._inks) > _MOST_INKS:
            self._inks, self._light, update["size"] = {}, light, grid
        known, runs = len(self._inks), []
        for y, row in enumerate(surface.rows):
            old = None if "size" in update else before.rows[y]
            if row != old:
                runs += self._runs(y, row, old)
        if inks := [self._describe(ink) for ink in list(self._inks)[known:]]:
            update["inks"] = inks
        return update | {"runs": runs} if runs else {}

    def _runs(self, y: int, row: list[Cell], old: list[Cell] | None) -> list[Any]:
        def ink_if_changed(x: int) -> Ink | None:
            # Both halves of a wide glyph go together.
            left = x - (x > 0 and not row[x][0])
            right = left + 1 + (left + 1 < len(row) and not row[left + 1][0])
            return None if old and row[left:right] == old[left:right] else row[left][1]

        runs = []
        for ink, columns in groupby(range(len(row)), ink_if_changed):
            if ink is not None:
                xs = list(columns)
                glyphs = [row[x][0] for x in xs]
                text = "".join(glyphs) if all(len(each) == 1 for each in glyphs) else glyphs
                runs.append([xs[0], y, self._inks.setdefault(ink, len(self._inks)), text])
        return runs

    def _describe(self, ink: Ink) -> list[Any]:
        colours = [hex_of(each, self._light) for each in (ink.fg or TEXT, ink.bg or PAPER)]
        return [*colours[:: -1 if ink.reverse else 1], int(ink.bold), int(ink.underline)]
