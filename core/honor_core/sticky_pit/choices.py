"""What the player whose turn it is may choose."""

from functools import cache

from honor_core.sticky_pit.actions import PASS, Action, Ask, Move, Place
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMONDS,
    FACES,
    LANDINGS,
    ROADS,
    STEPS,
    Square,
    opponents,
)
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.state import State


@cache
def _moves_from(origin: Square, roll: int) -> tuple[Move, ...]:
    return tuple(Move(origin, target) for target in LANDINGS[roll][origin])


def moves_and_pass(state: State, roll: int) -> tuple[Action, ...]:
    barred = barred_squares(state)
    moves = [
        move
        for pawn in state.on_board(state.seat)
        for move in _moves_from(pawn, roll)
        if move.target not in barred
    ]
    if (blocking := in_the_way(state)) and (forced := [m for m in moves if m.origin in blocking]):
        return tuple(forced)
    if state.free_passing or first_beneficial(state, moves) is None:
        return (*moves, PASS)
    return tuple(moves)


def helpful_rolls(state: State) -> tuple[int, ...]:
    """The rolls with which the player could bring a pawn nearer a goal."""
    return tuple(
        roll
        for roll in FACES
        if first_beneficial(state, [m for m in moves_and_pass(state, roll) if isinstance(m, Move)])
    )


def barred_squares(state: State) -> set[Square | None]:
    """Where no move may end: on a pawn, on a vehicle, or on a corner that a rival has claimed."""
    barred = state.taken()
    for rival in opponents(state.seat):
        if (claim := state.claims[rival]) is not None:
            barred.update(CORNERS[claim])
    return barred


def in_the_way(state: State) -> list[Square]:
    """The player's pawns on the corner of a diamond that holds all four of its claimant's."""
    return [
        pawn
        for rival in opponents(state.seat)
        if (claim := state.claims[rival]) is not None
        and DIAMONDS[claim].issuperset(state.pawns[rival])
        for pawn in state.on_board(state.seat)
        if pawn in CORNERS[claim]
    ]


def first_beneficial(state: State, moves: list[Move]) -> Move | None:
    """A move that leaves its pawn nearer a goal that the player could win in, if there is one."""
    for diamond in destinations(state.claims, state.seat):
        steps = STEPS[state.goal][diamond]
        for move in moves:
            if steps[move.target] < steps[move.origin]:
                return move
    return None


def drawers(state: State) -> tuple[Action, ...]:
    tried = state.tried[state.seat]
    return tuple(Ask(rival) for rival in opponents(state.seat) if rival not in tried)


def placings(state: State) -> tuple[Action, ...]:
    taken = state.taken()
    return tuple(map(Place, sorted(DIAMONDS[state.seat] - taken or ROADS - taken)))
