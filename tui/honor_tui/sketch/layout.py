"""Where the parts of a round go, in a panel of any size."""

from collections.abc import Callable
from functools import lru_cache

from textual import layout
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.widget import Widget

from honor_core.frozen import frozen
from honor_core.sketch.marks import Point
from honor_tui.sketch.canvas_painter import Viewport
from honor_tui.sketch.picture import cells_at

_NARROWEST_SIDE = 22
_WIDEST_SIDE = 44


@frozen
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
        """The timer is on the frame."""
        return self.timer.y < self.frame.bottom

    def pixel_at(self, column: float, row: float) -> Point:
        """The pixel under a place in the panel. It may be off the paper."""
        return Viewport(self.paper, self.zoom).pixel_at(column, row)

    def cell_of(self, pixel: Point) -> tuple[int, int]:
        return Viewport(self.paper, self.zoom).cell_of(pixel)


class ChildLayout(layout.Layout):
    """A Textual layout that puts each child in a region of the round's `Layout`."""

    name = "round"

    def __init__(self) -> None:
        self.regions: dict[Widget, Callable[[Layout], Region]] = {}
        """A child that is not listed goes in the prompt row. Later children are in front."""

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> layout.ArrangeResult:
        places = arrange(*size)
        regions = (
            self.regions[child](places) if child in self.regions else places.prompt
            for child in children
        )
        return [
            layout.WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, child, order)
            for order, (child, region) in enumerate(zip(children, regions, strict=True))
        ]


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
