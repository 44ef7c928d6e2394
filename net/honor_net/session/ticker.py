"""Ticks a peer on the event loop, when asked and at its wake-up time. Others can wait on it."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

LATER_SECONDS = 0.25


def clock() -> float:
    """Monotonic and, where the system can, still running while a laptop sleeps."""
    boot_time = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if boot_time is None else time.clock_gettime(boot_time)


class Ticker(ABC):
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._ticked = asyncio.Event()
        self._soon: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = False
        self._fault: Exception | None = None

    @property
    def failed(self) -> bool:
        return self._fault is not None

    def poke(self) -> None:
        """Have the peer tick on the loop's next pass."""
        if self._soon is None and not self._stopped:
            self._soon = self._loop.call_soon(self._tick)

    def poke_later(self, seconds: float = LATER_SECONDS) -> None:
        """For what can wait, and share a tick with whatever comes next."""
        timer, latest = self._timer, self._loop.time() + seconds
        in_time = timer and not timer.cancelled() and timer.when() <= latest
        if not (in_time or self._soon or self._stopped):
            self._wake_in(seconds)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for the condition. False if the time runs out or the ticking stops first."""
        try:
            async with asyncio.timeout(seconds):
                while not (condition() or self._stopped):
                    await self._ticked.wait()
        except TimeoutError:
            return False
        if self._fault:
            raise self._fault
        return bool(condition())

    async def caught_up(self) -> None:
        """Wait until `status` shows the effect of every action so far."""
        if self._soon and not self._stopped:
            await self._ticked.wait()

    @abstractmethod
    def _tick(self) -> None:
        """Clears `_soon` first, and ends with `_end_tick` or `_halt`."""

    def _end_tick(self, wake_at: float | None) -> None:
        if self._stopped:
            return
        if self._timer:
            self._timer.cancel()
        if wake_at is not None:
            self._wake_in(wake_at - clock())
        self._ticked.set()
        self._ticked = asyncio.Event()

    def _halt(self) -> None:
        self._stopped = True
        for handle in (self._soon, self._timer):
            if handle:
                handle.cancel()
        self._ticked.set()

    def _wake(self) -> None:
        self.poke()

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(max(0.0, seconds), self._wake)
