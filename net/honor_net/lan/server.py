"""The room's side of the TCP port: it describes the room, and trades the code for the invite."""

import asyncio
import logging
import math
import secrets
import socket
from collections.abc import Callable
from dataclasses import replace

from honor_net.errors import MalformedError
from honor_net.invite import Invite
from honor_net.lan import messages
from honor_net.lan.key_exchange import KeyExchange
from honor_net.lan.messages import Ask, Description, Message, Proof, Refusal, Reply, Sealed, Start
from honor_net.lan.short_code import ShortCode
from honor_net.mqtt.listings import Listing, safe_to_show

_logger = logging.getLogger(__name__)

USUAL_PORT = 18830
"""Tried first, so that a firewall can have a rule for it."""
MAX_CONNECTIONS = 64
MAX_PER_ADDRESS = 16
CONNECTION_SECONDS = 10.0


class RoomServer:
    """`invite` is told which of our addresses the guest came to. `admits` is told theirs."""

    def __init__(
        self,
        code: ShortCode,
        describe: Callable[[], Listing],
        invite: Callable[[str], Invite],
        admits: Callable[[str], bool],
        code_went_off: Callable[[], None],
    ) -> None:
        self.id = secrets.token_hex(8)
        self.code = code
        self.port = 0
        self._describe = describe
        self._invite = invite
        self._admits = admits
        self._code_went_off = code_went_off
        self._server: asyncio.Server | None = None
        self._callers: dict[asyncio.Task[None], str] = {}

    async def listen(self, host: str, port: int = USUAL_PORT) -> None:
        try:
            listener = socket.create_server((host, port))
        except OSError:
            listener = socket.create_server((host, 0))
        self.port = listener.getsockname()[1]
        self._server = await asyncio.start_server(
            self._accept, sock=listener, limit=messages.MAX_FRAME, start_serving=False
        )
        await self._server.start_serving()

    async def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        for task in self._callers:
            task.cancel()
        if self._callers:
            await asyncio.wait(self._callers)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        peer = writer.get_extra_info("peername")
        if not (peer and self._server and self._admits(peer[0])):
            writer.transport.abort()
            return
        callers = list(self._callers.values())
        if len(callers) >= MAX_CONNECTIONS or callers.count(peer[0]) >= MAX_PER_ADDRESS:
            _logger.info("Refused a caller at %s: too many", peer[0])
            messages.write(writer, Refusal("busy"))
            writer.close()
            return
        task = asyncio.create_task(self._serve(reader, writer, peer[0]))
        self._callers[task] = peer[0]
        task.add_done_callback(self._callers.pop)
        task.add_done_callback(lambda _: writer.close())

    async def _serve(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str
    ) -> None:
        try:
            async with asyncio.timeout(CONNECTION_SECONDS):
                match await messages.read(reader):
                    case Ask():
                        messages.write(writer, self._description())
                    case Start() as start:
                        messages.write(writer, await self._exchange(start, reader, writer, address))
        except (OSError, MalformedError) as error:
            _logger.info("Dropped the caller at %s: %r", address, error)

    def _description(self) -> Description:
        listing = self._describe()
        players = listing.players[: messages.MAX_PLAYERS]
        return Description(self.id, safe_to_show(replace(listing, players=players)))

    async def _exchange(
        self, start: Start, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str
    ) -> Message:
        code = self.code
        if start.version != messages.VERSION:
            return Refusal("version")
        if start.room != self.id:
            return Refusal("gone")
        if refusal := _shut_out(code, address):
            return refusal
        try:
            exchange = KeyExchange(code.digits, self.id, guest=False)
            key = exchange.finish(start.element)
            messages.write(writer, Reply(exchange.element))
            proof = await messages.read(reader)
        except BaseException:
            self._count_wrong(code, address)
            raise
        # Nothing is awaited from this check to the count, so tries made at once gain nothing.
        if refusal := _shut_out(code, address):
            return refusal
        if code is self.code and isinstance(proof, Proof) and key.is_proved_by(proof.tag):
            _logger.info("Gave the invite to %s", address)
            return Sealed(key.seal(str(self._invite(writer.get_extra_info("sockname")[0]))))
        self._count_wrong(code, address)
        if self.code.off:
            return Refusal("off")
        return Refusal("wrong", self.code.tries_left(address), math.ceil(self.code.wait(address)))

    def _count_wrong(self, code: ShortCode, address: str) -> None:
        if code is self.code and not code.off:
            _logger.info("A wrong try at the code came from %s", address)
            code.count_wrong(address)
            if code.off:
                self._code_went_off()


def _shut_out(code: ShortCode, address: str) -> Refusal | None:
    if code.off:
        return Refusal("off")
    if not code.tries_left(address):
        return Refusal("wait", seconds=math.ceil(code.wait(address)))
    return None
