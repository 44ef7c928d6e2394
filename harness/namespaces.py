"""Machines on a network of their own: Linux network namespaces, joined by a bridge.

The bridge is in a namespace too, so nothing touches the real network. No namespace has a name.
Each is held by a process that ends when its pipe closes, so none outlives even a killed test.

    with network(2) as (fox, hen):
        fox.start([*HONOR, "host", "amulet", "--autopilot", "easy"])
        listed = hen.run([*HONOR, "tables"]).stdout

To try things by hand, `python -m harness.namespaces 3` prints what to put before a command.
"""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from harness.brokers import PATIENCE, program

_HOLD = ["sh", "-c", "echo ready; exec cat"]


@dataclass(frozen=True)
class Namespace:
    address: str
    pid: int
    _enter: Sequence[str]
    _stack: ExitStack

    def command(self, command: Sequence[str]) -> list[str]:
        """The same command, to run in here, for example in a `Window`. Rooms may be announced."""
        return [*self._enter, "env", "HONOR_NEARBY=on", *command]

    def run(self, command: Sequence[str], **options: Any) -> "subprocess.CompletedProcess[str]":
        usual = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        return subprocess.run(self.command(command), **usual | options)

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[str]":
        """It is killed with the network, and so is whatever it starts."""
        usual = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen(self.command(command), **usual | options)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def ip(self, *lines: str) -> None:
        """Run `ip` commands, such as "link set eth0 down"."""
        self._configure([program("ip"), "-batch", "-"], lines)

    def firewall(self, rule: str) -> None:
        """Add an nftables rule for what comes in, such as "udp dport 5353 drop"."""
        lines = ["add table ip t", "add chain ip t in { type filter hook input priority 0; }"]
        self._configure([program("nft"), "-f", "-"], [*lines, f"add rule ip t in {rule}"])

    def _configure(self, command: Sequence[str], lines: Sequence[str]) -> None:
        done = self.run(command, input="\n".join(lines) + "\n")
        if done.returncode:
            _unavailable(done.stderr)


@contextmanager
def network(machines: int) -> Iterator[list[Namespace]]:
    """They are 10.77.0.1, 10.77.0.2 and so on, each with an `eth0` and no default route."""
    unshare = program("unshare")
    with ExitStack() as stack:
        try:
            as_root = []
            switch = _hold(stack, [unshare, "--net"], as_root, "")
        except PermissionError:
            as_root = ["--user", "--preserve-credentials"]
            try:
                switch = _hold(stack, [unshare, "--net", "--map-root-user"], as_root, "")
            except PermissionError as error:
                _unavailable(str(error))
        switch.ip("link add bridge0 type bridge mcast_snooping 0", "link set bridge0 up")
        made = []
        for number in range(1, machines + 1):
            new = _hold(stack, switch.command([unshare, "--net"]), as_root, f"10.77.0.{number}")
            switch.ip(
                f"link add port{number} type veth peer name eth0 netns {new.pid}",
                f"link set port{number} master bridge0 up",
            )
            new.ip("link set lo up", f"address add {new.address}/24 dev eth0", "link set eth0 up")
            made.append(new)
        yield made


def _hold(stack: ExitStack, unshare: list[str], as_root: list[str], address: str) -> Namespace:
    pipe = subprocess.PIPE
    holder = subprocess.Popen([*unshare, *_HOLD], stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    stack.enter_context(holder)
    assert holder.stdout and holder.stderr
    # Until it says so, it may still be on the real network.
    if holder.stdout.readline() != "ready\n":
        raise PermissionError(holder.stderr.read())
    assert _namespace_of(holder.pid) != _namespace_of(os.getpid())
    stack.callback(_kill_all_beside, holder.pid)
    enter = [program("nsenter"), f"--target={holder.pid}", "--net", *as_root]
    return Namespace(address, holder.pid, enter, stack)


def _namespace_of(pid: int) -> str:
    return os.readlink(f"/proc/{pid}/ns/net")


def _kill_all_beside(holder: int) -> None:
    """End what was left in the holder's namespace, such as a broker that outlives its host."""
    with suppress(OSError):
        ours = _namespace_of(holder)
        assert ours != _namespace_of(os.getpid())
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with suppress(OSError):
                if pid != holder and _namespace_of(pid) == ours:
                    os.kill(pid, signal.SIGKILL)


def _unavailable(why: str) -> None:
    note = f"can't make or set up a network namespace: {why.strip()}"
    (pytest.fail if os.environ.get("CI") else pytest.skip)(note)


if __name__ == "__main__":
    with network(int(sys.argv[1])) as namespaces, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for namespace in namespaces:
            print(f"{namespace.address}: {shlex.join(namespace.command([]))}", flush=True)
        signal.pause()
