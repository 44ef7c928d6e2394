"""Real tables over a real broker, with each seat in a process of its own.

Times come from the system's monotonic clock, which all the processes share.
"""

import asyncio
import multiprocessing
import os
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import aiomqtt

from honor_core.game import Choice
from honor_core.registry import find_game
from honor_core.sticky_pit.actions import PASS
from honor_net import opening
from honor_net.address import parse_broker
from honor_net.errors import NotNowError
from honor_net.invite import parse_invite
from honor_net.plan import Plan
from honor_net.status import Player
from honor_net.table import Table
from honor_net.updates import Stepped, Update

TIMEOUT = 300.0
_AT_ONCE = 20
_MOVE_BYTES = 450

Moment = tuple[int, int]
"""A table's number, and the index of a step in its game."""


class LogSummary(NamedTuple):
    table: bytes
    state_hash: str
    entries: int
    aways: int


@dataclass(slots=True)
class Times:
    moved: dict[Moment, float] = field(default_factory=dict)
    """When a player here made the choice that became this step."""
    applied: dict[Moment, float] = field(default_factory=dict)


class Worker:
    """One process, with a seat at each table. Everyone passes, so games never end."""

    def __init__(self) -> None:
        self._tables: list[Table] = []
        self._times = Times()
        self._arrivals: list[float] = []
        self._tasks: list[asyncio.Task[None]] = []

    async def host(self, url: str, count: int, people: int) -> list[str]:
        seats = ("you", *["open"] * (people - 1), *["you"] * (4 - people))
        plan = Plan(find_game("sticky-pit"), seats, (Player("Host"),), {"passing": "free"})
        await self._open([lambda: opening.host(plan, broker=parse_broker(url))] * count)
        return [str(table.invite) for table in self._tables]

    async def join(self, invites: list[str], name: str) -> None:
        await self._open([lambda i=i: opening.join(parse_invite(i), Player(name)) for i in invites])

    async def watch(self, invite: str, count: int) -> float:
        began = monotonic()
        await self._open([lambda: opening.watch(parse_invite(invite))] * count)
        return monotonic() - began

    async def _open(self, openers: Sequence[Any]) -> None:
        for first in range(0, len(openers), _AT_ONCE):
            self._tables += await asyncio.gather(*(o() for o in openers[first : first + _AT_ONCE]))

    async def start(self) -> None:
        for table in filter(lambda table: table.status.hosting, self._tables):
            await table._session.driver.until(
                lambda t=table: t._session.driver.peer.hindrance is None
            )
            table.start()

    async def play(self, think: float, seconds: float, entries: int, quick_roll: bool) -> Times:
        """Each action takes about `think` seconds, except a roll after a move if `quick_roll`."""
        self._times, end = Times(), monotonic() + seconds
        undo = [
            table.subscribe(self._recorder(number)) for number, table in enumerate(self._tables)
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds + (1 if think else 0)):
                await asyncio.gather(
                    *(
                        self._play_table(n, think, end, entries, quick_roll)
                        for n in range(len(self._tables))
                    )
                )
        for unsubscribe in undo:
            unsubscribe()
        return self._times

    def _recorder(self, number: int) -> Any:
        def note(update: Update) -> None:
            if isinstance(update, Stepped):
                self._times.applied[number, update.index] = monotonic()

        return note

    async def _play_table(
        self, number: int, think: float, end: float, entries: int, quick_roll: bool
    ) -> None:
        table, chance = self._tables[number], Random(number)
        chain, moved = table._session.driver.peer._context.log.chain, False
        while (await table.until(lambda s: s.my_move or len(chain) >= entries)).my_move:
            if think and not (quick_roll and moved):
                await asyncio.sleep(think * chance.uniform(0.5, 1.5))
            if len(chain) >= entries:
                return
            if monotonic() > end:
                await asyncio.Event().wait()
            with suppress(NotNowError):
                if moved := isinstance(table.status.need, Choice):
                    self._times.moved[number, len(table.steps)] = monotonic()
                    table.choose(PASS)
                else:
                    table.roll()

    async def fill(self, url: str, count: int) -> None:
        """Start this many tables with all four players in this worker."""
        invites = await self.host(url, count, 4)
        for seat in range(1, 4):
            await self.join(invites, f"Guest {seat}")
        await self.start()

    async def summary(self) -> list[LogSummary]:
        logs = (table._session.driver.peer._context.log for table in self._tables)
        return [
            LogSummary(log.state.table_id, log.state.state_hash, len(log.chain), len(log.tip.aways))
            for log in logs
        ]

    async def leave(self) -> None:
        await asyncio.gather(*(table.close() for table in self._tables))
        self._tables.clear()

    async def listen(self, url: str) -> None:
        """The receiver for the baseline: a bare MQTT client."""
        ready = asyncio.Event()

        async def hear() -> None:
            async with _bare_client(url) as client:
                await client.subscribe("bench/hop")
                ready.set()
                async for _ in client.messages:
                    self._arrivals.append(monotonic())

        self._tasks.append(asyncio.create_task(hear()))
        await ready.wait()

    async def send(self, url: str, count: int, think: float) -> list[float]:
        sent = []
        async with _bare_client(url) as client:
            for _ in range(count):
                await asyncio.sleep(think)
                sent.append(monotonic())
                await client.publish("bench/hop", bytes(_MOVE_BYTES))
            await asyncio.sleep(think)
        return sent

    async def arrivals(self) -> list[float]:
        heard, self._arrivals = self._arrivals, []
        return heard

    async def fsyncs(self, count: int, think: float) -> list[float]:
        times = []
        with Path(os.environ["HONOR_HOME"], "fsync").open("ab", buffering=0) as file:
            for _ in range(count):
                await asyncio.sleep(think)
                began = monotonic()
                file.write(bytes(_MOVE_BYTES))
                os.fsync(file.fileno())
                times.append(monotonic() - began)
        return times


