"""Why one move beats another, in plain words. Every sentence is worked out from the position."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from honor_core.game import Seat
from honor_core.sticky_pit import rules
from honor_core.sticky_pit.actions import Action, Move, Pass
from honor_core.sticky_pit.board import (
    CORNERS,
    DIAMOND_NAMES,
    DIAMONDS,
    FACES,
    ROADS,
    TIPS,
    opponents,
)
from honor_core.sticky_pit.bots.layouts import TURN, turns_needed
from honor_core.sticky_pit.choices import moves_and_pass
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.risk import WAYS, hit_chances, mask, sweeps
from honor_core.sticky_pit.state import State

# Smaller differences than these are true, but explain nothing.
_LEAST_DANGER = 15
_LEAST_TURNS = 0.4


class Theme(StrEnum):
    TRAFFIC = "traffic"
    FINISH = "finish"
    BLOCK = "block"
    CLAIM = "claim"
    ROUTE = "route"


class Reason(NamedTuple):
    theme: Theme
    text: str


def reasons(state: State, better: Action, worse: Action, names: Sequence[str]) -> list[Reason]:
    """What `better` has over `worse`, the plainest first. The player to move is "you"."""
    pair = _Pair(
        state, after(state, better), after(state, worse), spoken(worse), names, spoken(better)
    )
    finders = (_block, _finish, _traffic, _claim, _route)
    found = (reason for find in finders for reason in find(pair))
    return [Reason(theme, text[0].upper() + text[1:]) for theme, text in found]


def after(state: State, action: Action) -> State:
    assert isinstance(action, Move | Pass)
    return rules.move_or_pass(state, action)[0]


def spoken(action: Action) -> str:
    return f"{action.origin} to {action.target}" if isinstance(action, Move) else "a pass"


def danger(moved: State) -> int:
    """The percentage chance that any of the mover's pawns is hit before their next turn."""
    exposed = mask(ROADS.intersection(moved.on_board(moved.seat)))
    ways = sum(ways for swept, ways in sweeps(moved, moved.seat).items() if swept & exposed)
    return 0 if not ways else 100 if ways == WAYS else min(max(round(100 * ways / WAYS), 1), 99)


def winning_rolls(state: State, seat: Seat) -> list[int]:
    """The rolls with which a seat could win at once, if nothing else moved first."""
    if state.in_pit(seat):
        return []
    state = state._replace(seat=seat)
    return [
        roll
        for roll in FACES
        if any(after(state, option).winner == seat for option in moves_and_pass(state, roll))
    ]


def scoring_rolls(moved: State) -> list[int]:
    """The rolls that would bring one more of the mover's pawns onto their claimed corner."""
    if (claim := moved.claims[moved.seat]) is None:
        return []
    return [
        roll
        for roll in FACES
        if any(
            isinstance(move, Move)
            and move.target in CORNERS[claim]
            and move.origin not in CORNERS[claim]
            for move in moves_and_pass(moved, roll)
        )
    ]


class _Pair(NamedTuple):
    before: State
    good: State
    bad: State
    other: str
    """The worse move, as it is spoken."""
    names: Sequence[str]
    best: str
    """The better one."""


def _traffic(pair: _Pair) -> Iterator[Reason]:
    before, good, bad, other, _, best = pair
    low, high = danger(good), danger(bad)
    if high - low < _LEAST_DANGER:
        return
    lead = f"{best} is safer."
    for pawn in set(before.pawns[before.seat]).difference(good.pawns[before.seat]):
        if pawn in bad.pawns[before.seat] and pawn in ROADS and hit_chances(bad, bad.seat)[pawn]:
            lead = f"Your pawn on {pawn} is in the traffic's way."
    now = f"{low}%" if low else "none"
    text = (
        f"The risk of a hit before your next turn is {high}% after {other}, and {now} after {best}."
    )
    yield Reason(Theme.TRAFFIC, f"{lead} {text}")


def _finish(pair: _Pair) -> Iterator[Reason]:
    before, good, bad, other, _, best = pair
    more, fewer = winning_rolls(good, before.seat), winning_rolls(bad, before.seat)
    if len(more) > len(fewer):
        rest = f"only {_rolls(fewer)} does" if fewer else "no roll does"
        text = f"After {best}, {_rolls(more)} wins next turn as the board stands."
        yield Reason(Theme.FINISH, f"{text} After {other}, {rest}.")


