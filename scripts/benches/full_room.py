"""A room at its limit of people, on the embedded broker: what it costs its host, and its delay."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from honor_core.registry import find_game
from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.plan import Pilot, Plan
from honor_net.room import Room
from honor_net.room_status import MAX_PLAYERS, MAX_WATCHERS, RoomStatus, Stage
from honor_net.status import Player
from scripts.benches.figure import Figure

PILOT = Pilot("easy", 0.3)
AT_ONCE = 8
IDLE_SECONDS = 10
PATIENCE = 600


async def guests(invite_text: str) -> None:
    """Everyone but the host, in one process. It prints a line as all reach each point."""
    invite, rooms = parse_invite(invite_text), []
    arrivals = [
        *(opening.join_room(invite, Player(f"Player {n}"), PILOT) for n in range(MAX_PLAYERS - 1)),
        *(opening.watch_room(invite, f"Watcher {n}") for n in range(MAX_WATCHERS)),
    ]
    for first in range(0, len(arrivals), AT_ONCE):
        rooms += await asyncio.gather(*arrivals[first : first + AT_ONCE])

    async def all_reach(condition: Callable[[RoomStatus], object]) -> None:
        statuses = [await room.until(condition) for room in rooms if isinstance(room, Room)]
        print(sum(bool(condition(status)) for status in statuses), flush=True)

    await all_reach(lambda status: len(status.people) == MAX_PLAYERS + MAX_WATCHERS)
    await all_reach(lambda status: status.games_played == 1 and status.stage is Stage.LOBBY)
    await all_reach(lambda status: status.removals == 1)
    await asyncio.gather(*(room.close(cut_off=True) for room in rooms))


async def measure() -> list[Figure]:
    plan = Plan(find_game("amulet"), ("you", "open"), (Player("Host"),), seed=1)
    room = await opening.host_room(plan, PILOT, listen=("127.0.0.1", 0))
    home = str(Path(os.environ["HONOR_HOME"], "guests"))
    others = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, str(room.invite)),
        stdout=subprocess.PIPE,
        env=os.environ | {"HONOR_HOME": home},
    )
    assert others.stdout and room.broker
    expected = MAX_PLAYERS + MAX_WATCHERS - 1
    try:
        async with asyncio.timeout(PATIENCE):
            arrived = int(await others.stdout.readline())
            began = time.process_time()
            await asyncio.sleep(IDLE_SECONDS)
            idle = (time.process_time() - began) / IDLE_SECONDS
            room.start()
            returned = int(await others.stdout.readline())
            room.remove(room.status.people[-1].key)
            began = time.monotonic()
            moved = int(await others.stdout.readline())
            seconds = time.monotonic() - began
            await others.wait()
    finally:
        if others.returncode is None:
            others.kill()
        await room.close(cut_off=True)
        room.broker.stop()
    return [
        Figure("guests who got in", arrived, "people", at_least=expected),
        Figure("the host's CPU in the lobby", idle, "cores"),
        Figure("back in the lobby after a game", returned, "people", at_least=expected),
        Figure("on the new code after a removal", moved, "people", at_least=expected - 1),
        Figure("until the last of them is", seconds, "s", detail="all in one process"),
    ]


def run() -> Iterator[Figure]:
    yield from asyncio.run(measure())


if __name__ == "__main__":
    asyncio.run(guests(sys.argv[1]))
