"""The chance that the traffic reaches a square."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType

from honor_core.game import Seat
from honor_core.sticky_pit.board import FACES, ROADS, SIDES, SQUARES, Square, opponents
from honor_core.sticky_pit.state import Phase, View
from honor_core.sticky_pit.traffic import Traffic, drive

ROUND = 4
WAYS = SIDES**ROUND
"""How many outcomes `ROUND` traffic rolls have. Chances are counts of these, and so are exact."""

Mask = int
"""A set of squares, a bit for each."""


def hit_chances(view: View, seat: Seat) -> dict[Square, float]:
    """For each road square, the chance that a vehicle enters it before the seat's next turn.

    It is exact, unless someone wins first: a rival who is in the pit by their turn rolls for no
    traffic, and until that turn their pawns stay where they stand now.
    """
    outcomes = sweeps(view, seat).items()
    return {
        road: sum(ways for swept, ways in outcomes if swept >> road & 1) / WAYS
        for road in sorted(ROADS)
    }


def sweeps(view: View, seat: Seat) -> Mapping[Mask, int]:
    """Each set of squares that may be swept before the seat's next turn, with its `WAYS`."""
    if view.phase in (Phase.OPENING, Phase.OVER):
        return _sweeps(view.traffic, ())
    waiting = opponents(view.seat)
    if seat in waiting:
        waiting = waiting[: waiting.index(seat)]
    rollers = [mask(ROADS.intersection(view.pawns[s])) for s in waiting if not view.in_pit(s)]
    if not view.in_pit(view.seat):
        rollers.insert(0, 0)
    return _sweeps(view.traffic, tuple(rollers))


@lru_cache(maxsize=16)
def _sweeps(traffic: Traffic, rollers: tuple[Mask, ...]) -> Mapping[Mask, int]:
    """`rollers` has each player's pawns on the road. A player rolls unless one has been hit."""
    futures = {(traffic, 0): WAYS}
    for exposed in rollers:
        following: dict[tuple[Traffic, Mask], int] = defaultdict(int)
        for (now, swept), ways in futures.items():
            if swept & exposed:
                following[now, swept] += ways
                continue
            for after, entered in _rolls(now):
                following[after, swept | entered] += ways // SIDES
        futures = following
    outcomes: dict[Mask, int] = defaultdict(int)
    for (_, swept), ways in futures.items():
        outcomes[swept] += ways
    return MappingProxyType(dict(outcomes))


@cache
def hits_within(traffic: Traffic, rolls: int) -> tuple[int, ...]:
    """By square: in how many of the `WAYS` it is hit within so many rolls, at most a `ROUND`."""
    if rolls == 0:
        return (0,) * len(SQUARES)
    hits = [0] * len(SQUARES)
    for after, entered in _rolls(traffic):
        later = hits_within(after, rolls - 1)
        for road in ROADS:
            hits[road] += WAYS if entered >> road & 1 else later[road]
    return tuple(total // SIDES for total in hits)


@cache
def _rolls(traffic: Traffic) -> tuple[tuple[Traffic, Mask], ...]:
    return tuple((run.after, mask(run.swept)) for run in (drive(traffic, roll) for roll in FACES))


def mask(squares: frozenset[Square]) -> Mask:
    return sum(1 << square for square in squares)
