"""One connection to a broker: aiomqtt's client, with short paths for sending and receiving.

aiomqtt spends a task and several turns of the event loop on each message, hides why a connection
failed, can't abandon one that is half made, waits on each of a name's addresses in turn, and shows
nothing of a message until all of it has come. This subclass is the only code that reaches under
its public surface to fix that, which is why pyproject.toml pins its minor version.
"""

import asyncio
import logging
import math
import os
import socket
import ssl
import string
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import aiomqtt
from paho.mqtt import client as paho

from honor_net.address import Address

_logger = logging.getLogger(__name__)

KEEPALIVE = 15
MAX_UNSENT = 1 << 22
"""Bytes that may wait for a slow socket. Past this, messages are dropped."""
PACKETS_PER_TURN = 100
"""Those that have piled up are read together, so a peer that is behind ticks once for them all."""

Endpoint = tuple[str, int]
"""An IP address and a port."""

_Answer = TypeVar("_Answer")
_SILENT = logging.Logger("honor_net.mqtt.connection", logging.CRITICAL + 1)


class SubscriptionRefusedError(aiomqtt.MqttError):
    """The broker let us in, but not onto our topics."""


class Connection(aiomqtt.Client):
    """Made for one attempt, and never used again once it has ended.

    It goes to one `endpoint`. Given none, it looks the name up, takes the first of its addresses,
    and leaves the rest in `other_endpoints`.
    """

    def __init__(
        self,
        address: Address,
        tls: ssl.SSLContext | None,
        receive: Callable[[str, bytes], None],
        endpoint: Endpoint | None = None,
    ) -> None:
        super().__init__(
            address.host,
            address.port,
            username=address.user,
            password=address.password,
            # Brokers throw out an older connection with the same id, and 23 is the portable length.
            identifier=f"honor{os.urandom(9).hex()}",
            transport="websockets" if address.uses_websockets else "tcp",
            # Only what a request line can't hold is escaped.
            websocket_path=quote(address.path, safe=string.punctuation) or None,
            tls_context=tls,
            keepalive=KEEPALIVE,
            logger=_SILENT,
        )
        self._client.disable_logger()
        # Nothing waits for QoS 0, and paho would build this callback's arguments for each message.
        self._client.on_publish = None
        self.address = address
        self._receive = receive
        # The socket's reader is added from the dialling thread, which has no context variables.
        self._context = copy_context()
        self._endpoint = endpoint
        self.other_endpoints: list[Endpoint] = []
        self.reached_at: float | None = None
        """When something accepted the TCP connection."""
        self.mid_packet = False
        self.partly_read_at = -math.inf
        """When bytes last came that did not complete a packet."""
        paho_client: Any = self._client
        paho_client._create_socket_connection = self._open_socket
        self._paho_read, paho_client.loop_read = paho_client.loop_read, self._read
        self._paho_handle, paho_client._packet_handle = paho_client._packet_handle, self._handle
        # paho would first match each message's topic against callbacks, of which we have none.
        paho_client._handle_on_message = partial(self._on_message, paho_client, None)
        self._dialled: asyncio.Future[None] = self._loop.create_future()
        self._sending = False
        self._unsent = 0
        self._topics: frozenset[str] = frozenset()
        self._held: deque[frozenset[str] | tuple[str, bytes]] = deque()
        """A change of topics that the broker has yet to confirm, and all that came after it."""
        self._held_bytes = 0
        self._releasing: asyncio.Task[None] | None = None
        self.ended: asyncio.Future[None] = self._loop.create_future()
        self._disconnected.add_done_callback(lambda _: self.drop())
        for future in (self._dialled, self._connected, self._disconnected):
            # Nobody awaits an abandoned attempt, and asyncio would print its error.
            future.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def establish(self, topics: Sequence[str]) -> None:
        """Connect and subscribe. The caller sets the time limit, and calls `drop` on failure."""
        # Not in the loop's executor: a slow name lookup there would hold up the program's exit.
        threading.Thread(target=self._dial, daemon=True).start()
        await asyncio.shield(self._dialled)
        await self._unless_ended(self._connected)
        await self._change_topics(frozenset(topics))

    def set_topics(self, topics: Sequence[str]) -> None:
        """Hear these topics and no others. If the broker refuses, the connection ends.

        Later messages wait for its answer, since amqtt lets a message overtake a subscription.
        """
        if self._held or self._topics != frozenset(topics):
            self._held.append(frozenset(topics))
            if len(self._held) == 1:
                self._releasing = asyncio.create_task(self._release_held())

    def send(self, topic: str, payload: bytes) -> None:
        """Put a message on the wire now, or behind those that wait for it."""
        if not self._held:
            self._publish(topic, payload)
        elif self._held_bytes + len(payload) <= MAX_UNSENT:
            self._held_bytes += max(len(payload), 1024)
            self._held.append((topic, payload))
        else:
            _logger.info("Did not send %d bytes: a subscription is unanswered", len(payload))

    async def _release_held(self) -> None:
        try:
            while self._held:
                if isinstance(first := self._held[0], frozenset):
                    await self._change_topics(first)
                else:
                    self._publish(*first)
                self._held.popleft()
        except (ConnectionError, aiomqtt.MqttError):
            _logger.info("Could not change topics")
            self.drop()
        self._held.clear()
        self._held_bytes = 0

    async def _change_topics(self, topics: frozenset[str]) -> None:
        # The old ones go first, as a broker limits how many a client may have.
        if old := sorted(self._topics - topics):
            await self._request(self.unsubscribe(old, timeout=2 * KEEPALIVE))
        if new := [(topic, 0) for topic in sorted(topics - self._topics)]:
            codes = await self._request(self.subscribe(new, timeout=2 * KEEPALIVE))
            if any(code >= 0x80 for code in codes):
                raise SubscriptionRefusedError
        self._topics = topics

    def _publish(self, topic: str, payload: bytes) -> None:
        if self._client.want_write():
            if self._unsent + len(payload) <= MAX_UNSENT:
                # The minimum allows for paho's overhead on each message.
                self._unsent += max(len(payload), 1024)
                self._client.publish(topic, payload)
            else:
                _logger.info("Did not send %d bytes: the connection is far behind", len(payload))
            return
        self._unsent = 0
        self._sending = True
        try:
            self._client.publish(topic, payload)
            self._write()
        finally:
            self._sending = False
        if self._client.want_write() and (sock := self._client.socket()):
            self._loop.add_writer(sock.fileno(), self._write)

    async def round_trip(self, unused_topic: str) -> None:
        """Wait until the broker has dealt with all that was sent before, or has hung up."""
        if self._held and self._releasing:
            await asyncio.wait([self._releasing])
        with suppress(ConnectionError, aiomqtt.MqttError):
            # Unlike a ping's, the answer to this can be awaited.
            await self._request(self.unsubscribe(unused_topic, timeout=2 * KEEPALIVE))

    async def leave(self, seconds: float) -> None:
        """Disconnect cleanly, after sending whatever is still queued."""
        try:
            if self._held and self._releasing:
                await asyncio.wait([self._releasing], timeout=seconds)
            self._client.disconnect()
            await asyncio.wait([self.ended], timeout=seconds)
        finally:
            self.drop()

    def drop(self) -> None:
        """End the connection at once, or as soon as its socket exists."""
        self._end()
        if self._dialled.done():
            self._client._sock_close()

    def _end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)

    async def _request(self, request: Awaitable[_Answer]) -> _Answer:
        asking = asyncio.ensure_future(request)
        try:
            await self._unless_ended(asking)
        finally:
            asking.cancel()
        return asking.result()

    async def _unless_ended(self, step: "asyncio.Future[Any]") -> None:
        await asyncio.wait([step, self.ended], return_when=asyncio.FIRST_COMPLETED)
        if not step.done():
            raise ConnectionResetError
        step.result()

    def _dial(self) -> None:
        failure = None
        try:
            self._client.connect(self._hostname, self._port, KEEPALIVE)
        except Exception as error:
            failure = error
        # The program may be over by now.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._finish_dial, failure)

    def _open_socket(self) -> socket.socket:
        endpoint = self._endpoint
        if endpoint is None:
            records = socket.getaddrinfo(self._hostname, self._port, type=socket.SOCK_STREAM)
            endpoint, *self.other_endpoints = dict.fromkeys(_endpoint(r[4]) for r in records)
        opened = socket.create_connection(endpoint, timeout=KEEPALIVE)
        self.reached_at = self._loop.time()
        return opened

    def _finish_dial(self, failure: Exception | None) -> None:
        if failure:
            self._dialled.set_exception(failure)
        else:
            self._dialled.set_result(None)
        if self.ended.done():
            self.drop()

    def _read(self) -> object:
        self.mid_packet = True
        # The answer to a ping may be far behind a long message, but any bytes show as much.
        self._client._ping_t = 0
        result = self._paho_read()
        for _ in range(PACKETS_PER_TURN - 1):
            if self.mid_packet or result != paho.MQTT_ERR_SUCCESS or not self._has_more():
                break
            self.mid_packet = True
            result = self._paho_read()
        if self.mid_packet:
            self.partly_read_at = self._loop.time()
        return result

    def _has_more(self) -> bool:
        sock: Any = self._client.socket()
        if sock is None:
            return False
        try:
            # Beneath TLS and WebSockets, which can't peek.
            return bool(socket.socket.recv(getattr(sock, "_socket", sock), 1, socket.MSG_PEEK))
        except OSError:
            return False

    def _handle(self) -> object:
        self.mid_packet = False
        return self._paho_handle()

    def _write(self) -> None:
        try:
            self._client.loop_write()
        except OSError:
            self.drop()

    def _on_socket_open(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        # aiomqtt's own socket_options skip a WebSocket, which wraps the real socket.
        getattr(sock, "_socket", sock).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super()._on_socket_open(client, userdata, sock)

    def _on_socket_close(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        with suppress(RuntimeError):
            super()._on_socket_close(client, userdata, sock)
            self._loop.call_soon_threadsafe(self._end)

    def _on_socket_register_write(self, client: paho.Client, userdata: Any, sock: Any) -> None:
        if not self._dialled.done():
            super()._on_socket_register_write(client, userdata, sock)
        elif not self._sending:
            self._loop.add_writer(sock.fileno(), self._write)

    def _on_message(self, client: paho.Client, userdata: Any, message: paho.MQTTMessage) -> None:
        # paho is in the middle of a read, which a reply must not disturb. It reads few packets in
        # each turn of the loop, so little piles up here.
        try:
            topic, payload = message.topic, bytes(message.payload)
            self._loop.call_soon(self._receive, topic, payload, context=self._context)
        except UnicodeDecodeError:
            _logger.info("Dropped a message: its topic is not UTF-8")


def _endpoint(socket_address: Sequence[Any]) -> Endpoint:
    host, port, *ipv6 = socket_address
    return f"{host}%{ipv6[1]}" if ipv6 and ipv6[1] else host, port
