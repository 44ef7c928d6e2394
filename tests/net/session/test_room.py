"""`Room`, on a real broker. The room's rules are tested in memory, in `tests/net/room_peer`."""

import asyncio
import os

import pytest

from honor_core.registry import find_game
from honor_net import opening
from honor_net.errors import BrokerError, DamagedFileError, JoinError, SeatInUseError
from honor_net.plan import Pilot, Plan
from honor_net.room import Room
from honor_net.room_peer.succession import Succession
from honor_net.room_status import Late, LateRequest, Stage
from honor_net.status import Phase, Player
from honor_net.storage.folders import keys_dir, rooms_dir, saves_dir
from honor_net.storage.verify import verify
from honor_net.table import Table
from honor_net.updates import Said
from tests.support.rooms import AUTOPILOT, evening, key_of, score, until

pytestmark = pytest.mark.usefixtures("dash")
PERSON = Pilot(None, 0)


@pytest.fixture
async def night():
    async with evening() as night:
        yield night


async def play_one(host, *others):
    played = host.status.games_played
    host.start()
    for room in (host, *others):
        await until(room, lambda s: s.games_played > played and s.stage is Stage.LOBBY)


async def test_one_invite_lasts_for_games_of_two_kinds_with_the_chat_and_the_score(night):
    ann = await night.host()
    invite = str(ann.invite)
    ben, eve = await night.join("Ben", ann), await night.watch("Eve", ann)
    heard = []
    eve.subscribe(heard.append)
    ben.chat("good luck")
    await play_one(ann, ben, eve)
    ann.change_game(find_game("amulet"))
    await play_one(ann, ben, eve)

    assert str(ann.invite) == str(eve.invite) == invite
    assert score(ann) == score(ben) == score(eve)
    assert sum(score(eve).values()) == 2 and score(eve)["Eve"] == 0
    assert [update for update in heard if isinstance(update, Said)] == [Said("Ben", 1, "good luck")]
    assert [(line.name, line.text) for line in ann.history] == [("Ben", "good luck")]
    for room in (eve, ben, ann):
        await room.close()
    saves = sorted(saves_dir().iterdir())
    assert [save.name.split("-")[0] for save in saves] == ["amulet"] * 3 + ["dash"] * 3
    for save in saves:
        verify(save)


async def test_planned_games_follow_one_another_and_then_the_room_closes(night):
    async def results(room):
        hashes = []
        async for table in room.games():
            await table.until_ended()
            hashes.append((table.game.id, table.state_hash))
        await room.close()
        return hashes

    ann = await night.host(then=("amulet", "dash"), attended=False)
    eve = await night.watch("Eve", ann)
    following = [asyncio.create_task(results(room)) for room in (ann, eve)]
    ben = await night.join("Ben", ann, attended=False)
    async with asyncio.timeout(60):
        hosts, watchers, guests = await asyncio.gather(*following, results(ben))
    assert [game for game, _ in hosts] == ["dash", "amulet", "dash"]
    assert hosts == watchers == guests
    assert not list(rooms_dir().glob("*.room"))


async def test_resume_brings_back_the_room_with_its_score_and_chat(night):
    ann = await night.host()
    ben = await night.join("Ben", ann)
    await play_one(ann, ben)
    ann.chat("see you tomorrow")
    before = score(ann)
    await ben.close()
    await until(ann, lambda s: s.people[1].gone)
    await ann.close()

    again = await opening.resume_room(pilot=AUTOPILOT)
    night.rooms.append(again)
    assert again.status.hosting and score(again) == before
    assert [line.text for line in again.history] == ["see you tomorrow"]
    back = await night.join("Ben", again)
    await until(again, lambda s: s.seats[1].name == "Ben")
    assert key_of(back) == key_of(ben)
    await play_one(again, back)
    assert sum(score(back).values()) == 2


