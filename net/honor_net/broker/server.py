"""The embedded broker: amqtt, with limits, no retained messages and no lasting sessions."""

import asyncio
import errno
import logging
import os
import socket
import time
from collections.abc import Iterator
from typing import Any, Self

from amqtt.broker import Broker

from honor_net.address import BOTH_FAMILIES, EVERY_INTERFACE, LOOPBACK, PORTS, spell_place
from honor_net.broker import USUAL_PORT, listening_socket
from honor_net.broker.client import Client, ClientLimits
from honor_net.errors import BrokerError

_logger = logging.getLogger(__name__)

_CONFIG = {
    "listeners": {"default": {"type": "external"}},
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}
_REFUSED = 0x80
_MAX_FILTER = 256


def listen_on(host: str, port: int, prefer_port: int = PORTS["mqtt"]) -> socket.socket:
    """A listening socket, or a `BrokerError` that says why there can't be one."""
    if port == USUAL_PORT:
        try:
            return listen_on(host, prefer_port)
        except BrokerError:
            return listen_on(host, 0)
    try:
        if host in (EVERY_INTERFACE, BOTH_FAMILIES) and port:
            # macOS and Windows would let us share the port with a broker that is bound to
            # loopback, and the host would then talk to that one.
            socket.create_server((LOOPBACK, port)).close()
        return listening_socket(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason, advice = "the port is taken", "Choose another port, or leave it out."
        elif error.errno == errno.EACCES:
            reason, advice = "permission denied", "Choose a port above 1023."
        else:
            known = error.errno in errno.errorcode
            reason = os.strerror(error.errno or 0).lower() if known else "no such host"
            advice = "Give --listen an address of this machine, or 0.0.0.0 for all of them."
        raise BrokerError(
            f"Can't listen on {spell_place(host, port)} ({reason}).", advice=advice
        ) from None


class BrokerServer:
    """Serves MQTT 3.1.1 on a listening socket, inside `async with`."""

    def __init__(self, listener: socket.socket, limits: ClientLimits | None = None) -> None:
        self.port: int = listener.getsockname()[1]
        self._listener = listener
        self._limits = limits or ClientLimits()
        self._clients: dict[Client, asyncio.Task[None]] = {}
        self._wanted_until = time.monotonic() + self._limits.goodbye_grace

    @property
    def clients(self) -> int:
        return len(self._clients)

    @property
    def deserted(self) -> bool:
        """Nobody is connected, and nobody is likely to come back."""
        return not self._clients and time.monotonic() > self._wanted_until

    async def __aenter__(self) -> Self:
        # A client's mistakes are not news for whoever runs the broker.
        for name in ("amqtt", "transitions"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        self._amqtt = _Amqtt(self._limits)
        await self._amqtt.start()
        self._server = await asyncio.start_server(self._accept, sock=self._listener)
        self._sweeper = asyncio.create_task(self._drop_dead_clients())
        return self

    async def __aexit__(self, *failure: object) -> None:
        self._sweeper.cancel()
        self._server.close()
        for client in self._clients:
            client.drop()
        await asyncio.wait([self._sweeper, *self._clients.values()], timeout=2)
        # amqtt's shutdown can hang, and there is nothing for it to save.
        await asyncio.wait([asyncio.create_task(self._amqtt.shutdown())], timeout=2)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._clients) >= self._limits.connections:
            _logger.info("Refused a client at %s: too many", writer.get_extra_info("peername"))
            writer.transport.abort()
            return
        # asyncio sets this only on sockets that were made with an explicit protocol number.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client = Client(reader, writer, self._limits, self._relay)
        _logger.info("A client connected from %s", client.get_peer_info())
        self._clients[client] = asyncio.create_task(self._serve(client))

    async def _serve(self, client: Client) -> None:
        session = asyncio.create_task(self._amqtt.external_connected(client, client, "default"))
        try:
            # amqtt misses the end of a connection that closes right after its CONNECT.
            await asyncio.wait([session, client.gone], return_when=asyncio.FIRST_COMPLETED)
            session.cancel()
            # It raises all kinds of error on malformed packets. Each ends that client alone.
            await asyncio.gather(session, return_exceptions=True)
        finally:
            client.drop()
            del self._clients[client]
            _logger.info("The client at %s has gone", client.get_peer_info())
            if client.greeted:
                limits = self._limits
                grace = limits.goodbye_grace if client.said_goodbye else limits.lost_grace
                self._wanted_until = max(self._wanted_until, time.monotonic() + grace)

    def _relay(self, topic: str, packet: bytes) -> None:
        # Through amqtt's own queues, a message that is followed at once by its sender's goodbye
        # can be lost, and each costs a task for every subscriber.
        for client in set(self._amqtt.subscribers(topic)):
            client.write(packet)

    async def _drop_dead_clients(self) -> None:
        while True:
            await asyncio.sleep(min(1.0, self._limits.greeting_seconds / 2))
            for client in self._clients:
                if client.overdue:
                    _logger.info("Dropped the client at %s: it fell silent", client.get_peer_info())
                    client.drop()


class _Amqtt(Broker):  # type: ignore[misc, unused-ignore]
    def __init__(self, limits: ClientLimits) -> None:
        super().__init__(_CONFIG)
        self._limits = limits

    def subscribers(self, topic: str) -> Iterator[Any]:
        for pattern, subscriptions in self.subscriptions.items():
            # Each person in a room has patterns of their own, and few have a wildcard.
            wild = "#" in pattern or "+" in pattern
            if pattern == topic or (wild and self._matches(topic, pattern)):
                for session, _ in subscriptions:
                    if (handler := self._get_handler(session)) and handler.writer:
                        yield handler.writer

    async def retain_message(self, *message: Any, **named: Any) -> None:
        """Nothing is kept for later subscribers."""

    async def add_subscription(self, subscription: tuple[str, int], session: Any) -> int:
        pattern, _ = subscription
        held = sum(other is session for held in self.subscriptions.values() for other, _ in held)
        if held >= self._limits.subscriptions or len(pattern) > _MAX_FILTER:
            _logger.info("Refused a subscription: it is too long, or its client has too many")
            return _REFUSED
        granted: int = await super().add_subscription((pattern, 0), session)
        return granted

    async def _handle_client_session(
        self, reader: Any, writer: Any, client_session: Any, *rest: Any, **named: Any
    ) -> None:
        try:
            await super()._handle_client_session(reader, writer, client_session, *rest, **named)
        finally:
            session, handler = self.sessions.get(client_session.client_id, (None, None))
            if session is client_session and handler and handler.writer in (writer, None):
                await self._delete_session(client_session.client_id)
