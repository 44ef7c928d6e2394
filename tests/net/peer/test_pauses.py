"""A pause stops every clock, and nobody loses their seat by it."""

import pytest

from harness.simulation.moves import BOX, begin_round, drawings, forge, on_turn, play_until, step
from honor_core.game import Sketch
from honor_core.sketch.record import Ending
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.log.referee import admit
from honor_net.news import Paused, Unpaused
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Phase
from honor_net.wire import entries
from tests.support.powers import arrive, everywhere, in_a_room, play_out, presences


def pause(world, machines, who):
    who.do(Peer.pause)
    everywhere(world, machines, lambda status: status.paused_by)


def unpause(world, machines, who, within=3):
    who.do(Peer.unpause)
    everywhere(world, machines, lambda status: not status.paused_by, within)


def test_a_pause_stops_the_bots_until_its_player_ends_it(world):
    machines = ann, ben, cat = world.start(bots=["easy"], pilot=Pilot("easy", 1))
    assert ann.disk.version == 1
    pause(world, machines, cat)
    tip = ann.peer.tip
    world.run(100)
    assert (ann.peer.tip, ann.status.paused_by, ann.status.features) == (tip, "Cat", {"pause"})
    assert [m.status.can_unpause for m in machines] == [True, False, True]
    with pytest.raises(NotNowError, match="Only Cat or the host"):
        ben.do(Peer.unpause)
    unpause(world, machines, cat)
    assert [c for s in ben.steps for c in s.changes] == [Paused("Cat"), Unpaused("Cat")]
    play_out(world, machines)


def test_no_move_is_taken_in_a_pause(world):
    machines = world.start()
    mover = on_turn(machines)
    pause(world, machines, machines[1])
    assert not mover.status.my_move
    for action in (Peer.roll, Peer.nudge, lambda peer: peer.choose("walk")):
        with pytest.raises(NotNowError, match="Ben has paused the game"):
            mover.do(action)
    with pytest.raises(IllegalEntryError, match="paused"):
        admit(mover.peer._context.log.tip, forge(mover, entries.Chose("walk")))


def test_the_turn_clock_keeps_what_it_had_left(world):
    machines = world.start(turn_clock=20)
    mover = on_turn(machines)
    world.run(12)
    left = mover.status.deadline - mover.now
    pause(world, machines, mover)
    world.run(100)
    assert mover.status.deadline is None
    unpause(world, machines, mover)
    assert mover.status.deadline - mover.now == pytest.approx(left, abs=0.2)
    world.expect(lambda: mover.status.autopilot, within=left + 0.1)


def test_a_round_goes_on_with_its_picture_and_its_time(world):
    machines = world.start(rules={"timer": 30})
    drawer, guesser = begin_round(world, machines)
    world.run(10)
    before = guesser.status.round
    pause(world, machines, guesser)
    world.run(200)
    eve = arrive(world)
    world.run(5)
    for machine in (*machines, eve):
        view = machine.status.round
        assert (view.key, view.marks, view.hint) == (before.key, before.marks, before.hint)
        assert (view.deadline, view.paused_left) == (None, pytest.approx(20, abs=0.3))
    for machine, action in ((drawer, lambda p: p.draw(BOX)), (guesser, lambda p: p.guess("a"))):
        with pytest.raises(NotNowError, match="paused"):
            machine.do(action)
    unpause(world, machines, guesser)
    world.run(18)
    guesser.do(lambda peer: peer.guess("lighthouse"))
    world.expect(lambda: drawings(drawer), within=1)
    record = drawings(drawer)[0].record
    assert (record.ending, record.seconds) == (Ending.GUESSED, pytest.approx(28, abs=0.3))


def test_a_guesser_who_missed_the_pause_gets_the_time_back(world):
    machines = world.start(rules={"timer": 30})
    drawer, guesser = begin_round(world, machines)
    guesser.deaf = True
    pause(world, [drawer], drawer)
    world.run(60)
    unpause(world, [drawer], drawer)
    guesser.deaf = False
    world.run(6)
    assert guesser.status.round.deadline == pytest.approx(drawer.status.round.deadline, abs=0.3)


def test_a_bot_stops_drawing(world):
    machines = ann, _ = world.start(people=2)
    drawer = play_until(world, machines, lambda state: isinstance(state.need, Sketch))
    drawer.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: ann.status.round.marks)
    assert not ann.status.round.done
    pause(world, machines, ann)
    world.run(1)
    before = ann.status.round
    world.run(100)
    assert ann.status.round == before
    unpause(world, machines, ann)
    world.expect(lambda: ann.status.round.done)
    assert ann.status.round.key == before.key


