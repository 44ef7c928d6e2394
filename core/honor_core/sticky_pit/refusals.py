"""Why a choice is not allowed, in a player's words. `choices` decides; this only explains."""

from honor_core.sticky_pit.actions import Action, Ask, Move, Pass, Place
from honor_core.sticky_pit.board import CORNERS, DIAMONDS, LANDINGS, Square, king_steps
from honor_core.sticky_pit.choices import first_beneficial, in_the_way
from honor_core.sticky_pit.state import Phase, View
from honor_core.sticky_pit.traffic import Vehicle

WAITING_FOR = {
    Phase.OPENING: "The die must first settle who starts.",
    Phase.ROLL: "Roll the die first.",
    Phase.MOVE: "Move a pawn by the number that you rolled.",
    Phase.TRAFFIC: "Your move is made. Roll for the traffic.",
    Phase.ASK: "With a pawn in the pit, your turn is Pictionary. Pick who draws.",
    Phase.SKETCH: "The round of Pictionary must be played first.",
    Phase.PLACE: "Put your freed pawn back on the board first.",
    Phase.OVER: "The game is over.",
}


def why_illegal(view: View, action: Action) -> str | None:
    """The rule that forbids this to the seat whose turn it is, or None if it is legal."""
    if action in view.options:
        return None
    match view.phase, action:
        case Phase.MOVE, Move(origin, target):
            return _why_not_move(view, origin, target)
        case Phase.MOVE, Pass():
            return _why_not_pass(view)
        case Phase.ASK, Ask(drawer) if drawer in view.tried[view.seat]:
            return "They have already drawn for this pawn. Ask someone who hasn't."
        case Phase.ASK, Ask():
            return "One of your opponents must draw."
        case Phase.PLACE, Place(target):
            return _occupant(view, target) or _where_to_place(view)
    return WAITING_FOR[view.phase]


def why_stuck(view: View, origin: Square) -> str | None:
    """Why no move can start from this square, or None if one can."""
    if view.phase is not Phase.MOVE:
        return WAITING_FOR[view.phase]
    if any(isinstance(move, Move) and move.origin == origin for move in view.options):
        return None
    if view.owner(origin) not in (None, view.seat):
        return f"There is a pawn on {origin}, but a rival's. You can't move it or land on it."
    if origin not in view.pawns[view.seat]:
        return f"You have no pawn on {origin}."
    if _must_clear(view) and origin not in in_the_way(view):
        return _clear_the_corner(view)
    if not LANDINGS[view.roll][origin]:
        return f"A {view.roll} would take {origin} off the board in every direction."
    return f"Every square {view.roll} away from {origin} is taken, or on a rival's claimed corner."


def _why_not_move(view: View, origin: Square, target: Square) -> str:
    if origin not in view.pawns[view.seat]:
        return f"You have no pawn on {origin}."
    if target != origin and (occupant := _occupant(view, target)):
        return occupant
    across, up = abs(target.column - origin.column), abs(target.row - origin.row)
    if across and up and across != up:
        return "A pawn moves in one straight line: along a row, a column or a diagonal."
    if (steps := king_steps(origin, target)) != view.roll:
        return f"You rolled {view.roll} and must go exactly that far. {target} is {steps} away."
    for rival, claim in enumerate(view.claims):
        if rival != view.seat and claim is not None and target in CORNERS[claim]:
            return f"{target} is on a corner that a rival has claimed, so you can't land there."
    return _clear_the_corner(view)


def _why_not_pass(view: View) -> str:
    if _must_clear(view):
        return _clear_the_corner(view)
    move = first_beneficial(view, [move for move in view.options if isinstance(move, Move)])
    assert move is not None
    return f"You may pass only if no move gets nearer a goal. {move.origin} to {move.target} does."


def _must_clear(view: View) -> bool:
    blocking = in_the_way(view)
    return any(isinstance(move, Move) and move.origin in blocking for move in view.options)


def _clear_the_corner(view: View) -> str:
    movable = {move.origin for move in view.options if isinstance(move, Move)}
    pawns = " or ".join(map(str, sorted(movable)))
    return f"A rival has all four pawns in that diamond, so you must move {pawns}."


def _occupant(view: View, target: Square) -> str | None:
    for vehicle in Vehicle:
        if view.traffic.where(vehicle) == target:
            return f"The {vehicle} is on {target}. A pawn can't land on a vehicle."
    if view.owner(target) is not None:
        return f"There is a pawn on {target}. Two can't share a square."
    return None


def _where_to_place(view: View) -> str:
    if DIAMONDS[view.seat] <= view.taken():
        return "Your own diamond is full, so the pawn goes on an empty road square."
    return "A freed pawn goes on an empty square of your own diamond."
