"""A machine that resumes from an old copy of its save never looks like a cheat."""

import pytest
from msgspec.structs import replace

from harness.simulation.moves import forge, logged, on_turn, play_until, settle, step, wire
from honor_core.game import Choice, Roll
from honor_net.errors import NotNowError
from honor_net.news import Why
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Phase, Presence
from honor_net.storage.save_file import SaveFile
from honor_net.storage.saved_game import read_log
from honor_net.storage.verify import verify
from honor_net.updates import Rewound
from honor_net.wire.entries import Away, Chose, Gone, Proof, read_entry
from honor_net.wire.messages import Beat, Reveal, read_message

BOT = Pilot("easy", 0.5)


def choosing(state):
    return isinstance(state.need, Choice)


def finish_with_nobody_accused(world, machines):
    for machine in machines:
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: world.agreed(machines), within=3000)
    for machine in machines:
        assert "cheat" not in machine.news
        assert Presence.EXPELLED not in [seat.presence for seat in machine.status.seats]


def stop(world, *machines):
    for machine in machines:
        machine.crash()
    world.run(100)


def played_on_since_a_backup(world, people=2):
    """The first machine was about to choose when its backup was made. All have stopped since."""
    machines = world.start(people=people)
    restorer = play_until(world, machines, choosing)
    backup = restorer.backup()
    step(world, machines, "rest")
    step(world, machines)
    stop(world, *machines)
    restorer.restore(backup)
    return restorer, *(m for m in machines if m is not restorer)


def signed_since(machine, count):
    entries = map(read_entry, machine.disk.entries[count:])
    return [type(entry.body) for entry in entries if entry.author == machine.key]


def test_going_on_alone_from_an_old_copy_is_a_fork_and_a_rewind(world):
    ann, ben = played_on_since_a_backup(world)
    count = len(ann.disk.entries)
    ann.boot()
    world.run(200)
    assert (ann.status.phase, signed_since(ann, count)) == (Phase.WAITING, [])
    assert "going on takes their moves back" in ann.status.problem
    ann.do(Peer.go)
    world.expect(lambda: ann.status.my_move)
    ann.do(lambda peer: peer.choose("walk"))
    assert signed_since(ann, count) == [Away, Chose]
    ben.boot()
    finish_with_nobody_accused(world, [ann, ben])
    assert ben.told(Rewound)


def test_no_move_can_be_made_between_saying_go_and_the_away(world):
    ann, _ = played_on_since_a_backup(world)
    ann.boot()
    world.run(3)
    ann.do(Peer.go)
    assert len(ann.state.present) == 2 and not ann.status.my_move
    with pytest.raises(NotNowError):
        ann.do(lambda peer: peer.choose("walk"))


def test_an_old_copy_catches_up_when_the_others_are_there(world):
    ann, ben = played_on_since_a_backup(world)
    tip = read_entry(ben.disk.entries[-1]).hash
    ann.boot()
    ben.boot()
    world.expect(lambda: ann.status.phase == Phase.PLAYING and not ann.peer.hindrance, within=3)
    assert ann.peer.tip.hash == tip
    finish_with_nobody_accused(world, [ann, ben])
    assert not ann.told(Rewound) + ben.told(Rewound)


def test_one_players_word_is_not_enough_while_another_may_know_more(world):
    machines = world.start(people=3)
    ann = play_until(world, machines, choosing)
    ben, cat = (m for m in machines if m is not ann)
    backup = ann.backup()
    ben.deaf = True
    ann.do(lambda peer: peer.choose("rest"))
    world.run(0.5)
    ann.crash()
    cat.crash()
    ben.deaf = False
    ann.restore(backup)
    ann.boot()
    world.run(10)
    assert ann.status.phase == Phase.PLAYING and not ann.status.my_move
    cat.boot()
    finish_with_nobody_accused(world, machines)


def test_a_replayed_heartbeat_confirms_nothing(world):
    machines = world.start(people=2)
    ann = play_until(world, machines, choosing)
    (ben,) = set(machines) - {ann}
    backup, sent = ann.backup(), []
    ben.tamper = lambda raw: sent.append(raw) or [raw]
    world.run(10)
    beats = [raw for raw in sent if isinstance(read_message(raw).body, Beat)]
    step(world, machines, "rest")
    stop(world, ann, ben)
    ann.restore(backup)
    ann.boot()
    for beat in beats:
        world.inject(beat)
        world.run(2)
        assert ann.status.phase == Phase.WAITING


def test_a_player_who_never_confirms_does_not_stall_the_table(world):
    ann, ben, cat = world.start()

    def ignore_challenges(raw):
        body = read_message(raw).body
        return [wire(cat, replace(body, answers=())) if isinstance(body, Beat) else raw]

    cat.tamper = ignore_challenges
    ann.crash()
    ann.boot()
    world.run(30)
    assert ann.peer.hindrance
    world.expect(lambda: not ann.peer.hindrance, within=100)
    assert not ben.peer._parts.proofs.convicted


