"""A gateway's process, as `open_gateway` runs it. SIGTERM tells the guests and stops it."""

import asyncio
import logging
import signal
from contextlib import suppress

import msgspec

from honor_core.errors import HonorError
from honor_net.debug_log import start_logging
from honor_net.detached import read_request, report, report_error, watch_host
from honor_tui import event_loop
from honor_tui.serve.gateway.record import Request
from honor_tui.serve.gateway.room_server import RoomServer
from honor_tui.serve.limits import Limits

_logger = logging.getLogger("honor_tui.serve.gateway")


async def run(request: Request) -> None:
    task = asyncio.current_task()
    assert task
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    host_gone = watch_host()
    server = RoomServer(request, Limits())
    try:
        await server.open_room()
        report(**msgspec.to_builtins(server.record))
        await server.run(host_gone.is_set)
    finally:
        await asyncio.shield(server.close())


def main() -> None:
    try:
        start_logging()
        with suppress(asyncio.CancelledError):
            event_loop.run(run(msgspec.json.decode(read_request(), type=Request)))
    except HonorError as error:
        report_error(error)
    except OSError as error:
        cause = f"The SSH server can't use {error.filename or 'its files'} ({error.strerror})."
        report_error(HonorError(cause, advice="Check the folder, or set HONOR_HOME to another."))
    except Exception as fault:
        _logger.info("A fault stopped the gateway: %s", type(fault).__name__)
        raise


if __name__ == "__main__":
    main()