def test_silence_in_a_pause_costs_nothing_until_the_game_is_to_go_on(world):
    machines = ann, ben, cat = world.start()
    assert on_turn(machines) is ann
    pause(world, machines, ben)
    ann.asleep = True
    world.run(200)
    assert presences(ben) == ["reconnecting", "here", "here"]
    unpause(world, [ben, cat], ben)
    assert presences(cat) == ["away", "here", "here"]


@pytest.mark.parametrize("stop", ["quit", "crash"])
def test_any_player_can_end_the_pause_of_someone_who_has_gone(world, stop):
    machines = ann, ben, cat = world.start()
    pause(world, machines, ann)
    getattr(ann, stop)()
    world.run(100)
    assert (cat.status.paused_by, cat.status.can_unpause) == ("Ann", True)
    unpause(world, [ben, cat], cat)


def test_autopilots_go_on_when_whoever_paused_has_gone(world):
    machines = ann, ben, cat = world.start(pilot=Pilot("easy", 1))
    pause(world, machines, cat)
    cat.crash()
    play_out(world, [ann, ben])


def test_an_autopilot_keeps_its_own_pause_but_not_one_from_before_it_resumed(world):
    (ann,) = world.start(people=1, bots=["easy"], pilot=Pilot("easy", 5))
    for _ in range(2):
        ann.do(Peer.pause)
        world.run(60)
        assert ann.status.paused_by == "Ann"
        ann.crash()
        ann.boot()
        everywhere(world, [ann], lambda status: not status.paused_by)


def test_an_overruled_player_must_let_everyone_have_a_turn(world):
    machines = ann, ben, _ = world.start()
    pause(world, machines, ben)
    unpause(world, machines, ann)
    assert ben.news.endswith("Ann ended Ben's pause.")
    with pytest.raises(NotNowError, match="when everyone has had a turn"):
        ben.do(Peer.pause)
    turn = ben.steps[-1].turn
    for machine in machines:
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: ben.status.can_pause, within=600)
    assert ben.steps[-1].turn == turn + 3


def test_a_host_with_no_seat_pauses_and_a_mere_watcher_cannot(world):
    machines = ann, *_ = world.start()
    eve, fay = arrive(world), arrive(world, "Fay")
    in_a_room([*machines, eve, fay], eve)
    with pytest.raises(NotNowError, match="Only a player or the host"):
        fay.do(Peer.pause)
    pause(world, [*machines, eve], eve)
    assert (ann.status.paused_by, ann.status.can_unpause) == ("Eve (host)", False)
    unpause(world, machines, eve)


def test_old_requests_change_nothing(world):
    machines = _, ben, _ = world.start()
    said = []
    world.watchers.append(lambda _, sent: said.extend(payload for _, payload in sent))
    pause(world, machines, ben)
    unpause(world, machines, ben)
    old = list(said)
    for paused in (False, True):
        if paused:
            pause(world, machines, ben)
        tip = ben.peer.tip
        for payload in old:
            world.inject(payload)
        world.run(5)
        assert ben.peer.tip == tip


def test_an_author_who_sits_on_a_request_is_marked_away(world, monkeypatch):
    ann, ben, cat = world.start()
    monkeypatch.setattr(ann.peer._parts.requests, "hear", lambda message: None)
    ben.do(Peer.pause)
    everywhere(world, [ben, cat], lambda status: status.paused_by, within=35)
    assert "Ann held up a request to the table." in cat.news


def test_a_pause_that_a_rewind_takes_back_is_logged_again(world):
    machines = ann, ben, cat = world.start()
    ann.side = 1
    pause(world, [ann], ann)
    world.expect(lambda: presences(ben)[0] == "away")
    step(world, [ben, cat])
    ann.side = 0
    everywhere(world, machines, lambda status: status.paused_by == "Ann", within=10)


def test_a_paused_game_is_still_paused_when_everyone_resumes(world):
    machines = world.start()
    pause(world, machines, machines[1])
    for machine in machines:
        machine.crash()
    for machine in machines:
        machine.boot()
    world.run(10)
    assert {(m.status.phase, m.status.paused_by) for m in machines} == {(Phase.PLAYING, "Ben")}
    unpause(world, machines, machines[1])
