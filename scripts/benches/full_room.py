"""A room at its limit of people, on the embedded broker: what it costs its host and one guest.

The host and one watcher have a process each. The rest are real peers too, but share a few
processes. All in one, they would wait for each other as no real guests do.
"""

import asyncio
from collections.abc import Callable, Iterator
from time import monotonic, process_time

from honor_core.registry import find_game
from honor_net import opening
from honor_net.address import parse_broker
from honor_net.broker import start_broker
from honor_net.invite import parse_invite
from honor_net.plan import Pilot, Plan
from honor_net.room import Room
from honor_net.room_status import MAX_PLAYERS, MAX_WATCHERS, RoomStatus, Stage
from honor_net.status import Player
from scripts.benches.doodle import bytes_received
from scripts.benches.figure import Figure
from scripts.benches.workers import start_workers

PEOPLE = MAX_PLAYERS + MAX_WATCHERS
PILOT = Pilot("easy", 0.3)
SHARED_PROCESSES = 8
"""One guest arrives in each at the same moment."""
IDLE_SECONDS = 10

_POINTS: dict[str, Callable[[RoomStatus], bool]] = {
    "full": lambda status: sum(person.here for person in status.people) == PEOPLE,
    "played": lambda status: status.games_played == 1 and status.stage is Stage.LOBBY,
    "moved": lambda status: status.removals == 1,
}


class Machine:
    """One process, with any number of the room's people."""

    def __init__(self) -> None:
        self._rooms: list[Room] = []

    async def host(self, url: str) -> str:
        plan = Plan(find_game("amulet"), ("you", "open"), (Player("Host"),), seed=1)
        self._rooms.append(await opening.host_room(plan, PILOT, broker=parse_broker(url)))
        return str(self._rooms[0].invite)

    async def arrive(self, invite: str, number: int) -> None:
        """The host is number 0, and the players come first."""
        if number < MAX_PLAYERS:
            room = await opening.join_room(parse_invite(invite), Player(f"Player {number}"), PILOT)
        else:
            room = await opening.watch_room(parse_invite(invite), f"Watcher {number}")
        assert isinstance(room, Room)
        self._rooms.append(room)

    async def see(self, count: int) -> None:
        """Catch up, so that the next arrival does not wait behind its neighbours' work."""
        for room in self._rooms:
            await room.until(lambda status: len(status.people) >= count)

    async def reach(self, point: str) -> int:
        """How many get there. A room that closes does not."""
        condition = _POINTS[point]
        return sum([condition(await room.until(condition)) for room in self._rooms])

    async def idle(self) -> tuple[float, float]:
        """Cores, and bytes a second."""
        received, began, cpu = bytes_received(), monotonic(), process_time()
        await asyncio.sleep(IDLE_SECONDS)
        cpu, seconds = process_time() - cpu, monotonic() - began
        return cpu / seconds, (bytes_received() - received) / seconds

    async def cpu_seconds(self) -> float:
        return process_time()

    async def start(self) -> None:
        self._rooms[0].start()

    async def remove_a_player(self) -> None:
        room = self._rooms[0]
        room.remove(room.status.line[-1])


def run() -> Iterator[Figure]:
    broker = asyncio.run(start_broker(("127.0.0.1", 0)))
    try:
        with (
            start_workers(2, kind=Machine) as alone,
            start_workers(SHARED_PROCESSES, kind=Machine) as crowd,
        ):
            host, watcher = alone[:1], alone[1:]

            def guests_who_reach(point: str) -> int:
                return int(sum(watcher.ask("reach", point) + crowd.ask("reach", point)))

            (invite,) = host.ask("host", str(broker.address))
            (before,) = host.ask("cpu_seconds")
            watcher.ask("arrive", invite, PEOPLE - 1)
            for first in range(1, PEOPLE - 1, SHARED_PROCESSES):
                numbers = range(first, min(first + SHARED_PROCESSES, PEOPLE - 1))
                for place, number in enumerate(numbers):
                    crowd[place : place + 1].tell("arrive", invite, number)
                crowd[: len(numbers)].answers()
                crowd.ask("see", numbers[-1] + 2)
            yield Figure("guests who got in", guests_who_reach("full"), "", at_least=PEOPLE - 1)
            yield Figure("the host's CPU to admit them", host.ask("cpu_seconds")[0] - before, "s")
            for who, (cores, rate) in zip(
                ("the host", "a watcher"), alone.ask("idle"), strict=True
            ):
                yield Figure(f"{who}'s CPU in the lobby", cores, "cores")
                yield Figure(f"{who} receives there", rate / 1000, "KB/s")
            host.ask("start")
            returned = guests_who_reach("played")
            yield Figure("back in the lobby after a game", returned, "", at_least=PEOPLE - 1)
            began = monotonic()
            host.ask("remove_a_player")
            moved = guests_who_reach("moved")
            yield Figure("on the new code after a removal", moved, "", at_least=PEOPLE - 2)
            yield Figure("until the last of them is", monotonic() - began, "s")
    finally:
        broker.stop()
