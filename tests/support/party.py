"""Several people at one table, each with their own app and their own home folder, on loopback."""

import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.status import Player
from honor_net.storage.folders import using_home
from honor_tui.start import OpenTable
from tests.support.app import plan_for, running
from tests.support.mqtt import patient_broker


class Party:
    def __init__(self, stack, broker):
        self.broker = broker
        self._stack = stack
        self._home = Path(os.environ["HONOR_HOME"])

    def home_of(self, name):
        return using_home(self._home / name.encode().hex())

    async def arrive(self, name, start=None, **options):
        with self.home_of(name):
            app = running(start, settings={"name": name}, **options)
            return await self._stack.enter_async_context(app)

    async def host(self, name, game_id, seats, **terms):
        plan = plan_for(game_id, seats, names=[name], **terms)
        person = await self.arrive(name, OpenTable(partial(opening.host, plan, broker=self.broker)))
        await person.reach("LobbyPage")
        return person

    async def join(self, name, host):
        invite = parse_invite(str((host.app.room or host.table).invite))
        person = await self.arrive(name, OpenTable(partial(opening.join, invite, Player(name))))
        await person.reach("LobbyPage")
        return person

    async def open_room(self, name, game_id, seats, options=None, window=None, **terms):
        plan = plan_for(game_id, seats, names=[name], **terms)
        opener = partial(opening.host_room, plan, options=options, broker=self.broker)
        person = await self.arrive(name, OpenTable(opener), **(window or {}))
        await person.reach("RoomLobbyPage")
        return person

    async def enter(self, name, host, watching=False, **options):
        """Come to the host's room, and stay on whatever page that leads to."""
        invite = parse_invite(str(host.app.room.invite))

        def opener(pilot):
            if watching:
                return opening.watch_room(invite, name)
            return opening.join_room(invite, Player(name), pilot)

        person = await self.arrive(name, OpenTable(opener), **options)
        await person.until(lambda: person.app.room)
        await person.settle()
        return person

    async def two_players(self, game_id, names=("Fox", "Hen"), **terms):
        host = await self.host(names[0], game_id, "you,open", **terms)
        guest = await self.join(names[1], host)
        await start(host, guest)
        return host, guest


async def start(host, *others):
    await host.see("Start the game")
    await host.choose("Start the game")
    for person in (host, *others):
        await person.reach("TablePage")


async def whoever_is_asked(*people):
    await people[0].until(lambda: any(person.wanted() for person in people))
    return next(person for person in people if person.wanted())


async def play_out(*people):
    await asyncio.gather(*(person.play_to_the_end() for person in people))


@asynccontextmanager
async def party():
    async with patient_broker() as broker, AsyncExitStack() as stack:
        yield Party(stack, broker)
