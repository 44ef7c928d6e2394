"""What Sticky Pit's hard bot costs: its time a move, and its first move's time and memory."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import psutil

from honor_core.chance import Stream
from honor_core.game import Choice, Over, Roll, Setup, SketchResult
from honor_core.house_rules import settle
from honor_core.sticky_pit import GAME
from honor_core.sticky_pit.actions import Action
from honor_core.sticky_pit.state import Phase
from scripts.benches.figure import Figure

_GAMES = 40


def _move_times(seed: int) -> Iterator[float]:
    """Milliseconds for each move in a game of four hard bots, leaving out those with no choice."""
    chance = Stream("bench", seed)
    state = GAME.start(Setup(settle(GAME.house_rules, {}), (None,) * 4))
    while not isinstance(need := GAME.need(state), Over):
        answer: Action | int | SketchResult
        if isinstance(need, Choice):
            began = perf_counter()
            answer = GAME.bot("hard").choose(state, need.options, chance)
            if state.phase is Phase.MOVE and len(need.options) > 1:
                yield 1000 * (perf_counter() - began)
        elif isinstance(need, Roll):
            answer = chance.roll(need.sides)
        else:
            answer = SketchResult(chance.uniform() < 0.6)
        state, _ = GAME.apply(state, answer)


def _measure_from_cold() -> None:
    before = psutil.Process().memory_info().rss
    times = [time for seed in range(_GAMES) for time in _move_times(seed)]
    print((psutil.Process().memory_info().rss - before) / 1e6, *times)


def run() -> Iterator[Figure]:
    # A process of its own, so that no other bench has loaded the table or filled the caches.
    child = subprocess.run([sys.executable, "-m", __name__], capture_output=True, check=True)
    megabytes, *times = map(float, child.stdout.split())
    moves = f"{len(times):,} moves in {_GAMES} games of four hard bots"
    yield Figure("hard bot, median move", median(times), "ms", at_most=10, detail=moves)
    yield Figure("hard bot, slowest move", max(times), "ms", detail="loading included")
    yield Figure("hard bot, memory added", megabytes, "MB", detail="resident, after those games")


if __name__ == "__main__":
    _measure_from_cold()
