"""Starts the embedded broker as a process of its own, so that a table outlives its host."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from io import FileIO

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_net.address import (
    BOTH_FAMILIES,
    EVERY_INTERFACE,
    LOOPBACK,
    PASSWORD_VARIABLE,
    PORTS,
    Address,
    lan_address,
    split_place,
)
from honor_net.errors import BrokerError, InviteError

USUAL_PORT = -1
"""In place of a port to listen on: the preferred one if it is free, and otherwise any."""
START_SECONDS = 30.0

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
    broker = _spawn(host, port, prefer_port)
    assert broker._process.stdout
    try:
        # In a thread, since the selector loop on Windows can't watch a pipe.
        async with asyncio.timeout(START_SECONDS):
            line = await asyncio.to_thread(broker._process.stdout.readline)
    except TimeoutError:
        line = b""
    except BaseException:
        broker.stop()
        raise
    report = json.loads(line) if line.startswith(b"{") else {}
    if "port" not in report:
        broker.stop()
    broker._process.stdout.close()
    if "port" not in report:
        advice = "Run `honor broker` to see why, or use another broker with --broker."
        raise BrokerError(
            report.get("error") or "The embedded broker did not start.",
            advice=report.get("advice") or advice,
        )
    # Waiting for it keeps a broker that has exited from lingering as a zombie.
    threading.Thread(target=broker._process.wait, daemon=True).start()
    return replace(broker, port=report["port"])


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


def _spawn(host: str, port: int, prefer_port: int) -> EmbeddedBroker:
    # The broker's standard input is a pipe that only this process holds. Its end, even after
    # kill -9, is how the broker learns that its host has gone.
    theirs, ours = os.pipe()
    stdin_pipe = FileIO(ours, "w")
    detached = 0
    if sys.platform == "win32":
        detached = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    module = [sys.executable, "-P", "-m", "honor_net.broker"]
    try:
        process = subprocess.Popen(
            [*module, host, str(port), str(prefer_port)],
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE},
            start_new_session=True,
            creationflags=detached,
        )
    except OSError as error:
        stdin_pipe.close()
        raise BrokerError(
            f"Can't start the embedded broker ({error.strerror}).",
            advice="Use another with --broker.",
        ) from None
    finally:
        os.close(theirs)
    return EmbeddedBroker(host, port, process, stdin_pipe)


keep_old_names(__name__)
