"""A dishonest peer is refused and named, and the others play on with a bot in its seat."""

import pytest
from msgspec.structs import replace

from harness.simulation.moves import (
    begin_round,
    drawings,
    forge,
    logged,
    on_turn,
    play_until,
    step,
    wire,
)
from honor_core.game import Choice, Roll
from honor_net.log.referee import convict
from honor_net.log.rolls import commit, place_after
from honor_net.news import Why
from honor_net.status import Presence
from honor_net.storage.saved_game import read_log
from honor_net.wire.entries import Away, Chose, Gone, Proof, Word
from honor_net.wire.messages import Accuse, Back, Reveal, read_message
from honor_net.wire.signing import NOTHING


def choosing(state):
    return isinstance(state.need, Choice)


def send_as(cheat, payload):
    """Its honest peer falls silent, and this goes out in its name."""
    cheat.asleep = True
    cheat.world.inject(payload)


def assert_pinned(world, machines, cheat, reason, refused=None):
    honest = [machine for machine in machines if machine is not cheat]
    (seat,) = cheat.state.members[cheat.key].seats
    # Well before silence alone would have cost it the seat.
    world.expect(lambda: all(not m.state.is_present(cheat.key) for m in honest), within=10)
    late = world.spectator()
    world.expect(lambda: late.peer.search.caught_up)
    for machine in [*honest, late]:
        presences = [info.presence for info in machine.status.seats]
        assert [s for s, p in enumerate(presences) if p == Presence.EXPELLED] == [seat]
        assert f"{cheat.name} cheated" in machine.news
        assert reason in machine.news
        assert refused is None or refused.hash not in machine.peer._context.log.nodes
    for machine in honest:
        assert set(machine.peer._parts.proofs.convicted) == {cheat.key}
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: world.agreed(honest), within=2000)
    saved = read_log("save", honest[0].disk.entries)
    assert saved.tip.entry.hash == honest[0].peer.tip.hash


def test_a_false_reveal(world):
    machines = world.start()
    cheat = next(m for m in machines if m is not on_turn(machines))
    state = cheat.state
    fresh = commit(cheat.identity, state.table_id, place_after(state.anchor))
    send_as(cheat, wire(cheat, Reveal(state.anchor, b"x" * 32, fresh)))
    assert_pinned(world, machines, cheat, "a secret that they had not committed to")


def test_a_copied_commitment_cannot_be_opened_with_its_owners_secret(world):
    machines = world.start()
    ann, ben, _ = machines
    world.run(1)
    anns = ann.peer._parts.rolls._reveals[ann.key][1]
    # Even had Ben pledged Ann's commitment, it is bound to her key.
    for machine in machines:
        machine.state.pledges[ben.key] = machine.state.pledges[ann.key]
    proof = Proof(message=wire(ben, anns))
    assert convict(proof, ann.peer._context.log.tip).key == ben.key


def test_a_roll_that_does_not_match_its_reveals(world):
    machines = world.start()
    cheat = on_turn(machines)
    world.expect(lambda: cheat.peer._parts.rolls.rolled(cheat.state.need))
    true = cheat.peer._parts.rolls.rolled(cheat.state.need)
    entry = forge(cheat, replace(true, value=true.value % 6 + 1))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "does not match its reveals", entry)


def test_a_roll_that_leaves_out_a_reveal(world):
    machines = world.start()
    cheat = on_turn(machines)
    world.expect(lambda: cheat.peer._parts.rolls.rolled(cheat.state.need))
    true = cheat.peer._parts.rolls.rolled(cheat.state.need)
    entry = forge(cheat, replace(true, reveals=true.reveals[:2]))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "not made from everyone's reveals", entry)


def test_playing_a_card_not_held(world):
    machines = world.start("amulet", rules={"length": 28})
    world.expect(lambda: any(m.status.my_move for m in machines))

    def without_an_amulet(state):
        return choosing(state) and "amulet" not in state.play.hands[state.need.seat]

    cheat = play_until(world, machines, without_an_amulet)
    entry = forge(cheat, Chose("play amulet"))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "Amulet", entry)


@pytest.mark.parametrize(
    ("instead", "reason"), [("stop", "can't be kept"), ("draw", "only at the start of a turn")]
)
def test_keeping_a_card_that_had_to_be_played(world, instead, reason):
    machines = world.start("amulet", rules={"length": 28})
    world.expect(lambda: any(m.status.my_move for m in machines))

    def forced(state):
        return choosing(state) and all(str(o).startswith("play") for o in state.need.options)

    cheat = play_until(world, machines, forced)
    entry = forge(cheat, Chose(instead))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, reason, entry)


def test_a_move_out_of_turn(world):
    machines = world.start()
    mover = play_until(world, machines, choosing)
    cheat = next(m for m in machines if m is not mover)
    entry = forge(cheat, Chose("walk"))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "not their turn", entry)


