"""A room keeps nothing for each game that it has played."""

import asyncio
import gc
from collections import Counter

import psutil
import pytest

from honor_net.room_status import Stage
from tests.support.rooms import evening, until

KEPT_FOR_A_GAME = {"Peer", "Session", "Driver", "Log", "SaveFile", "KeyFile", "_RoomTable"}


def census(rooms):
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


@pytest.mark.usefixtures("dash")
async def test_objects_files_tasks_and_subscriptions_stay_flat_over_50_games():
    async with evening() as night:
        ann = await night.host(away_after=600)
        rooms = [ann, await night.join("Ben", ann)]
        counts = {}
        for game in range(1, 51):
            ann.start()
            for room in rooms:
                await until(room, lambda s, n=game: s.games_played == n and s.stage is Stage.LOBBY)
            if game in (10, 50):
                for room in rooms:
                    await until(
                        room,
                        lambda _, r=room: r.table and r.table.status.names[1] and not r.table.steps,
                    )
                counts[game] = census(rooms)
    (early, early_kinds), (late, late_kinds) = counts[10], counts[50]
    assert late == early
    # The last game is still held, and games differ in length, so steps and entries vary a little.
    grown = late_kinds - early_kinds
    assert grown.total() < 40 * 25, grown.most_common(8)
