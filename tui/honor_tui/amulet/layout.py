"""Shares out the board's room: the farm on top, a row of seats, and a tray along the bottom."""

from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region

SLOTS = 4
"""A hand is three cards, and a fourth while its owner is held up."""
_LOG_WIDTH = 22


@dataclass(frozen=True, slots=True)
class Scale:
    sprite: int
    """A picture's width in columns. It is half as many rows high."""
    road: int
    """The track's thickness in rows."""
    tray: int
    least_width: int

    @property
    def least_height(self) -> int:
        return 3 * self.sprite // 2 + 1 + self.tray


SMALL = Scale(sprite=8, road=2, tray=6, least_width=80)
MEDIUM = Scale(sprite=12, road=3, tray=8, least_width=108)
LARGE = Scale(sprite=24, road=4, tray=14, least_width=184)


@dataclass(frozen=True, slots=True)
class Layout:
    scale: Scale
    farm: Region
    seats: Region
    slots: tuple[Region, ...]
    pile: Region
    discards: Region
    spinner: Region
    log: Region

    def seat(self, seat: int, seats: int) -> Region:
        width = self.seats.width // seats
        return Region(seat * width, self.seats.y, width, 1)


@lru_cache(maxsize=8)
def lay_out(width: int, height: int) -> Layout:
    fitting = (s for s in (LARGE, MEDIUM) if width >= s.least_width and height >= s.least_height)
    scale = next(fitting, SMALL)
    spare = max(0, height - scale.least_height)
    rows = scale.tray + (spare >= 5 and scale is not LARGE)
    bottom = height - (spare >= 2)
    top = bottom - rows
    card, piles, dial = scale.sprite + 2, scale.sprite // 2 + 4, 2 * rows + 1
    room = width - (SLOTS * card + piles + dial + _LOG_WIDTH)
    gap = max(0, min(2, room // 8))
    # With no room to spare, each card shares an edge with the next.
    step = card - (room < 0)
    dial = min(dial, width - (3 * step + card + piles + _LOG_WIDTH))
    slots = tuple(Region(gap + slot * step, top, card, rows) for slot in range(SLOTS))
    pile = Region(slots[-1].right + gap, top, piles - 1, rows // 2)
    spinner = Region(pile.right + 1 + gap, top, dial, rows)
    return Layout(
        scale,
        farm=Region(0, 0, width, top - 1),
        seats=Region(0, top - 1, width, 1),
        slots=slots,
        pile=pile,
        discards=pile._replace(y=bottom - pile.height),
        spinner=spinner,
        log=Region(spinner.right + gap, top, width - spinner.right - gap, rows),
    )
