"""A connection to a broker that heals itself. It carries most messages, and promises no more."""

import asyncio
import random
import socket
import ssl
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from honor_net.address import PASSWORD_VARIABLE, Address
from honor_net.errors import BrokerError

if TYPE_CHECKING:
    from honor_net.connection import Connection

MAX_MESSAGE = 256 * 1024
OPEN_SECONDS = 4.5
REDIAL_SECONDS = 10.0
"""Longer than a person would wait, since a cluster that has lost a node is slow to answer."""
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 4.0
FLUSH_SECONDS = 1.0

# MQTT's "bad user name or password" and "not authorised", as paho numbers them.
_TURNED_AWAY = (134, 135)


class PasswordError(BrokerError):
    """The broker wants a user name and password, or other ones."""

    def __init__(self, message: str, address: Address | None = None) -> None:
        super().__init__(message)
        self.address = address


class Link:
    """`on_state` hears True after each connection, the first too, and False after each loss.

    Both callbacks run on the event loop, never inside `publish` or `reconnect`, and never
    after `close`.
    """

    def __init__(
        self,
        address: Address,
        topics: Sequence[str],
        on_message: Callable[[str, bytes], None],
        on_state: Callable[[bool], None],
    ) -> None:
        self.address = address
        self.problem: BrokerError | None = None
        """Why the last attempt in the background failed, while the link is down."""
        self._topics = tuple(topics)
        self._on_message = on_message
        self._on_state = on_state
        self._tls: ssl.SSLContext | None = None
        self._connection: Connection | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def online(self) -> bool:
        return self._connection is not None and not self._connection.ended.done()

    async def open(self) -> None:
        """Connect and subscribe, or raise `BrokerError`. From then on the link keeps itself up."""
        await self._connect(OPEN_SECONDS)
        self.start()

    def start(self) -> None:
        """Connect in the background, trying for ever."""
        if self._keeper is None and not self._closed:
            self._keeper = asyncio.create_task(self._keep_up())

    def publish(self, topic: str, payload: bytes) -> None:
        """Send with QoS 0. The message is dropped if the link is down or far behind."""
        if len(payload) > MAX_MESSAGE:
            raise ValueError(f"a message of {len(payload)} bytes is over the limit")
        if self._connection and self.online:
            self._connection.send(topic, payload)

    def reconnect(self) -> None:
        """Give up on a connection that looks alive but carries nothing."""
        if self._connection:
            self._connection.drop()

    async def close(self) -> None:
        self._closed = True
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if self._connection:
            await self._connection.leave(FLUSH_SECONDS)

    async def _keep_up(self) -> None:
        clock = asyncio.get_running_loop().time
        pause = 0.0
        while True:
            if self._connection:
                since = clock()
                await asyncio.shield(self._connection.ended)
                self._connection.drop()
                self._connection = None
                self._tell(False)
                # A broker that accepts and then hangs up must not be redialled at full speed.
                pause = FIRST_PAUSE if clock() - since > LONGEST_PAUSE else pause
            # The spread keeps a restarted broker's clients from all arriving at once.
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(max(pause * 2, FIRST_PAUSE), LONGEST_PAUSE)
            try:
                await self._connect(REDIAL_SECONDS)
            except BrokerError as error:
                self.problem = error

    async def _connect(self, seconds: float) -> None:
        from honor_net.connection import Connection

        if self.address.uses_tls and self._tls is None:
            self._tls = _trust(self.address.cafile)
        connection = Connection(self.address, self._tls, self._receive)
        try:
            async with asyncio.timeout(seconds):
                await connection.establish(self._topics)
        except BaseException as error:
            connection.drop()
            if isinstance(error, Exception):
                raise _explain(self.address, error) from error
            raise
        if self._closed:
            connection.drop()
            return
        self._connection, self.problem = connection, None
        self._tell(True)

    def _tell(self, online: bool) -> None:
        try:
            self._on_state(online)
        except Exception as error:
            # A listener's fault is reported, but must not stop the link from healing.
            asyncio.get_running_loop().call_exception_handler(
                {"message": "A link's listener failed", "exception": error}
            )

    def _receive(self, topic: str, payload: bytes) -> None:
        if len(payload) <= MAX_MESSAGE and not self._closed:
            self._on_message(topic, payload)


def _trust(cafile: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=cafile)
    except OSError as error:
        reason = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise BrokerError(
            f"Can't use {cafile} as a certificate authority ({reason}).\n"
            "Give --cafile the PEM file that the broker's owner sent you."
        ) from None
    return context


def _explain(address: Address, error: Exception) -> BrokerError:
    from honor_net.connection import SubscriptionRefusedError

    broker = f"The broker at {address.place}"
    if getattr(getattr(error, "rc", None), "value", None) in _TURNED_AWAY:
        return _turned_away(address)
    if isinstance(error, SubscriptionRefusedError):
        return BrokerError(
            f"{broker} does not let you onto the table's topic.\n"
            "Ask its owner to allow reading and writing under honor/#."
        )
    if isinstance(error, ssl.SSLCertVerificationError):
        return BrokerError(
            f"{broker} has a certificate that can't be trusted "
            f"({error.verify_message.rstrip('.')}).\n"
            "Check the address. If its owner runs their own authority, add --cafile FILE."
        )
    advice = "Check that the host's game is still open and that their firewall allows this port."
    if isinstance(error, socket.gaierror):
        reason, advice = "no such host", "Check its spelling, and that you are online."
    elif isinstance(error, TimeoutError):
        reason = "no answer"
    elif isinstance(error, ConnectionRefusedError):
        reason = "connection refused"
    elif isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionError):
        reason = (error.strerror or "network error").lower()
    else:
        reason = f"it hung up, or does not speak {address.scheme}://"
        advice = "Check the scheme and the port. If they are right, it may be full: try later."
    if address.is_loopback:
        advice += " This address works on the host's machine only, or through an SSH tunnel."
    elif address.is_private:
        advice += " This address works on the host's network only."
    return BrokerError(f"Can't reach a broker at {address.place} ({reason}).\n{advice}")


def _turned_away(address: Address) -> PasswordError:
    broker = f"The broker at {address.place}"
    if not address.user:
        return PasswordError(
            f"{broker} wants a user name and a password.\n"
            f"Write USER@{address.place}, and put the password in {PASSWORD_VARIABLE}.",
            address,
        )
    cause = "refused the password" if address.password else "wants a password"
    return PasswordError(
        f"{broker} {cause} for {address.user}.\n"
        f"Ask its owner for it, and type it at the prompt or put it in {PASSWORD_VARIABLE}.",
        address,
    )
