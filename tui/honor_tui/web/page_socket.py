"""One page's WebSocket: checked messages in, and frames out no faster than the page takes them.

A frame is made at the moment when it can be sent. So a slow page misses the ones between, and
nothing queues up for it.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from honor_core.errors import HonorError
from honor_net.rate_limit import RateLimit
from honor_tui.kit.motion import FRAME_SECONDS
from honor_tui.web.items import Json
from honor_tui.web.limits import WebLimits
from honor_tui.web.messages import Display, Message, Seen, decode

_CONFIRM_EVERY = 4
_LAST_WORD_SECONDS = 4.0
_DISPLAY_COST = 15
"""A new size counts as this many messages, since the board is laid out anew for it."""


class RefusedError(HonorError):
    """The page is told this, and its socket is closed."""


class PageSocket:
    def __init__(self, connection: ServerConnection, limits: WebLimits) -> None:
        self._connection = connection
        self._limits = limits
        self._rate = RateLimit(limits.messages_per_second, limits.message_burst)
        self._due = asyncio.Event()
        self._sent = self._seen = 0
        self._ending: asyncio.Task[None] | None = None
        self.heard_at = monotonic()
        self.display = Display()

    async def receive(self, seconds: float) -> Message:
        """Raises `TimeoutError` if the page is silent for that long."""
        while True:
            async with asyncio.timeout(seconds):
                data = await self._connection.recv(decode=False)
            self.heard_at = monotonic()
            self._spend(1)
            try:
                message: Message = decode(data)
            except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
                cause = f"This page sent a message that can't be read ({str(error)[:80]})."
                raise RefusedError(cause, advice="Reload it.") from None
            if isinstance(message, Display):
                self._spend(_DISPLAY_COST - 1)
                self.display = message
            if not isinstance(message, Seen):
                return message
            was_full = self._is_full
            self._seen = max(self._seen, min(message.frame, self._sent))
            if was_full:
                self.changed()

    def _spend(self, messages: int) -> None:
        if not self._rate.spend(None, self.heard_at, messages):
            rate = self._limits.messages_per_second
            raise RefusedError(f"This page went past the limit of {rate:g} messages a second.")

    @property
    def _is_full(self) -> bool:
        return self._sent - self._seen >= self._limits.frames_ahead

    def changed(self) -> None:
        self._due.set()

    async def send_frames(self, next_frame: Callable[[], Json]) -> None:
        """For as long as the socket is open. An idle page gets empty frames, and answers them."""
        ping, asked_at = self._limits.ping_seconds, monotonic()
        self.changed()
        with suppress(ConnectionClosed):
            while True:
                wait = None if self._is_full else asked_at + ping - monotonic()
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._due.wait()
                self._due.clear()
                if self._is_full:
                    continue
                frame, overdue = next_frame(), monotonic() - asked_at >= ping
                if not (frame or overdue):
                    continue
                self._sent += 1
                if overdue or self._sent % _CONFIRM_EVERY == 0:
                    frame["confirm"], asked_at = self._sent, monotonic()
                await self.send(frame)
                await asyncio.sleep(FRAME_SECONDS)

    async def send(self, frame: Json) -> None:
        await self._connection.send(msgspec.json.encode(frame), text=True)

    def end(self, text: str, button: str = "Try again") -> None:
        """Show a last message, after which the page does not come back by itself."""

        async def say_and_close() -> None:
            try:
                async with asyncio.timeout(_LAST_WORD_SECONDS):
                    await self.send({"end": {"text": text, "button": button}})
                    await self._connection.close()
            except (ConnectionClosed, TimeoutError):
                self._connection.transport.abort()

        self._ending = self._ending or asyncio.create_task(say_and_close())

    async def finish(self) -> None:
        if self._ending:
            await self._ending
