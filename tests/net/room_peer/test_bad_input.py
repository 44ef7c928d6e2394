"""Forged, replayed and malformed messages, and more people than a room takes."""

import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from harness.simulation.room_world import RoomWorld
from honor_core.registry import find_game
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.room_status import MAX_PLAYERS, MAX_WATCHERS, Role
from honor_net.wire import room as wire
from honor_net.wire.codec import pack, unpack
from honor_net.wire.messages import Chat, JoiningPlayer
from honor_net.wire.signing import Identity, digest, seal_to

STRANGER = Identity(bytes(32))


def send(world, to, identity, body, place=wire.ROOM, claiming=None):
    raw = wire.sign_room_message(identity, to.room.room_id, body).raw
    if claiming:
        raw = pack(unpack(raw, dict) | {"sender": claiming})
    world.inject(to.room.channel.topic(place), to.room.channel.seal(raw))


def facts(machine):
    return replace(machine.state, term=0, number=0), machine.room.closed, machine.chat


def forgeries(state, forger, victim):
    seized = replace(state, number=999, late=wire.Late.WELCOME, removed=(victim,), bot_points=9)
    if not state.person(forger):
        seized = seized.with_people([replace(state.people[1], key=forger)])
    yield seized
    for term in (state.term, state.term + 1, 2**31):
        yield replace(seized, host=forger, term=term)
        yield replace(seized, host=forger, term=term, replaced=(state.host,))
        yield wire.Beat((9, 9), (term, 999), bytes(32), leaving=True)
        sealed = (wire.Sealed(p.key, seal_to(p.key, bytes(10))) for p in state.people)
        yield wire.Moved((term, 999), tuple(sealed), ())
        yield wire.Moved((term, 999), (), (victim, state.host))
        yield wire.Stand((9, term), (term, 999))


@pytest.mark.parametrize("who", ["a player", "a stranger", "the host before", "the host's name"])
def test_only_the_host_can_change_the_room(world, who):
    ann, ben, cat = people = world.gather()
    ann.command("hand_over", cat.key)
    world.run(5)
    before = [facts(machine) for machine in people]
    forger = {"a player": ben.identity, "the host before": ann.identity}.get(who, STRANGER)
    claiming = cat.key if who == "the host's name" else None
    for body in forgeries(cat.state, claiming or forger.key, ben.key):
        send(world, cat, forger, body, claiming=claiming)
        world.run(0.3)
    world.run(60)
    assert [facts(machine) for machine in people] == before
    assert world.united() and cat.hosting


def test_a_player_who_fakes_a_split_does_not_become_host(world):
    ann, ben, cat = world.gather()
    ben.side = 1
    world.expect(lambda: ben.hosting)
    ben.side = 0
    world.expect(lambda: world.united() and ben.room.settled, within=10)
    assert ann.hosting and "Ben is the host" not in cat.news


def test_replaying_a_whole_evening_changes_nothing(world):
    world.traffic = []
    ann, ben, cat, dan = world.gather("Ann Ben Cat Dan")
    ben.do(lambda room: room.say("hello"))
    ben.do(lambda room: room.stand())
    ann.command("mute", cat.key, True)
    world.play(ann)
    ben.do(lambda room: room.sit())
    ann.command("mute", cat.key, False)
    dan.quit()
    ann.command("hand_over", ben.key)
    world.run(5)
    cat.crash(), cat.boot()
    world.run(5)
    recorded, world.traffic = world.traffic, None
    before = [facts(machine) for machine in (ann, ben, cat)]
    for _, topic, payload in recorded:
        world.inject(topic, payload)
    world.run(5)
    assert [facts(machine) for machine in (ann, ben, cat)] == before
    assert ann.chat == [("Ben", "hello")]


def test_a_replayed_heartbeat_does_not_keep_a_dead_host_in_place(world):
    world.traffic = []
    ann, ben = world.gather("Ann Ben")
    world.run(10)
    recorded = [message for sender, *message in world.traffic if sender is ann]
    ann.crash()
    for _ in range(7):
        for topic, payload in recorded[-12:]:
            world.inject(topic, payload)
        world.run(5)
    assert ben.hosting


def test_only_people_in_the_room_can_chat_in_it(world):
    ann, _ = world.gather("Ann Ben")
    send(world, ann, STRANGER, Chat((0, 1), "Ben", "I resign"))
    assert ann.chat == []


