"""A connection to a broker that reconnects by itself. Any message may be lost."""

import asyncio
import logging
import random
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from honor_net.address import Address
from honor_net.errors import BrokerError, RefusalError
from honor_net.mqtt.refusals import drops_messages
from honor_net.wire.limits import MAX_MESSAGE

if TYPE_CHECKING:
    from honor_net.mqtt.connection import Connection

_logger = logging.getLogger(__name__)

OPEN_SECONDS = 4.5
REDIAL_SECONDS = 10.0
"""Longer than a person would wait, since a cluster that has lost a node is slow to answer."""
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 4.0
FLUSH_SECONDS = 1.0
PROBES = 3
PROBE_SECONDS = 1.0
"""How long a test message has to come back, after the broker has answered what followed it."""
STALL_SECONDS = 3.0
"""A message of which nothing has come for this long is no longer arriving."""
LONG_MESSAGE = 4096
LEAVING_SECONDS = 0.5
"""After this long, we ask the broker whether a long answer has reached it."""


class Link:
    """`on_state` hears True after each connection, the first too, and False after each loss.

    `on_problem` hears of each failed attempt in the background. The callbacks run on the event
    loop, never inside `publish` or `reconnect`, and never after `close`.
    """

    def __init__(
        self,
        address: Address,
        topics: Sequence[str],
        on_message: Callable[[str, bytes], None],
        on_state: Callable[[bool], None],
        on_problem: Callable[[], None] = lambda: None,
    ) -> None:
        self.address = address
        self.problem: BrokerError | None = None
        """Why the last attempt in the background failed, while the link is down."""
        self._topics = tuple(topics)
        self._on_message = on_message
        self._on_state = on_state
        self._on_problem = on_problem
        self._connected = asyncio.Event()
        self._in_flight: dict[str, tuple[float, asyncio.Task[None]]] = {}
        self._probes: dict[bytes, asyncio.Event] = {}
        self._tls: ssl.SSLContext | None = None
        self._connection: Connection | None = None
        self._reconnect_task: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def online(self) -> bool:
        return self._connection is not None and not self._connection.ended.done()

    @property
    def busy(self) -> bool:
        """A message has lately been coming piece by piece. Others may be held up behind it."""
        if not (self._connection and self.online):
            return False
        return asyncio.get_running_loop().time() - self._connection.partly_read_at < STALL_SECONDS

    @property
    def receiving(self) -> bool:
        """Part of a message is here, and the rest is on its way."""
        return self._connection is not None and self._connection.mid_packet and self.busy

    @property
    def sending(self) -> bool:
        """A long reply has yet to reach the broker."""
        return bool(self._in_flight)

    async def open(self) -> None:
        """Connect and subscribe, or raise `BrokerError`. From then on the link keeps itself up."""
        await self._connect(OPEN_SECONDS)
        self.start()

    def start(self) -> None:
        """Connect in the background, trying for ever."""
        if self._reconnect_task is None and not self._closed:
            self._reconnect_task = asyncio.create_task(self._reconnect_for_ever())

    def subscribe(self, topics: Sequence[str]) -> None:
        """Replace the topics, on this connection and later ones. It returns at once.

        The broker has the new set before anything that is published afterwards. A message that it
        had already sent on an old topic may still arrive.
        """
        self._topics = tuple(topics)
        if self._connection and self.online:
            self._connection.set_topics(self._topics)

    def publish(self, topic: str, payload: bytes) -> None:
        """Send with QoS 0. The message is dropped if the link is down or far behind."""
        if len(payload) > MAX_MESSAGE:
            raise ValueError(f"a message of {len(payload)} bytes is over the limit")
        if self._connection and self.online:
            self._connection.send(topic, payload)

    def answer(self, topic: str, payload: bytes) -> None:
        """Publish a reply to someone who repeats their request until it is answered.

        On a slow link they ask many times while one long answer is leaving. It is sent once.
        """
        if len(payload) < LONG_MESSAGE or not (self._connection and self.online):
            self.publish(topic, payload)
            return
        now = asyncio.get_running_loop().time()
        if topic in self._in_flight:
            since, earlier = self._in_flight[topic]
            if now - since > LEAVING_SECONDS:
                return
            earlier.cancel()
        self.publish(topic, payload)
        self._in_flight[topic] = (
            now,
            asyncio.create_task(self._await_arrival(self._connection, topic)),
        )

    async def _await_arrival(self, connection: "Connection", topic: str) -> None:
        await asyncio.sleep(LEAVING_SECONDS)
        await connection.round_trip(f"{topic}/unused")
        del self._in_flight[topic]

    async def probe(self, topic: str, payload: bytes) -> RefusalError | None:
        """Send a message to one of our own topics, to learn whether the broker drops it.

        MQTT 3.1.1 has no way to refuse a message. But a broker that answers a later request, time
        after time, and never returns the message is not merely slow. None means all is well, or
        that there is no telling.
        """
        returned = self._probes[payload] = asyncio.Event()
        hang_ups = 0
        try:
            for _ in range(PROBES):
                async with asyncio.timeout(OPEN_SECONDS):
                    while not (self._connection and self.online):
                        self._connected.clear()
                        await self._connected.wait()
                    connection = self._connection
                    connection.send(topic, payload)
                    await connection.round_trip(f"{topic}/unused")
                hang_ups += connection.ended.done()
                with suppress(TimeoutError):
                    await asyncio.wait_for(returned.wait(), PROBE_SECONDS)
                if returned.is_set() or self.busy:
                    return None
        except TimeoutError:
            return None
        finally:
            self._probes.pop(payload, None)
        # A mixture is what a bad network gives.
        return drops_messages(self.address, bool(hang_ups)) if hang_ups in (0, PROBES) else None

    def reconnect(self) -> None:
        """Give up on a connection that looks alive but carries nothing."""
        if self._connection:
            _logger.info("Redialling %s, since nothing has come from it", self.address.place)
            self._connection.drop()

    async def close(self) -> None:
        self._closed = True
        for _, waiting in self._in_flight.values():
            waiting.cancel()
        if self._reconnect_task:
            self._reconnect_task.cancel()
            await asyncio.wait([self._reconnect_task])
        if self._connection:
            await self._connection.leave(FLUSH_SECONDS)

    async def _reconnect_for_ever(self) -> None:
        clock = asyncio.get_running_loop().time
        pause = 0.0
        while True:
            if self._connection:
                since = clock()
                await asyncio.shield(self._connection.ended)
                self._connection.drop()
                self._connection = None
                _logger.info("Lost the connection to %s", self.address.place)
                self._notify(False)
                # A broker that accepts and then hangs up must not be redialled at full speed.
                pause = FIRST_PAUSE if clock() - since > LONGEST_PAUSE else pause
            # The spread keeps a restarted broker's clients from all arriving at once.
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(max(pause * 2, FIRST_PAUSE), LONGEST_PAUSE)
            try:
                await self._connect(REDIAL_SECONDS)
            except BrokerError as error:
                self.problem = error
                self._on_problem()

    async def _connect(self, seconds: float) -> None:
        from honor_net.mqtt.dialling import dial

        if self.address.uses_tls and self._tls is None:
            self._tls = _tls_context(self.address.cafile)
        try:
            connection = await dial(self.address, self._tls, self._receive, self._topics, seconds)
        except BrokerError as error:
            _logger.info("Could not connect: %s", error.cause)
            raise
        if self._closed:
            connection.drop()
            return
        # They may have changed while we were dialling.
        connection.set_topics(self._topics)
        self._connection, self.problem = connection, None
        _logger.info("Connected to %s by %s", connection.address.place, connection.address.scheme)
        self._connected.set()
        self._notify(True)

    def _notify(self, online: bool) -> None:
        try:
            self._on_state(online)
        except Exception as error:
            # A listener's fault is reported, but must not stop the link from reconnecting.
            asyncio.get_running_loop().call_exception_handler(
                {"message": "A link's listener failed", "exception": error}
            )

    def _receive(self, topic: str, payload: bytes) -> None:
        if self._probes and payload in self._probes:
            self._probes[payload].set()
        elif len(payload) > MAX_MESSAGE:
            _logger.info("Dropped a message of %d bytes: it is too large", len(payload))
        elif not self._closed:
            self._on_message(topic, payload)


def _tls_context(cafile: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=cafile)
    except OSError as error:
        reason = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise BrokerError(
            f"Can't use {cafile} as a certificate authority ({reason}).",
            advice="Give --cafile the PEM file that the broker's owner sent you.",
        ) from None
    return context
