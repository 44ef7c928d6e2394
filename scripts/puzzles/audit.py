"""Measures a pool with dice that played no part in choosing it, and with a different player."""

from pathlib import Path
from statistics import mean, median, stdev

from honor_core.chance import Stream
from honor_core.game import Choice, Over, Roll, SketchResult
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.bots import hard
from honor_core.sticky_pit.puzzles.pool import lines_of
from honor_core.sticky_pit.puzzles.puzzle import Puzzle, from_line
from scripts.puzzles import playouts
from scripts.puzzles.finding import GUESS_RATE
from scripts.puzzles.judging import LEAD

GAMES, HARD_GAMES = 2000, 10


def hard_wins(puzzle: Puzzle, action: Action, game: int) -> bool:
    """By the real rules, with the hard bot in every seat."""
    state = GAME.apply(puzzle.state, action)[0]
    while not isinstance(need := GAME.need(state), Over):
        chance = Stream("audit", puzzle.game, game, state.turn, state.phase)
        if isinstance(need, Choice):
            answer = hard.BOT.choose(state, need.options, chance)
        elif isinstance(need, Roll):
            answer = chance.roll(need.sides)
        else:
            answer = SketchResult(chance.uniform() < GUESS_RATE)
        state = GAME.apply(state, answer)[0]
    return need.winner == puzzle.state.seat


def audit(path: Path, count: int) -> None:
    lines = lines_of(path)
    puzzles = list(map(from_line, Stream("audit").sample(lines, min(count, len(lines)))))
    dice = playouts.dice_for("audit", GAMES)
    over_all, over_obvious = [], []
    for puzzle in puzzles:
        state = puzzle.state
        won = {move: 100 * playouts.wins(state, move, dice).mean() for move in state.options}
        best = won.pop(puzzle.best)
        over_all.append(best - max(won.values()))
        over_obvious.append(best - won[puzzle.obvious])
    for name, leads in (("every other move", over_all), ("the obvious move", over_obvious)):
        print(
            f"New dice: ahead of {name} in {sum(lead > 0 for lead in leads)} of {len(leads)}, "
            f"and by {LEAD} points or more in {sum(lead >= LEAD for lead in leads)}. "
            f"The median lead is {median(leads):.1f} and the least {min(leads):.1f}.",
            flush=True,
        )
    leads = [
        100
        * mean(
            hard_wins(puzzle, puzzle.best, game) - hard_wins(puzzle, puzzle.obvious, game)
            for game in range(HARD_GAMES)
        )
        for puzzle in puzzles
    ]
    error = 1.96 * stdev(leads) / len(leads) ** 0.5
    print(
        f"Hard bots, {HARD_GAMES} pairs of games a puzzle: "
        f"{mean(leads):.1f} ± {error:.1f} points ahead of the obvious move."
    )
