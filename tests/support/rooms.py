"""Real rooms on a loopback broker, each person with a home folder of their own."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from honor_core.registry import find_game
from honor_net import opening
from honor_net.invite import parse_invite
from honor_net.plan import Pilot, Plan
from honor_net.room_status import RoomOptions
from honor_net.status import Player
from tests.support.mqtt import patient_broker

AUTOPILOT = Pilot("easy", 0)


async def until(room, condition, seconds=30):
    async with asyncio.timeout(seconds):
        status = await room.until(condition)
    assert condition(status), status.trouble
    return status


def key_of(room):
    return room.status.me.key


def score(room):
    return {person.name: sum(person.points) for person in room.status.people}


class Evening:
    """A room opens its files when it needs them, so everyone here shares one folder."""

    def __init__(self, broker):
        self.broker = broker
        self.rooms = []

    async def host(self, name="Ann", game="dash", seats="you,open", pilot=AUTOPILOT, **terms):
        options = RoomOptions(**{k: terms.pop(k) for k in ("late", "then") if k in terms})
        how = {k: terms.pop(k) for k in ("attended", "public") if k in terms}
        plan = Plan(find_game(game), tuple(seats.split(",")), (Player(name),), **terms)
        return self._kept(await opening.host_room(plan, pilot, options, broker=self.broker, **how))

    async def join(self, name, host, pilot=AUTOPILOT, **how):
        return self._kept(await opening.join_room(self.invite(host), Player(name), pilot, **how))

    async def watch(self, name, host, **how):
        return self._kept(await opening.watch_room(self.invite(host), name, **how))

    async def resume(self, path, pilot=AUTOPILOT, **how):
        return self._kept(await opening.resume_room(Path(path), pilot, **how))

    def invite(self, host):
        return parse_invite(host if isinstance(host, str) else str(host.invite))

    def _kept(self, room):
        self.rooms.append(room)
        return room


@asynccontextmanager
async def evening():
    async with patient_broker() as broker:
        night = Evening(broker)
        try:
            yield night
        finally:
            await asyncio.gather(*(room.close(cut_off=True) for room in night.rooms))
