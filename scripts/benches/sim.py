"""How fast `honor sim` plays easy bots, on one core and on all of them."""

import json
import subprocess
import sys
from collections.abc import Iterator

from honor_core.registry import GAMES
from honor_tui.cli.sim_pool import cores
from scripts.benches.figure import Figure

_GAMES = 600


def _turns_a_second(game: str, jobs: int) -> float:
    arguments = f"sim {game} --games {_GAMES * jobs} --seed 1 --guess-rate 0.6 --jobs {jobs} --json"
    command = [sys.executable, "-m", "honor_tui", *arguments.split()]
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(summary["turns"] / summary["seconds"])


def run() -> Iterator[Figure]:
    for game in GAMES:
        alone = _turns_a_second(game, 1)
        detail = f"{_GAMES} games of four easy bots"
        yield Figure(f"sim {game}, one core", alone, "turns/s", at_least=5000, detail=detail)
        together = _turns_a_second(game, cores())
        detail = f"{together / alone:.1f} times one core"
        yield Figure(f"sim {game}, {cores()} cores", together, "turns/s", detail=detail)