def _block(pair: _Pair) -> Iterator[Reason]:
    before, good, bad, other, names, best = pair
    seat = before.seat
    for rival in opponents(seat):
        name = names[rival]
        stopped, free = winning_rolls(good, rival), winning_rolls(bad, rival)
        if len(free) > len(stopped):
            rest = f"only with {_rolls(stopped)}" if stopped else "with no roll"
            yield Reason(
                Theme.BLOCK,
                f"{best} holds {name} up. As the board stands, {name} wins next turn with "
                f"{_rolls(free)} after {other}, and {rest} after {best}.",
            )
        elif (claim := before.claims[rival]) is not None:
            kept = CORNERS[claim].intersection(good.pawns[seat]).difference(bad.pawns[seat])
            held = len(CORNERS[claim].intersection(good.pawns[seat]))
            inside = len(DIAMONDS[claim].intersection(before.pawns[rival]))
            if inside > 1 and held > len(CORNERS[claim].intersection(bad.pawns[seat])):
                yield Reason(
                    Theme.BLOCK,
                    f"{best} keeps a pawn on {min(kept)}, which {name} needs to win, and {name} "
                    f"already has {inside} pawns in that diamond. {other} gives it up.",
                )


def _claim(pair: _Pair) -> Iterator[Reason]:
    before, good, bad, other, _, best = pair
    seat = before.seat
    held, mine, instead = before.claims[seat], good.claims[seat], bad.claims[seat]
    if mine == instead:
        return
    if mine is None:
        if instead is not None and (blockers := _blockers(bad, instead)) > 1 and held is None:
            yield Reason(
                Theme.CLAIM,
                f"{best} keeps your choice of goal open. After {other} you have claimed "
                f"{_corner(instead)}, where {blockers} rival pawns are in your way.",
            )
        return
    text = f"{best} {'keeps your claim to' if mine == held else 'claims'} {_corner(mine)}"
    if instead is None:
        yield Reason(Theme.CLAIM, f"{text}, so no rival can take it. After {other} you have none.")
    elif (few := _blockers(good, mine)) < (many := _blockers(bad, instead)):
        yield Reason(
            Theme.CLAIM,
            f"{text}, with {_pawns(few)} in your way. After {other} your goal is "
            f"{_corner(instead)}, with {_pawns(many)}.",
        )


def _route(pair: _Pair) -> Iterator[Reason]:
    _, good, bad, other, _, best = pair
    quick, slow = _turns_to_go(good), _turns_to_go(bad)
    if slow - quick < _LEAST_TURNS:
        return
    more, fewer = scoring_rolls(good), scoring_rolls(bad)
    if len(more) > len(fewer) and good.claims == bad.claims and arrived(good) >= arrived(bad):
        rest = f"only {_rolls(fewer)} does" if fewer else "no roll does"
        text = f"{best} lines you up: {_rolls(more)} then takes a pawn onto your corner."
        yield Reason(Theme.ROUTE, f"{text} After {other}, {rest}.")
        return
    yield Reason(
        Theme.ROUTE,
        f"{_route_lead(pair)} Rivals aside, you then need about {quick:.1f} more "
        f"turns, against {slow:.1f} after {other}.",
    )


def _route_lead(pair: _Pair) -> str:
    before, good, bad, *_ = pair
    seat, claim = before.seat, good.claims[before.seat]
    if claim is not None:
        filled = CORNERS[claim].intersection(good.pawns[seat]).difference(bad.pawns[seat])
        for square in filled.difference(before.pawns[seat]):
            if square == TIPS[claim]:
                return f"{pair.best} fills the square of your corner that is hardest to reach."
            return f"{pair.best} gets a pawn home."
    return f"{pair.best} places your pawns better for the exact rolls they need."


def _turns_to_go(moved: State) -> float:
    pawns = moved.on_board(moved.seat)
    goals = destinations(moved.claims, moved.seat)
    return min(turns_needed(moved.goal, diamond, pawns) for diamond in goals) / TURN


def arrived(moved: State) -> int:
    """How many of the mover's pawns are on their claimed corner."""
    claim = moved.claims[moved.seat]
    return 0 if claim is None else len(CORNERS[claim].intersection(moved.pawns[moved.seat]))


def _blockers(state: State, diamond: int) -> int:
    return sum(len(CORNERS[diamond].intersection(state.pawns[r])) for r in opponents(state.seat))


def _corner(diamond: int) -> str:
    return f"the {DIAMOND_NAMES[diamond]} corner"


def _pawns(count: int) -> str:
    return f"{count or 'no'} rival pawn{'s' * (count != 1)}"


def _rolls(rolls: Sequence[int]) -> str:
    if len(rolls) == len(FACES):
        return "any roll"
    *first, last = map(str, rolls)
    return f"a {', '.join(first)} or {last}" if first else f"a {last}"
