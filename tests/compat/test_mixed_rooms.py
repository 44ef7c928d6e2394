"""Release 1.0 as a guest in a room. `test_mixed_tables.py` has it finish and verify one game."""

import asyncio

import pytest

from honor_net.plan import Pilot
from honor_net.room_status import Stage
from tests.support.machines import LOCAL, assert_one_result
from tests.support.rooms import evening, key_of, until

SHORT = {"length": 28}

REMATCHES = """
import asyncio
from honor_net.invite import parse_invite
from honor_net.opening import join
from honor_net.plan import Pilot
from honor_net.status import Player

async def main():
    table = await join(parse_invite(sys.argv[1]), Player("Hen"), Pilot("easy", 0))
    for game in range(3):
        table = await table.rematch() if game else table
        await table.until(lambda status: status.phase == "over")
        print(table.state_hash, flush=True)
    await table.close()

asyncio.run(main())
"""


@pytest.fixture
async def night():
    async with evening() as night:
        yield night


def test_the_invite_leads_a_guest_and_a_watcher_to_the_second_game(machines):
    room = ["amulet", "--rule", "length=28", "--seats", "you,open,open", "--then", "amulet"]
    fox = machines.pilot("Fox", "host", *room, *LOCAL, "--away-after", 600)
    old, invite = machines.released, fox.invite()
    first = [old.pilot("Hen", "join", invite), old.pilot("Owl", "join", invite)]
    assert_one_result(*first)
    fox.wait_until(lambda: "Fox, open, open." in fox.errors, "the second lobby")
    bat = old.run("Bat", "watch", invite, "--text")
    bat.wait_for_line("In the lobby")
    # With a key for this invite under the same name, 1.0 opens that game without asking anyone.
    assert_one_result(first[0], old.pilot("Hen", "join", invite))
    renamed = old.run("Hen", "join", invite, "--name", "Hen 2", "--autopilot", "easy", "--pace", 0)
    second = [old.pilot("Elk", "join", invite), renamed]
    assert_one_result(fox, bat, *second)
    assert fox.results() == first[0].results() + bat.results()


async def test_rematch_leads_to_the_room_s_next_game_twice_running(machines, night):
    ann = await night.host(game="amulet", rules=SHORT)
    hen = machines.script(REMATCHES).run("Hen", ann.invite)
    hashes = []
    for game in range(3):
        await until(ann, lambda s, n=game: s.games_played == n and s.seats[1].name == "Hen")
        table = ann.table
        ann.start()
        await table.until_ended()
        hashes.append(table.state_hash)
    assert await asyncio.to_thread(hen.status) == 0
    assert hen.lines == hashes


async def test_a_removal_waits_for_the_end_of_the_game(machines, night):
    ann = await night.host(game="amulet", seats="you,open,open", rules=SHORT)
    invite = str(ann.invite)
    ben = await night.join("Ben", ann, Pilot("easy", 60))
    hen = machines.released.pilot("Hen", "join", invite)
    await until(ann, lambda s: s.seats[2].name == "Hen")
    table = ann.table
    ann.start()
    await until(ann, lambda s: s.stage is Stage.PLAYING)
    ann.remove(key_of(ben))
    await until(ben, lambda s: s.me.removal_waits)
    assert str(ann.invite) == invite
    ben.set_pace(0)
    assert (await asyncio.to_thread(hen.result))["state_hash"] == table.state_hash
    await until(ben, lambda s: "removed you" in str(s.trouble))
    await until(ann, lambda s: s.removals == 1)
    assert str(ann.invite) != invite
