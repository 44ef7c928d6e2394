"""Takes pictures and films of a `Window`."""

import time
from pathlib import Path

from PIL import Image
from pyte.screens import Char

from harness.window import Window
from scripts.shots.cells import Cell, Colour, Grid
from scripts.shots.render import picture

FRAME_SECONDS = 0.1


def grid_of(window: Window) -> Grid:
    return [list(map(_cell, row)) for row in window.cells]


def _cell(char: Char) -> Cell:
    return Cell(
        char.data,
        _colour(char.fg),
        _colour(char.bg),
        bold=char.bold,
        italic=char.italics,
        underline=char.underscore,
        reverse=char.reverse,
    )


def _colour(name: str) -> Colour:
    if name == "default":
        return None
    red, green, blue = bytes.fromhex(name)
    return red, green, blue


def snap(window: Window, path: Path) -> None:
    """At once, for a screen that never comes to rest."""
    picture(grid_of(window)).save(path, optimize=True)


def photograph(window: Window, path: Path) -> None:
    window.settle(0.5)
    snap(window, path)


class Film:
    def __init__(self) -> None:
        self._frames: list[tuple[Grid, float]] = []

    def roll(self, window: Window, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            time.sleep(FRAME_SECONDS)
            grid, held = grid_of(window), 0.0
            if self._frames and self._frames[-1][0] == grid:
                held = self._frames.pop()[1]
            self._frames.append((grid, held + FRAME_SECONDS))

    def save(self, path: Path) -> None:
        first, *rest = (
            picture(grid).quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            for grid, _ in self._frames
        )
        lengths = [round(1000 * seconds) for _, seconds in self._frames]
        first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)
