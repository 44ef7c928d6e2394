"""The board: 64 squares, two crossing roads, and a diamond for each seat between them.

A diamond has the number of the seat that starts in it.
"""

from enum import StrEnum

from honor_core.errors import MalformedChoiceError
from honor_core.game import Seat

__all__ = [
    "CORNERS",
    "DIAMONDS",
    "DIAMOND_NAMES",
    "DIAMOND_OF",
    "FACES",
    "GOALS",
    "LANDINGS",
    "PAWNS",
    "ROADS",
    "SEATS",
    "SIDES",
    "SIZE",
    "SQUARES",
    "STEPS",
    "TIPS",
    "Diamond",
    "Goal",
    "Square",
    "at",
    "king_steps",
    "opponents",
    "square",
]

SIZE = 8
SEATS = range(4)
PAWNS = 4
SIDES = 6
FACES = range(1, SIDES + 1)

Diamond = Seat


class Square(int):
    """A1 is 0, B1 is 1 and H8 is 63, so a square can index a table. `str` gives its name."""

    __slots__ = ()

    @property
    def column(self) -> int:
        """0 for A, up to 7 for H."""
        return self % SIZE

    @property
    def row(self) -> int:
        """0 for row 1, up to 7 for row 8."""
        return self // SIZE

    def __repr__(self) -> str:
        return f"{'ABCDEFGH'[self.column]}{self.row + 1}"


class Goal(StrEnum):
    """The part of a claimed diamond that all four pawns must reach."""

    CORNER = "corner"
    DIAMOND = "diamond"


SQUARES = tuple(map(Square, range(SIZE * SIZE)))
_NAMED = {str(each): each for each in SQUARES}


def square(name: str) -> Square:
    try:
        return _NAMED[name.upper()]
    except KeyError:
        raise MalformedChoiceError(f"{name!r} is not a square. They run from A1 to H8.") from None


def at(column: int, row: int) -> Square:
    return SQUARES[row * SIZE + column]


def king_steps(one: Square, other: Square) -> int:
    return max(abs(one.column - other.column), abs(one.row - other.row))


TIPS = tuple(map(square, ("A1", "H1", "H8", "A8")))
"""The outermost square of each diamond."""
DIAMOND_NAMES = ("south-west", "south-east", "north-east", "north-west")

CORNERS = tuple(frozenset(s for s in SQUARES if king_steps(s, tip) < 2) for tip in TIPS)
DIAMONDS = tuple(frozenset(s for s in SQUARES if king_steps(s, tip) < 3) for tip in TIPS)
ROADS = frozenset(SQUARES).difference(*DIAMONDS)
DIAMOND_OF = tuple(next((d for d in SEATS if s in DIAMONDS[d]), None) for s in SQUARES)
"""By square: its diamond, or None on a road."""

GOALS = {Goal.CORNER: CORNERS, Goal.DIAMOND: DIAMONDS}
STEPS = {
    goal: tuple(tuple(max(0, king_steps(s, tip) - reach) for s in SQUARES) for tip in TIPS)
    for goal, reach in ((Goal.CORNER, 1), (Goal.DIAMOND, 2))
}
"""`STEPS[goal][diamond][square]` is the king's steps to the nearest square of that goal."""


def _landings(origin: Square, roll: int) -> tuple[Square, ...]:
    return tuple(
        at(column, row)
        for row in (origin.row - roll, origin.row, origin.row + roll)
        for column in (origin.column - roll, origin.column, origin.column + roll)
        if 0 <= column < SIZE and 0 <= row < SIZE and at(column, row) != origin
    )


LANDINGS = {roll: tuple(_landings(origin, roll) for origin in SQUARES) for roll in FACES}
"""`LANDINGS[roll][square]` is every square that far away in a straight line."""


def opponents(seat: Seat) -> tuple[Seat, ...]:
    """The other seats, in playing order after this one."""
    return _OPPONENTS[seat]


_OPPONENTS = tuple(tuple((seat + ahead) % len(SEATS) for ahead in SEATS[1:]) for seat in SEATS)
