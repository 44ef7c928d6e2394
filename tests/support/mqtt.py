"""An embedded broker inside the test's own loop, and clients that keep what they hear."""

import asyncio
import socket
from contextlib import asynccontextmanager, contextmanager, suppress
from unittest.mock import patch

from honor_net.address import LOOPBACK, Address
from honor_net.broker.client import ClientLimits
from honor_net.broker.server import BrokerServer, listen_on
from honor_net.mqtt.link import Link

PATIENCE = 60


@asynccontextmanager
async def embedded(port=0, **limits):
    async with BrokerServer(listen_on(LOOPBACK, port), ClientLimits(**limits)) as server:
        yield server


@asynccontextmanager
async def patient_broker():
    """It shares the test's loop, so on a busy machine it can be slow to answer."""
    with patch("honor_net.mqtt.link.OPEN_SECONDS", PATIENCE):
        async with embedded() as server:
            yield at(server.port)


@asynccontextmanager
async def proxy(port, carry):
    """A port that leads to another. `await carry(data, to_client)` gives the bytes to pass on."""
    pumps = set()

    async def pump(reader, writer, to_client):
        try:
            with suppress(OSError):
                while data := await reader.read(512):
                    writer.write(await carry(data, to_client))
        finally:
            writer.close()

    async def accept(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        pumps.add(asyncio.create_task(pump(reader, far_writer, False)))
        pumps.add(asyncio.create_task(pump(far_reader, writer, True)))

    server = await asyncio.start_server(accept, LOOPBACK, 0)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for task in pumps:
            task.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)


@contextmanager
def dead_port(kind):
    """A port that refuses, one that accepts and says nothing, or one whose queue is full."""
    with socket.socket() as listener, socket.socket() as filler:
        listener.bind((LOOPBACK, 0))
        if kind != "refusing":
            listener.listen(0)
        if kind == "full":
            filler.connect(listener.getsockname())
        yield listener.getsockname()[1]


def at(port):
    return Address("mqtt", LOOPBACK, port)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)


class Listener(Link):
    def __init__(self, address, *topics):
        self.heard = asyncio.Queue()
        self.states = []
        super().__init__(
            address, topics, lambda *message: self.heard.put_nowait(message), self.states.append
        )

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), PATIENCE)

    async def __aenter__(self):
        await self.open()
        return self

    async def __aexit__(self, *failure):
        await self.close()
