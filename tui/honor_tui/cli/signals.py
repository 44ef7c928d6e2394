"""Runs a coroutine, and turns a signal into its cancellation so that it can clean up."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from types import FrameType

from honor_tui import event_loop

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_until_stopped(work: Callable[[], Awaitable[int]]) -> int:
    """The work's exit status, or the shell's usual 128 + N if signal N cancelled it.

    Ctrl-C cancels it too, and then raises `KeyboardInterrupt`.
    """
    received: list[int] = []
    # Under nohup a hang-up is ignored, and must stay so.
    stops = [number for number in _STOP_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]

    async def main() -> int:
        task = asyncio.ensure_future(work())

        def stop(number: int, frame: FrameType | None) -> None:
            received.append(number)
            signal.signal(number, signal.SIG_DFL)
            task.get_loop().call_soon_threadsafe(task.cancel)

        for number in stops:
            signal.signal(number, stop)
        try:
            return await task
        finally:
            for number in stops:
                signal.signal(number, signal.SIG_DFL)

    try:
        return event_loop.run(main())
    except asyncio.CancelledError:
        if not received:
            raise
        return 128 + received[0]
