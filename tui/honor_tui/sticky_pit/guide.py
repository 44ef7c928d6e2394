"""The guided first game: claim a diamond, step in front of the bus, and get out of the pit.

With this seed, all of that takes three of the learner's turns. Someone who makes other moves meets
the same lessons later, since the suggestions aim at whatever they have not yet seen.
"""

from collections.abc import Callable

from honor_core.sticky_pit import events as ev
from honor_core.sticky_pit.actions import Move
from honor_core.sticky_pit.board import ROADS, STEPS
from honor_core.sticky_pit.claims import settled_claim
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import Phase, View, shifted
from honor_tui.kit.guide import Guide, Lesson, Moment

_LEARNER = 0


def _asked(phase: Phase) -> Callable[[Moment], bool]:
    return lambda moment: moment.offer is not None and moment.scene.view.phase is phase


def _happened(kind: type[ev.Claimed | ev.PawnHit | ev.Drove]) -> Callable[[Moment], bool]:
    return lambda moment: any(isinstance(e, kind) and e.seat == _LEARNER for e in moment.events)


def _suggest(moment: Moment) -> Move | None:
    """A move that claims a diamond and, after that, the one most likely to be run over."""
    view: View = moment.scene.view
    moves = [option for option in view.options if isinstance(option, Move)]
    if (claim := view.claims[_LEARNER]) is None:
        return next((move for move in reversed(moves) if _claims(view, move)), None)
    chances, steps = hit_chances(view, _LEARNER), STEPS[view.goal][claim]
    daring = [m for m in moves if chances.get(m.target) and steps[m.target] < steps[m.origin]]
    return max(daring, key=lambda move: chances[move.target], default=None)


def _claims(view: View, move: Move) -> bool:
    pawns = shifted(view.pawns[_LEARNER], move.origin, move.target)
    return settled_claim(view.claims, _LEARNER, pawns) is not None


def _on_the_kerb(moment: Moment) -> bool:
    move = moment.offer and moment.offer.suggestion
    return isinstance(move, Move) and move.target in ROADS


def _done_with_the_pit(moment: Moment) -> bool:
    view: View = moment.scene.view
    return view.seat != _LEARNER and (not view.in_pit(_LEARNER) or bool(view.tried[_LEARNER]))


GUIDE = Guide(
    seats=("you", "easy", "easy", "easy"),
    seed=2711,
    answer=9,
    rules={"timer": 60},
    suggest=_suggest,
    until=_done_with_the_pit,
    lessons=(
        Lesson(
            "Across the town",
            "Your four pawns, at the bottom left, say YOU. Get them all over the roads and into "
            "another corner before anyone else does. A turn begins with a roll.",
            _asked(Phase.ROLL),
        ),
        Lesson(
            "One pawn, one straight line",
            "A pawn goes exactly as far as you rolled, to a numbered square. Next, look around "
            "with Tab and the arrows, then take the suggested move with Enter.",
            _asked(Phase.MOVE),
        ),
        Lesson(
            "That diamond is yours",
            "The first pawn in claims it, and its corner turns your colour. That is your goal "
            "now: fill its four squares to win. Rivals can't land on them.",
            _happened(ev.Claimed),
        ),
        Lesson(
            "You drive the traffic too",
            "A second roll ends your turn, and needs no key. Even drives the bus and "
            "odd the car. Small dice on the road show where each roll would end.",
            _asked(Phase.TRAFFIC),
        ),
        Lesson(
            "Look both ways",
            "The road is on your way, but a pawn that waits there may be hit: ! marks a risky "
            "square, and !! a worse one. Next, just this once, step out anyway.",
            _on_the_kerb,
        ),
        Lesson(
            "Splat!",
            "A vehicle sends every pawn in its path to the pit. If the two crash it is worse: "
            "both reverse to their starts, over everyone behind them.",
            _happened(ev.PawnHit),
        ),
        Lesson(
            "Guess your way out",
            "Until that pawn is free, your turn is Pictionary. Pick a rival to draw, and type "
            "guesses. A right one frees it, and so does a third miss.",
            _asked(Phase.ASK),
        ),
    ),
    farewell="That is all of it: claim a corner, mind the traffic, guess your way out. "
    "Dotted lines show your rivals' last moves. "
    "In a real game H gives a hint, R the odds on every road, and rivals in the pit will ask you "
    "to draw.",
)
