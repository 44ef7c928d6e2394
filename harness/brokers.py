"""Real brokers on loopback, for tests and benches."""

import asyncio
import os
import random
import select
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import psutil
import pytest

from honor_net.address import LOOPBACK, parse_broker
from honor_net.errors import BrokerError
from honor_net.mqtt.link import Link

USER = "friends"
PASSWORD = "correct-Horse:9@x"
PATIENCE = 90.0


def wait_for(condition: Callable[[], object], what: str, seconds: float = PATIENCE) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)


def free_port() -> int:
    """A port below those that the system hands out, so that nothing takes it meanwhile."""
    for _ in range(100):
        port = random.SystemRandom().randrange(10_000, 32_000)
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise AssertionError("no free port")


def program(name: str) -> str:
    """A program's path. Its absence fails the test in CI, and skips it elsewhere."""
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
    if found is None:
        if os.environ.get("CI"):
            pytest.fail(f"{name} is required in CI")
        pytest.skip(f"{name} is not installed")
    return found


@contextmanager
def server(command: Sequence[str], log: Path, ports: int) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a server until the block ends. The block starts once it listens on so many ports."""
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)

    def listening() -> bool:
        assert process.poll() is None, log.read_text()
        sockets = psutil.Process(process.pid).net_connections()
        hosts = [item.laddr.ip for item in sockets if item.status == psutil.CONN_LISTEN]
        assert set(hosts) <= {LOOPBACK}
        return len(hosts) >= ports

    try:
        wait_for(listening, f"{command[0]} to listen")
        yield process
    finally:
        process.kill()
        process.wait()


def make_certificates(folder: Path, key_usage: bool = True) -> None:
    """A private authority (ca.crt), and its certificate for 127.0.0.1 (broker.crt, broker.key)."""
    new = [program("openssl"), "req", "-x509", "-days", "2", "-nodes", "-newkey", "ec"]
    new += ["-pkeyopt", "ec_paramgen_curve:P-256"]
    authority = "-subj /CN=authority -keyout ca.key -out ca.crt"
    authority += " -addext keyUsage=keyCertSign" * key_usage
    broker = (
        "-subj /CN=broker -keyout broker.key -out broker.crt -CA ca.crt -CAkey ca.key "
        f"-addext subjectAltName=IP:{LOOPBACK} -addext basicConstraints=CA:FALSE"
    )
    for arguments in (authority, broker):
        subprocess.run([*new, *arguments.split()], cwd=folder, check=True, capture_output=True)


def expire_certificate(folder: Path) -> None:
    """Sign broker.crt again, for a year that is long over."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization

    old = x509.load_pem_x509_certificate((folder / "broker.crt").read_bytes())
    key = serialization.load_pem_private_key((folder / "ca.key").read_bytes(), None)
    dates = datetime(2020, 1, 1), datetime(2021, 1, 1)
    builder = x509.CertificateBuilder(
        old.issuer, old.subject, old.public_key(), 2, *dates, list(old.extensions)
    )
    expired = builder.sign(key, hashes.SHA256())  # type: ignore[arg-type]
    (folder / "broker.crt").write_bytes(expired.public_bytes(serialization.Encoding.PEM))


def make_passwords(path: Path, password: str = PASSWORD) -> None:
    subprocess.run([program("mosquitto_passwd"), "-c", "-b", path, USER, password], check=True)


@contextmanager
def mosquitto_with(config: str, folder: Path) -> Iterator["subprocess.Popen[bytes]"]:
    # Started as root, Mosquitto would become a user that can't read the test's folder.
    stay = "user root\n" if os.name == "posix" and os.getuid() == 0 else ""
    path = folder / "mosquitto.conf"
    path.write_text(stay + config)
    ports = sum(line.startswith("listener ") for line in config.splitlines())
    with server([program("mosquitto"), "-c", str(path)], folder / "mosquitto.log", ports) as run:
        yield run


