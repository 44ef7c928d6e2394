"""Hard takes the option that leaves it the best odds of winning.

It scores every seat's routes, with weights learned from games against itself. So it weighs
slowing a rival, by a claim or by standing on their corner, against its own progress.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

from honor_core.sticky_pit.actions import Action, Place
from honor_core.sticky_pit.board import Goal, opponents
from honor_core.sticky_pit.bots.choosing import CheapestBot, pawns_after
from honor_core.sticky_pit.bots.layouts import DATA, TURN
from honor_core.sticky_pit.bots.routes import Route, features, routes
from honor_core.sticky_pit.claims import settled_claim, wins
from honor_core.sticky_pit.state import View, replaced

Weights = Mapping[str, int]

WEIGHTS_PATH = DATA / "weights.json"
DOUBLING = 1000
"""A weight of this much doubles a route's odds."""
SHORTLIST = 5
"""How many options, the best for its own routes, are also weighed for what they do to rivals."""
_EVEN_ODDS = 1 << 40
_RULED_OUT = _EVEN_ODDS << 200


class Hard(CheapestBot):
    def __init__(self, weights: Callable[[Goal], Weights]) -> None:
        self._weights = weights
        self.strength = lru_cache(maxsize=2048)(self._weigh)

    def costs(self, view: View, options: Sequence[Action]) -> list[int]:
        """The odds against winning after each option."""
        futures = [after(view, option) for option in options]
        won = [wins(f.goal, f.claims[f.seat], f.pawns[f.seat]) for f in futures]
        if any(won):
            return [0 if has_won else _RULED_OUT for has_won in won]
        own = [self._seat_strength(future, view.seat) for future in futures]
        least = sorted(own)[-SHORTLIST:][0]
        return [
            _EVEN_ODDS
            * sum(self._seat_strength(future, r) for r in opponents(view.seat))
            // strength
            if strength >= least
            else _RULED_OUT
            for future, strength in zip(futures, own, strict=True)
        ]

    def _seat_strength(self, view: View, seat: int) -> int:
        return sum(self.strength(view.goal, route) for route in routes(view, seat))

    def _weigh(self, goal: Goal, route: Route) -> int:
        weights = self._weights(goal)
        score = sum(weights.get(name, 0) * amount for name, amount in features(route))
        return _power_of_two(score // TURN)


def after(view: View, option: Action) -> View:
    """The board after an option, with the turn not yet passed on."""
    pawns, claims = pawns_after(view, option), view.claims
    if not isinstance(option, Place):
        claims = replaced(claims, view.seat, settled_claim(claims, view.seat, pawns))
    return view._replace(pawns=replaced(view.pawns, view.seat, pawns), claims=claims)


def _power_of_two(score: int) -> int:
    """In proportion to 2 ** (score / DOUBLING), within 0.4%. `math.exp` differs by platform."""
    whole, part = divmod(score, DOUBLING)
    curve = 3 * DOUBLING**2 + 2 * DOUBLING * part + part**2
    return curve << max(0, whole + 64)


@cache
def shipped_weights(goal: Goal) -> Weights:
    weights: Weights = json.loads(WEIGHTS_PATH.read_bytes())[goal]
    return weights


BOT = Hard(shipped_weights)
