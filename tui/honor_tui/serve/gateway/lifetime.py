"""A gateway's own process, for `ssh` or for phones: how it starts, and how long it runs."""

import asyncio
import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import msgspec

from honor_core.errors import HonorError
from honor_net.debug_log import start_logging
from honor_net.detached import read_request, report, report_error, watch_host
from honor_net.room import Room
from honor_net.room_status import Stage
from honor_tui import event_loop
from honor_tui.serve.gateway.record import Record, Request
from honor_tui.serve.limits import Limits
from honor_tui.terminal.startup_gc import collect_less_often

_logger = logging.getLogger(__name__)


class RoomGateway(Protocol):
    @property
    def record(self) -> Record: ...
    async def open_room(self) -> None: ...
    async def run(self, host_has_gone: Callable[[], bool]) -> None: ...
    async def close(self) -> None: ...


def run_process(make: Callable[[Request], RoomGateway], name: str) -> None:
    """Answer `launching.launch`, and serve. SIGTERM tells the guests and stops it."""
    collect_less_often()
    try:
        start_logging()
        with suppress(asyncio.CancelledError):
            event_loop.run(_serve(make, msgspec.json.decode(read_request(), type=Request)))
    except HonorError as error:
        report_error(error)
    except OSError as error:
        cause = f"The {name} can't use {error.filename or 'its files'} ({error.strerror})."
        report_error(HonorError(cause, advice="Check the folder, or set HONOR_HOME to another."))
    except Exception as fault:
        _logger.info("A fault stopped the gateway: %s", type(fault).__name__)
        raise


async def _serve(make: Callable[[Request], RoomGateway], request: Request) -> None:
    task = asyncio.current_task()
    assert task
    # On Windows, that signal ends a process outright.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    host_gone = watch_host()
    gateway = make(request)
    try:
        await gateway.open_room()
        report(**msgspec.to_builtins(gateway.record))
        await gateway.run(host_gone.is_set)
    finally:
        await asyncio.shield(gateway.close())


async def while_wanted(
    followed: Callable[[], Room | None],
    owner: bytes,
    has_guests: Callable[[], object],
    host_has_gone: Callable[[], bool],
    limits: Limits,
) -> None:
    """Until the room closes, or has been without its owner and without guests for a while.

    `followed` returns None while the gateway has not got into the room.
    """
    wanted_at = time.monotonic()
    while not ((room := followed()) and room.status.stage is Stage.CLOSED):
        listed = not room or any(p.key == owner and not p.gone for p in room.status.people)
        # With nobody left to say so, an owner who was killed is still listed as here.
        unsure = not room or room.status.trouble
        if has_guests() or (listed and not (unsure and host_has_gone())):
            wanted_at = time.monotonic()
        elif time.monotonic() - wanted_at > limits.deserted_seconds:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.check_seconds):
                await (room.until(lambda _: False) if room else asyncio.Future())
