"""What players see when someone, or the broker, drops."""

import pytest

from harness.simulation.moves import on_turn, play_until, step
from honor_core.game import Choice
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Connection, Phase, Presence
from honor_net.updates import Rewound
from honor_net.wire.entries import Away
from honor_net.wire.messages import Batch, Beat, read_message


def heartbeats(viewer, machine):
    return viewer.status.seats[viewer.state.members[machine.key].seats[0]].presence


def aways(machine):
    return [n.entry for n in machine.peer._context.log.chain if isinstance(n.entry.body, Away)]


def choosing(state):
    return isinstance(state.need, Choice)


def test_a_silent_seat_shows_as_reconnecting_after_10_s_and_goes_to_a_bot_after_30(world):
    ann, ben, cat = world.start()
    cat.crash()
    world.run(7)
    assert heartbeats(ann, cat) == Presence.HERE
    world.run(4)
    assert heartbeats(ann, cat) == Presence.RECONNECTING
    world.run(16)
    assert not aways(ann)
    world.run(6)
    assert heartbeats(ann, cat) == heartbeats(ben, cat) == Presence.AWAY
    assert "Cat lost touch with the table. A bot plays for them." in ben.news
    assert len(aways(ann)[0].body.votes) == 2


@pytest.mark.parametrize("seconds", [1, 5, 60])
def test_away_after_sets_the_wait(world, seconds):
    ann, ben = world.start(people=2, away_after=seconds)
    world.run(3)
    ben.crash()
    # The wait runs from their last heartbeat, which is at most a fifth of it earlier.
    assert not world.run(0.79 * seconds, lambda: aways(ann))
    world.expect(lambda: aways(ann), within=0.45 * seconds)


def test_a_spectators_redial_after_the_players_have_gone_is_no_lost_connection(world):
    machines = world.start(people=2)
    eve = world.spectator()
    world.run(5)
    assert eve.status.problem is None
    for machine in machines:
        machine.crash()
    world.expect(lambda: eve.peer.at(eve.now).take_redial())
    eve.link(False)
    for up in (False, True):
        eve.link(up)
        world.run(1)
        assert eve.status.connection == Connection.ONLINE
        assert "The players have all gone" in eve.status.problem
    world.expect(lambda: eve.peer.at(eve.now).take_redial())
    eve.link(False)
    world.expect(lambda: eve.status.connection == Connection.OFFLINE, within=6)


def test_a_bot_plays_the_absent_seat_and_its_owner_gets_it_back(world):
    machines = world.start()
    gone = on_turn(machines)
    other = next(m for m in machines if m is not gone)
    answers = gone.state.answers
    gone.crash()
    world.expect(lambda: other.state.answers >= answers + 2)
    gone.boot()
    world.expect(lambda: heartbeats(other, gone) == Presence.HERE, within=5)
    assert f"{gone.name} came back." in other.news


def test_someone_who_quits_is_replaced_at_once(world):
    ann, ben, cat = world.start()
    ann.quit()
    world.expect(lambda: aways(cat), within=0.5)
    assert "Ann left the table" in cat.news
    assert cat.state.steward == ben.key


def test_the_host_does_not_become_steward_again_ahead_of_a_lower_seat(world):
    host, guest = world.add("Ann"), world.add("Ben")
    world.host(host, "dash", ("open", "you", "easy"))
    world.seat([host, guest])
    assert host.state.steward == host.key
    host.quit()
    world.run(2)
    host.boot()
    world.expect(lambda: guest.state.is_present(host.key) and aways(guest))
    assert guest.state.steward == guest.key


def test_a_key_pressed_while_cut_off_is_refused_and_makes_no_move(world):
    machines = world.start()
    mover = play_until(world, machines, choosing)
    entries = len(mover.disk.entries)
    mover.link(False)
    world.run(2)
    assert (mover.status.connection, mover.status.my_move) == (Connection.OFFLINE, False)
    assert "Reconnecting" in mover.status.problem
    with pytest.raises(NotNowError, match="nothing was played"):
        mover.do(lambda peer: peer.choose("walk"))
    mover.link(True)
    world.expect(lambda: mover.status.my_move, within=1)
    assert mover.status.problem is None
    assert len(mover.disk.entries) == entries


