"""Judges a candidate by playing its moves out, and grades it."""

from dataclasses import replace

import numpy as np

from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.bots import medium
from honor_core.sticky_pit.puzzles.puzzle import GRADES, Puzzle
from honor_core.sticky_pit.puzzles.reasons import Theme, reasons
from scripts.puzzles import playouts
from scripts.puzzles.finding import Candidate, looking_better, looks

TRIAL_GAMES, TRIAL_LEAD = 300, 0.03
"""A short trial against the obvious move saves time. It has dice of its own."""
GAMES = 2000
LEAD = 5
"""In points of winning chance, over every other choice."""
STANDARD_ERRORS = 3
_NAMES = ("A", "B", "C", "D")


def judge(candidate: Candidate) -> Puzzle | None:
    game, state, best, tempting = candidate
    dice = playouts.dice_for("trial", TRIAL_GAMES)
    trial = playouts.wins(state, best, dice) - playouts.wins(state, tempting[0], dice)
    if trial.mean() < TRIAL_LEAD:
        return None
    dice = playouts.dice_for("judge", GAMES)
    playouts.check(state, best, dice[game % GAMES])
    won = {best: playouts.wins(state, best, dice)}
    for option in (*tempting, *state.options):
        if option not in won:
            won[option] = playouts.wins(state, option, dice)
            if not clearly_ahead(won[best] - won[option]):
                return None
    chances = {o: (200 * int(won[o].sum()) + GAMES) // (2 * GAMES) for o in state.options}
    obvious = _most_obvious(candidate, chances)
    if not reasons(state, best, obvious, _NAMES):
        return None
    puzzle = Puzzle(GRADES[0], game, state, obvious, chances)
    return replace(puzzle, grade=grade(puzzle))


def clearly_ahead(differences: np.ndarray) -> bool:
    """Both moves were played out with the same dice, so the games are compared in pairs."""
    error = differences.std(ddof=1) / len(differences) ** 0.5
    lead = int(differences.sum())
    return 100 * lead >= LEAD * len(differences) and differences.mean() >= STANDARD_ERRORS * error


def _most_obvious(candidate: Candidate, chances: dict[Action, int]) -> Action:
    """Of those that seem best, the one that does best."""
    seems = looks(candidate.state)
    greediest = [o for o in candidate.tempting if seems[o] == seems[candidate.tempting[0]]]
    return max(greediest, key=chances.__getitem__)


def difficulty(puzzle: Puzzle) -> int:
    """A point or two for each thing that hides the answer."""
    state, best = puzzle.state, puzzle.best
    costs = medium.BOT.costs(state, state.options)
    chosen = [o for o, cost in zip(state.options, costs, strict=True) if cost == min(costs)]
    first, second = sorted(puzzle.chances.values(), reverse=True)[:2]
    themes = {reason.theme for reason in reasons(state, best, puzzle.obvious, _NAMES)}
    return sum(
        (
            2 * (chosen != [best]),
            first - second < 8,
            len(looking_better(state, best)) >= 3,
            len(state.options) >= 14,
            themes.isdisjoint((Theme.FINISH, Theme.TRAFFIC)),
        )
    )


def grade(puzzle: Puzzle) -> int:
    return GRADES[min(max(difficulty(puzzle) - 1, 0), len(GRADES) - 1)]
