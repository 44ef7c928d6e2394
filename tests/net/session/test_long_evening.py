"""A room keeps nothing for each game that it has played."""

import asyncio
import gc
from collections import Counter
from functools import lru_cache
from importlib import import_module

import psutil
import pytest

from honor_net.room_status import Stage
from tests.support.rooms import evening, until

KEPT_FOR_A_GAME = {"Peer", "Session", "Driver", "Log", "SaveFile", "KeyFile", "_RoomTable"}
CACHE = type(lru_cache(print))


def empty_bounded_caches():
    """They are still filling after 50 games, unless earlier tests have filled them."""
    for each in gc.get_objects():
        if type(each) is CACHE and each.cache_info().maxsize:
            each.cache_clear()


def census(rooms):
    empty_bounded_caches()
    gc.collect()
    kinds = Counter(map(type, gc.get_objects()))
    ours = {k.__name__: n for k, n in kinds.items() if str(k.__module__).startswith("honor_net")}
    return {
        "tables": {name: ours[name] for name in KEPT_FOR_A_GAME},
        "files": len(psutil.Process().open_files()),
        "tasks": len(asyncio.all_tasks()),
        "topics": [len(room._session.peer.subscriptions) for room in rooms],
        "listeners": [len(room._session.listeners) for room in rooms],
    }, kinds


async def play(rooms):
    """One game, until everyone is in the next one's lobby. Returns whether anyone drew."""
    table, games = rooms[0].table, rooms[0].status.games_played + 1
    rooms[0].start()
    for room in rooms:
        await until(room, lambda s: s.games_played == games and s.stage is Stage.LOBBY)
        await until(
            room, lambda _, r=room: r.table and r.table.status.names[1] and not r.table.steps
        )
    return any(step.drawing for step in table.steps)


async def play_until(rooms, drew):
    for _ in range(100):
        if await play(rooms) == drew:
            return
    raise AssertionError("no such game")


@pytest.mark.usefixtures("dash")
async def test_objects_files_tasks_and_subscriptions_stay_flat_over_50_games():
    async with evening() as night:
        ann = await night.host(away_after=600)
        rooms = [ann, await night.join("Ben", ann)]
        for _ in range(10):
            await play(rooms)
        # Pictionary loads when it is first needed, and the dice decide when that is.
        await play_until(rooms, drew=True)
        import_module("rapidfuzz")
        # The last game is still held, so each count follows one with no picture.
        await play_until(rooms, drew=False)
        early, early_kinds = census(rooms)
        for _ in range(39):
            await play(rooms)
        await play_until(rooms, drew=False)
        late, late_kinds = census(rooms)
    assert late == early
    # Games differ in length, so steps and entries vary a little.
    grown = late_kinds - early_kinds
    assert grown.total() < 40 * 25, grown.most_common(8)
