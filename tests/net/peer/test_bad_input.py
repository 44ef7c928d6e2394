"""Anything may arrive on a topic. None of it crashes a peer, changes the game or grows memory."""

import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.simulation.moves import begin_round, forge, logged, play_until, step, wire
from harness.simulation.world import World
from honor_core.game import Choice
from honor_core.sketch.marks import Mark, Tool
from honor_net.errors import MalformedError
from honor_net.peer.catchup import BURST_ASKS
from honor_net.wire import messages
from honor_net.wire.codec import pack
from honor_net.wire.entries import Chose, read_entry, sign_entry
from honor_net.wire.limits import MAX_MESSAGE
from honor_net.wire.messages import read_message
from honor_net.wire.picture import fit, pack_marks, unpack_marks
from honor_net.wire.signing import NOTHING, Identity

STRANGER = Identity(b"s" * 32)

leaves = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=8)
    | st.binary(max_size=70)
    | st.just(NOTHING)
)
values = st.recursive(
    leaves,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner, max_size=4)
    ),
    max_leaves=8,
)

HOSTILE = [
    b"",
    b"\xc1",
    b"\x91" * 100_000,
    b"\x81\xa1v" * 50_000,
    b"\xdd\x00\x03\xff\xff" * 1000,
    b"\xdd\xff\xff\xff\xff",
    b"\xc6\xff\xff\xff\xff",
    b"\xd9\x02\xff\xfe",
    b"\x81\x90\x01",
    b"\xd7\xff" + b"\xff" * 8,
    b"\x90" * (MAX_MESSAGE + 1),
    msgpack.packb({"v": 1}),
    msgpack.packb({"v": 1, "data": [[]] * 200_000}),
]


def fingerprint(machines):
    return [(m.peer.tip.hash, len(m.peer._context.log.nodes)) for m in machines]


def signed_by(identity, table_id, body):
    """A rightly signed message with any body at all."""
    data = msgpack.packb({"body": body})
    signature = identity.sign(b"honor message" + table_id + data)
    return msgpack.packb(
        {"v": 1, "table": table_id, "sender": identity.key, "data": data, "signature": signature}
    )


@pytest.mark.parametrize("sealed", [False, True])
def test_junk_changes_nothing(dash, sealed):
    world = World(1, sealed)
    machines = world.start()
    before = fingerprint(machines)
    for junk in HOSTILE:
        world.inject(junk)
        world.inject(world.channel.seal(junk))
    assert fingerprint(machines) == before
    step(world, machines)


@given(st.binary(max_size=200) | values.map(msgpack.packb))
def test_the_parsers_refuse_anything_unsigned(data):
    for parse, raw in ((read_message, data), (read_entry, bytes(64) + data)):
        with pytest.raises(MalformedError):
            parse(raw)


@given(st.binary(max_size=60))
def test_a_picture_is_refused_or_packs_back_to_the_same_bytes(data):
    try:
        marks = unpack_marks(data)
    except MalformedError:
        return
    assert pack_marks(marks) == data


points = st.lists(st.tuples(st.integers(), st.integers()), max_size=5).map(tuple)


@given(st.lists(st.builds(Mark, st.sampled_from(Tool), points, st.integers(), st.integers())))
def test_any_mark_is_clipped_to_one_that_the_wire_carries(marks):
    fitted = tuple(map(fit, marks))
    assert unpack_marks(pack_marks(fitted)) == fitted


def test_a_message_cut_or_changed_at_any_byte_is_refused(world):
    ann, _ = world.start(people=2)
    raw = wire(ann, messages.Chat((1, 1), "Ann", "hello"))
    for at in range(len(raw)):
        for damaged in (raw[:at], raw[:at] + bytes([raw[at] ^ 1]) + raw[at + 1 :]):
            with pytest.raises(MalformedError):
                read_message(damaged)


def overheard(world):
    sent = []
    world.watchers.append(lambda machine, out: sent.extend(payload for _, payload in out))
    return sent


def busy_table(world):
    """A table in the middle of a round, and one example of every message that it has seen."""
    sent = overheard(world)
    machines = world.start()
    machines[2].quit()
    world.run(2)
    machines[2].boot()
    world.expect(lambda: all(len(m.state.present) == 3 for m in machines) and world.now > 5)
    _, guesser = begin_round(world, machines)
    guesser.do(lambda peer: peer.guess("tower"))
    guesser.do(lambda peer: peer.chat("hmm"))
    world.spectator()
    world.run(3)
    bodies = {type(message.body): message.body for message in map(read_message, sent)}
    return machines, sent, bodies


def test_a_wrong_value_in_any_field_of_any_message_crashes_nobody(world):
    machines, _, bodies = busy_table(world)
    assert len(bodies) >= 13
    examples = [msgpack.unpackb(pack(body)) for body in bodies.values()]
    table_id = machines[0].state.table_id
    before = fingerprint(machines)

    @settings(max_examples=600)
    @given(st.data())
    def check(data):
        body = dict(data.draw(st.sampled_from(examples)))
        body[data.draw(st.sampled_from(sorted(body)))] = data.draw(values)
        sender = data.draw(st.sampled_from([STRANGER, *(m.identity for m in machines)]))
        world.inject(signed_by(sender, table_id, body))
        assert all(machine.status for machine in world.machines)

    # The clock stands still, so whatever a player claims of itself, nobody times out.
    for machine in machines:
        machine.peer._parts.writer.write = lambda body: None
    check()
    assert fingerprint(machines) == before


