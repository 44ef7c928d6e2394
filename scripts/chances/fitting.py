"""Finds the weights of `honor_core.race` under which the games' winners were the likeliest."""

from collections.abc import Sequence

import numpy as np

from honor_core.game import Seat
from honor_core.race import BEND, CEILING, Runner, coming_round
from honor_core.seats import PIECES

STEPS = 10
RIDGE = 1.0
ALIKE = 1.0
"""Log-likelihoods that are this close can't be told apart."""
CEILINGS = np.arange(0.6, 1, 0.02).round(2).tolist()


class Positions:
    """Races, each with who won it. One with fewer seats is padded with runners that are absent."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._rows: list[tuple[np.ndarray, int, int, float, float]] = []

    def add(self, runners: Sequence[Runner], winner: Seat) -> None:
        wins, left = coming_round(runners)
        if not left:
            return
        self.names = list(runners[0].measures)
        measures = np.zeros((PIECES, len(self.names)))
        measures[: len(runners)] = [list(runner.measures.values()) for runner in runners]
        won = [runner.seat for runner in runners].index(winner)
        self._rows.append((measures, len(runners), won, wins[won], left))

    def fit(self) -> dict[str, float]:
        """Expectation-maximisation, with one step of Newton's method each time."""
        measures, seats, won, at_once, left = map(np.array, zip(*self._rows, strict=True))
        present, rows = np.arange(PIECES) < seats[:, None], np.arange(len(won))
        weights = np.zeros(len(self.names))
        for _ in range(STEPS):
            shares = _shares(np.where(present, measures @ weights, -np.inf))
            # How far each win is put down to the shares, and not to the coming round.
            later = left * shares[rows, won]
            later /= later + at_once
            centred = measures - np.einsum("ps,psm->pm", shares, measures)[:, None]
            scaled = (centred * np.sqrt(later[:, None] * shares)[..., None]).reshape(
                -1, len(weights)
            )
            slope = later @ centred[rows, won] - RIDGE * weights
            weights += np.linalg.solve(scaled.T @ scaled + RIDGE * np.eye(len(weights)), slope)
        fitted = dict(zip(self.names, weights.round(3).tolist(), strict=True))
        shares = _shares(np.where(present, measures @ weights, -np.inf))
        own, most = shares[rows, won], shares.max(axis=1)

        def likelihood(ceiling: float | None) -> float:
            share = own if ceiling is None else _levelled(own, most, ceiling - BEND)
            return float(np.log(at_once + left * share).sum())

        # Few games reach the top of the range, so of ceilings that fit alike the lowest is taken.
        fits = {each: likelihood(each) for each in (*CEILINGS, None)}
        ceiling = next(each for each, fit in fits.items() if fit >= max(fits.values()) - ALIKE)
        return fitted if ceiling is None else fitted | {CEILING: ceiling}


def _shares(scores: np.ndarray) -> np.ndarray:
    odds: np.ndarray = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _levelled(own: np.ndarray, most: np.ndarray, knee: float) -> np.ndarray:
    kept = np.where(most > knee, knee + BEND * np.tanh((most - knee) / BEND), most)
    return np.where(own == most, kept, own * (1 - kept) / np.maximum(1 - most, 1e-12))
