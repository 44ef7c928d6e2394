"""One seed, one table: a bad network, a scenario of faults, and then everything heals.

A scenario is given the players with its likeliest victim first.
"""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from harness.simulation.drops import FAULTS, crash, during, flag, leave, split
from harness.simulation.pages import Recorder
from harness.simulation.person import sit_down
from harness.simulation.promises import Promises, require
from harness.simulation.requests import Evening
from harness.simulation.world import NAMES, World
from honor_core.chance import Stream
from honor_core.game import Choice
from honor_core.sketch.record import Ending
from honor_net.errors import NotNowError
from honor_net.peer.parts import REMOVED
from honor_net.plan import Pilot
from honor_net.updates import Rewound
from honor_net.wire import versions
from honor_net.wire.entries import (
    Admitted,
    Afresh,
    Away,
    Drawn,
    Ended,
    Paused,
    Resigned,
    Return,
    Upgrade,
)

TIME_TO_FINISH = 6000
UPGRADES = 7
"""At one table in so many, someone asks for a feature of protocol 2 while the faults are on."""
REQUESTS = 4
"""At one table in so many, people pause, change seats and give orders while the faults are on."""
ON_SCREEN = 23
"""One real game in so many is also played through the pages."""


def one_drop(world, people, chance):
    chance.choice(FAULTS)(world, people[0], chance.uniform(2, 50))


def two_drops(world, people, chance):
    for machine in people[:2]:
        chance.choice(FAULTS)(world, machine, chance.uniform(30, 50))


def lone_peer(world, people, chance):
    split(world, people[0], chance.uniform(32, 50))


def even_split(world, people, chance):
    seconds = chance.uniform(28, 45)
    for machine in people[: len(people) // 2]:
        split(world, machine, seconds)


def steward_leaves(world, people, chance):
    steward = next(m for m in people if m.key == m.state.host)
    chance.choice((leave, crash))(world, steward, chance.uniform(35, 50))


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
        world.after(chance.uniform(0, 45), lambda: one_drop(world, _mixed(people, chance), chance))


def _mixed(people, chance):
    return chance.sample(people, len(people))


def _until_the_end(world, machines):
    def nobody_plays():
        return not any(
            machine.peer and machine.peer.hindrance != REMOVED and machine.peer.seated
            for machine in machines
        )

    world.run(TIME_TO_FINISH, lambda: world.agreed(machines) or nobody_plays())


def absent_at_the_end(world, people, chance):
    """The others finish and exit. The absentee resumes, and may go on, before they come back."""
    absentee, *others = people
    chance.choice((absentee.crash, absentee.quit))()
    _until_the_end(world, others)
    for machine in others:
        leave(world, machine, chance.uniform(5, 60))
    world.after(chance.uniform(2, 10), absentee.boot)


def split_at_the_end(world, people, chance):
    """One side of a split finishes the game before the network heals."""
    lone, *others = people
    lone.side = 1
    _until_the_end(world, chance.choice(([lone], [lone], others)))
    world.after(chance.uniform(0, 10), lambda: setattr(lone, "side", 0))


def _is_choosing(machine):
    state = machine.state
    return (
        isinstance(state.need, Choice)
        and state.author == machine.key
        and not machine.pilot.autopilot
    )


def restored_save(world, people, chance):
    """Some go back to an old or cut copy of their files, and resume before the others do."""
    if chance.below(2):
        # A roll or a bot's move would come out the same again, but a person's choice may not.
        world.run(60, lambda: any(map(_is_choosing, people)))
        people.sort(key=lambda machine: not _is_choosing(machine))
    restorers = people[: 1 + (len(people) > 2 and chance.below(2))]
    backups = {machine: machine.backup() for machine in restorers}
    if chance.below(3) == 0:
        one_drop(world, _mixed(people, chance), chance)
    world.run(chance.uniform(60, 70) if chance.below(3) == 0 else chance.uniform(1, 15))
    world.run(120, lambda: all(m.peer and not m.asleep for m in people))
    stopping = chance.sample(people, len(people)) if chance.below(4) else restorers
    for machine in stopping:
        chance.choice((machine.crash, machine.quit))()
        world.run(chance.uniform(0, 5))
    # By then, no message from before is still on its way.
    world.run(62)
    for machine, (entries, incarnation) in backups.items():
        cut = chance.below(len(entries) + 1) if chance.below(4) == 0 else len(entries)
        # The only player left has nobody to fetch the table from.
        alone = not any(m.plays for m in world.machines if m not in restorers)
        machine.restore((entries if alone else entries[:cut], incarnation))
    for machine in restorers:
        world.promises.note_restore(machine)
    # A spectator can hold entries that every player has lost, and has to start watching afresh.
    for machine in [m for m in world.machines if not m.plays]:
        if not set(machine.disk.entries) <= world.promises.children.keys():
            machine.crash()
            if machine.watching:
                world.machines.remove(machine)
            else:
                machine.restore(([], machine.incarnation))
                world.promises.note_restore(machine)
                stopping = [*stopping, machine]
    for machine in stopping:
        delay = chance.uniform(0, 5) if machine in restorers else chance.uniform(0, 60)
        world.after(delay, lambda m=machine: m.peer or m.boot())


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
    (absent_at_the_end, (2, 3)),
    (split_at_the_end, (2, 3)),
    (restored_save, (2,)),
    (restored_save, (2, 3, 4)),
)


