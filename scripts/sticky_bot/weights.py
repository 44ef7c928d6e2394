"""Learns the weights of a route's features from games that hard plays against itself.

The model: a seat's chance of winning is its routes' share of `2 ** score`, summed over all routes.
It is fitted by Newton's method to TD(lambda) targets, which are far less noisy than who won.
"""

from collections.abc import Iterator
from math import log

import numpy as np
from numpy.typing import NDArray

from honor_core.chance import Stream
from honor_core.game import Choice, Over, Roll, Setup, SketchResult
from honor_core.house_rules import settle
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action, Ask
from honor_core.sticky_pit.board import SEATS, Goal
from honor_core.sticky_pit.bots.hard import DOUBLING, Hard, Weights, after
from honor_core.sticky_pit.bots.layouts import TURN
from honor_core.sticky_pit.bots.routes import features, routes
from honor_core.sticky_pit.state import View

Floats = NDArray[np.float64]

FIRST_GUESS = {"turns": -550, "blockers": -200, "0 choices": 1200}
GUESS_RATE = 0.6
LAMBDA = 0.85
RIDGE = 60.0
BATCH = 100
NEWTON_STEPS = 5
_NATURAL = log(2) / DOUBLING
"""Turns a weight into a natural logarithm of odds."""


def learn(goal: Goal, generations: tuple[int, ...]) -> Iterator[Weights]:
    """The weights after each generation, of so many games played with the weights before."""
    weights: Weights = FIRST_GUESS
    columns = {name: column for column, name in enumerate(FIRST_GUESS)}
    batches: list[_Batch] = []
    for games in generations:
        bot = Hard({goal: weights}.__getitem__)
        for _ in range(games // BATCH):
            chance = Stream("self-play", goal, len(batches))
            batches.append(_Batch([_play(bot, goal, chance) for _ in range(BATCH)], columns))
        weights = _fit(batches, list(columns), weights)
        yield weights


def _play(bot: Hard, goal: Goal, chance: Stream) -> tuple[list[View], int]:
    """One game: the board after each move, pass or placing but the last, and the winner."""
    state = GAME.start(Setup(settle(GAME.house_rules, {"goal": goal}), (None,) * len(SEATS)))
    boards = []
    while not isinstance(need := GAME.need(state), Over):
        answer: Action | int | SketchResult
        if isinstance(need, Choice):
            answer = bot.choose(state, need.options, chance)
            if not isinstance(answer, Ask):
                boards.append(after(state, answer))
        elif isinstance(need, Roll):
            answer = chance.roll(need.sides)
        else:
            answer = SketchResult(chance.uniform() < GUESS_RATE)
        state, _ = GAME.apply(state, answer)
    return boards[:-1], need.winner


class _Batch:
    """Some games, as a sparse table with a row for each route of each seat on each board."""

    def __init__(self, games: list[tuple[list[View], int]], columns: dict[str, int]) -> None:
        self.endings = [(len(boards), winner) for boards, winner in games]
        seated = [routes(board, seat) for boards, _ in games for board in boards for seat in SEATS]
        rows = [features(route) for found in seated for route in found]
        self.seat_of_row = np.repeat(np.arange(len(seated)), [len(found) for found in seated])
        self.widths = np.array([len(row) for row in rows], np.int8)
        named = [columns.setdefault(name, len(columns)) for row in rows for name, _ in row]
        self.column = np.array(named, np.int16)
        self.amount = np.array([amount for row in rows for _, amount in row], np.int16)

    def slope_and_curvature(self, weights: Floats) -> tuple[Floats, Floats]:
        """The gradient and Hessian of the cross-entropy between predictions and targets."""
        row = np.repeat(np.arange(len(self.widths)), self.widths)
        amount = self.amount / TURN
        strength = np.exp(np.bincount(row, weights[self.column] * amount))
        by_seat = np.bincount(self.seat_of_row, strength)
        share = strength / by_seat[self.seat_of_row]
        cell = self.seat_of_row[row] * len(weights) + self.column
        mean = np.bincount(cell, share[row] * amount, len(by_seat) * len(weights))
        mean = mean.reshape(-1, len(SEATS), len(weights))
        chances = by_seat.reshape(-1, len(SEATS))
        chances = chances / chances.sum(axis=1, keepdims=True)
        centred = mean - np.einsum("bs,bsf->bf", chances, mean)[:, None]
        centred = centred.reshape(-1, len(weights))
        scaled = centred * np.sqrt(chances).reshape(-1, 1)
        return (chances - self._targets(chances)).ravel() @ centred, scaled.T @ scaled

    def _targets(self, chances: Floats) -> Floats:
        targets = np.empty_like(chances)
        board = len(chances)
        for boards, winner in reversed(self.endings):
            target = np.eye(len(SEATS))[winner]
            for _ in range(boards):
                board -= 1
                targets[board] = target
                target = LAMBDA * target + (1 - LAMBDA) * chances[board]
        return targets


def _fit(batches: list[_Batch], names: list[str], start: Weights) -> Weights:
    prior = np.array([FIRST_GUESS.get(name, 0) for name in names]) * _NATURAL
    weights = np.array([start.get(name, 0) for name in names]) * _NATURAL
    for _ in range(NEWTON_STEPS):
        slope, curvature = RIDGE * (weights - prior), RIDGE * np.eye(len(names))
        for batch in batches:
            more_slope, more_curvature = batch.slope_and_curvature(weights)
            slope, curvature = slope + more_slope, curvature + more_curvature
        weights = weights - np.linalg.solve(curvature, slope)
    return {
        name: round(weight / _NATURAL) for name, weight in sorted(zip(names, weights, strict=True))
    }
