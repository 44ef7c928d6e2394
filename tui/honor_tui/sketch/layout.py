"""Where the parts of a round go, in a panel of any size."""

from dataclasses import dataclass
from functools import lru_cache
from math import floor

from textual.geometry import Region

from honor_core.sketch.marks import Point
from honor_tui.sketch.picture import cells_at

_NARROWEST_SIDE = 22
_WIDEST_SIDE = 44
_FURTHEST = 127
"""A mark's coordinates are single signed bytes."""


@dataclass(frozen=True, slots=True)
class Layout:
    zoom: int
    frame: Region
    """The paper with its border."""
    banner: Region
    """Above the frame, for the word: one row, three or five."""
    timer: Region
    """Under the frame or, if there is no room there, along its lower edge."""
    side: Region
    prompt: Region

    @property
    def paper(self) -> Region:
        return self.frame.shrink((1, 1, 1, 1))

    @property
    def tight(self) -> bool:
        return self.timer.y < self.frame.bottom

    def pixel_at(self, column: float, row: float) -> Point:
        """The pixel under a place in the panel. It may be off the paper."""
        x = floor((column - self.paper.x) * 2 / self.zoom)
        y = floor((row - self.paper.y) * 4 / self.zoom)
        return max(-_FURTHEST, min(x, _FURTHEST)), max(-_FURTHEST, min(y, _FURTHEST))

    def cell_of(self, pixel: Point) -> tuple[int, int]:
        x, y = pixel
        return self.paper.x + x * self.zoom // 2, self.paper.y + y * self.zoom // 4


@lru_cache(maxsize=8)
def arrange(width: int, height: int) -> Layout:
    def fits(zoom: int) -> bool:
        across, down = cells_at(zoom)
        return across + 2 + _NARROWEST_SIDE <= width and down + (4 if zoom <= 4 else 9) <= height

    zoom = max(filter(fits, range(2, 13)), default=2)
    across, down = (cells + 2 for cells in cells_at(zoom))
    spare = max(0, height - down - 2)
    below = int(spare >= 1)
    above = 5 if spare >= 5 else 3 if spare >= 3 else 1
    gap = int(spare > above)
    gutter = int(width - across >= _NARROWEST_SIDE + 4)
    side = max(_NARROWEST_SIDE, min(_WIDEST_SIDE, width - across - 3 * gutter))
    left = max(0, (width - across - gutter - side) // 2)
    top = (spare + 1 - above - below - gap) // 2
    frame = Region(left, top + above, across, down)
    return Layout(
        zoom,
        frame,
        Region(left, top, across, above),
        Region(left + 1, frame.bottom - 1 + below, across - 2, 1),
        Region(frame.right + gutter, top, side, above + down + below),
        Region(left + 1, frame.bottom + below + gap, across + gutter + side - 2, 1),
    )