def _bare_client(url: str) -> aiomqtt.Client:
    address = parse_broker(url)
    no_delay = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
    return aiomqtt.Client(address.host, address.port, socket_options=no_delay)


def _serve(pipe: Connection, home: str, niceness: int, kind: type) -> None:
    async def run_commands() -> None:
        worker = kind()
        while command := await asyncio.to_thread(pipe.recv):
            pipe.send(await getattr(worker, command[0])(*command[1:]))

    os.environ["HONOR_HOME"] = home
    os.nice(niceness)
    asyncio.run(run_commands())


class Workers:
    def __init__(self, pipes: Sequence[Connection]) -> None:
        self._pipes = pipes

    def __getitem__(self, which: slice) -> "Workers":
        return Workers(self._pipes[which])

    def tell(self, *command: object) -> None:
        """Have every worker begin one of its methods."""
        for pipe in self._pipes:
            pipe.send(command)

    def answers(self) -> list[Any]:
        if not all(pipe.poll(TIMEOUT) for pipe in self._pipes):
            raise TimeoutError("A process of the bench did not answer.")
        return [pipe.recv() for pipe in self._pipes]

    def ask(self, *command: object) -> list[Any]:
        self.tell(*command)
        return self.answers()

    def seat(self, url: str, tables: int = 1) -> list[str]:
        """Start this many fair tables, with a player from each worker. Returns their invites."""
        invites: list[str] = self[:1].ask("host", url, tables, len(self._pipes))[0]
        for seat in range(1, len(self._pipes)):
            self[seat : seat + 1].ask("join", invites, f"Guest {seat}")
        self[:1].ask("start")
        return invites


@contextmanager
def start_workers(count: int, niceness: int = 0, kind: type = Worker) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            home = tempfile.mkdtemp(dir=os.environ["HONOR_HOME"])
            processes.append(context.Process(target=_serve, args=(theirs, home, niceness, kind)))
            processes[-1].start()
            theirs.close()
            pipes.append(ours)
        yield Workers(pipes)
    finally:
        for process in processes:
            process.kill()
            process.join()


def move_delays(workers: Sequence[Times]) -> list[float]:
    """From each choice to its being applied, at each of the other players."""
    return [
        other.applied[moment] - moved
        for own in workers
        for moment, moved in own.moved.items()
        for other in workers
        if other is not own and moment in other.applied
    ]