def crowd(world, host, role, count, **wish):
    for number in range(count):
        identity = Identity(digest(b"crowd", role.encode(), b"%d" % number))
        players = (JoiningPlayer(f"\x1b[2J{role} {number}", 99),)
        beat = host.room._parts.heartbeats.beat()
        asked = wire.Wish((0, 1), players, role, True, **wish)
        here = wire.Here((0, 2), beat.stamp, beat.version, beat.state, asked)
        send(world, host, identity, here, wire.room_inbox(host.key))


def test_a_room_takes_its_stated_numbers_and_tells_the_next(world):
    (ann,) = world.gather("Ann", seats="you,open")
    crowd(world, ann, Role.PLAYER, MAX_PLAYERS + 5)
    crowd(world, ann, Role.WATCHER, MAX_WATCHERS + 5)
    roles = [person.role for person in ann.status.people]
    assert roles.count(Role.PLAYER) == MAX_PLAYERS >= 24
    assert roles.count(Role.WATCHER) == MAX_WATCHERS >= 100
    assert all(p.name.isprintable() for p in ann.status.people) and ann.status.seats[1].piece == 1
    world.run(2)
    late = world.add("Zed", Role.WATCHER)
    late.boot()
    world.expect(lambda: late.room.refusal)
    assert "128 watchers" in late.room.refusal.cause
    world.expect(lambda: late.room.settled)
    assert [person.name for person in late.status.people if not person.gone] == ["Ann", "Zed"]


def test_nobody_can_slip_in_unlisted_as_a_gateway(world):
    (ann,) = world.gather("Ann", seats="you,open")
    crowd(world, ann, Role.GATEWAY, 1, entrance="ssh evil")
    assert len(ann.state.people) == 1 and not ann.status.entrances


@pytest.mark.parametrize(
    "change", [{"game": "chess"}, {"rules": {"timer": 0}}, {"rules": {}}, {"kinds": ("a", "b")}]
)
def test_terms_that_this_release_lacks_ask_for_an_upgrade(world, change):
    ann, ben = world.gather("Ann Ben")
    terms = replace(ann.state.terms, **change)
    send(world, ann, ann.identity, replace(ann.state, number=99, terms=terms))
    assert ben.room.closed.advice == "Please upgrade."


def test_no_bytes_make_a_peer_raise(dash):
    world = RoomWorld()
    ann, ben = world.gather("Ann Ben")
    world.traffic = []
    ben.do(lambda room: room.say("hello"))
    ann.command("change_game", find_game("amulet"), {})
    world.run(3)
    channel = ann.room.channel
    envelopes = [unpack(channel.unseal(data), dict) for _, t, data in world.traffic if "/room" in t]
    bodies = list(
        {b["type"]: b for b in (unpack(e["data"], dict)["body"] for e in envelopes)}.values()
    )
    odd = st.none() | st.integers(-1, 2**32) | st.text(max_size=3) | st.binary(max_size=33)
    odd |= st.lists(odd, max_size=3)

    @settings(max_examples=300)
    @given(st.sampled_from(bodies), st.data(), st.sampled_from([ann, ben]))
    def deliver(body, data, sender):
        changed = body | {data.draw(st.sampled_from(sorted(body))): data.draw(odd)}
        signed = pack({"body": changed})
        signature = sender.identity.sign(b"honor room" + ann.room.room_id + signed)
        raw = pack(envelopes[0] | {"sender": sender.key, "data": signed, "signature": signature})
        for place in (wire.ROOM, wire.room_inbox(ann.key)):
            world.inject(channel.topic(place), channel.seal(raw))
            world.inject(channel.topic(place), signed)
        assert ann.status.people and ben.status.people

    deliver()


def test_memory_stays_flat_over_fifty_games(dash):
    world = RoomWorld(seed=50)
    ann, *_ = people = world.gather(seats="you,open", pilot=Pilot("easy", 0), seed=1)
    sizes = {}
    for game in range(1, 51):
        world.play(ann)
        if game in (10, 50):
            for machine in people:
                machine.disks.clear(), machine.updates.clear()
            gc.collect()
            keys = [machine.key for machine in people]
            peers = sum(type(each) is Peer and each.key in keys for each in gc.get_objects())
            sizes[game] = peers, len(ann.memory.state), len(ann.topics)
    assert sizes[50][0] == sizes[10][0] == 2 * len(people)
    assert sizes[50][1] <= sizes[10][1] + 40 and sizes[50][2] == sizes[10][2]