def test_a_connection_that_carries_nothing_is_noticed_and_redialled(world):
    ann, _ = world.start(people=2)
    ann.deaf = True
    world.run(6)
    assert ann.status.connection == Connection.OFFLINE
    assert not ann.peer.take_redial()
    world.run(6)
    assert ann.peer.at(ann.now).take_redial()


def test_a_peer_that_talks_but_cannot_hear_does_not_hold_up_the_game(world):
    machines = world.start()
    deaf = on_turn(machines)
    other = next(m for m in machines if m is not deaf)
    deaf.deaf = True
    world.expect(lambda: not other.state.is_present(deaf.key), within=40)


def test_waking_from_sleep_marks_nobody_away(world):
    ann, ben = world.start(people=2)
    ann.asleep = ben.asleep = True
    world.run(600)
    ann.asleep = ben.asleep = False
    ann.do()
    world.run(60)
    assert not aways(ann) + aways(ben)


def test_the_losing_side_of_a_split_is_told_and_keeps_its_branch(world):
    machines = world.start(seed=5)
    lone = play_until(world, machines, choosing)
    other = next(m for m in machines if m is not lone)
    lone.side = 1
    lone.do(lambda peer: peer.choose("rest"))
    move = lone.peer.tip
    world.run(40)
    assert aways(lone) and aways(other) and aways(lone) != aways(other)
    lone.side = 0
    world.expect(lambda: lone.told(Rewound) and other.state.is_present(lone.key))
    assert "yours included" in lone.told(Rewound)[0].text
    assert not other.told(Rewound)
    assert move.raw in lone.disk.entries
    assert aways(lone) == aways(other)


def test_an_absent_player_alone_on_a_split_network_does_not_take_the_game_over(world):
    ann, ben, cat = world.start()
    cat.quit()
    world.run(3)
    cat.side = 1
    cat.boot()
    world.run(300)
    assert cat.status.phase == Phase.WAITING
    cat.side = 0
    world.expect(lambda: ann.state.is_present(cat.key))
    assert not ann.told(Rewound) + ben.told(Rewound)


def test_a_player_who_quit_and_goes_on_alone_does_not_undo_the_others_longer_game(world):
    ann, ben, cat = world.start("amulet")
    cat.quit()
    world.run(3)
    for _ in range(12):
        world.expect(lambda: ann.status.my_move or ben.status.my_move)
        step(world, [ann, ben])
    theirs = ann.peer.tip.hash
    cat.side = 1
    cat.boot()
    world.run(10)
    assert "The others played on after you left" in cat.status.problem
    cat.do(Peer.go)
    world.expect(lambda: cat.state.present == (cat.key,))
    cat.side = 0
    world.expect(lambda: len(cat.state.present) == 3)
    assert theirs in [node.entry.hash for node in cat.peer._context.log.chain]
    assert cat.told(Rewound) and not ann.told(Rewound) + ben.told(Rewound)


def everyone_leaves(world, machines):
    for machine in machines:
        machine.quit()
        world.run(2)
    world.run(7 * 86_400)


def test_a_game_that_everyone_left_waits_until_someone_says_go(world):
    ann, ben, cat = machines = world.start()
    # Cat is on turn and leaves last, so no bot moves before the pause, whatever the dice are.
    play_until(world, machines, lambda state: state.acting_seat == 2, lambda options: "rest")
    answers = ann.state.answers
    everyone_leaves(world, machines)
    ann.boot()
    ben.boot()
    world.run(300)
    assert ann.status.phase == ben.status.phase == Phase.WAITING
    assert [seat.presence for seat in ann.status.seats] == ["here", "here", "away"]
    assert ann.state.present == (cat.key,) and ann.state.answers == answers
    ben.do(Peer.go)
    world.expect(lambda: ann.state.present == (ann.key, ben.key), within=3)
    world.expect(lambda: ann.state.answers > answers and ben.state.answers > answers)


