"""Where everything goes, for any size of terminal."""

from enum import IntEnum
from functools import lru_cache

from textual.geometry import NULL_REGION, Offset, Region, Size

from honor_core.frozen import frozen
from honor_core.sticky_pit.board import SIZE, Square

SMALLEST = Size(18, 10)
"""The least that the compact layout needs."""
_TOWN = Size(51, 19)
"""The smallest town, with its signs and coordinates."""
_LABELS = 3
"""Rows round the board: a sign above, a sign below, and the letters."""
_NUMBERS = 2
_STRIP = 6
"""The rows that the seats, the die and the pit each need."""
_PUDDLE = 2
"""The rows of the pit while it is empty."""
_NARROWEST_PANEL = 28
_NARROWEST_SEATS = 23
_WIDEST_PANEL = 66


class Scale(IntEnum):
    """The sizes that the art is drawn in."""

    SMALL = 0
    MEDIUM = 1
    LARGE = 2
    HUGE = 3


@frozen
class Grid:
    """The squares. Neighbours share an edge column, so that each has a middle one."""

    x: int
    y: int
    pitch: int
    rows: int
    """The height of a square."""

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, SIZE * self.pitch + 1, SIZE * self.rows)

    @property
    def scale(self) -> Scale:
        return Scale(sum(self.rows >= n and self.pitch >= 2 * n + 2 for n in (3, 4, 6)))

    def inside(self, square: Square) -> Region:
        """A square without its two edge columns."""
        x = self.x + square.column * self.pitch + 1
        return Region(x, self.y + (SIZE - 1 - square.row) * self.rows, self.pitch - 1, self.rows)

    def around(self, squares: frozenset[Square]) -> Region:
        """A block of squares, with its edge columns."""
        return Region.from_union([self.inside(square) for square in squares]).grow((0, 1, 0, 1))

    def middle(self, square: Square) -> Offset:
        x, y, width, height = self.inside(square)
        return Offset(x + width // 2, y + (height - 1) // 2)

    def foot(self, square: Square) -> Offset:
        """Where a figure on the square stands: the middle of its last row."""
        x, y, width, height = self.inside(square)
        return Offset(x + width // 2, y + height - 1)


@frozen
class Layout:
    """A part that there is no room for has an empty region."""

    grid: Grid
    seats: Region
    die: Region
    traffic: Region
    pit: Region
    log: Region
    compact: bool = False
    """A square is one row high, and has a letter or a shape in place of a picture."""
    risk_key: Region = NULL_REGION


@lru_cache(maxsize=4)
def lay_out(width: int, height: int, touch: bool = False, empty_pit: bool = False) -> Layout:
    if width < _TOWN.width + 1 + _NARROWEST_PANEL or height < _TOWN.height:
        if touch and width >= _TOWN.width and height >= _TOWN.height + _STRIP:
            return _lay_out_for_fingers(width, height, empty_pit)
        return _lay_out_small(width, height, empty_pit)
    rows = max(2, (height - _LABELS) // SIZE)
    widest = (width - _NUMBERS - 3 - _NARROWEST_PANEL) // SIZE // 2 * 2
    pitch = max(6, min(widest, 2 * rows + (4 if rows >= 6 else 2)))
    rows = min(rows, pitch // 2)
    numbers = _NUMBERS + (pitch > 6)
    across = numbers + SIZE * pitch + 1
    gap = 1 if width - across < 40 else 2
    panel = min(_WIDEST_PANEL, width - across - gap)
    left = max(0, (width - across - gap - panel) // 2)
    top = max(0, (height - _LABELS - SIZE * rows) // 2)
    grid = Grid(left + numbers, top + 1, pitch, rows)
    return _with_panel(grid, Region(left + across + gap, 0, panel, height), empty_pit)


def _with_panel(grid: Grid, panel: Region, empty_pit: bool) -> Layout:
    seats, rest = panel.split_horizontal(10 if panel.height >= 33 else 6)
    if panel.height < 26:
        strip, rest = rest.split_horizontal(_STRIP)
        key, log = rest.split_horizontal(1)
        return Layout(grid, seats, *_die_traffic_and_pit(strip, empty_pit), log, risk_key=key)
    huge = panel.height >= 50 and panel.width >= 56
    both, rest = rest.split_horizontal(12 if huge else 7 if panel.height >= 33 else 6)
    die, traffic = both.split_vertical(23 if huge else 14 if panel.width >= 34 else 10)
    key, rest = rest.split_horizontal(1)
    full = min(18, rest.height * 3 // 5 if huge else rest.height // 2 + 1)
    pit, log = rest.split_horizontal(_PUDDLE if empty_pit else full)
    return Layout(grid, seats, die, traffic, pit.shrink((0, 1, 0, 1)), log, risk_key=key)


def _die_traffic_and_pit(strip: Region, empty_pit: bool) -> tuple[Region, Region, Region]:
    die, beside = strip.split_vertical(9)
    traffic, pit = beside.shrink((0, 0, 0, 1)).split_horizontal(2 + empty_pit)
    return die, traffic, pit.shrink((0, 0, 1, 0)) if empty_pit else pit


def _lay_out_for_fingers(width: int, height: int, empty_pit: bool) -> Layout:
    """Squares as tall as they can be, over one strip with the seats, the die and the pit."""
    rows = min(3, (height - _LABELS - _STRIP) // SIZE)
    top = _LABELS + SIZE * rows
    strip, rest = Region(0, top, width, height - top).split_horizontal(_STRIP)
    seats, beside = strip.split_vertical(-27)
    key, log = rest.split_horizontal(min(1, rest.height))
    grid = Grid((width - _TOWN.width) // 2 + _NUMBERS, 1, 6, rows)
    parts = _die_traffic_and_pit(beside, empty_pit)
    return Layout(grid, seats, *parts, _if_readable(log), risk_key=key)


def _lay_out_small(width: int, height: int, empty_pit: bool) -> Layout:
    """The town with the panel beneath it, or else the compact board with what fits round it."""
    nowhere = Region()
    if width >= _TOWN.width and height >= _TOWN.height + 6:
        left = (width - _TOWN.width) // 2
        panel = Region(left, _TOWN.height, _TOWN.width, height - _TOWN.height)
        top, rest = panel.split_horizontal(6)
        seats, die = top.split_vertical(-10)
        traffic, rest = rest.split_horizontal(min(1, rest.height))
        pit, log = rest.split_vertical(21) if rest.height >= 6 else (nowhere, rest)
        pit = pit._replace(width=20, height=min(_PUDDLE if empty_pit else 7, pit.height))
        log = _if_readable(log)
        return Layout(Grid(left + _NUMBERS, 1, 6, 2), seats, die, traffic, pit, log)
    # A narrower board is better than one that leaves no room for the seats.
    beside = height < SMALLEST.height + 6 and width >= SMALLEST.width + _NARROWEST_SEATS
    pitch = min(4, (width - _NUMBERS - beside * _NARROWEST_SEATS) // SIZE)
    across = _NUMBERS + SIZE * pitch
    if width - across >= _NARROWEST_SEATS:
        panel = Region(across + 1, 0, min(_WIDEST_PANEL, width - across - 1), height)
    else:
        panel = Region(0, SMALLEST.height, width, height - SMALLEST.height)
    seats, log = panel.split_horizontal(6) if panel.height >= 6 else (nowhere, panel)
    die = Region(_NUMBERS, SIZE + 1, across - _NUMBERS, 1)
    grid = Grid(_NUMBERS, 0, pitch, 1)
    return Layout(grid, seats, die, nowhere, nowhere, _if_readable(log), compact=True)


def _if_readable(log: Region) -> Region:
    return log if log.height >= 3 else Region()
