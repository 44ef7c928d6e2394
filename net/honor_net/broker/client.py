"""One client of the embedded broker, as a stream for amqtt that enforces our limits.

amqtt would read a packet of any size, wait for a silent client for ever, and queue without bound
for one that does not read. So it is given whole, checked packets, and a writer that never waits.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from honor_core.frozen import frozen
from honor_net.wire.limits import MAX_MESSAGE

_logger = logging.getLogger(__name__)

_CONNECT, _PUBLISH, _DISCONNECT = 1, 3, 14
_QOS_BITS = 0b0110
# In a CONNECT: the protocol's name (6 bytes), its level, the flags, and then the keep-alive.
_KEEPALIVE_AT = 8
# amqtt's queues have no bound, so packets enter them no faster than it works them off.
_SLOW_PATH_PAUSE = 0.005


@frozen
class ClientLimits:
    connections: int = 200
    """Under the 256 files that macOS lets a process open."""
    packet_bytes: int = MAX_MESSAGE + 1024
    unsent_bytes: int = 1 << 20
    """For one client. While it is further behind than this, it misses messages."""
    subscriptions: int = 16
    greeting_seconds: float = 10.0
    silent_seconds: float = 90.0
    """Or one and a half times the client's own keep-alive, if that is shorter."""
    goodbye_grace: float = 3.0
    lost_grace: float = 60.0
    """How long an empty broker waits for a client that left without saying goodbye."""


class Client:
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        limits: ClientLimits,
        relay: Callable[[str, bytes], None],
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._limits = limits
        self._relay = relay
        self._packet = memoryview(b"")
        self._timeout = limits.greeting_seconds
        self._heard = time.monotonic()
        self._behind = False
        self.greeted = False
        self.said_goodbye = False
        self.gone: asyncio.Future[None] = asyncio.Future()

    @property
    def overdue(self) -> bool:
        return time.monotonic() - self._heard > self._timeout

    def drop(self) -> None:
        self._writer.transport.abort()
        if not self.gone.done():
            self.gone.set_result(None)

    async def read(self, n: int = -1) -> bytes:
        """Bytes of the current packet, or of the next. Fewer than asked for means the end."""
        if n and not self._packet:
            try:
                self._packet = memoryview(await self._next_for_amqtt())
            except (asyncio.IncompleteReadError, OSError, ValueError) as error:
                if isinstance(error, ValueError):
                    _logger.info("Dropped the client at %s: %s", self.get_peer_info(), error)
                self.drop()
                raise asyncio.IncompleteReadError(b"", n) from None
        if n > len(self._packet):
            self.drop()
        n = len(self._packet) if n < 0 else n
        data, self._packet = self._packet[:n], self._packet[n:]
        return bytes(data)

    def write(self, data: bytes) -> None:
        """Send a whole packet, unless the client is far behind."""
        transport = self._writer.transport
        behind = transport.get_write_buffer_size() > self._limits.unsent_bytes
        if behind and not self._behind:
            _logger.info("Dropping messages for %s: it reads too slowly", self.get_peer_info())
        self._behind = behind
        if not behind and not transport.is_closing():
            transport.write(data)

    async def drain(self) -> None:
        """Nobody waits for a slow client."""

    async def close(self) -> None:
        self._writer.close()

    def get_peer_info(self) -> tuple[str, int] | None:
        peer = self._writer.get_extra_info("peername")
        return (peer[0], peer[1]) if peer else None

    def get_ssl_info(self) -> None:
        return None

    async def _next_for_amqtt(self) -> bytes:
        """Relay QoS 0 messages at once, and return the first packet of any other kind."""
        while not self.gone.done():
            head, body = await self._read_packet()
            kind = head[0] >> 4
            if (kind == _CONNECT) == self.greeted:
                raise ValueError("CONNECT must come first, and only then")
            if kind == _PUBLISH:
                topic = _topic(body)
                if not head[0] & _QOS_BITS:
                    self._relay(topic, bytes([_PUBLISH << 4]) + head[1:] + body)
                    continue
            if kind == _CONNECT:
                self._greet(body)
            elif kind == _DISCONNECT:
                self.said_goodbye = True
            else:
                await asyncio.sleep(_SLOW_PATH_PAUSE)
            return head + body
        raise ConnectionAbortedError

    async def _read_packet(self) -> tuple[bytes, bytes]:
        head = await self._reader.readexactly(2)
        while head[-1] & 0x80:
            if len(head) == 5:
                raise ValueError("a packet's length has at most four bytes")
            head += await self._reader.readexactly(1)
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(head[1:]))
        if length > self._limits.packet_bytes:
            raise ValueError("the packet is too large")
        body = await self._reader.readexactly(length)
        self._heard = time.monotonic()
        return head, body

    def _greet(self, body: bytes) -> None:
        keepalive = int.from_bytes(body[_KEEPALIVE_AT : _KEEPALIVE_AT + 2], "big")
        longest = self._limits.silent_seconds
        self._timeout = min(1.5 * keepalive, longest) if keepalive else longest
        self.greeted = True


def _topic(body: bytes) -> str:
    length = int.from_bytes(body[:2], "big")
    topic = body[2 : 2 + length].decode()
    if not 0 < length <= len(body) - 2 or topic.startswith("$") or {"+", "#", "\0"} & set(topic):
        raise ValueError("not a topic that a client may publish to")
    return topic
