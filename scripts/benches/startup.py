"""From starting the process to the first frame on a real pty, against a bare Textual app."""

import sys
from collections.abc import Iterator, Sequence
from statistics import median

from harness.window import HONOR, Window
from scripts.benches.figure import Figure

BARE = (sys.executable, "-m", "scripts.benches.bare_app")
RUNS = 15


def first_frame(command: Sequence[str], sign: str) -> float:
    with Window(command) as window:
        # The clock stops when the bytes are read, not when the emulator has drawn them.
        shown: float = window.until(lambda: sign in window.text and window.last_output)
        return shown - window.started


def run() -> Iterator[Figure]:
    starts = {"bare": (BARE, "Enter"), "first frame, home": (HONOR, "Sticky Pit")}
    for game, sign in (("amulet", "FINISH"), ("sticky-pit", "Seats")):
        command = (*HONOR, "play", game, "--seed", "1")
        starts[f"first frame, play {game}"] = (command, "Esc")
        starts[f"board, play {game}"] = (command, sign)
    # The first round only fills the caches of bytecode.
    rounds = [[first_frame(*start) for start in starts.values()] for _ in range(RUNS + 1)][1:]
    times = dict(zip(starts, map(median, zip(*rounds, strict=True)), strict=True))
    bare = times.pop("bare")
    for name, seconds in times.items():
        detail = f"{seconds:.3f} s against {bare:.3f} s, medians of {RUNS}"
        target = 1.5 if name.startswith("first") else None
        yield Figure(name, seconds / bare, "x bare", target, detail=detail)
