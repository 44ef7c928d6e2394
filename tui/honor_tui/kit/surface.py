"""A grid of cells to paint on. Whatever falls outside it is clipped, never an error."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from textual.geometry import Region

from honor_tui.kit.lines import Line, glyphs, shorten, spans, width_of, wrap
from honor_tui.kit.palette import FRAME, PAPER, PLAIN, QUIET, Colour, Ink

__all__ = ["DOUBLE", "HEAVY", "ROUND", "Cell", "Layer", "Surface"]

Cell = tuple[str, Ink]
"""A glyph and its ink. The right half of a wide glyph is ""."""

ROUND = "╭╮╰╯─│"
HEAVY = "┏┓┗┛━┃"
DOUBLE = "╔╗╚╝═║"

_on = lru_cache(maxsize=4096)(Ink.on)


class Surface:
    """`rows` holds the cells, and `spots` the regions that can be clicked."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows: list[list[Cell]] = [[(" ", PLAIN)] * width for _ in range(height)]
        self.spots: list[tuple[Region, Callable[[], object]]] = []
        self.is_window = False
        self._x = self._y = 0
        self._clip = Region(0, 0, width, height)

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def window(self, region: Region) -> "Surface":
        """A part of this surface, with its own origin, that clips what is painted on it."""
        part = object.__new__(Surface)
        part.rows, part.spots = self.rows, self.spots
        part.is_window = True
        part.width, part.height = max(0, region.width), max(0, region.height)
        part._x, part._y = self._x + region.x, self._y + region.y
        part._clip = self._place(region)
        return part

    def _place(self, region: Region) -> Region:
        x, y, width, height = region
        placed = Region(x + self._x, y + self._y, max(0, width), max(0, height))
        return placed.intersection(self._clip)

    def glyph_at(self, x: int, y: int) -> str:
        """A space, outside the surface."""
        x, y = x + self._x, y + self._y
        return self.rows[y][x][0] if self._clip.contains(x, y) else " "

    def put(self, x: int, y: int, line: Line, ink: Ink = PLAIN, width: int | None = None) -> int:
        """Write a line, cut with an ellipsis to `width`. Returns the column after it."""
        for text, own in spans(line, ink) if width is None else shorten(line, width, ink):
            cells = glyphs(text)
            self._write(x, y, cells, own)
            x += len(cells)
        return x

    def _write(self, x: int, y: int, cells: Sequence[str], ink: Ink) -> None:
        left, top, width, height = self._clip
        x += self._x
        y += self._y
        start, end = max(x, left), min(x + len(cells), left + width)
        if start >= end or not top <= y < top + height:
            return
        row = self.rows[y]
        _split_wide(row, start, end)
        shown = cells[start - x : end - x]
        if ink.bg is not None:
            row[start:end] = [(glyph, ink) for glyph in shown]
        else:
            row[start:end] = [
                (glyph, ink if old.bg is None else _on(ink, old.bg))
                for glyph, (_, old) in zip(shown, row[start:end], strict=True)
            ]
        if not shown[0]:
            row[start] = (" ", row[start][1])
        if end - x < len(cells) and not cells[end - x]:
            row[end - 1] = (" ", row[end - 1][1])

    def centre(self, y: int, line: Line, ink: Ink = PLAIN) -> int:
        """Write a line in the middle of a row. Returns the column where it starts."""
        x = max(0, (self.width - width_of(line)) // 2)
        self.put(x, y, line, ink, self.width)
        return x

    def right(self, end: int, y: int, line: Line, ink: Ink = PLAIN) -> int:
        """Write a line that stops just before column `end`. Returns where it starts."""
        x = end - width_of(line)
        self.put(x, y, line, ink)
        return x

    def paragraph(self, x: int, y: int, line: Line, width: int, ink: Ink = PLAIN) -> int:
        """Write wrapped text. Returns the row after it."""
        for row in wrap(line, width, ink):
            self.put(x, y, row)
            y += 1
        return y

    def fill(self, region: Region, glyph: str = " ", ink: Ink = PLAIN) -> None:
        """Cover a region with one narrow glyph. It replaces the background too."""
        x, y, width, height = self._place(region)
        for row in self.rows[y : y + height] if width else ():
            _split_wide(row, x, x + width)
            row[x : x + width] = [(glyph, ink)] * width

    def tint(self, region: Region, bg: Colour) -> None:
        """Change the background under what is already painted."""
        self.restyle(region, lambda ink: _on(ink, bg))

    def restyle(self, region: Region, change: Callable[[Ink], Ink]) -> None:
        x, y, width, height = self._place(region)
        for row in self.rows[y : y + height]:
            row[x : x + width] = [(glyph, change(ink)) for glyph, ink in row[x : x + width]]

    def box(
        self,
        region: Region,
        title: Line = "",
        ink: Ink = FRAME,
        edges: str = ROUND,
        bg: Colour | None = None,
    ) -> "Surface":
        """Draw a frame, cleared to `bg` inside if that is given. Returns the inside."""
        x, y, width, height = region
        inside = Region(x + 1, y + 1, width - 2, height - 2)
        if bg is not None:
            self.fill(inside, " ", Ink(bg=bg))
        across = edges[4] * (width - 2)
        self.put(x, y, edges[0] + across + edges[1], ink)
        self.put(x, y + height - 1, edges[2] + across + edges[3], ink)
        for row in range(y + 1, y + height - 1):
            self._write(x, row, edges[5], ink)
            self._write(x + width - 1, row, edges[5], ink)
        if title:
            self.put(x + 1, y, [" ", *shorten(title, width - 4, QUIET), " "])
        return self.window(inside)

    def art(
        self,
        x: int,
        y: int,
        rows: Sequence[str],
        ink: Ink = PLAIN,
        inks: Mapping[str, Ink] | None = None,
    ) -> None:
        """A picture in narrow characters. Spaces are see-through; `inks` colours by glyph."""
        for down, row in enumerate(rows):
            for along, glyph in enumerate(row):
                if glyph != " ":
                    self._write(x + along, y + down, glyph, inks.get(glyph, ink) if inks else ink)

    def pixels(self, x: int, y: int, rows: Sequence[str], colours: Mapping[str, Colour]) -> None:
        """A picture in half blocks, a letter a pixel. Letters with no colour are see-through.

        It needs `Look.pixels`; without that only its outline survives.
        """
        for down in range(0, len(rows), 2):
            above, below = rows[down], rows[down + 1] if down + 1 < len(rows) else ""
            for along in range(max(len(above), len(below))):
                top = colours.get(above[along : along + 1])
                bottom = colours.get(below[along : along + 1])
                if top and bottom:
                    glyph, ink = ("█", Ink(top)) if top == bottom else ("▀", Ink(top, bottom))
                elif top or bottom:
                    glyph, ink = "▀" if top else "▄", Ink(top or bottom)
                else:
                    continue
                self._write(x + along, y + down // 2, glyph, ink)

    def paste(self, x: int, y: int, other: "Surface") -> None:
        """Copy a whole surface (not a window) here. Scenery painted once is cheap to paste."""
        left, top, width, height = self._place(Region(x, y, other.width, other.height))
        start = left - x - self._x
        for down in range(top, top + height) if width else ():
            _split_wide(self.rows[down], left, left + width)
            source = other.rows[down - y - self._y][:]
            _split_wide(source, start, start + width)
            self.rows[down][left : left + width] = source[start : start + width]

    def spot(self, region: Region, clicked: Callable[[], object]) -> None:
        """Make a region clickable until the next paint. A later spot covers an earlier one."""
        self.spots.append((self._place(region), clicked))

    def click(self, x: int, y: int) -> bool:
        """Run the topmost spot at a cell. Returns False if there is none."""
        for region, clicked in reversed(self.spots):
            if region.contains(x + self._x, y + self._y):
                clicked()
                return True
        return False

    def middle(self, width: int, height: int) -> Region:
        """A region of this size, or as much of it as fits, in the centre."""
        width, height = min(width, self.width), min(height, self.height)
        return Region((self.width - width) // 2, (self.height - height) // 2, width, height)

    def clear(self, region: Region) -> None:
        self.fill(region, " ", Ink(bg=PAPER))

    def text(self) -> str:
        return "\n".join("".join(glyph for glyph, _ in row) for row in self.rows)


class Layer:
    """A cached background, for something that is slow to paint and seldom changes."""

    def __init__(self) -> None:
        self._cached = Surface(0, 0)
        self._state: object = None

    def lay(self, surface: Surface, state: object, paint: Callable[[Surface], object]) -> None:
        """Cover a blank surface. `paint` is called only if `state` is None or has changed."""
        if state is None or (state, surface.region) != (self._state, self._cached.region):
            self._cached, self._state = Surface(surface.width, surface.height), state
            paint(self._cached)
        if surface.is_window:
            surface.paste(0, 0, self._cached)
            for spot in self._cached.spots:
                surface.spot(*spot)
        else:
            surface.rows[:] = [row[:] for row in self._cached.rows]
            surface.spots += self._cached.spots


def _split_wide(row: list[Cell], *edges: int) -> None:
    """Blank any wide glyph that straddles an edge, since half of one can't be shown."""
    for edge in edges:
        if 0 < edge < len(row) and not row[edge][0]:
            row[edge - 1] = row[edge] = (" ", row[edge][1])