def test_replaying_everything_ever_sent_changes_nothing(world):
    machines, sent, _ = busy_table(world)
    before = fingerprint(machines), [(m.status.round, m.chat) for m in machines]
    for payload in list(sent):
        world.inject(payload)
    world.run(1)
    assert (fingerprint(machines), [(m.status.round, m.chat) for m in machines]) == before
    assert not any(machine.peer._parts.proofs.convicted for machine in machines)


def test_entries_forged_by_an_outsider_are_dropped_and_blame_nobody(world):
    machines = world.start()
    mover = play_until(world, machines, lambda state: isinstance(state.need, Choice))
    before = fingerprint(machines)
    tip = mover.peer.tip
    own = sign_entry(STRANGER, tip.number + 1, tip.hash, Chose("walk")).raw
    in_the_movers_name = own[:64] + forge(mover, Chose("walk")).raw[64:]
    for raw in (own, in_the_movers_name):
        for identity in (STRANGER, mover.identity):
            world.inject(wire(mover, messages.Logged(raw), identity))
            world.inject(wire(mover, messages.Batch((raw,), NOTHING), identity))
    assert fingerprint(machines) == before
    assert not any(machine.peer._parts.proofs.convicted for machine in machines)


def test_a_message_for_another_table_is_dropped(dash):
    here, there = World(1), World(2)
    machines, (other, *_) = here.start(), there.start()
    before = fingerprint(machines)
    here.inject(logged(other, other.peer.tip))
    here.inject(wire(other, messages.Chat((1, 1), "Ann", "hello")))
    assert fingerprint(machines) == before
    assert not machines[0].chat


def test_a_flood_of_catch_up_requests_is_cut_off_and_players_are_still_served(world):
    ann, ben = world.start(people=2)
    sent = overheard(world)
    flood = wire(ann, messages.Ask((0, 1), ()), STRANGER)
    for _ in range(BURST_ASKS + 500):
        ann.do(lambda peer: peer.receive(flood))
    assert BURST_ASKS - 10 <= len(sent) <= BURST_ASKS
    sent.clear()
    ann.do(lambda peer: peer.receive(wire(ben, messages.Ask((9, 1), ()))))
    assert [type(read_message(raw).body) for raw in sent] == [messages.Batch]


def test_no_flood_grows_a_peers_memory(world):
    machines, _, _ = busy_table(world)
    ann, ben, _ = machines
    world.watchers.clear()

    def flood(start, count):
        for n in range(start, start + count):
            noise = n.to_bytes(32)
            stranger = Identity(noise)
            payloads = [
                wire(ben, messages.Hello(calling=True), stranger),
                wire(ben, messages.Chat((n, n), "x", "spam"), stranger),
                wire(ben, messages.Ask((n, n), (noise,)), stranger),
                wire(ben, messages.Reveal(noise, noise, noise)),
                wire(ben, messages.Vote(noise, (noise,), noise)),
                wire(ben, messages.Logged(sign_entry(ben.identity, n, noise, Chose("walk")).raw)),
            ]
            for payload in payloads:
                ann.peer.receive(payload)
            ann.peer._context.outbox.clear()
            ann.peer._context.updates.clear()

    flood(1, 1050)
    tracemalloc.start()
    try:
        flood(2000, 100)
        before = tracemalloc.get_traced_memory()[0]
        flood(3000, 500)
        growth = tracemalloc.get_traced_memory()[0] - before
    finally:
        tracemalloc.stop()
    # Keeping even 32 bytes from each of those 3,000 messages would take far more.
    assert growth < 20_000


def test_a_peer_notes_another_protocol_version_and_plays_on(world):
    machines = world.start()
    world.inject(msgpack.packb({"v": 3, "anything": [1]}))
    assert machines[0].peer.other_protocol == 3
    step(world, machines)


def unsigned(body, sender=b"keyless!" + bytes(24), table=NOTHING):
    envelope = {"v": 1, "table": table, "sender": sender, "data": pack({"body": body})}
    return msgpack.packb(envelope | {"signature": bytes(64)})


def test_a_spectator_with_no_key_may_ask_and_do_nothing_else(world):
    ann, ben = world.start(people=2)
    table, asking = ann.state.table_id, messages.Ask((9, 9), ())
    sent = []
    world.watchers.append(lambda machine, messages: sent.extend(topic for topic, _ in messages))
    world.inject(unsigned(asking))
    assert sent.count(world.channel.topic(f"to/{b'keyless!'.hex()}")) == 2
    for refused in (
        unsigned(asking, sender=ben.key, table=table),
        unsigned(messages.Chat((9, 9), "Eve", "hello"), table=table),
        unsigned(messages.Join((messages.JoiningPlayer("Eve"),), 0, NOTHING), table=table),
    ):
        with pytest.raises(MalformedError):
            read_message(refused)