@patch.dict(versions.FEATURES, confetti="confetti")
def simulate(seed, requests=False):
    """Raises if a promise is broken. Returns counts of what happened, and the final hash.

    With `requests`, this table has them whatever its seed.
    """
    chance = Stream(seed, "scenario")
    scenario, sizes = SCENARIOS[seed % len(SCENARIOS)]
    world = World(seed, sealed=chance.below(8) == 0)
    promises = Promises(world)
    real = seed // len(SCENARIOS) % 2 == 0
    on_screen = real and seed % ON_SCREEN == 0 and not requests
    requests = requests or (seed % REQUESTS == REQUESTS - 1 and not on_screen)
    people = _set_table(world, chance, chance.choice(sizes), real)
    recorders = {machine: Recorder(machine) for machine in people if on_screen}
    calm = scenario in (broker_down, broker_mute)
    world.delay, world.jitter = chance.uniform(0.001, 0.1), chance.choice((0, 0.05, 0.5))
    world.loss = 0 if calm else chance.choice((0, 0.02, 0.1, 0.2))
    world.duplication, world.replay = chance.choice(((0, 0), (0.05, 0.01)))
    if chance.below(4) == 0:
        world.after(chance.uniform(0, 30), world.spectator)

    world.run(chance.uniform(0, 12))
    if seed % UPGRADES == 0:
        world.after(seed % 40, lambda: _ask_for_a_feature(people[-1]))
    people = _mixed(people, chance)
    in_round = chance.below(3) > 0 and _go_into_a_round(world, people, chance)
    if requests:
        Evening(world, people)
    scenario(world, people, chance)
    horizon = world.now + (100 if scenario is storm else 62)
    # A game that ends early still has to survive every fault that is scheduled.
    brief = scenario not in (storm, absent_at_the_end) and not requests
    world.run(horizon - world.now, lambda: brief and world.agreed(people))
    world.loss = world.replay = 0
    healed = world.run(TIME_TO_FINISH, lambda: world.agreed() and _at_best(people[0], promises))
    require(healed, "the network healed, but the peers did not finish one game")
    promises.finish()
    if on_screen:
        recorders[max(people, key=lambda machine: len(machine.told(Rewound)))].play(seed)

    counts = Counter(type(node.entry.body).__name__ for node in promises.nodes.values())
    excused = promises.requests.may_lose_seat
    require(not (calm and counts["Away"] and not excused), "a dead broker got someone marked away")
    kinds = (Away, Return, Drawn, Afresh, Upgrade, Paused, Admitted, Resigned, Ended)
    tally = Counter({kind.__name__: counts[kind.__name__] for kind in kinds})
    tally["removed"] = len(promises.requests.removed)
    drawings = (step.drawing for step in people[0].steps if step.drawing)
    tally["timeouts"] = sum(drawing.record.ending == Ending.TIME for drawing in drawings)
    tally["Rewound"] = sum(len(machine.told(Rewound)) for machine in world.machines)
    tally["entries"] = len(promises.nodes)
    tally["fair"] = people[0].state.terms.seed is None
    tally["real games"], tally["faults in rounds"] = real, in_round
    tally["on screen"] = on_screen
    tally["restored"] = len(promises.restored)
    return tally, promises.best


def _go_into_a_round(world, people, chance):
    """Play on to a moment in a round between two machines, and put one of those two first."""
    late = chance.below(2) == 0
    persons = {machine.key for machine in people if machine.pilot.autopilot is None}

    def live():
        current = people[0].state.round
        # Only a person's round lasts until its last seconds.
        fits = current and current.drawer != current.guesser
        return current if fits and (current.guesser in persons or not late or not persons) else None

    world.run(120, lambda: live() or not people[0].state.playing)
    if current := live():
        if late:
            world.slow_rounds.add(current.key)
        world.run(chance.uniform(21, 28) if late else chance.uniform(0, 2), lambda: not live())
    if not (current and live()):
        return False
    victim = chance.choice((current.guesser, current.guesser, current.drawer))
    people.sort(key=lambda machine: machine.key != victim)
    return True


def _ask_for_a_feature(machine):
    with suppress(NotNowError):
        machine.do(lambda peer: peer.enable("confetti"))


def _at_best(machine, promises):
    return machine.peer.tip.hash == promises.best


def _set_table(world, chance, size, real):
    game, rules = "dash", {"timer": 30}
    if real and chance.below(3) == 0:
        game, rules = "sticky-pit", {"timer": 30, "goal": "diamond"}
    elif real:
        sketch = chance.choice(("on", "on", "off"))
        game, rules = "amulet", {"timer": 30, "length": 28, "sketch": sketch}
    people = []
    for name in NAMES[:size]:
        autopilot = "easy" if chance.below(2) else None
        machine = world.add(
            name, Pilot(autopilot, chance.uniform(0.3, 2), language=world.language_of(name))
        )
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