def ended(drawer):
    side = drawer.peer._parts.rounds._drawer
    drawer.asleep = True
    side._round.give_up()
    return side.entry()


def test_changing_the_word_at_the_end(world):
    machines = world.start()
    cheat, _ = begin_round(world, machines)
    entry = forge(cheat, replace(ended(cheat), word="windmill"))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "not the one chosen", entry)


def test_committing_to_a_second_word(world):
    machines = world.start()
    cheat, _ = begin_round(world, machines)
    entry = forge(cheat, Word(b"w" * 32))
    send_as(cheat, logged(cheat, entry))
    assert_pinned(world, machines, cheat, "changes the word", entry)


@pytest.mark.parametrize("third_heard_the_reply", [True, False])
def test_leaving_out_a_guess_that_it_had_answered(world, third_heard_the_reply):
    machines = world.start()
    cheat, guesser = begin_round(world, machines)
    (third,) = set(machines) - {cheat, guesser}
    third.deaf = not third_heard_the_reply
    guesser.do(lambda peer: peer.guess("tower"))
    world.expect(lambda: guesser.status.round.guesses)
    world.run(0.1)
    third.deaf = False
    entry = forge(cheat, replace(ended(cheat), guesses=()))
    send_as(cheat, logged(cheat, entry))
    assert bool(drawings(third)) != third_heard_the_reply
    assert_pinned(world, machines, cheat, "left out a guess", entry)


def test_two_entries_with_one_parent(world):
    machines = world.start()
    cheat = play_until(world, machines, choosing)
    first, second = (forge(cheat, Chose(action)) for action in ("rest", "walk"))
    send_as(cheat, logged(cheat, first))
    world.inject(logged(cheat, second))
    assert_pinned(world, machines, cheat, "two entries with one parent", second)


def test_two_entries_with_one_parent_each_shown_to_a_different_player(world):
    machines = world.start()
    cheat = play_until(world, machines, choosing)
    cheat.asleep = True
    for machine, action in zip(
        sorted(set(machines) - {cheat}, key=machines.index), ("rest", "walk"), strict=True
    ):
        payload = logged(cheat, forge(cheat, Chose(action)))
        machine.do(lambda peer, payload=payload: peer.receive(payload))
    assert_pinned(world, machines, cheat, "two entries with one parent")


def test_an_accusation_without_proof_convicts_nobody(world):
    machines = ann, ben, cat = world.start()
    step(world, machines)
    true_entry = ann.peer.tip.raw
    for proof in (
        Proof(),
        Proof((true_entry,)),
        Proof((true_entry, true_entry)),
        Proof((b"junk",)),
    ):
        world.inject(wire(cat, Accuse(proof)))
    assert not ann.peer._parts.proofs.convicted
    assert not ben.peer._parts.proofs.convicted


def test_calling_someone_a_cheat_in_the_log_needs_proof(world):
    ann, ben = machines = world.start(people=2)
    ben.asleep = True
    world.expect(lambda: not ann.state.is_present(ben.key))
    away = ann.peer._context.log.tip
    slander = replace(away.entry.body, gone=(Gone(ben.key, Why.CHEATED),))
    assert isinstance(slander, Away)
    entry = forge(ann, slander, parent=away.parent.entry)
    assert convict(Proof((entry.raw,)), away.parent).key == machines[0].key


def test_a_cheat_is_not_let_back_in(world):
    machines = world.start()
    mover = play_until(world, machines, choosing)
    cheat = next(m for m in machines if m is not mover)
    world.inject(logged(cheat, forge(cheat, Chose("walk"))))
    world.expect(lambda: not cheat.state.is_present(cheat.key))
    world.inject(wire(cheat, Back(cheat.state.epoch, NOTHING)))
    world.run(60)
    assert not mover.state.is_present(cheat.key)
    assert "proof that this seat cheated" in cheat.status.problem


def test_a_peer_that_withholds_its_reveal_is_marked_away_and_named(world):
    machines = world.start()
    mover = play_until(world, machines, choosing)
    miser = next(m for m in machines if m is not mover)
    miser.tamper = lambda raw: [] if isinstance(read_message(raw).body, Reveal) else [raw]
    step(world, machines, "rest")
    assert isinstance(mover.state.need, Roll)
    assert not world.run(28, lambda: not mover.state.is_present(miser.key))
    world.expect(lambda: not mover.state.is_present(miser.key), within=6)
    assert f"{miser.name} did not send their part of a roll" in mover.news
    assert not mover.peer._parts.proofs.convicted
    # It can't come straight back and hold up the next roll too.
    assert not world.run(25, lambda: mover.state.is_present(miser.key))