async def test_a_game_goes_on_in_its_room_after_everyone_is_cut_off(night):
    ann = await night.host(pilot=PERSON)
    ben = await night.join("Ben", ann, PERSON)
    ann.start()
    await until(ben, lambda s: ben.table and ben.table.status.phase is Phase.PLAYING)
    save, stored = ben.table.save, ann.file
    for room in (ann, ben):
        await room.close(cut_off=True)
    ann, ben = await night.resume(stored), await night.resume(save)
    assert isinstance(ben, Room)
    for room in (ann, ben):
        await until(room, lambda s: s.games_played == 1)
    assert ann.status.hosting and sum(score(ben).values()) == 1


async def test_a_table_opened_just_before_a_crash_is_resumed_in_its_room(night):
    ann = await night.host(seats="you,easy")
    await play_one(ann)
    path, before = ann.file, ann.file.read_bytes()
    ann.change_game(find_game("amulet"))
    await until(ann, lambda s: ann.table and ann.table.game.id == "amulet")
    await ann.close(cut_off=True)
    path.write_bytes(before)
    os.utime(path, (0, 0))
    night.rooms.append(again := await opening.resume_room())
    assert isinstance(again, Room) and again.status.games_played == 1
    await until(again, lambda s: again.table)
    await again.close()
    # No lobby is left behind, for a later resume to take for an unfinished game.
    assert [save.name.split("-")[0] for save in saves_dir().iterdir()] == ["dash"]
    assert len(list(keys_dir().glob("*.key"))) == 1


async def test_a_watcher_saves_the_game_before_the_host_has_let_them_in(night):
    ann = await night.host(seats="you,open", pilot=PERSON)
    ben = await night.join("Ben", ann, PERSON)
    ann.start()
    await until(ben, lambda s: ben.table and ben.table.status.phase is Phase.PLAYING)
    await ann.close(cut_off=True)
    eve = await night.watch("Eve", ben)
    await until(eve, lambda s: eve.table)
    assert eve.status.me is None
    assert verify(eve.table.save).sound


async def test_a_host_who_leaves_hands_over_to_the_longest_present_player(night):
    ann = await night.host(seats="you,open,open", words=("kettle", "ladder"))
    await night.watch("Eve", ann)
    ben, cat = await night.join("Ben", ann), await night.join("Cat", ann)
    await ben.until_seated()
    await ann.close()
    await until(cat, lambda s: s.host.name == "Ben")
    await until(ben, lambda s: s.hosting and ben.table and ben.table.status.hosting)
    assert ben.table.status.own_words == 2
    await play_one(ben, cat)


async def test_a_host_who_left_the_first_lobby_to_others_can_resume(night):
    ann = await night.host()
    ben = await night.join("Ben", ann)
    key, file = key_of(ann), ann.file
    await ann.close()
    await until(ben, lambda status: status.hosting)
    again = await night.resume(file)
    status = await until(again, lambda status: status.me and status.me.seats)
    assert (status.me.key, status.host.name) == (key, "Ben")


async def test_a_host_whose_broker_is_gone_is_not_told_to_ask_the_host():
    async with evening() as night:
        ann = await night.host()
        ben = await night.join("Ben", ann)
        await ben.until_seated()
        files = ann.file, ben.file
    for file, advice in zip(files, ("Ask whoever ran", "Ask the host"), strict=True):
        with pytest.raises(BrokerError, match=advice):
            await opening.resume_room(file, AUTOPILOT)


async def test_a_removed_person_is_left_behind_on_the_old_invite(night):
    ann = await night.host(seats="you,open,open", pilot=PERSON)
    old = str(ann.invite)
    ben, cat = await night.join("Ben", ann, PERSON), await night.join("Cat", ann, PERSON)
    ann.start()
    await until(cat, lambda s: cat.table and cat.table.status.phase is Phase.PLAYING)
    table = cat.table
    ann.remove(key_of(cat))
    closed = await cat.until(lambda s: False)
    assert "removed you" in str(closed.trouble) and table.status.phase is Phase.CLOSED
    await until(ben, lambda s: s.removals == 1)
    assert str(ben.invite) == str(ann.invite) != old == str(cat.invite)
    await ben.table.until(lambda s: s.free_seats == (2,))
    await cat.close()
    with pytest.raises(JoinError, match="moved to a new invite"):
        await night.watch("Cat", old)


