"""`honor review --json` on games with the default seats, from a new process to its end."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from harness.window import HONOR
from honor_core.house_rules import Rules, settle
from honor_core.registry import find_game
from honor_core.simulation import play_game
from honor_net.storage.sim_saves import save_bot_game
from scripts.benches.figure import Figure

GAMES = 7
KINDS: dict[str, tuple[str, Rules]] = {
    "Amulet": ("amulet", {}),
    "the crossover": ("amulet", {"sketch": "on"}),
    "Sticky Pit": ("sticky-pit", {}),
}


def seconds(game_id: str, given: Rules, seed: int) -> float:
    game = find_game(game_id)
    rules = settle(game.house_rules, given)
    seats = ["medium" if kind == "you" else kind for kind in game.default_seats]
    path = Path(os.environ["HONOR_HOME"], f"{game_id}-{len(given)}-{seed}.honor")
    save_bot_game(path, game, rules, seats, seed, play_game(game, rules, seats, seed).answers)
    began = time.perf_counter()
    subprocess.run([*HONOR, "review", str(path), "--json"], check=True, capture_output=True)
    return time.perf_counter() - began


def run() -> Iterator[Figure]:
    for name, kind in KINDS.items():
        times = [seconds(*kind, seed) for seed in range(1, GAMES + 1)]
        detail = f"median of {GAMES} games; the slowest took {max(times):.2f} s"
        yield Figure(f"honor review, {name}", median(times), "s", 2, detail=detail)
