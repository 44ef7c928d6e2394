"""Simulated tables for the tests of pauses, late seats and the host's orders."""

from harness.simulation.world import Room
from honor_net.status import Player


def in_a_room(machines, host):
    """Returns the room, whose `host` can be changed."""
    room = Room(host.key)
    for machine in machines:
        machine.enter(room)
    return room


def arrive(world, name="Eve"):
    machine = world.spectator(name)
    world.expect(lambda: machine.peer.has_log and machine.peer.search.caught_up)
    return machine


def seat_late(world, host, machine, seat, player=None):
    machine.do(lambda peer: peer.ask_for_late_seat(seat, player or Player(machine.name)))
    host.do(lambda peer: peer.admit(machine.key, seat))
    world.expect(lambda: machine.status.my_seats == (seat,) and not machine.peer.hindrance, 5)


def everywhere(world, machines, condition, within=3):
    world.expect(lambda: all(condition(machine.status) for machine in machines), within)


def presences(machine):
    return [str(seat.presence) for seat in machine.status.seats]


def play_out(world, machines):
    for machine in machines:
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: world.agreed(machines), within=3000)
