"""Works out the turns needed from every layout of four pawns, by value iteration.

A layout is seen as one pawn and the other three, its "rest". A move changes only the one, so the
best move of every layout comes from comparing whole rows of a 64 by 41,664 array.
"""

from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from honor_core.sticky_pit.board import (
    DIAMONDS,
    FACES,
    GOALS,
    LANDINGS,
    PAWNS,
    ROADS,
    SQUARES,
    STEPS,
    Goal,
)
from honor_core.sticky_pit.bots.layouts import PIT_TURNS, RANKS, TURN

Values = NDArray[np.float32]

HAZARDS = (0.1, 0.65)
"""A road pawn's chance of a hit in a calm round and in a busy one. A player sees which it is."""
SETTLED = 0.1 / TURN
NEVER = 1000.0
"""The cost of a move that cannot be made."""
_RESTS = comb(len(SQUARES), PAWNS - 1)


def build(goal: Goal) -> bytes:
    solitaire = _Solitaire(goal)
    turns = solitaire.first_guess()
    while np.abs((better := solitaire.improve(turns)) - turns).max() > SETTLED:
        turns = better
    return np.rint(better * TURN).clip(0, 255).astype(np.uint8).tobytes()


def _rank(rows: NDArray[np.intp]) -> NDArray[np.intp]:
    ranks: NDArray[np.intp] = np.array(RANKS)[np.arange(rows.shape[1]), rows].sum(axis=1)
    return ranks


class _Solitaire:
    def __init__(self, goal: Goal) -> None:
        layouts = np.array(list(combinations(range(len(SQUARES)), PAWNS)))
        layouts = layouts[np.argsort(_rank(layouts))]
        self.squares = layouts.T.copy()
        self.rests = np.array([_rank(np.delete(layouts, n, axis=1)) for n in range(PAWNS)])
        self.cells = self.squares * _RESTS + self.rests
        self.steps = np.array(STEPS[goal][0])
        self.on_road = np.isin(self.squares, list(ROADS))
        self.won = np.isin(self.squares, list(GOALS[goal][0])).all(axis=0)
        self.layout_at = np.full((len(SQUARES), _RESTS), len(layouts))
        self.layout_at.ravel()[self.cells] = np.arange(len(layouts))
        free = self._spread(np.zeros(len(layouts), np.float32))
        self.may_pass = {roll: self._best(free, roll, beneficial=True) == NEVER for roll in FACES}

    def first_guess(self) -> Values:
        return np.where(self.won, 0, 8).astype(np.float32)

    def improve(self, turns: Values) -> Values:
        """The turns needed if the next move is the best one, and `turns` holds after it."""
        loss = self._loss_if_hit(turns)
        total = np.zeros_like(turns)
        for hazard in HAZARDS:
            staying = turns + hazard * loss
            landing = self._spread(staying)
            for roll in FACES:
                moving = self._best(landing, roll)
                total += np.where(self.may_pass[roll], np.minimum(moving, staying), moving)
        return np.where(self.won, 0, 1 + total / (len(HAZARDS) * len(FACES))).astype(np.float32)

    def _loss_if_hit(self, turns: Values) -> Values:
        """By layout: the turns lost, summed over its pawns on the road."""
        spread = self._spread(turns)
        # One table serves every seat, so the pawn goes back to each other diamond in equal part.
        afresh = np.mean([spread[sorted(home)].min(axis=0) for home in DIAMONDS[1:]], axis=0)
        loss: Values = ((afresh[self.rests] + PIT_TURNS - turns) * self.on_road).sum(axis=0)
        return loss

    def _spread(self, by_layout: Values) -> Values:
        """The values by square and rest."""
        spread: Values = np.append(by_layout, np.float32(NEVER))[self.layout_at]
        return spread

    def _best(self, landing: Values, roll: int, beneficial: bool = False) -> Values:
        """By layout: the least value that a move of this roll can reach."""
        best = np.full_like(landing, NEVER)
        for origin in SQUARES:
            for target in LANDINGS[roll][origin]:
                if not beneficial or self.steps[target] < self.steps[origin]:
                    np.minimum(best[origin], landing[target], out=best[origin])
        least: Values = best.ravel()[self.cells].min(axis=0)
        return least
