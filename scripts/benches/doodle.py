"""A round of Doodle in a room of 24, all guessing at the allowed rate, beside a room of two.

Each player is a process with no screen. Both rounds run at once, so they see the same machine.
"""

import asyncio
import os
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random
from statistics import median
from time import monotonic, process_time
from typing import NamedTuple

import psutil

from honor_core.registry import find_game
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Tool
from honor_core.sketch.vocabulary import known_words
from honor_net import opening
from honor_net.address import parse_broker
from honor_net.broker import start_broker
from honor_net.errors import NotNowError
from honor_net.invite import parse_invite
from honor_net.peer.sketch.sealed_inbox import GUESSES_PER_SECOND
from honor_net.plan import Plan
from honor_net.room import Room
from honor_net.status import Player, RoundView
from honor_net.table import Table
from honor_net.updates import Update
from scripts.benches.figure import Figure
from scripts.benches.workers import Workers, start_workers

PLAYERS = 24
SECONDS = 30
STEPS_PER_SECOND = 30
"""A held arrow key."""
STEPS_IN_A_STROKE = 15
_LIFT_SECONDS = 0.2
_SETTLE_SECONDS = 2
_GUESSERS_NICENESS = 10
"""They stand in for other machines, which would take no time from the drawer or the broker."""
_WORD = "xylograph"
_TCP_BYTES_RECEIVED = struct.Struct("128xQ")
"""`tcpi_bytes_received`, in Linux's `struct tcp_info`."""


class Played(NamedTuple):
    marks: list[float]
    """When each mark was made here, or appeared here."""
    wrong_guesses: int
    cores: float
    bytes_per_second: float


def bytes_received() -> int:
    total = 0
    for connection in psutil.Process().net_connections("tcp"):
        with socket.fromfd(connection.fd, connection.family, connection.type) as copy:
            info = copy.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_BYTES_RECEIVED.size)
        total += _TCP_BYTES_RECEIVED.unpack(info)[0]
    return total


class Doodler:
    """One player's process. The host draws first."""

    _room: Room
    _table: Table

    async def host(self, url: str, players: int) -> str:
        seats = ("you", *["open"] * (players - 1))
        plan = Plan(find_game("doodle"), seats, (Player("Host"),), {"own": "on", "timer": 180})
        self._room = await opening.host_room(plan, broker=parse_broker(url))
        return str(self._room.invite)

    async def join(self, invite: str) -> None:
        os.nice(_GUESSERS_NICENESS)
        room = await opening.join_room(parse_invite(invite), Player("Guest"))
        assert isinstance(room, Room)
        self._room = room

    async def sit(self) -> None:
        self._table = await self._room.until_seated()

    async def start(self) -> None:
        await self._table.until(lambda status: all(seat.kind != "open" for seat in status.seats))
        self._room.start()
        await self._table.until(lambda status: status.round and status.round.drawing)
        self._table.pick_word(_WORD)

    async def await_round(self) -> None:
        await self._table.until(lambda status: status.round and status.round.started)
        self._marks: list[float] = []
        if not self._round.drawing:
            self._table.subscribe(self._note_marks)

    def _note_marks(self, _: Update) -> None:
        self._marks += [monotonic()] * (len(self._round.marks) - len(self._marks))

    async def play(self) -> None:
        began, cpu, received = monotonic(), process_time(), bytes_received()
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await (self._draw() if self._round.drawing else self._guess())
        seconds = monotonic() - began
        self._rates = (process_time() - cpu) / seconds, (bytes_received() - received) / seconds

    async def result(self) -> Played:
        await asyncio.sleep(_SETTLE_SECONDS)
        return Played(self._marks, len(self._round.guesses), *self._rates)

    @property
    def _round(self) -> RoundView:
        assert self._table.status.round
        return self._table.status.round

    async def _draw(self) -> None:
        for step in count():
            first = step % STEPS_IN_A_STROKE == 0
            await asyncio.sleep(_LIFT_SECONDS if first else 1 / STEPS_PER_SECOND)
            self._marks.append(monotonic())
            point = (step % WIDTH, step // WIDTH % HEIGHT)
            self._table.draw(Mark(Tool.PEN if first else Tool.MORE, (point,)))

    async def _guess(self) -> None:
        chance = Random(self._round.guesser)
        began = monotonic() + chance.random()
        for number, word in enumerate(chance.sample(known_words(), len(known_words()))):
            await asyncio.sleep(began + number / GUESSES_PER_SECOND - monotonic())
            # One that has fallen far behind is over the limit, and shows in the rate of guesses.
            with suppress(NotNowError):
                self._table.guess(word)


def seat(players: Workers, url: str, size: int) -> None:
    (invite,) = players[:1].ask("host", url, size)
    players[:1].ask("sit")
    for guest in (players[seat : seat + 1] for seat in range(1, size)):
        guest.ask("join", invite)
        guest.ask("sit")


def delays(played: list[Played]) -> list[float]:
    """From each mark's being made to its appearing at the last of the guessers."""
    times = zip(*(each.marks for each in played), strict=False)
    return [max(appeared) - made for made, *appeared in times]


def compared(name: str, full: list[float], pair: list[float], at_most: float | None) -> Figure:
    loaded, usual = median(full), median(pair)
    detail = f"{1000 * loaded:.1f} ms against {1000 * usual:.1f} ms, the median of {len(full)}"
    return Figure(name, loaded / usual, "x a table of two", at_most, detail=detail)


def figures(full: list[Played], pair: list[Played]) -> Iterator[Figure]:
    drawer, *guessers = full
    rate = min(each.wrong_guesses for each in full) / len(guessers) / SECONDS
    yield Figure("guesses shown to all", rate, "a second each", at_least=0.9 * GUESSES_PER_SECOND)
    lost = len(drawer.marks) - min(len(each.marks) for each in guessers)
    yield Figure(f"of {len(drawer.marks)} steps of the pen, missing somewhere", lost, "", at_most=0)
    yield Figure("the drawer's CPU", drawer.cores, "cores", at_most=0.5)
    yield Figure("the busiest guesser's CPU", max(each.cores for each in guessers), "cores")
    most = max(each.bytes_per_second for each in guessers)
    yield Figure("a guesser receives", most / 1000, "KB/s", at_most=20)
    yield Figure("the drawer receives", drawer.bytes_per_second / 1000, "KB/s", at_most=50)
    if not lost:
        many, two = delays(full), delays(pair)
        yield compared("a stroke reaches the last peer", many, two, 3)
        yield compared(
            "its first step alone", many[::STEPS_IN_A_STROKE], two[::STEPS_IN_A_STROKE], None
        )


def run() -> Iterator[Figure]:
    broker = asyncio.run(start_broker(("127.0.0.1", 0)))
    try:
        with start_workers(PLAYERS + 2, kind=Doodler) as everyone:
            full, pair = everyone[:PLAYERS], everyone[PLAYERS:]
            seat(full, str(broker.address), PLAYERS)
            seat(pair, str(broker.address), 2)
            for room in (full, pair):
                room[:1].ask("start")
            everyone.ask("await_round")
            everyone.ask("play")
            played = everyone.ask("result")
    finally:
        broker.stop()
    yield from figures(played[:PLAYERS], played[PLAYERS:])
