"""A route is one seat's way to one diamond. This module measures it, for hard to weigh."""

from typing import NamedTuple

from honor_core.game import Seat
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMONDS,
    GOALS,
    ROADS,
    SEATS,
    TIPS,
    Diamond,
    Square,
    opponents,
)
from honor_core.sticky_pit.bots.layouts import PIT_TURNS, TURN, turns_needed
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.risk import WAYS, hits_within
from honor_core.sticky_pit.state import View

PIT = round(PIT_TURNS * TURN)
STAGES = (4, 6, 8, 10, 12, 14)
"""Breakpoints, in turns to go, of the piecewise linear weight on a route's turns."""


class Route(NamedTuple):
    turns: int
    """`TURN`s to go: the table's, the time in the pit, and the risk."""
    risk: int
    """`TURN`s that the traffic can be expected to cost before the seat's next turn."""
    pitted: int
    inside: int
    """The seat's pawns in the diamond."""
    arrived: int
    blockers: int
    """Rivals' pawns on the goal."""
    tip_blocked: bool
    crowd: int
    """Rivals' pawns on the rest of the diamond."""
    owner_pitted: bool
    owner_arrived: int
    """The owner's pawns in the diamond that they have claimed. The more, the sooner they leave."""
    choices: int
    """0 if the seat has claimed this diamond, or else how many are open to it."""
    opposite: bool
    blocking: int
    """The seat's pawns on corners that rivals have claimed."""
    wait: int
    """How many others play before the seat does."""


def routes(view: View, seat: Seat) -> list[Route]:
    """The seat's routes, just after `view.seat` has moved, passed or placed."""
    wait, hits = _wait(view, seat), coming_hits(view, seat)
    pawns = view.on_board(seat)
    rivals: set[Square | None] = set()
    blocking = 0
    for rival in opponents(seat):
        rivals.update(view.pawns[rival])
        if (claim := view.claims[rival]) is not None:
            blocking += len(CORNERS[claim].intersection(pawns))
    diamonds = destinations(view.claims, seat)
    found = []
    for diamond in diamonds:
        goal = GOALS[view.goal][diamond]
        turns = _turns(view, seat, diamond, pawns)
        risk = sum(
            hits[pawn] * (_turns(view, seat, diamond, [p for p in pawns if p != pawn]) - turns)
            for pawn in ROADS.intersection(pawns)
        )
        blockers = len(goal & rivals)
        owners_claim = view.claims[diamond]
        found.append(
            Route(
                turns=turns + risk // WAYS,
                risk=risk // WAYS,
                pitted=view.in_pit(seat),
                inside=len(DIAMONDS[diamond].intersection(pawns)),
                arrived=len(goal.intersection(pawns)),
                blockers=blockers,
                tip_blocked=TIPS[diamond] in rivals,
                crowd=len(DIAMONDS[diamond] & rivals) - blockers,
                owner_pitted=view.in_pit(diamond) > 0,
                owner_arrived=0
                if owners_claim is None
                else len(DIAMONDS[owners_claim].intersection(view.pawns[diamond])),
                choices=len(diamonds) if view.claims[seat] is None else 0,
                opposite=diamond == opponents(seat)[1],
                blocking=blocking,
                wait=wait,
            )
        )
    return found


def coming_hits(view: View, seat: Seat) -> tuple[int, ...]:
    """By square: in how many of the `WAYS` it is hit before the seat's next turn."""
    rolls = 1 + sum(not view.in_pit(rival) for rival in opponents(view.seat)[: _wait(view, seat)])
    return hits_within(view.traffic, rolls - _rolls_no_traffic(view))


def _wait(view: View, seat: Seat) -> int:
    return (seat - view.seat - 1) % len(SEATS)


def _rolls_no_traffic(view: View) -> bool:
    """A turn in the pit has no roll to move, and none for the traffic."""
    return view.roll == 0


def _turns(view: View, seat: Seat, diamond: Diamond, pawns: list[Square]) -> int:
    """The turns to go, with any pawns that are missing freed and placed one by one."""
    pitted = len(view.pawns[seat]) - len(pawns)
    if not pitted:
        return turns_needed(view.goal, diamond, pawns)
    free = sorted(DIAMONDS[seat].difference(pawns))
    others = free[: pitted - 1]
    return pitted * PIT + min(
        turns_needed(view.goal, diamond, [*pawns, *others, home]) for home in free[pitted - 1 :]
    )


def features(route: Route) -> list[tuple[str, int]]:
    """Each thing about a route that has a weight, with how much of it there is, in `TURN`s."""
    stage = sum(route.turns >= turns * TURN for turns in STAGES)
    blockers = min(route.blockers, 4)
    amounts = [("turns", route.turns), ("risk", route.risk), ("pitted", route.pitted * TURN)]
    amounts += [(f"turns under {n}", n * TURN - route.turns) for n in STAGES[stage:]]
    amounts += [
        ("blockers", route.blockers * TURN),
        (f"blockers at stage {stage}", route.blockers * TURN),
        (f"crowd with {route.inside} inside", route.crowd * TURN),
        (f"blocking with {route.inside} inside", route.blocking * TURN),
        (f"{blockers} blockers with {route.inside} inside", TURN),
        (f"{route.arrived} arrived of {route.inside} inside", TURN),
        (f"{route.choices} choices", TURN),
        (f"wait {route.wait}", TURN),
    ]
    if route.opposite:
        amounts.append((f"opposite with {route.inside} inside", TURN))
    if blockers:
        amounts.append((f"blocked with {route.arrived} arrived", TURN))
        amounts.append((f"owner has {route.owner_arrived} across", TURN))
    if route.tip_blocked:
        amounts.append((f"tip blocked with {route.arrived} arrived", TURN))
    if route.owner_pitted:
        amounts.append(("owner in the pit", TURN))
    return amounts
