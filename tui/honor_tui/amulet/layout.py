"""Where the parts of the board go: the farm on top, a row of seats, and a tray along the bottom.

A narrow, tall board is a portrait: the piles move up beside the seats. Any other board below 80 by
19 is compact: bars stand in for the farm, and the tray's parts are stacked.
"""

from functools import lru_cache

from textual.geometry import Region, Size

from honor_core.frozen import frozen

SLOTS = 4
"""A hand is three cards, and a fourth while its owner is held up."""
SMALLEST = Size(24, 7)
"""The least that the compact layout needs."""
PORTRAIT = Size(51, 29)
"""The least that the portrait layout needs."""
_LOG_WIDTH = 22
_TALLEST_PORTRAIT = 36


@frozen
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


@frozen
class Layout:
    scale: Scale
    farm: Region
    seats: Region
    slots: tuple[Region, ...]
    pile: Region
    discards: Region
    spinner: Region
    log: Region
    compact: bool = False
    """`farm` holds the bars and the seats, and the only slot is the whole hand."""

    @property
    def hand(self) -> Region:
        return self.slots[0].union(self.slots[-1])

    def seat(self, seat: int, seats: int) -> Region:
        if self.seats.height > 1:
            across = 1 if seats <= self.seats.height else 2
            row, column = divmod(seat, across)
            rows, width = -(-seats // across), self.seats.width // across
            y = self.seats.y + row * (self.seats.height // rows)
            return Region(self.seats.x + column * width, y, width, 1)
        width = self.seats.width // seats
        return Region(seat * width, self.seats.y, width, 1)


@lru_cache(maxsize=8)
def lay_out(width: int, height: int) -> Layout:
    if PORTRAIT.width <= width < SMALL.least_width and height >= PORTRAIT.height:
        return _lay_out_portrait(width, height)
    if width < SMALL.least_width or height < SMALL.least_height:
        return _lay_out_compact(width, height)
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


def _lay_out_portrait(width: int, height: int) -> Layout:
    used = _TALLEST_PORTRAIT if height >= _TALLEST_PORTRAIT + 4 else height
    board, log = Region(0, 0, width, height).split_horizontal(used)
    rest, tray = board.split_horizontal(-SMALL.tray)
    farm, strip = rest.split_horizontal(-4 if height > PORTRAIT.height else -3)
    hand, spinner = tray.split_vertical(-13)
    seats, piles = strip.split_vertical(-18)
    pile = Region(piles.x + 1, piles.y, 8, piles.height)
    slots = place_cards(hand.size, SLOTS)
    slots = tuple(slot.translate(hand.offset) for slot in slots)
    return Layout(SMALL, farm, seats, slots, pile, pile.translate((9, 0)), spinner, log)


def _lay_out_compact(width: int, height: int) -> Layout:
    nowhere = Region()
    if width < SMALLEST.width or height < SMALLEST.height:
        return Layout(SMALL, nowhere, nowhere, (nowhere,), nowhere, nowhere, nowhere, nowhere, True)
    cards = Size(SLOTS * (SMALL.sprite + 2), SMALL.tray)
    pictures = height >= 12 and bool(place_cards(Size(width, cards.height), SLOTS))
    hand_rows = cards.height if pictures else min(4, height - 5)
    side_by_side = pictures and width >= cards.width + 21
    # The piles and the spinner go beside the hand, under it as pictures, or under it as text.
    lower_rows = 0 if side_by_side else SMALL.tray if height - hand_rows >= 11 else 1
    spare = height - hand_rows - lower_rows
    farm, rest = Region(0, 0, width, height).split_horizontal(9 if spare >= 9 else min(5, spare))
    hand, rest = rest.split_horizontal(hand_rows)
    lower, log = rest.split_horizontal(lower_rows)
    if side_by_side:
        hand, lower = hand.split_vertical(cards.width)
    if lower.height == 1:
        pile, discards, spinner = (Region(8 * n, lower.y, 8, 1) for n in range(3))
    else:
        pile = Region(lower.x + (not side_by_side), lower.y, 7, 3)
        discards = pile.translate((0, 3))
        spinner = Region(pile.right + 1, lower.y, 13, lower.height)
        beside = Region.from_corners(spinner.right + 1, lower.y, width, height)
        if log.height < 4 and beside.width >= 16:
            log = beside
    log = log if log.height >= 3 else nowhere
    return Layout(SMALL, farm, nowhere, (hand,), pile, discards, spinner, log, compact=True)


def place_cards(size: Size, count: int) -> tuple[Region, ...]:
    """The largest cards that fit, in a centred row. Empty if even the smallest do not fit."""
    for scale in (LARGE, MEDIUM, SMALL):
        card = scale.sprite + 2
        # With no room to spare, each card shares an edge with the next.
        step = min(card, (size.width - card) // (count - 1))
        if step >= card - 1 and size.height >= scale.tray:
            rows = min(size.height, scale.tray + 1)
            x, y = (size.width - card - step * (count - 1)) // 2, (size.height - rows) // 2
            return tuple(Region(x + index * step, y, card, rows) for index in range(count))
    return ()
