"""The embedded broker's process, as `start_broker` runs it.

It prints one line of JSON, with its port or an error. It exits once its standard input has
ended and it has no clients.
"""

import asyncio
import sys

from honor_net.broker.server import BrokerServer, listen_on
from honor_net.debug_log import start_logging
from honor_net.detached import report, report_error, watch_host
from honor_net.errors import BrokerError


async def run(host: str, port: int, prefer_port: int) -> None:
    try:
        listener = listen_on(host, port, prefer_port)
    except BrokerError as error:
        report_error(error)
        return
    host_gone = watch_host()
    async with BrokerServer(listener) as server:
        report(port=server.port)
        while not (host_gone.is_set() and server.deserted):
            await asyncio.sleep(1)


if __name__ == "__main__":
    start_logging()
    # Windows's usual loop closes a listening socket for good if one client resets during accept.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(run(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
