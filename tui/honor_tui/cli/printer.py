"""Prints a game's lines in order, without ever making the game wait for the reader."""

import asyncio
import sys
from collections import deque
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

MAX_UNREAD = 100_000
"""Lines kept for a reader that has stopped reading. The oldest go first."""


class Printer:
    def __init__(self) -> None:
        self._unread: deque[tuple[bool, str]] = deque(maxlen=MAX_UNREAD)
        self._added = asyncio.Event()

    def __len__(self) -> int:
        return len(self._unread)

    def insert(self, index: int, lines: Sequence[str]) -> None:
        """Put these among the lines that have not been printed yet."""
        for line in reversed(lines):
            self._unread.insert(index, (False, line))
        self._added.set()

    def add(self, lines: Iterable[str], *, to_stderr: bool = False) -> None:
        self._unread.extend((to_stderr, line) for line in lines)
        self._added.set()

    async def during(self, work: Awaitable[T]) -> T:
        """Print lines as they are added, until the work is done and all are out."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self._added.set())
        try:
            while self._unread or not task.done():
                await self._added.wait()
                self._added.clear()
                lines = list(self._unread)
                self._unread.clear()
                if lines:
                    # In a thread, so that a reader who falls behind holds up nobody else's game.
                    await asyncio.to_thread(_print, lines)
            return task.result()
        finally:
            task.cancel()


def _print(lines: list[tuple[bool, str]]) -> None:
    for to_stderr, run in groupby(lines, key=lambda line: line[0]):
        text = "\n".join(line for _, line in run)
        if to_stderr:
            warn(text)
        else:
            print(text, flush=True)


def warn(text: object) -> None:
    if text:
        # After a hang-up there is no terminal to tell.
        with suppress(OSError):
            print(text, file=sys.stderr)
