"""What a command with no screen prints in a room whose host is a person."""

import asyncio
import json
import time

import pytest

from harness.simulation.world import DASH
from honor_core.errors import HonorError
from honor_core.registry import GAMES
from honor_net import opening
from honor_net.errors import JoinError
from honor_net.plan import Pilot
from honor_net.room_status import Late, Stage
from honor_net.status import Player
from honor_net.storage.folders import rooms_dir, saves_dir
from honor_tui.cli import headless, headless_table
from tests.support.rooms import AUTOPILOT, evening, key_of, until

PERSON = Pilot(None, 0)


@pytest.fixture
async def night(monkeypatch):
    monkeypatch.setitem(GAMES, "dash", DASH["dash"])
    monkeypatch.setattr(headless, "run_until_stopped", lambda work: asyncio.create_task(work()))
    async with evening() as night:
        yield night


class Command:
    def __init__(self, capsys, opener):
        self._capsys, self.out, self.errors = capsys, "", ""
        self.task = headless.run_headless(opener)

    async def printed(self, text):
        deadline = time.monotonic() + 20
        while text not in self.read():
            assert time.monotonic() < deadline, (text, self.read())
            assert not self.task.done(), self.task.result()
            await asyncio.sleep(0.01)

    def read(self):
        out, errors = self._capsys.readouterr()
        self.out, self.errors = self.out + out, self.errors + errors
        return self.out + self.errors


def joining(host, stay):
    invite = host.invite
    return lambda: opening.join_room(invite, Player("Hen"), AUTOPILOT, attended=False, stay=stay)


async def test_a_watcher_reads_each_thing_once_and_a_result_last(night, capsys):
    ann = await night.host(seats="you,easy", pilot=PERSON, late=Late.WELCOME)
    bat = Command(capsys, lambda: opening.watch_room(ann.invite, "Bat"))
    await bat.printed("In the lobby: Ann, Easy.")
    ann.chat("before")
    await bat.printed("Ann says: before")
    ann.start()
    await until(ann, lambda s: s.stage is Stage.PLAYING)
    ben = await night.join("Ben", ann, PERSON)
    await ben.until_seated()
    ann.chat("during")
    ann.table.pause()
    await bat.printed("Ann paused the game.")
    ann.remove(key_of(ben))
    await bat.printed("Ben was removed by the host.")
    ann.end_game()
    await bat.printed('{"winner": null')
    await until(ann, lambda s: s.stage is Stage.LOBBY)
    ann.chat("after")
    await bat.printed("Ann says: after")
    await ann.close()
    assert await bat.task == 0
    for text in ("says: before", "says: during", "says: after", "Ben took over", "Nobody wins."):
        assert bat.read().count(text) == 1, text
    assert json.loads(bat.out.splitlines()[-1])["winner"] is None


async def test_a_new_invite_is_printed_by_the_host(night, capsys):
    opened = asyncio.Future()

    async def host():
        opened.set_result(await night.host(attended=False))
        return opened.result()

    fox = Command(capsys, host)
    room = await opened
    old = room.invite
    room.remove(key_of(await night.watch("Eve", room)))
    await until(room, lambda s: s.removals)
    await night.join("Ben", room, attended=False, stay=False)
    assert await fox.task == 0
    invites = [line for line in fox.read().splitlines() if line.startswith("invite: ")]
    assert invites == [f"invite: {old}", f"invite: {room.invite}"]


async def test_a_started_game_refuses_and_leaves_no_file_unless_one_stays(night, capsys):
    ann = await night.host(seats="you,easy", pilot=PERSON, late=Late.WATCH)
    ann.start()
    await until(ann, lambda s: s.stage is Stage.PLAYING)
    refused = Command(capsys, joining(ann, stay=False))
    with pytest.raises(JoinError, match="already started"):
        await refused.task
    assert refused.read() == ""
    assert len(list(saves_dir().iterdir())) == len(list(rooms_dir().glob("*.room"))) == 1

    hen = Command(capsys, joining(ann, stay=True))
    await until(ann, lambda s: s.line)
    ann.table.roll()
    await hen.printed("Ann")
    ann.end_game()
    await hen.printed("In the lobby: Ann, Hen.")
    ann.remove(ann.status.people[-1].key)
    with pytest.raises(HonorError, match="removed you"):
        await hen.task


async def test_resuming_beside_the_others_gives_no_warning_of_a_second_ending(
    night, capsys, monkeypatch
):
    monkeypatch.setattr(headless_table, "_ANSWER_SECONDS", 600)
    ann = await night.host()
    ben = await night.join("Ben", ann, PERSON)
    await ben.until_seated()
    ann.start()
    await until(ben, lambda status: status.stage is Stage.PLAYING)
    file = ben.file
    await ben.close(cut_off=True)
    again = Command(
        capsys, lambda: opening.resume_room(file, AUTOPILOT, attended=False, stay=False)
    )
    await again.printed("state_hash")
    assert await again.task == 0 and "second ending" not in again.read()
