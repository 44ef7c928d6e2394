"""Who is host, and what the host can do to the others."""

import pytest

from harness.simulation.room_world import RoomWorld
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_net.room_status import CHAT_HISTORY, Role, RoomOptions, Stage

PERSON = Pilot(None, 0.5)


def remove(world, host, victim):
    world.promises.removed.add(victim.key)
    host.command("remove", victim.key)


def test_the_longest_present_player_takes_over_after_away_after_and_keeps_it(world):
    ann = world.found(world.add("Ann"), "you,open,open", away_after=20)
    world.arrive("Eve", Role.WATCHER)
    ben, cat, dan = (world.arrive(name) for name in ("Ben", "Cat", "Dan"))
    world.play(ann)
    points = {person.key: person.points for person in ann.state.people}
    ben.quit()
    world.run(5)
    ben.boot()
    world.expect(lambda: ben.room.settled)
    ann.crash()
    assert not world.run(17, lambda: not all(m.room.host == ann.key for m in (ben, cat, dan)))
    world.expect(lambda: cat.hosting and world.united(), within=5)
    assert "Cat is the host now" in dan.news and "You are the host now" in cat.news

    ann.boot()
    world.expect(lambda: ann.room.settled and world.united())
    world.run(100)
    assert cat.hosting and not cat.state.replaced
    assert {person.key: person.points for person in ann.state.people} == points


def test_a_host_who_is_back_in_time_is_still_host(world):
    ann, ben = world.gather("Ann Ben")
    ann.crash()
    world.run(20)
    ann.boot()
    world.run(100)
    assert ann.hosting and ben.room.host == ann.key


def test_the_host_hands_over_in_mid_game_and_the_new_host_gives_the_orders(world):
    ann, ben, cat = world.gather(seats="you,open", pilot=PERSON)
    world.begin(ann)
    ann.command("hand_over", cat.key)
    world.expect(lambda: cat.hosting and cat.room.connected and world.united(), within=3)
    with pytest.raises(NotNowError, match="Only the host"):
        ann.command("end_game")
    cat.command("end_game")
    world.expect(lambda: ben.state.stage is Stage.LOBBY)


def test_a_room_with_only_watchers_left_closes_with_its_host(world):
    (ann,) = world.gather("Ann", seats="you,easy")
    eve = world.arrive("Eve", Role.WATCHER)
    with pytest.raises(NotNowError, match="only a player"):
        ann.command("hand_over", eve.key)
    world.play(ann)
    ann.quit()
    world.expect(lambda: eve.room.closed, within=1)


def test_machines_with_no_screens_play_the_planned_games_without_their_host(world):
    options = RoomOptions(then=("dash", "dash"))
    ann = world.found(world.add("Ann", attended=False), options=options)
    ben = world.arrive("Ben", attended=False)
    world.expect(lambda: ben.state.stage is Stage.PLAYING)
    ann.crash()
    world.expect(lambda: ben.room.has_nothing_to_host, within=3000)
    assert ben.state.games == 3 and ben.table.state.names == ("Medium", "Ben")


def test_a_host_with_an_old_copy_of_its_files_gets_the_score_back_from_the_others(world):
    ann, ben = world.gather("Ann Ben")
    old = ann.memory, dict(ann.disks)
    world.play(ann)
    ann.crash()
    ann.memory, ann.disks = old
    ann.boot()
    world.run(10)
    assert ann.hosting and ann.state.games == 1
    world.play(ann)
    assert ben.state.games == 2


def test_whoever_missed_the_end_gets_it_when_the_room_is_resumed(world):
    ann, ben = world.gather("Ann Ben")
    world.begin(ann)
    ben.crash()
    world.expect(lambda: ann.state.games == 1, within=3000)
    ann.crash()
    ann.boot()
    world.run(100)
    ben.boot()
    world.expect(lambda: ben.room.previous_table and ben.room.previous_table.state.over)


def test_a_muted_person_is_heard_by_nobody_even_if_their_program_sends_anyway(world):
    ann, ben, cat = world.gather()
    ann.command("mute", ben.key, True)
    ben.do(lambda room: room.say("too quick"))
    world.run(0.015)
    with pytest.raises(NotNowError, match="muted"):
        ben.do(lambda room: room.say("hello"))
    world.run(10)
    assert ann.chat == cat.chat == [] and "has muted you" in ben.news
    ann.command("mute", ben.key, False)
    world.run(1)
    ben.do(lambda room: room.say("sorry"))
    world.run(10)
    assert ann.chat == cat.chat == [("Ben", "sorry")]


def test_chat_history_has_a_limit(world):
    ann, ben = world.gather("Ann Ben")
    for number in range(CHAT_HISTORY + 5):
        ben.do(lambda room, number=number: room.say(f"line {number}"))
        world.run(1)
    world.run(3)
    assert [line.text for line in ann.memory.chat][:: CHAT_HISTORY - 1] == ["line 5", "line 204"]


def test_an_absentee_follows_two_removals_though_the_host_has_changed(world):
    ann, ben, cat, dan, eve = world.gather("Ann Ben Cat Dan Eve")
    cat.crash()
    remove(world, ann, dan)
    world.run(5)
    remove(world, ann, eve)
    world.run(5)
    ann.quit()
    world.run(100)
    cat.boot()
    world.expect(lambda: cat.room.settled and world.united())
    assert cat.invite == ben.invite != eve.invite != dan.invite
    assert "removed you" in dan.room.closed.cause and "removed you" in eve.room.closed.cause


def test_nothing_said_after_a_removal_can_be_read_with_the_old_code(world):
    ann, ben, cat = world.gather(pilot=PERSON)
    world.begin(ann)
    old = cat.room.channel
    remove(world, ann, cat)
    world.run(1)
    world.traffic = []
    ben.do(lambda room: room.say("at last"))
    world.run(10)
    readable = [
        old.unseal(data) for _, topic, data in world.traffic if topic.startswith(old.topic(""))
    ]
    assert readable and all(b"moved" in raw and ann.invite.code not in raw for raw in readable)
    assert ann.chat == [("Ben", "at last")] and ben.table.state.is_expelled(cat.key)


def test_someone_removed_while_away_is_told_so_and_does_not_host_the_old_room(world):
    ann, ben = world.gather("Ann Ben")
    ben.crash()
    remove(world, ann, ben)
    world.run(100)
    ben.boot()
    world.expect(lambda: ben.room.closed, within=5)


def test_a_lost_host_whom_the_new_host_removes_cannot_take_the_room_back(world):
    ann, ben, cat = world.gather()
    ann.crash()
    world.expect(lambda: ben.hosting)
    remove(world, ben, ann)
    ann.boot()
    world.expect(lambda: ann.room.closed, within=5)
    world.run(60)
    assert world.united() and ben.hosting and cat.in_room


def test_a_watcher_who_slept_through_a_removal_follows_the_room(world):
    ann, ben = world.gather("Ann Ben")
    eve = world.arrive("Eve", Role.WATCHER)
    eve.asleep = True
    world.run(100)
    remove(world, ann, ben)
    world.run(100)
    eve.asleep = False
    eve.do()
    world.expect(lambda: world.united() and eve.room.settled, within=10)


def test_a_public_room_keeps_its_name_and_bars_the_key(dash):
    world = RoomWorld(public="friday")
    ann, ben = world.gather("Ann Ben")
    ann.command("remove", ben.key)
    world.expect(lambda: ben.room.closed)
    ben.crash(), ben.boot()
    world.expect(lambda: ben.room.closed)
    assert ann.invite.public == "friday" and len(ann.status.people) == 1
