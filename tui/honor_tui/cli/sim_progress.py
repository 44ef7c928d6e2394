"""A progress bar on standard error, where that is a terminal."""

import shutil
import sys
import time
from typing import Self, TextIO

_REDRAW_SECONDS = 0.1


def blocks(stream: TextIO) -> tuple[str, str]:
    """A full and an empty cell of a bar, in characters that the stream can carry."""
    utf8 = (stream.encoding or "").lower().replace("-", "") == "utf8"
    return ("█", "░") if utf8 else ("#", ".")


class ProgressBar:
    def __init__(self, total: int) -> None:
        self._total = total
        self._began = time.monotonic()
        self._due = self._began
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write(" " * self._width + "\r")

    def show(self, done: int) -> None:
        now = time.monotonic()
        if now < self._due or not sys.stderr.isatty():
            return
        self._due = now + _REDRAW_SECONDS
        left = (now - self._began) * (self._total - done) / done
        words = f" {done:,} of {self._total:,} games, {left:.0f} s left"
        columns = shutil.get_terminal_size().columns - 1
        cells = max(0, min(30, columns - len(words)))
        filled = cells * done // self._total
        full, empty = blocks(sys.stderr)
        line = (full * filled + empty * (cells - filled) + words)[:columns]
        self._write(line.ljust(self._width))
        self._width = len(line)

    def _write(self, text: str) -> None:
        print("\r" + text, end="", file=sys.stderr, flush=True)
