"""A room and a live list as programs, to run in network namespaces. Each prints its changes."""

import asyncio
import json
import sys
from dataclasses import asdict

from honor_net import lan
from honor_net.invite import parse_invite

COMMAND = [sys.executable, __file__]
LISTING = lan.Listing("Fox", "amulet", "lobby", ("Fox", "Hen"), 1, 3)


def say(**fields):
    print(json.dumps(fields), flush=True)


async def until_input_ends():
    await asyncio.to_thread(sys.stdin.read)


async def room(invite, host="0.0.0.0"):
    def changed():
        say(code=announcer.code, problem=announcer.problem and announcer.problem.line)

    announcer = lan.Announcer(
        lambda: LISTING, lambda: parse_invite(invite), changed, listen=(host, 1883)
    )
    await announcer.start()
    await until_input_ends()
    await announcer.stop()


async def rooms():
    def changed():
        problem = browser.problem and browser.problem.line
        say(rooms=[asdict(room) for room in browser.rooms], problem=problem)

    async with lan.Browser(changed) as browser:
        await until_input_ends()


async def fetch(room, code):
    print(await lan.fetch_invite(lan.NearbyRoom(**json.loads(room)), code))


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