@dataclass(frozen=True)
class Reached:
    """What a player needs to reach a broker."""

    url: str
    password: str | None = None
    cafile: Path | None = None


@contextmanager
def mosquitto(folder: Path, kind: str = "plain") -> Iterator[Reached]:
    """Kinds: plain, password, tls, ws and wss."""
    program("mosquitto")
    port = free_port()
    lines = ["set_tcp_nodelay true", f"listener {port} {LOOPBACK}", "socket_domain ipv4"]
    lines.append(f"allow_anonymous {'false' if kind == 'password' else 'true'}")
    if kind == "password":
        make_passwords(folder / "passwords")
        lines.append(f"password_file {folder / 'passwords'}")
    if kind in ("ws", "wss"):
        lines.append("protocol websockets")
    secure = kind in ("tls", "wss")
    if secure:
        make_certificates(folder)
        lines += [f"certfile {folder / 'broker.crt'}", f"keyfile {folder / 'broker.key'}"]
    if kind in ("ws", "wss"):
        # Mosquitto 2.0 does not start with WebSockets alone.
        lines.append(f"listener {free_port()} {LOOPBACK}")
    front = {"plain": "", "password": f"{USER}@", "tls": "mqtts://"}.get(kind, f"{kind}://")
    with mosquitto_with("\n".join(lines) + "\n", folder):
        yield Reached(
            f"{front}{LOOPBACK}:{port}",
            PASSWORD if kind == "password" else None,
            folder / "ca.crt" if secure else None,
        )


def carries_a_message(url: str, cafile: Path | None = None) -> bool:
    async def echo() -> None:
        heard = asyncio.Event()
        link = Link(parse_broker(url, cafile), ["honor/echo"], lambda *_: heard.set(), lambda _: 0)
        try:
            await link.open()
            link.publish("honor/echo", b"hello")
            await asyncio.wait_for(heard.wait(), 5)
        finally:
            await link.close()

    try:
        asyncio.run(echo())
    except (BrokerError, TimeoutError):
        return False
    return True


@dataclass(frozen=True)
class Cluster:
    url: str
    """One address for all nodes, as a load balancer or a name with several records gives."""
    nodes: Sequence["subprocess.Popen[bytes]"]


@contextmanager
def nats_cluster(
    folder: Path, config: Callable[[int, list[dict[int, int]]], str]
) -> Iterator[Cluster]:
    """Three nodes. `config` gets a node's number, and each node's stand-ins for the usual ports."""
    nats = program("nats-server")
    ports = [{usual: free_port() for usual in (4222, 6222, 1883)} for _ in range(3)]
    with ExitStack() as stack:
        nodes = []
        for number in range(3):
            path = folder / f"nats-{number}.conf"
            path.write_text(config(number, ports))
            running = server([nats, "-c", str(path)], folder / f"nats-{number}.log", ports=3)
            nodes.append(stack.enter_context(running))
        fronts = [own[1883] for own in ports]
        for port in fronts:
            wait_for(lambda port=port: carries_a_message(f"{LOOPBACK}:{port}"), "the cluster")
        yield Cluster(f"{LOOPBACK}:{stack.enter_context(balancer(fronts))}", nodes)


@contextmanager
def balancer(ports: Sequence[int]) -> Iterator[int]:
    """Hands each connection to the next of the ports, starting with the first."""
    order = list(ports)

    class Forward(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            order.append(port := order.pop(0))
            with suppress(OSError), socket.create_connection((LOOPBACK, port)) as node:
                other = {node: self.request, self.request: node}
                for end in other:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while ready := select.select(list(other), [], [], PATIENCE)[0]:
                    for end in ready:
                        if not (data := end.recv(1 << 16)):
                            return
                        other[end].sendall(data)

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Forward) as front:
        front.daemon_threads = True
        threading.Thread(target=front.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield front.server_address[1]
        finally:
            front.shutdown()
