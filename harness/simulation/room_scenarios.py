"""One seed, one evening: a bad network, a scenario of faults, and then another game for everyone.

A scenario is given the machines with the host first. It runs in the lobby after a game, or in a
game, as its place in `SCENARIOS` says, and its faults all end by themselves.
"""

from collections import Counter
from contextlib import suppress

from harness.simulation.promises import require
from harness.simulation.room_promises import RoomPromises
from harness.simulation.room_world import RoomWorld
from honor_core.chance import Stream
from honor_core.registry import find_game
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_net.room_status import Late, Role, RoomOptions, Stage
from honor_net.wire.room import Contact

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
TIME_TO_UNITE = 400
TIME_TO_FINISH = 6000


def attempt(machine, action):
    """A person presses a key, and may be told that now is not the time."""
    with suppress(NotNowError):
        machine.do(action)


def for_a_while(world, seconds, machine, attribute, value=True):
    before = getattr(machine, attribute)
    setattr(machine, attribute, value)
    world.after(seconds, lambda: (setattr(machine, attribute, before), machine.do()))


def lose(world, machine, seconds, chance):
    how = chance.choice(("crash", "quit", "asleep", "deaf", "mute", "side"))
    if how in ("crash", "quit"):
        getattr(machine, how)()
        world.after(seconds + 1.1, machine.boot)
    else:
        for_a_while(world, seconds, machine, how, 1 if how == "side" else True)
    world.run(seconds + 2)


def split(world, people, chance):
    """Returns the two sides, and how long they stay apart."""
    mixed = chance.sample(people, len(people))
    cut = 1 + chance.below(len(people) - 1)
    seconds = chance.uniform(5, 90)
    for machine in mixed[:cut]:
        for_a_while(world, seconds, machine, "side", 1)
    return seconds


def host_lost(world, people, chance):
    host, seconds = people[0], chance.uniform(45, 90)
    heir = next(m for m in people[1:] if m.arrival.role is Role.PLAYER)
    chance.choice((host.crash, host.quit))()
    world.run(seconds)
    if world.loss < 0.1:
        require(heir.hosting, "the longest-present player did not take over")
    keeper = next((machine for machine in people if machine.hosting), None)
    host.boot()
    world.run(60)
    require(keeper is None or keeper.hosting, "the old host took the room back")


def host_away(world, people, chance):
    lose(world, people[0], chance.uniform(2, 70), chance)


def two_hosts_lost(world, people, chance):
    people[0].crash()
    world.run(chance.uniform(20, 40))
    lose(world, people[1], chance.uniform(20, 70), chance)
    people[0].boot()


def guest_away(world, people, chance):
    lose(world, chance.choice(people[1:]), chance.uniform(2, 70), chance)


def everyone_restarts(world, people, chance):
    for machine in people:
        machine.crash()
        world.after(chance.uniform(1, 50), machine.boot)
    world.run(51)


def broker_down(world, people, chance):
    world.set_broker(False)
    world.run(chance.uniform(10, 70))
    world.set_broker(True)
    world.run(60)
    require(people[0].hosting, "a dead broker changed the host")


def handed_over_in_a_split(world, people, chance):
    seconds = split(world, people, chance)
    world.run(chance.uniform(0, seconds))
    attempt(people[0], lambda room: room.commands.hand_over(chance.choice(people[1:]).key))
    world.run(seconds)


def two_after_one_seat(world, people, chance):
    host = people[0]
    in_lobby = host.state.stage is Stage.LOBBY
    seat = max(seat for seat, key in enumerate(host.state.sitters) if key != host.key)
    if in_lobby:
        for machine in people:
            if machine.key not in host.state.sitters:
                attempt(machine, lambda room: room.stand())
        world.run(10)
        attempt(host, lambda room: room.commands.fill(seat, "open"))
    elif sitter := host.state.sitters[seat]:
        attempt(next(m for m in people if m.key == sitter), lambda room: room.stand())
        world.run(10)
    rivals = [world.arrive(name, Role.WATCHER) for name in ("Gus", "Hal")]
    if apart := chance.below(2):
        for_a_while(world, chance.uniform(1, 20), rivals[0], "side", 1)
    for rival in rivals:
        attempt(rival, lambda room: room.sit(seat))
    world.run(45 if apart else 20)
    if in_lobby and host.hosting and host.state.stage is Stage.LOBBY:
        require(host.state.sitters[seat] in [m.key for m in rivals], "nobody got the seat")


def pause_in_a_split(world, people, chance):
    seconds = split(world, people, chance)
    for machine in chance.sample(people, 2):
        world.run(chance.uniform(0, seconds / 3))
        attempt(machine, lambda room, m=machine: m.table and m.table.pause())
    world.run(seconds)


def removal_in_a_split(world, people, chance):
    seconds = split(world, people, chance) if chance.below(4) else 0
    for _ in range(1 + chance.below(2)):
        world.run(chance.uniform(0, seconds / 2))
        host = chance.choice([machine for machine in people if machine.hosting])
        # If a new host removes one who is still there, each side rightly refuses the other.
        victim = chance.choice(people[1:])
        world.promises.removed.add(victim.key)
        attempt(host, lambda room, key=victim.key: room.commands.remove(key))
    stands = people[0].hosting and set(people[0].state.removed)
    world.run(seconds + 90)
    if stands and people[0].in_room:
        require(stands <= set(people[0].state.removed), "the first host's removal was undone")