def test_a_resumed_game_goes_on_by_itself_once_everyone_is_back(world):
    machines = world.start()
    everyone_leaves(world, machines)
    for machine in machines:
        assert machine is machines[0] or machines[0].status.phase == Phase.WAITING
        machine.boot()
        world.run(5)
    assert all(len(machine.state.present) == 3 for machine in machines)
    step(world, machines)


def test_a_player_who_lost_their_save_catches_up_before_signing(world):
    machines = ann, ben = world.start(people=2, pilot=Pilot("easy", 0.5))
    world.run(3)
    ben.crash()
    ben.disk.entries.clear()
    ben.boot()
    world.expect(lambda: world.agreed(machines), within=500)
    assert not ann.peer._parts.proofs.convicted


def test_with_the_broker_gone_every_screen_names_the_same_player(world):
    ann, ben, cat = world.start()
    world.set_broker(False)
    world.run(20)
    assert "Ben should run `honor resume --host`" in ann.status.problem
    assert ann.status.problem == cat.status.problem
    assert "run `honor resume --host`" in ben.status.problem


def test_a_replayed_goodbye_does_not_unseat_a_player_who_has_returned(world):
    ann, ben = world.start(people=2)
    sent = []
    ben.tamper = lambda raw: sent.append(raw) or [raw]
    ben.quit()
    world.run(3)
    goodbye = next(raw for raw in sent if getattr(read_message(raw).body, "leaving", False))
    assert isinstance(read_message(goodbye).body, Beat)
    ben.boot()
    world.expect(lambda: ann.state.is_present(ben.key))
    ann.crash()
    ann.boot()
    world.inject(goodbye)
    world.run(10)
    assert len(aways(ann)) == 1


def test_a_full_disk_is_reported_and_the_move_is_neither_made_nor_sent(world):
    machines = world.start()
    mover = play_until(world, machines, choosing)
    answers = mover.state.answers
    mover.disk.full = True
    with pytest.raises(NotNowError, match="can't be saved, so nothing was played"):
        mover.do(lambda peer: peer.choose("walk"))
    world.run(3)
    assert "disk is full" in mover.status.problem
    assert {machine.state.answers for machine in machines} == {answers}
    mover.disk.full = False
    step(world, machines)
    assert mover.status.problem is None


def test_an_unanswered_nudge_hands_the_seat_to_a_bot_until_a_key_is_pressed(world):
    machines = world.start()
    idle = on_turn(machines)
    other = next(m for m in machines if m is not idle)
    with pytest.raises(NotNowError):
        other.do(lambda peer: peer.nudge())
    world.expect(lambda: other.status.can_nudge, within=11)
    other.do(lambda peer: peer.nudge())
    world.run(19)
    assert f"{other.name} nudged you" in idle.news
    assert other.state.answers == 0
    world.expect(lambda: other.state.answers >= 2, within=5)
    assert heartbeats(other, idle) == Presence.IDLE
    assert not aways(other)
    idle.do(lambda peer: peer.touch())
    world.expect(lambda: heartbeats(other, idle) == Presence.HERE, within=1)


def test_any_key_answers_a_nudge(world):
    machines = world.start()
    idle = on_turn(machines)
    other = next(m for m in machines if m is not idle)
    world.run(11)
    other.do(lambda peer: peer.nudge())
    world.expect(lambda: idle.status.deadline)
    idle.do(lambda peer: peer.touch())
    world.run(100)
    assert other.state.answers == 0


def test_the_turn_clock_hands_the_seat_to_a_bot(world):
    machines = world.start(turn_clock=15)
    slow = on_turn(machines)
    assert slow.status.deadline == pytest.approx(slow.now + 15, abs=1)
    world.run(13)
    assert slow.state.answers == 0
    world.expect(lambda: slow.state.answers, within=4)
    assert slow.status.autopilot


def test_an_answer_that_takes_long_to_arrive_is_still_taken(world):
    (ann,) = world.start(people=1, bots=["easy"])

    def crawl(raw):
        if not isinstance(read_message(raw).body, Batch):
            return [raw]
        # The heartbeats wait behind it.
        ann.mute = True
        world.after(40, lambda: eve.do(lambda peer: peer.receive(raw)))
        return []

    ann.tamper = crawl
    eve = world.spectator()
    world.expect(lambda: eve.peer.search.caught_up, within=45)