def test_the_last_to_leave_can_go_on_from_a_copy_made_while_the_other_was_away(world):
    ann, ben = machines = world.start(people=2)
    ben.quit()
    world.expect(lambda: ann.state.present == (ann.key,) and ann.status.my_move)
    backup = ann.backup()
    ben.boot()
    world.expect(lambda: len(ben.state.present) == 2)
    step(world, machines)
    stop(world, ann, ben)
    ann.restore(backup)
    ann.boot()
    world.run(10)
    ann.do(Peer.go)
    step(world, [ann])
    ben.boot()
    finish_with_nobody_accused(world, machines)


def test_restoring_one_copy_twice(world):
    ann, ben = machines = played_on_since_a_backup(world)
    backup = ann.backup()
    for action in ("walk", "rest"):
        ann.boot()
        world.run(10)
        ann.do(Peer.go)
        world.expect(lambda: ann.status.my_move)
        ann.do(lambda peer, action=action: peer.choose(action))
        ben.boot()
        world.run(10)
        if action == "walk":
            stop(world, ann, ben)
            ann.restore(backup)
    finish_with_nobody_accused(world, machines)


@pytest.mark.parametrize("kept", range(12))
def test_a_hosts_save_cut_after_any_entry(world, kept):
    ann, ben = machines = world.start(people=2, pilot=BOT)
    world.expect(lambda: len(ann.disk.entries) > 13)
    entries, incarnation = ann.backup()
    stop(world, ann, ben)
    ann.restore((entries[:kept], incarnation))
    ann.boot()
    world.run(35)
    ben.boot()
    finish_with_nobody_accused(world, machines)


def test_a_fork_like_that_still_verifies(world, tmp_path):
    ann, ben = machines = played_on_since_a_backup(world)
    ann.boot()
    world.run(10)
    ann.do(Peer.go)
    world.run(10)
    ben.boot()
    finish_with_nobody_accused(world, machines)
    save = SaveFile.create(tmp_path / "game.honor")
    for entry in ben.disk.entries:
        save.append(entry, sync=False)
    save.close()
    assert verify(save.path).sound


def test_a_proof_that_release_1_0_logged_stays_valid(world):
    machines = world.start(people=2)
    ann = play_until(world, machines, choosing)
    (ben,) = set(machines) - {ann}
    move = forge(ann, Chose("rest"))
    ann.side = 1
    world.expect(lambda: len(ann.state.present) == len(ben.state.present) == 1)
    anns, bens = (m.peer._context.log.nodes[m.state.epoch] for m in (ann, ben))
    gone = Gone(ann.key, Why.CHEATED, Proof((move.raw, anns.entry.raw)))
    accusing = forge(ben, replace(bens.entry.body, gone=(gone,)), bens.parent.entry)
    before = [node.entry.raw for node in ben.peer._context.log.chain[: bens.entry.number]]
    assert read_log("save", [*before, accusing.raw]).state.members[ann.key].away == Why.CHEATED


def test_going_on_warns_of_a_player_with_release_1_0(world):
    ann, ben = played_on_since_a_backup(world)
    ann.boot()
    world.run(3)
    assert "accuse" not in ann.status.problem
    members = ann.state.members
    members[ben.key] = type(members[ben.key])(ben.key, members[ben.key].seats)
    assert f"release 1.0 ({ben.name}) may accuse you" in ann.status.problem


def test_a_fork_that_is_excused_gives_no_second_look_at_a_secret(world):
    ann, ben, cat = world.start()
    cat.quit()
    world.run(3)
    machines = [ann, ben]
    world.expect(lambda: ann.status.my_move or ben.status.my_move)
    for _ in range(50):
        if choosing(ann.state) and ann.state.need.seat == 0:
            break
        step(world, machines, "rest")
    assert on_turn(machines) is ann
    worse, better = sorted((forge(ann, Chose(a)) for a in ("rest", "walk")), key=lambda e: e.hash)
    sent = []
    ann.asleep, ben.tamper = True, lambda raw: sent.append(read_message(raw).body) or [raw]
    for entry in (worse, better):
        world.inject(logged(ann, entry))
        settle(world, [ben])
        world.run(3)
        assert ben.peer.tip.hash == entry.hash
        assert isinstance(ben.state.need, Roll)
    assert {body.anchor for body in sent if isinstance(body, Reveal)} == {worse.hash}


def test_a_spectator_who_alone_heard_the_lost_move_accuses_nobody(world):
    machines = world.start(people=2)
    ann = play_until(world, machines, choosing)
    (ben,) = set(machines) - {ann}
    eve = world.spectator()
    world.expect(lambda: eve.peer.search.caught_up)
    backup = ann.backup()
    ben.crash()
    ann.do(lambda peer: peer.choose("rest"))
    world.expect(lambda: eve.peer.tip == ann.peer.tip)
    stop(world, ann)
    ann.restore(backup)
    ann.boot()
    ben.boot()
    world.expect(lambda: ann.status.my_move)
    ann.do(lambda peer: peer.choose("walk"))
    finish_with_nobody_accused(world, [ann, ben, eve])
