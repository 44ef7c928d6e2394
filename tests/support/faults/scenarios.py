"""One seed, one table: a bad network, a scenario of faults, and then everything heals."""

from collections import Counter

from honor_core.chance import Stream
from honor_net.plan import Pilot
from honor_net.updates import Rewound
from honor_net.wire.entries import Afresh, Away, Drawn, Return
from tests.support.faults.person import sit_down
from tests.support.faults.promises import Promises, require
from tests.support.faults.world import NAMES, World

TIME_TO_FINISH = 3000


def during(world, seconds, begin, end):
    begin()
    world.after(seconds, end)


def flag(name, value=True):
    def fault(world, machine, seconds):
        during(
            world,
            seconds,
            lambda: setattr(machine, name, value),
            lambda: (setattr(machine, name, type(value)()), machine.do()),
        )

    return fault


def restart(stop):
    def fault(world, machine, seconds):
        if machine.peer:
            during(
                world, seconds + 1, lambda: stop(machine), lambda: machine.peer or machine.boot()
            )

    return fault


def unplug(world, machine, seconds):
    during(world, seconds, lambda: machine.link(False), lambda: machine.link(world.broker_up))


def fill_disk(world, machine, seconds):
    disk = machine.disk
    during(
        world, seconds, lambda: setattr(disk, "full", True), lambda: setattr(disk, "full", False)
    )


crash, leave = restart(lambda m: m.crash()), restart(lambda m: m.quit())
split = flag("side", 1)
FAULTS = (
    crash,
    crash,
    leave,
    unplug,
    split,
    split,
    flag("deaf"),
    flag("mute"),
    flag("asleep"),
    fill_disk,
)


def one_drop(world, people, chance):
    chance.choice(FAULTS)(world, chance.choice(people), chance.uniform(5, 50))


def two_drops(world, people, chance):
    for machine in chance.sample(people, 2):
        chance.choice(FAULTS)(world, machine, chance.uniform(30, 50))


def lone_peer(world, people, chance):
    split(world, chance.choice(people), chance.uniform(32, 50))


def even_split(world, people, chance):
    seconds = chance.uniform(28, 45)
    for machine in chance.sample(people, len(people) // 2):
        split(world, machine, seconds)


def steward_leaves(world, people, chance):
    chance.choice((leave, crash))(world, people[0], chance.uniform(35, 50))


def broker_down(world, people, chance):
    during(world, 60, lambda: world.set_broker(False), lambda: world.set_broker(True))


def broker_mute(world, people, chance):
    """The connections stay open, and carry nothing."""
    for machine in world.machines:
        flag("deaf")(world, machine, 60)


def everyone_leaves(world, people, chance):
    for machine in people:
        world.after(chance.uniform(0, 5), lambda m=machine: leave(world, m, chance.uniform(5, 45)))


def storm(world, people, chance):
    for _ in range(5):
        world.after(chance.uniform(0, 45), lambda: one_drop(world, people, chance))


SCENARIOS = (
    (one_drop, (2,)),
    (one_drop, (3, 4)),
    (two_drops, (3, 4)),
    (lone_peer, (4,)),
    (even_split, (2, 4)),
    (steward_leaves, (2, 3)),
    (broker_down, (2, 3)),
    (broker_mute, (2, 3)),
    (everyone_leaves, (2, 3)),
    (storm, (2, 3, 4)),
    (storm, (2, 3)),
)


def simulate(seed):
    """Raises if a promise is broken. Returns counts of what happened, and the final hash."""
    chance = Stream(seed, "scenario")
    scenario, sizes = SCENARIOS[seed % len(SCENARIOS)]
    world = World(seed, sealed=chance.below(8) == 0)
    promises = Promises(world)
    people = _set_table(world, chance, chance.choice(sizes))
    calm = scenario in (broker_down, broker_mute)
    world.delay, world.jitter = chance.uniform(0.001, 0.1), chance.choice((0, 0.05, 0.5))
    world.loss = 0 if calm else chance.choice((0, 0.02, 0.1, 0.2))
    world.duplication, world.replay = chance.choice(((0, 0), (0.05, 0.01)))
    if chance.below(4) == 0:
        world.after(chance.uniform(0, 30), world.spectator)

    world.run(chance.uniform(0, 12))
    scenario(world, people, chance)
    horizon = world.now + (100 if scenario is storm else 62)
    # A game that ends early still has to survive every fault that is scheduled.
    world.run(horizon - world.now, lambda: scenario is not storm and world.agreed(people))
    world.loss = world.replay = 0
    healed = world.run(TIME_TO_FINISH, lambda: world.agreed() and _at_best(people[0], promises))
    require(healed, "the network healed, but the peers did not finish one game")
    promises.finish()

    counts = Counter(type(node.entry.body).__name__ for node in promises.nodes.values())
    require(not (calm and counts["Away"]), "a dead broker got someone marked away")
    tally = Counter(
        {kind.__name__: counts[kind.__name__] for kind in (Away, Return, Drawn, Afresh)}
    )
    tally["Rewound"] = sum(len(machine.told(Rewound)) for machine in world.machines)
    tally["entries"] = len(promises.nodes)
    tally["fair"] = people[0].state.terms.seed is None
    return tally, promises.best


def _at_best(machine, promises):
    return machine.peer.desk.log.tip.entry.hash == promises.best


def _set_table(world, chance, size):
    pick = chance.below(50)
    game, rules = "dash", {"timer": 30}
    if pick == 0:
        game, rules = "sticky-pit", {"timer": 30, "goal": "diamond"}
    elif pick < 3:
        game, rules = "amulet", {"timer": 30, "length": 28, "sketch": chance.choice(("on", "off"))}
    people = []
    for name in NAMES[:size]:
        autopilot = "easy" if chance.below(3) else None
        machine = world.add(name, Pilot(autopilot, chance.uniform(0.3, 2)))
        machine.clock_offset = chance.uniform(-1e5, 1e5)
        machine.clock_rate = chance.uniform(0.95, 1.05)
        machine.loses_power = chance.below(4) == 0
        people.append(machine)
    bots = ["easy"] * (4 - size if game == "sticky-pit" else chance.below(2) * (size < 4))
    seed = None if chance.below(4) else world.seed
    world.host(people[0], game, ["you", *["open"] * (size - 1), *bots], rules=rules, seed=seed)
    world.seat(people)
    for machine in people:
        if machine.pilot.autopilot is None:
            sit_down(machine, Stream(world.seed, machine.name))
    return people
