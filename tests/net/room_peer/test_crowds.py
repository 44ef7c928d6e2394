"""What a crowded table costs, in messages delivered."""

from collections import Counter

import pytest

from harness.simulation.room_world import RoomWorld
from honor_net.plan import Pilot
from honor_net.room_status import Role
from honor_net.status import Presence
from honor_net.wire.channel import TABLE, inbox
from honor_net.wire.messages import Beat, read_received

PERSON = Pilot(None, 0.5)
PLAYERS = 12


@pytest.fixture
def crowd():
    world = RoomWorld(seed=1)
    names = " ".join(f"Player{number}" for number in range(PLAYERS))
    machines = world.gather(names, "you,open", PERSON, game="doodle")
    world.expect(lambda: all(m.table and m.table.seated for m in machines))
    world.expect(lambda: not any(m.table.hindrance for m in machines))
    world.run(0.5)
    world.traffic = []
    return world, machines


def sent_to(world, place):
    topic = world.machines[0].room.channel.topic(place)
    return [(sender, payload) for sender, to, payload in world.traffic if to == topic]


def beats_to(world, place):
    unseal = world.machines[0].room.channel.unseal
    sent = sent_to(world, place)
    return Counter(who for who, raw in sent if isinstance(read_received(unseal(raw)).body, Beat))


def test_an_arrival_does_not_make_everyone_speak_to_everyone(crowd):
    world, machines = crowd
    began = world.now
    late = world.arrive("Late", pilot=PERSON)
    world.expect(lambda: late.table and late.table.seated and not late.table.hindrance)
    watcher = world.arrive("Eve", Role.WATCHER)
    world.expect(lambda: watcher.table)
    # Neither had to wait for the heartbeats that were due anyway.
    assert world.now - began < 1
    assert len(beats_to(world, TABLE).keys() - {late}) == 2
    assert beats_to(world, inbox(late.key)).keys() >= set(machines[2:])


def test_others_greet_a_newcomer_when_the_first_have_gone(crowd):
    world, machines = crowd
    world.begin(machines[0])
    for machine in machines[:2]:
        machine.crash()
    world.run(6)
    world.traffic.clear()
    watcher = world.add("Eve", Role.WATCHER)
    watcher.boot()
    world.expect(lambda: watcher.table, 0.5)


@pytest.mark.parametrize(("delay", "most"), [(3, 8), (6, 4)])
def test_late_echoes_do_not_multiply_the_heartbeats(crowd, delay, most):
    world, machines = crowd
    world.begin(machines[0])
    world.delay = delay
    world.run(6)
    world.traffic.clear()
    world.run(8)
    assert max(beats_to(world, TABLE).values()) <= most
    world.delay = 0.01
    world.expect(lambda: not any(machine.table.hindrance for machine in machines), 15)
    assert {seat.presence for seat in machines[0].table.status().seats} == {Presence.HERE}


def test_only_a_heartbeat_with_news_needs_a_tick_at_once(crowd):
    world, (ann, ben, *_) = crowd

    def next_beat_is_routine(action=lambda: None):
        world.traffic.clear()
        ann.deaf = True
        ben.do(lambda _: action())
        world.expect(lambda: beats_to(world, TABLE)[ben])
        payload = next(raw for sender, raw in sent_to(world, TABLE) if sender is ben)
        return ann.table.receive(payload)

    world.run(2.5)
    assert next_beat_is_routine()
    assert not next_beat_is_routine(ben.table.leave)
