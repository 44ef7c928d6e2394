"""From a key to its repaint on a real pty, against a bare Textual app that updates one label."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from harness.window import Window
from scripts.benches.figure import Figure
from scripts.benches.link_bytes import canvas, game_at_a_choice
from scripts.benches.startup import BARE

KEYS = 40


def delay(window: Window, key: str) -> float:
    """Until the last byte that the key causes has been read."""
    pressed = time.perf_counter()
    window.press(key)
    window.until(lambda: window.last_output > pressed)
    time.sleep(0.06)
    return window.last_output - pressed


def compare(name: str, window: Window, bare: Window, *keys: str) -> Figure:
    """Turn and turn about, so that both see the same load."""
    pairs = [(delay(window, key), delay(bare, key)) for key in islice(cycle(keys), KEYS)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    detail = f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms, medians of {KEYS}"
    return Figure(f"key to repaint, {name}", ours / theirs, "x bare", at_most=2, detail=detail)


def run() -> Iterator[Figure]:
    with Window(BARE) as bare:
        bare.see("Enter")
        for game in ("amulet", "sticky-pit"):
            with game_at_a_choice(game) as window:
                yield compare(f"{game} cursor", window, bare, "tab")
        with canvas() as window:
            yield compare("canvas cursor", window, bare, "right", "down", "left", "up")
            window.press("space")
            window.settle(0.1)
            yield compare("pen step", window, bare, *["right"] * 4, "down", *["left"] * 4, "up")