async def test_a_late_arrival_takes_a_bots_seat_once_the_host_says_yes(night):
    ann = await night.host(seats="you,easy", pilot=PERSON)
    ann.start()
    await until(ann, lambda s: s.stage is Stage.PLAYING)
    ben = await night.join("Ben", ann)
    await until(ann, lambda s: s.people[-1].late is LateRequest.ASKING)
    ann.answer(key_of(ben), True)
    table = await ben.until_seated()
    assert table.status.my_seats == (1,) and "watched" not in table.save.name
    assert len(list(saves_dir().iterdir())) == len(list(keys_dir().glob("*.key"))) == 2


@pytest.mark.parametrize("late, attended", [(Late.ASK, False), (Late.WATCH, True)])
async def test_a_late_arrival_is_otherwise_refused_as_at_a_table(night, late, attended):
    ann = await night.host(seats="you,easy", pilot=PERSON, late=late, attended=attended)
    if attended:
        ann.start()
    await until(ann, lambda s: s.stage is Stage.PLAYING)
    with pytest.raises(JoinError, match="already started"):
        await (await night.join("Ben", ann)).until_seated()


async def test_a_full_table_leaves_a_newcomer_in_the_room_and_in_line(night):
    ann = await night.host(seats="you,easy")
    ben = await night.join("Ben", ann)
    with pytest.raises(JoinError, match="table is full"):
        await ben.until_seated()
    ann.fill(1, "open")
    await until(ben, lambda s: s.me.seats == (1,))
    with pytest.raises(SeatInUseError):
        await night.join("Ben", ann)


async def test_an_invite_to_a_table_in_no_room_gives_that_table(night):
    plan = Plan(find_game("dash"), ("you", "open"), (Player("Ann"),))
    night.rooms.append(table := await opening.host(plan, broker=night.broker))
    ben = await night.join("Ben", table)
    assert isinstance(ben, Table) and ben.status.my_seats == (1,)


async def test_a_program_that_knows_only_tables_follows_the_room_by_rematch(night):
    ann = await night.host()
    table = await opening.join(night.invite(ann), Player("Old"), AUTOPILOT)
    for games in (1, 2, 3):
        night.rooms.append(table)
        await until(ann, lambda s: s.seats[1].name == "Old")
        assert "older Honor System" in ann.status.fixed
        own = ann.table
        ann.start()
        await table.until_ended()
        table = await table.rematch()
        assert await own.rematch() is not own and ann.status.games_played == games
    night.rooms.append(table)
    assert list(score(ann)) == ["Ann", "Old"] and sum(score(ann).values()) == 3


async def test_a_damaged_room_file_is_reported_and_kept(night):
    ann = await night.host(seats="you,easy")
    await play_one(ann)
    path = ann.file
    await ann.close()
    path.write_text(damaged := path.read_text().replace('"state": "', '"state": "AAAA'))
    with pytest.raises(DamagedFileError, match="room file"):
        await opening.resume_room()
    assert path.read_text() == damaged


async def test_a_room_that_is_slow_to_answer_is_not_taken_for_a_single_table(night, monkeypatch):
    monkeypatch.setattr("honor_net.session.room_entry.PLAIN_TABLE_SECONDS", 0.3)
    ann = await night.host()
    calls, answer = [], Succession.pass_on

    def ignore_the_first(self, to):
        calls.append(to)
        return len(calls) > 2 and answer(self, to)

    monkeypatch.setattr(Succession, "pass_on", ignore_the_first)
    assert isinstance(await night.join("Ben", ann), Room)
