"""From starting the process to the first frame on a real pty, against a bare Textual app."""

import sys
from collections.abc import Iterator, Sequence
from operator import truediv
from statistics import median
from typing import Any

from harness.window import HONOR, Window
from scripts.benches.figure import Figure

BARE = (sys.executable, "-m", "scripts.benches.bare_app")
RUNS = 31


def first_frame(command: Sequence[str], *signs: str) -> float:
    with Window(command) as window:

        def shown() -> float | None:
            text = window.text
            # The clock stops when the bytes are read, not when the emulator has drawn them.
            return window.last_output if all(sign in text for sign in signs) else None

        stopped: float = window.until(shown)
        return stopped - window.started


def run() -> Iterator[Figure]:
    starts: dict[str, tuple[Any, ...]] = {
        "bare": (BARE, "Enter"),
        "home screen": (HONOR, "Sticky Pit"),
    }
    for game, sign in (("amulet", "FINISH"), ("sticky-pit", "Seats")):
        # "Esc" is in the footer, which is the last row to arrive.
        starts[f"board, play {game}"] = ((*HONOR, "play", game, "--seed", "1"), sign, "Esc")
    # The first round only fills the caches of bytecode, on both sides. It does so even under
    # PYTHONDONTWRITEBYTECODE, which a `Window` does not pass on.
    rounds = [[first_frame(*start) for start in starts.values()] for _ in range(RUNS + 1)][1:]
    times = dict(zip(starts, zip(*rounds, strict=True), strict=True))
    bare = times.pop("bare")
    for name, seconds in times.items():
        # The machine's speed drifts, so each start is compared with the bare one of its round.
        ratio = median(map(truediv, seconds, bare))
        detail = f"{median(seconds):.3f} s against {median(bare):.3f} s, medians of {RUNS}"
        yield Figure(name, ratio, "x bare", 1.5, detail=detail)
