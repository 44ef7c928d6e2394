"""Sticky Pit's events, in the order that a screen shows them, and a sentence for each."""

from collections.abc import Sequence

from honor_core.frozen import frozen
from honor_core.game import Event, Seat
from honor_core.sketch.record import RoundEvent
from honor_core.sticky_pit.board import Diamond, Square
from honor_core.sticky_pit.traffic import Vehicle

TRIES = 3
"""A pawn comes free after this many rounds of Pictionary, won or not."""


@frozen
class RolledToStart:
    seat: Seat
    roll: int


@frozen
class Tied:
    seats: tuple[Seat, ...]
    number: int


@frozen
class Started:
    seat: Seat


@frozen
class Rolled:
    seat: Seat
    roll: int


@frozen
class Moved:
    seat: Seat
    origin: Square
    target: Square


@frozen
class Passed:
    seat: Seat


@frozen
class ClaimLapsed:
    seat: Seat
    diamond: Diamond


@frozen
class Claimed:
    seat: Seat
    diamond: Diamond


@frozen
class Drove:
    """A roll for traffic. `path` is the squares entered, up to the crash if there is one."""

    seat: Seat
    roll: int
    vehicle: Vehicle
    origin: Square
    path: tuple[Square, ...]


@frozen
class Crashed:
    """The vehicle ran into the other. A `BackedUp` for each follows."""

    vehicle: Vehicle
    square: Square


@frozen
class BackedUp:
    vehicle: Vehicle
    origin: Square
    path: tuple[Square, ...]


@frozen
class PawnHit:
    """Follows the `Drove` or `BackedUp` whose path holds the square."""

    seat: Seat
    square: Square
    vehicle: Vehicle


@frozen
class Asked:
    seat: Seat
    drawer: Seat
    attempt: int


@frozen
class Guessed(RoundEvent):
    seat: Seat
    drawer: Seat
    attempt: int
    word: str
    won: bool

    @property
    def frees(self) -> bool:
        return self.won or self.attempt == TRIES


@frozen
class Placed:
    seat: Seat
    square: Square


@frozen
class Won:
    seat: Seat
    diamond: Diamond


def describe(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case RolledToStart(seat, roll):
            return f"{names[seat]} rolled {roll} for who starts."
        case Tied(seats, number):
            *others, last = (names[seat] for seat in seats)
            return f"{', '.join(others)} and {last} tied on {number}, and roll off."
        case Started(seat):
            return f"{names[seat]} goes first."
        case Rolled(seat, roll):
            return f"{names[seat]} rolled {roll}."
        case Moved(seat, origin, target):
            return f"{names[seat]} moved {origin} to {target}."
        case Passed(seat):
            return f"{names[seat]} passed."
        case ClaimLapsed(seat, diamond):
            return f"{names[seat]}'s claim on {names[diamond]}'s diamond lapsed."
        case Claimed(seat, diamond):
            return f"{names[seat]} claimed {names[diamond]}'s diamond."
        case Drove(_, roll, vehicle, _, path):
            return f"Traffic {roll}: the {vehicle} drove to {path[-1]}."
        case Crashed(vehicle, square):
            return f"Crash! The {vehicle} hit the {vehicle.other} on {square}. Both back up."
        case PawnHit(seat, square, vehicle):
            return f"The {vehicle} knocked {names[seat]} off {square} into the pit."
        case Asked(seat, drawer, attempt):
            return f"{names[seat]} asked {names[drawer]} to draw (try {attempt} of {TRIES})."
        case Guessed(seat, drawer, _, word, bare=True):
            return f"{names[seat]} won the round, as {names[drawer]} drew too little of '{word}'."
        case Guessed(seat, _, _, word, won):
            verb = "guessed" if won else "missed"
            picture = f"'{word}'" if word else "the picture"
            mercy = ", but three tries free a pawn" if event.frees and not won else ""
            return f"{names[seat]} {verb} {picture}{mercy}."
        case Placed(seat, square):
            return f"{names[seat]} is out of the pit, on {square}."
        case Won(seat, diamond):
            return f"{names[seat]} wins, with four pawns in {names[diamond]}'s diamond!"
    return None
