"""Medium knows how many turns a lone pawn needs from each square, and avoids the traffic."""

from collections.abc import Sequence
from functools import cache

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.board import GOALS, LANDINGS, SIDES, SQUARES, Square
from honor_core.sticky_pit.bots.choosing import CheapestBot, totals
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.risk import ROUND, WAYS, hits_within
from honor_core.sticky_pit.state import View

TURN = WAYS
"""The cost of one turn."""
HIT_TURNS = 3


@cache
def expected_turns(goal: frozenset[Square]) -> tuple[int, ...]:
    """By square: the `TURN`s that a lone pawn, which may pass at will, needs to reach the goal."""
    turns = [0 if s in goal else 4 * SIDES * TURN for s in SQUARES]
    outside = [s for s in SQUARES if s not in goal]
    settled = False
    while not settled:
        settled = True
        for square in outside:
            best = (min((turns[to] for to in by[square]), default=None) for by in LANDINGS.values())
            gains = [after for after in best if after is not None and after < turns[square]]
            # The pawn waits for one of the rolls that gain, and each is as likely to come first.
            if gains and (estimate := (SIDES * TURN + sum(gains)) // len(gains)) < turns[square]:
                turns[square], settled = estimate, False
    return tuple(turns)


class Medium(CheapestBot):
    def costs(self, view: View, options: Sequence[Action]) -> list[int]:
        by_diamond = [
            totals(view, options, expected_turns(GOALS[view.goal][diamond]))
            for diamond in destinations(view.claims, view.seat)
        ]
        journeys = map(min, zip(*by_diamond, strict=True))
        risks = totals(view, options, hits_within(view.traffic, ROUND))
        return [journey + HIT_TURNS * risk for journey, risk in zip(journeys, risks, strict=True)]


BOT = Medium()
