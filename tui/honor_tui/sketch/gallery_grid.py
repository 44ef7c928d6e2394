"""Many pictures at once, as large as the room allows."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from honor_core.sketch.canvas import Canvas
from honor_net.status import SeatInfo
from honor_net.steps import Drawing
from honor_tui.kit.journal import as_named, badge
from honor_tui.kit.lines import width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, FRAME, PLAIN, QUIET, SELECTED, STRONG
from honor_tui.kit.surface import HEAVY, ROUND, Surface
from honor_tui.sketch.captions import short_caption, tick_of
from honor_tui.sketch.picture import cells_at, render

_AT_ONCE = 6
_SHORTEST_SIGNATURE = 5


class GalleryGrid:
    def __init__(self, drawings: Sequence[Drawing], seats: Sequence[SeatInfo]) -> None:
        self._drawings, self._seats = drawings, seats
        self._pixels: dict[int, bytes] = {}
        self.columns = 1

    def paint(
        self, surface: Surface, chosen: int, look: Look, clicked: Callable[[int], object]
    ) -> None:
        """The page of pictures that holds the chosen one."""
        count = len(self._drawings)

        def grid(zoom: int) -> tuple[int, int]:
            across, down = cells_at(zoom)
            return surface.width // (across + 2), surface.height // (down + 2)

        at_once = min(count, _AT_ONCE)
        zoom = next((z for z in range(6, 1, -1) if grid(z)[0] * grid(z)[1] >= at_once), 1)
        columns, rows = (max(1, most) for most in grid(zoom))
        rows = min(rows, -(-count // columns))
        self.columns = columns = min(columns, -(-count // rows))
        width, height = (cells + 2 for cells in cells_at(zoom))
        gap = min(4, (surface.width - columns * width) // columns)
        area = surface.window(surface.middle(columns * (width + gap) - gap, rows * height))
        first = chosen - chosen % (columns * rows)
        for place in range(first, min(count, first + columns * rows)):
            row, column = divmod(place - first, columns)
            tile = Region(column * (width + gap), row * height, width, height)
            self._paint_thumbnail(area.window(tile), place, zoom, look, place == chosen)
            area.spot(tile, partial(clicked, place))
        if first:
            surface.put(1, surface.height // 2, "◂", ACCENT)
        if first + columns * rows < count:
            surface.right(surface.width - 1, surface.height // 2, "▸", ACCENT)

    def _paint_thumbnail(
        self, tile: Surface, place: int, zoom: int, look: Look, chosen: bool
    ) -> None:
        drawing = self._drawings[place]
        word = (f" {drawing.record.word} ", SELECTED if chosen else STRONG)
        ink, edges = (ACCENT, HEAVY) if chosen else (FRAME, ROUND)
        tile.clear(tile.region)
        title = [tick_of(drawing), (" ", STRONG), word]
        tile.box(tile.region, title, ink, edges)
        if place not in self._pixels:
            self._pixels[place] = bytes(Canvas(drawing.record.marks).pixels)
        tile.paste(1, 1, render(self._pixels[place], zoom, look))
        seats = as_named(self._seats, drawing.names)
        room = max(_SHORTEST_SIGNATURE, tile.width - width_of(title) - 6)
        tile.right(tile.width - 1, 0, [" ", badge(seats[drawing.drawer], room), " "])
        caption = short_caption(drawing, [seat.name for seat in seats], tile.width - 4)
        tile.put(1, tile.height - 1, f" {caption} ", PLAIN if chosen else QUIET)
