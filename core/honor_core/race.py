"""Each seat's chance of finishing first, as both board games estimate it.

The coming round is worked out from the rules: in playing order, each seat may finish on its next
turn. What is left over is shared in proportion to `exp(score)`. A score is a weighted sum of
measures of the seat's position. The leader's share levels off at a ceiling, since past some point
a longer lead no longer stops the others from catching up. `scripts/fit-chances` fits the weights
and the ceiling.
"""

from collections.abc import Mapping, Sequence
from math import exp, tanh
from typing import NamedTuple

from honor_core.game import Chances, Seat

Weights = Mapping[str, float]
"""One for each measure, and the `CEILING` if there is one."""

CEILING = "ceiling"
BEND = 0.05
"""How far below the ceiling a share begins to level off."""
_LEAST_SCORE = -50
"""So that no share is rounded to nothing."""


class Runner(NamedTuple):
    seat: Seat
    finish: float
    """The chance that it finishes on its next turn, if the game lasts that long."""
    measures: Mapping[str, float]


def coming_round(runners: Sequence[Runner]) -> tuple[list[float], float]:
    """Each runner's chance of winning on its next turn, and the chance that none does."""
    wins, left = [], 1.0
    for runner in runners:
        wins.append(left * runner.finish)
        left *= 1 - runner.finish
    return wins, left


def race(runners: Sequence[Runner], weights: Weights) -> Chances:
    """The runners are in playing order, and the chances are by seat."""
    wins, left = coming_round(runners)
    scores = [sum(weights[name] * x for name, x in each.measures.items()) for each in runners]
    top = max(scores)
    odds = [exp(max(score - top, _LEAST_SCORE)) for score in scores]
    shares = [each / sum(odds) for each in odds]
    if CEILING in weights:
        shares = _levelled(shares, weights[CEILING] - BEND)
    chances = [0.0] * len(runners)
    for runner, win, share in zip(runners, wins, shares, strict=True):
        chances[runner.seat] = win + left * share
    return tuple(chances)


def _levelled(shares: list[float], knee: float) -> list[float]:
    if (most := max(shares)) <= knee:
        return shares
    kept = knee + BEND * tanh((most - knee) / BEND)
    others = [share for share in shares if share != most]
    return [kept if share == most else (1 - kept) * share / sum(others) for share in shares]


def even(seats: int) -> Chances:
    return (1 / seats,) * seats


def won_by(winner: Seat, seats: int) -> Chances:
    return tuple(float(seat == winner) for seat in range(seats))
