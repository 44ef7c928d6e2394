"""Animation by the clock: a slow machine or link loses frames, never time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Protocol

from honor_tui.kit.look import Look

__all__ = ["FRAME_SECONDS", "Animated", "Motion", "ease_out"]

FRAME_SECONDS = 1 / 20


class Animated(Protocol):
    """A widget or a painter."""

    @property
    def look(self) -> Look: ...

    def repaint(self) -> None: ...


class Motion:
    """The animations of one widget or painter. After `skip`, all end at once until `reset`."""

    def __init__(self, widget: Animated) -> None:
        self._widget = widget
        self._skipped = asyncio.Event()
        self.hurry = 1.0
        """An extra factor of speed, raised while steps are waiting to be shown."""

    @property
    def skipped(self) -> bool:
        return self._skipped.is_set()

    def skip(self) -> None:
        self._skipped.set()

    def reset(self) -> None:
        self._skipped.clear()

    async def play(self, seconds: float, frame: Callable[[float], object]) -> None:
        """Call `frame` with a progress from 0 to 1, and repaint after each call.

        The last call is always with 1. With motion off, or after a skip, it is the only one.
        """
        look = self._widget.look
        length = seconds / (look.speed * self.hurry) if look.motion else 0.0
        start = monotonic()
        while not self.skipped and (gone := monotonic() - start) < length:
            frame(gone / length)
            self._widget.repaint()
            await self.wait(min(FRAME_SECONDS, length - gone))
        frame(1.0)
        self._widget.repaint()

    async def pause(self, seconds: float) -> None:
        """Hold the current frame. With motion off there is no pause."""
        await self.play(seconds, lambda _: None)

    async def wait(self, seconds: float) -> None:
        """Wait this long whatever the look, unless skipped: for something that must be read."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._skipped.wait()


def ease_out(progress: float) -> float:
    """Fast at first, slowing to a stop."""
    return 1 - (1 - progress) ** 3
