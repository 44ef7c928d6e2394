"""One seed, one game of Doodle with 3 to 24 peers, under the faults that other tables meet."""

from collections import Counter
from dataclasses import replace
from hashlib import blake2b
from unittest.mock import patch

from nacl.bindings import crypto_box, crypto_box_seed_keypair, crypto_sign_ed25519_pk_to_curve25519

from harness.simulation import scenarios
from harness.simulation.drops import FAULTS
from harness.simulation.person import sit_down
from harness.simulation.promises import Promises, require
from harness.simulation.requests import Evening
from harness.simulation.world import NAMES, World
from honor_core.chance import Stream
from honor_net.plan import Pilot
from honor_net.updates import Rewound
from honor_net.wire.entries import Skipped

SIZES = (3, 3, 3, 4, 4, 5, 6, 8, 12, 24)
REQUESTS = 4


def drawer_drops(world, people, chance):
    drawer = next((m for m in people if m.key == people[0].state.author), people[0])
    chance.choice(FAULTS)(world, drawer, chance.uniform(12, 40))


SCENARIOS = (
    drawer_drops,
    scenarios.one_drop,
    scenarios.two_drops,
    scenarios.lone_peer,
    scenarios.even_split,
    scenarios.steward_leaves,
    scenarios.broker_down,
    scenarios.everyone_leaves,
    scenarios.storm,
)


def _seal_repeatably(key, data):
    """libsodium's sealed box with a key that is not random, so that a seed fixes every hash."""
    theirs = crypto_sign_ed25519_pk_to_curve25519(key)
    public, private = crypto_box_seed_keypair(blake2b(key + data, digest_size=32).digest())
    nonce = blake2b(public + theirs, digest_size=24).digest()
    return public + crypto_box(data, nonce, theirs, private)


@patch("honor_net.wire.sealed.seal_to", _seal_repeatably)
def simulate_doodle(seed, size=None, hurried=False):
    """Raises if a promise is broken. Returns counts of what happened, and the final hash.

    In a `hurried` game every peer is on autopilot at pace 0, so that it soon ends.
    """
    chance = Stream(seed, "doodle")
    scenario, size = SCENARIOS[seed % len(SCENARIOS)], size or chance.choice(SIZES)
    world = World(seed, sealed=chance.below(8) == 0)
    promises = Promises(world)
    people = _set_table(world, chance, size, hurried)
    world.delay, world.jitter = chance.uniform(0.001, 0.1), chance.choice((0, 0.05, 0.5))
    world.loss = chance.choice((0, 0.02, 0.1, 0.2))
    world.duplication, world.replay = chance.choice(((0, 0), (0.05, 0.01)))
    if chance.below(4) == 0:
        world.after(chance.uniform(0, 30), lambda: world.spectator("Eve", world.language_of("Eve")))
    world.run(chance.uniform(0, 0.2 if hurried else 12))
    people = chance.sample(people, len(people))
    # With at most one player gone for good, two are always left to finish the game.
    requests = seed % REQUESTS == REQUESTS - 1 and size > 3
    if requests:
        Evening(world, people)
    scenario(world, people, chance)
    brief = scenario is not scenarios.storm and not requests
    world.run(100 if scenario is scenarios.storm else 62, lambda: brief and _at_best(world))
    world.loss = world.replay = 0
    healed = world.run(scenarios.TIME_TO_FINISH, lambda: _at_best(world))
    require(healed, "the network healed, but the peers did not finish one game")
    promises.finish()

    bodies = [node.entry.body for node in promises.nodes.values()]
    tally = Counter(type(body).__name__ for body in bodies)
    tally["voted skips"] = sum(isinstance(body, Skipped) and bool(body.votes) for body in bodies)
    tally["translated"] = sum(bool(getattr(body, "translations", None)) for body in bodies)
    tally["Rewound"] = sum(len(machine.told(Rewound)) for machine in world.machines)
    tally["points"], tally["peers"] = sum(people[0].status.scores), size
    return tally, promises.best


def _at_best(world):
    promises = world.promises
    if not promises.nodes[promises.best].state.over:
        return False
    return world.agreed() and world.machines[0].peer.tip.hash == promises.best


def _set_table(world, chance, size, hurried):
    people = []
    for name in NAMES[:size]:
        autopilot = chance.choice(("easy", "hard", None, None))
        pilot = Pilot("hard", 0) if hurried else Pilot(autopilot, chance.uniform(0.1, 1))
        machine = world.add(name, replace(pilot, language=world.language_of(name)))
        machine.clock_offset = chance.uniform(-1e5, 1e5)
        machine.clock_rate = chance.uniform(0.95, 1.05)
        machine.loses_power = chance.below(4) == 0
        people.append(machine)
    seats = ["you", *["open"] * (size - 1), *["medium"] * (size < 24) * chance.below(2)]
    world.host(people[0], "doodle", seats, rules={"timer": 30, "laps": 2 if size == 3 else 1})
    world.seat(people)
    for machine in people:
        if machine.pilot.autopilot is None:
            sit_down(machine, Stream(world.seed, machine.name))
    return people
