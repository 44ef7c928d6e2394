"""Starts the embedded broker as a process of its own, so that a table outlives its host."""

import socket
import subprocess
import sys
from io import FileIO

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_net.address import (
    BOTH_FAMILIES,
    EVERY_INTERFACE,
    LOOPBACK,
    PORTS,
    Address,
    lan_address,
    split_place,
)
from honor_net.detached import START_SECONDS as START_SECONDS
from honor_net.detached import start_detached
from honor_net.errors import BrokerError, InviteError

USUAL_PORT = -1
"""In place of a port to listen on: the preferred one if it is free, and otherwise any."""

_WILDCARDS = {EVERY_INTERFACE: LOOPBACK, BOTH_FAMILIES: "::1"}


@frozen
class EmbeddedBroker:
    """The broker runs while this object is held, and after that until it has no clients."""

    host: str
    port: int
    _process: "subprocess.Popen[bytes]"
    _stdin_pipe: FileIO

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def address(self) -> Address:
        """How this machine reaches it."""
        return local_address(self.host, self.port)

    @property
    def how_to_stop(self) -> str:
        """A command for the host to type."""
        return f"taskkill /F /T /PID {self.pid}" if sys.platform == "win32" else f"kill {self.pid}"

    def release(self) -> None:
        """Let the broker exit once its last client has gone, as it does when this process ends."""
        self._stdin_pipe.close()

    def stop(self) -> None:
        """End it now. It holds nothing that could be lost."""
        self.release()
        self._process.kill()
        self._process.wait()


async def start_broker(
    listen: tuple[str, int] | None, prefer_port: int = PORTS["mqtt"]
) -> EmbeddedBroker:
    """Listen there, or on every interface at the usual port."""
    host, port = listen or (EVERY_INTERFACE, USUAL_PORT)
    failure = BrokerError(
        "The embedded broker did not start.",
        advice="Run `honor broker` to see why, or use another broker with --broker.",
    )
    arguments = (host, str(port), str(prefer_port))
    process, stdin_pipe, report = await start_detached("honor_net.broker", arguments, failure)
    return EmbeddedBroker(host, report["port"], process, stdin_pipe)


def listening_socket(host: str, port: int) -> socket.socket:
    """At `::` it takes IPv4 too, since that is what `outside_address` gives out."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == BOTH_FAMILIES and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, dualstack_ipv6=both)


def local_address(host: str, port: int) -> Address:
    """How this machine reaches a broker that listens there."""
    return Address("mqtt", _WILDCARDS.get(host, host), port)


def outside_address(host: str, port: int) -> Address:
    """How other machines reach a broker that listens there."""
    return Address("mqtt", lan_address() if host in _WILDCARDS else host, port)


def advertised(broker: EmbeddedBroker, advertise: str | None) -> Address:
    """The address for the invite."""
    if advertise is None:
        return outside_address(broker.host, broker.port)
    host, port = parse_advertise(advertise)
    return Address("mqtt", host, port or broker.port)


def parse_advertise(text: str) -> tuple[str, int | None]:
    host, port = split_place(text.strip().removeprefix("mqtt://"))
    if not host or host in _WILDCARDS or port == 0:
        raise InviteError(
            f"Others can't reach this machine at {text[:60]!r}.",
            advice="Give --advertise the HOST or HOST:PORT that they should use.",
        )
    return host, port


keep_old_names(__name__)
