"""Saved games, made in the test's own home by real tables."""

import os
from contextlib import asynccontextmanager

from honor_net import opening
from honor_net.plan import Pilot
from honor_net.status import Phase, Player
from tests.support.app import plan_for
from tests.support.mqtt import at, embedded

BOT = Pilot("easy", 0)
SHORT = {"length": 28}


async def solo_game(finished, age=0):
    plan = plan_for("amulet", "you,easy", rules=SHORT)
    table = await opening.play(plan, BOT if finished else Pilot(pace=0))
    await table.until(lambda status: status.phase is Phase.OVER or status.my_move)
    await table.close()
    os.utime(table.save, (1.7e9 - age, 1.7e9 - age))
    return table.save


def flip_a_bit(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


@asynccontextmanager
async def network_game(seats="you,open", hen=BOT):
    """Fox's table, in its lobby, with Hen in any open seat and a spectator last."""
    async with embedded() as server:
        plan = plan_for("amulet", seats, rules=SHORT)
        tables = [await opening.host(plan, BOT, broker=at(server.port))]
        try:
            if "open" in seats:
                tables.append(await opening.join(tables[0].invite, Player("Hen"), hen))
            tables.append(await opening.watch(tables[0].invite))
            await tables[0]._session.driver.until(
                lambda: tables[0]._session.driver.peer.hindrance is None
            )
            yield tables
        finally:
            for table in tables:
                await table.close()
