"""A game of Sticky Pit at one moment. Nothing is hidden, so every seat's view is the state."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from honor_core.game import Seat
from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.board import CORNERS, SEATS, Diamond, Goal, Square
from honor_core.sticky_pit.traffic import Traffic

__all__ = ["STARTING_PAWNS", "Claims", "Pawns", "Phase", "State", "View", "replaced", "shifted"]

T = TypeVar("T")

Pawns = tuple[Square | None, ...]
"""One seat's four pawns, each always at the same index. None is the pit."""
Claims = tuple[Diamond | None, ...]

STARTING_PAWNS = tuple(tuple(sorted(corner)) for corner in CORNERS)


class Phase(StrEnum):
    """What the game is waiting for."""

    OPENING = "opening"
    ROLL = "roll"
    MOVE = "move"
    TRAFFIC = "traffic"
    ASK = "ask"
    SKETCH = "sketch"
    PLACE = "place"
    OVER = "over"


# A named tuple, because a simulation copies one at every step and a dataclass is far slower at it.
class State(NamedTuple):
    goal: Goal = Goal.CORNER
    free_passing: bool = False
    phase: Phase = Phase.OPENING
    seat: Seat = 0
    """Whose turn it is, or the winner."""
    turn: int = 0
    pawns: tuple[Pawns, ...] = STARTING_PAWNS
    traffic: Traffic = Traffic()
    claims: Claims = (None,) * len(SEATS)
    """By seat: the diamond that it has claimed."""
    tried: tuple[tuple[Seat, ...], ...] = ((),) * len(SEATS)
    """By seat: who has been asked to draw for its next pawn out of the pit, in order."""
    roll: int = 0
    """This turn's roll for moving. 0 until it is made."""
    options: tuple[Action, ...] = ()
    """What `seat` may choose now."""
    contenders: tuple[tuple[Seat, int | None], ...] = ()
    """In the opening: who may yet go first, each with their number once they have one."""

    @property
    def winner(self) -> Seat | None:
        return self.seat if self.phase is Phase.OVER else None

    def in_pit(self, seat: Seat) -> int:
        return self.pawns[seat].count(None)

    def on_board(self, seat: Seat) -> list[Square]:
        return [pawn for pawn in self.pawns[seat] if pawn is not None]

    def owner(self, square: Square) -> Seat | None:
        """Whose pawn stands on the square."""
        return next((seat for seat in SEATS if square in self.pawns[seat]), None)

    def claimant(self, diamond: Diamond) -> Seat | None:
        return self.claims.index(diamond) if diamond in self.claims else None

    def taken(self) -> set[Square | None]:
        """The squares that hold a pawn or a vehicle."""
        taken: set[Square | None] = set(self.traffic)
        taken.update(*self.pawns)
        return taken


View = State


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def shifted(pawns: Pawns, origin: Square | None, target: Square | None) -> Pawns:
    """The pawns after one goes from `origin` to `target`, either of which may be the pit."""
    return replaced(pawns, pawns.index(origin), target)
