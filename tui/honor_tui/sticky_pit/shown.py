"""What the board shows now: a view, and the state of any animation on top of it."""

from dataclasses import dataclass, field, replace

from honor_core.frozen import frozen
from honor_core.game import Event, Seat
from honor_core.sticky_pit.board import Square
from honor_core.sticky_pit.events import Moved
from honor_core.sticky_pit.state import View, replaced, shifted
from honor_core.sticky_pit.traffic import Vehicle


@frozen
class Die:
    face: int = 0
    """0 before any roll."""
    vehicle: Vehicle | None = None
    """What a roll for traffic has moved."""
    seat: Seat | None = None
    """Who rolled it. None while it tumbles."""


@frozen
class Flight:
    """A pawn in the air. At either end, None is the pit."""

    seat: Seat
    origin: Square | None
    target: Square | None
    progress: float


@frozen
class Run:
    """A vehicle between two squares."""

    origin: Square
    target: Square
    progress: float


@dataclass(slots=True)
class Shown:
    view: View
    die: Die = field(default_factory=Die)
    flight: Flight | None = None
    runs: dict[Vehicle, Run] = field(default_factory=dict)
    blast: float = 0.0
    """The size of the explosion on the wreck, from 0 to 1."""
    splash: Seat | None = None
    """The seat whose pawn is landing in the pit."""
    party: float = 1.0
    """The progress of the winner's celebration, from 0 to 1."""

    # These outlast their step, so that a turn can be read afterwards, and with motion off.
    news: Event | None = None
    """The latest event to be animated, which the prompt reports."""
    trail: Moved | None = None
    wreck: Square | None = None
    splats: list[Square] = field(default_factory=list)

    def shift(self, seat: Seat, origin: Square | None, target: Square | None) -> None:
        pawns = shifted(self.view.pawns[seat], origin, target)
        self.view = self.view._replace(pawns=replaced(self.view.pawns, seat, pawns))

    def standing(self, seat: Seat) -> list[Square | None]:
        """The seat's pawns that are not in the air."""
        pawns = list(self.view.pawns[seat])
        if self.flight and self.flight.seat == seat:
            pawns.remove(self.flight.origin)
        return pawns

    @property
    def pit_is_empty(self) -> bool:
        """Nobody is in it, or on the way there."""
        falling = self.flight is not None and self.flight.target is None
        return not falling and not any(None in pawns for pawns in self.view.pawns)

    def tidy(self) -> None:
        """Clear the marks of the previous turn."""
        self.trail, self.wreck, self.splats = None, None, []

    def settled(self, view: View) -> "Shown":
        """A copy for after a step: nothing is in motion, but the marks that it left remain."""
        return replace(self, view=view, flight=None, runs={}, blast=0.0, splash=None, party=1.0)
