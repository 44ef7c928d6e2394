"""The reason for a suggested choice, in a sentence or two."""

from collections.abc import Sequence

from honor_core.sticky_pit.actions import Action, Ask, Move, Place
from honor_core.sticky_pit.board import GOALS, ROADS, STEPS, Diamond, Square
from honor_core.sticky_pit.bots.medium import expected_turns
from honor_core.sticky_pit.choices import in_the_way
from honor_core.sticky_pit.claims import destinations, settled_claim, wins
from honor_core.sticky_pit.events import TRIES
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Pawns, View, replaced, shifted


def reason(view: View, action: Action, names: Sequence[str]) -> str:
    """What a legal choice does for the seat whose turn it is."""
    match action:
        case Move():
            return " ".join(filter(None, (_gain(view, action, names), _danger(view, action))))
        case Ask():
            if len(view.tried[view.seat]) == TRIES - 1:
                return "This is your third try, so the pawn comes free whatever you guess."
            return f"Guess what {names[action.drawer]} draws, and your pawn is free."
        case Place(target):
            if target in ROADS:
                return f"Your diamond is full. {_risk(view, target)}"
            diamond = _heading_for(view, shifted(view.pawns[view.seat], None, target))
            return f"From {target} it can set off for {_goal(view, diamond, names)}."
    if len(view.options) == 1:
        return f"No pawn can move {view.roll}."
    if wins(view.goal, _claim(view, view.pawns[view.seat]), view.pawns[view.seat]):
        return "Your pawns are in place, so passing wins the game."
    return f"No move of {view.roll} leaves you better off, so wait for another roll."


def _gain(view: View, move: Move, names: Sequence[str]) -> str:
    pawns = shifted(view.pawns[view.seat], move.origin, move.target)
    claim = _claim(view, pawns)
    if wins(view.goal, claim, pawns):
        return "It wins the game."
    if move.origin in in_the_way(view):
        return f"You must move {move.origin}: it blocks a rival who is ready to finish."
    if claim is not None and claim != view.claims[view.seat]:
        return f"It claims {names[claim]}'s diamond."
    diamond = _heading_for(view, pawns)
    goal, steps = _goal(view, diamond, names), STEPS[view.goal][diamond]
    if steps[move.origin] and not steps[move.target]:
        arrived = len(GOALS[view.goal][diamond].intersection(pawns))
        return f"It reaches {goal}: {arrived} of {len(pawns)}."
    if (nearer := steps[move.origin] - steps[move.target]) > 0:
        return f"It gets {nearer} step{'s' * (nearer > 1)} nearer {goal}."
    turns = expected_turns(GOALS[view.goal][diamond])
    if turns[move.target] < turns[move.origin]:
        return f"{move.target} lines up better with {goal}."
    if move.origin in ROADS and move.target not in ROADS:
        return "It gets a pawn off the road."
    return "Nothing safe gains ground, and this costs little."


def _danger(view: View, move: Move) -> str:
    if move.target in ROADS:
        return _risk(view, move.target)
    return ""


def _risk(view: View, road: Square) -> str:
    chance = hit_chances(view, view.seat)[road]
    if not chance:
        return f"No vehicle can reach {road} before your next turn."
    percent = min(max(round(100 * chance), 1), 100 if chance == 1 else 99)
    return f"Risk of a hit on {road}: {percent}%."


def _claim(view: View, pawns: Pawns) -> Diamond | None:
    return settled_claim(view.claims, view.seat, pawns)


def _heading_for(view: View, pawns: Pawns) -> Diamond:
    claims = replaced(view.claims, view.seat, _claim(view, pawns))
    return min(
        destinations(claims, view.seat),
        key=lambda d: sum(expected_turns(GOALS[view.goal][d])[p] for p in pawns if p is not None),
    )


def _goal(view: View, diamond: Diamond, names: Sequence[str]) -> str:
    return f"{names[diamond]}'s {view.goal}"
