"""Real tables, hurried along to a round of Pictionary, with a screen at one of them."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from honor_core.game import Choice
from honor_net import opening
from honor_net.errors import NotNowError
from honor_net.status import Player
from honor_tui.start import OpenTable
from tests.support.app import plan_for, running

CROSSOVER = {"sketch": "on", "length": 84, "timer": 180}


async def hurry_to(tables, wanted, sketcher=None):
    """Make the people's moves until the condition holds. A person always asks for a round."""
    async with asyncio.timeout(60):
        while not wanted():
            for table in tables:
                status = table.status
                assert status.phase != "over", "the game ended first"
                if status.my_move and not status.rolling:
                    # A screen takes the steps that decide nothing, and may have got there first.
                    with suppress(NotNowError):
                        if isinstance(status.need, Choice):
                            asks = sketcher in (None, table)
                            options = status.need.options
                            table.choose(max(options, key=lambda o: ("sketch" in str(o)) == asks))
                        else:
                            table.roll()
                    await table.until(lambda now, before=status: now != before)
            await asyncio.sleep(0.002)


@asynccontextmanager
async def seated(table, **options):
    async def opener(_):
        return table

    async with running(OpenTable(opener), **options) as person:
        await person.reach("TablePage")
        yield person


@asynccontextmanager
async def across_a_broker(role, in_round=True):
    """Three machines in a round, or before the first move. The one in this role has a screen."""
    async with AsyncExitStack() as stack:
        plan = plan_for("amulet", "you,open", rules=CROSSOVER)
        guesser = await opening.host(plan, listen=("127.0.0.1", 0))
        stack.callback(guesser.broker.stop)
        stack.push_async_callback(guesser.close)
        drawer = await opening.join(guesser.invite, Player("Hen"))
        stack.push_async_callback(drawer.close)
        watcher = await opening.watch(guesser.invite, "Io")
        stack.push_async_callback(watcher.close)
        await guesser.until(lambda status: all(status.names))
        guesser.start()
        tables = {"guesser": guesser, "drawer": drawer, "watcher": watcher}
        await tables[role].until(lambda status: status.phase == "playing")
        if in_round:
            await hurry_to(
                [guesser, drawer], lambda: all(t.status.round for t in tables.values()), guesser
            )
        yield await stack.enter_async_context(seated(tables[role])), guesser, drawer