def removal_while_one_is_away(world, people, chance):
    host, absentee, victim = people[0], *chance.sample(people[1:], 2)
    absentee.crash()
    world.run(chance.uniform(0, 50))
    world.promises.removed.add(victim.key)
    attempt(host, lambda room: room.commands.remove(victim.key))
    world.run(chance.uniform(0, 50))
    absentee.boot()


def ended_by_a_new_host(world, people, chance):
    people[0].crash()
    world.run(chance.uniform(33, 45))
    for machine in people[1:]:
        if machine.hosting:
            attempt(machine, lambda room: room.commands.end_game())
    world.run(chance.uniform(0, 20))
    people[0].boot()


LOBBY, GAME = Stage.LOBBY, Stage.PLAYING
SCENARIOS = (
    *((scenario, LOBBY) for scenario in (host_lost, host_away, two_hosts_lost, guest_away)),
    *((scenario, GAME) for scenario in (host_lost, host_away, pause_in_a_split)),
    (ended_by_a_new_host, GAME),
    *(
        (scenario, stage)
        for scenario in (
            everyone_restarts,
            broker_down,
            handed_over_in_a_split,
            two_after_one_seat,
            removal_in_a_split,
            removal_while_one_is_away,
        )
        for stage in (LOBBY, GAME)
    ),
)


def simulate_room(seed):
    """Returns a tally of what happened, or raises `BrokenPromiseError`."""
    world, chance = RoomWorld(seed), Stream(seed, "room")
    world.promises = RoomPromises(world)
    scenario, stage = SCENARIOS[seed % len(SCENARIOS)]
    people = _gather(world, chance)
    world.loss = chance.choice((0, 0, 0.02, 0.1))
    world.duplication, world.replay = chance.choice((0, 0.1)), chance.choice((0, 0.02))
    world.delay, world.jitter = chance.choice(((0.01, 0), (0.05, 0.1), (0.15, 0.3)))
    _play_a_game(world)
    if stage is GAME:
        _start(world)
        world.run(chance.uniform(0, 6))
    require(people[0].hosting, "the host was replaced for no reason")
    scenario(world, people, chance)

    _unite(world)
    if chance.below(4) == 0:
        game = find_game("amulet" if chance.below(8) == 0 else "dash")
        attempt(_host(world), lambda room: room.commands.change_game(game, {}))
    _play_a_game(world)
    state = _host(world).state
    for machine in world.machines:
        out = machine.key in state.removed
        require(machine.in_room != out or machine.key in world.promises.removed, "someone was lost")
    return Counter(
        {
            "rooms": 1,
            "games in rooms": state.games,
            "new hosts": state.host != people[0].key,
            "new codes": state.removals,
        }
    )


def _gather(world, chance):
    count, seats = 3 + chance.below(4), 2 + chance.below(3)
    kinds = ["you", *(chance.choice(("open", "open", "open", "easy")) for _ in range(seats - 1))]
    pilot = Pilot("easy", chance.choice((0.5, 2, 4)))
    options = RoomOptions(late=Late.WELCOME)
    seed = chance.choice((None, None, None, world.seed))
    host = world.found(world.add("Ann", pilot=pilot), ",".join(kinds), options=options, seed=seed)
    people = [host]
    for name in NAMES[1:count]:
        role = Role.WATCHER if len(people) > 2 and chance.below(4) == 0 else Role.PLAYER
        people.append(world.arrive(name, role, pilot))
    return people


def _host(world):
    return next(machine for machine in world.machines if machine.hosting)


def _unite(world):
    def everyone_is_in():
        for machine in world.machines:
            if machine.room.refusal and machine.key not in world.promises.removed:
                # A watcher who restarts has no key to follow a new code with, and asks for it.
                machine.invite = _host(world).invite
                machine.crash(), machine.boot()
        if not (any(m.in_room for m in world.machines) and world.united()):
            return False
        state = _host(world).state
        for machine in world.machines:
            person = state.person(machine.key)
            here = machine.in_room and person and person.contact is Contact.HERE
            if not (here or machine.room.closed or machine.key in state.removed):
                return False
        return True

    require(_poll(world, TIME_TO_UNITE, everyone_is_in), "the room did not come together again")


def _start(world):
    def started():
        host = _host(world)
        if host.state.stage is Stage.LOBBY and not host.status.starting:
            attempt(host, lambda room: room.commands.start())
        return host.state.stage is Stage.PLAYING

    require(_poll(world, 200, started), "the next game did not start")


def _play_a_game(world):
    def finished():
        host = _host(world)
        for machine in world.machines:
            table = machine.table if machine.in_room else None
            if table and table.state.pause:
                attempt(machine, lambda room, table=table: table.unpause())
        return host.state.games > games

    games = _host(world).state.games
    if _host(world).state.stage is Stage.LOBBY:
        _start(world)
    require(_poll(world, TIME_TO_FINISH, finished), "a game in the room did not end")
    _unite(world)


def _poll(world, seconds, condition):
    end = world.now + seconds
    while not condition():
        if world.now >= end:
            return False
        world.run(0.25)
    return True
