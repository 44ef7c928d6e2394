"""Whole tables in memory, on a simulated clock and a simulated broker. A seed fixes everything."""

import heapq
from itertools import count

from honor_core.chance import Stream
from honor_core.registry import find_game
from honor_core.sketch.languages import ENGLISH, LANGUAGES
from honor_net.errors import SaveError
from honor_net.peer.new_table import new_log
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot, Plan
from honor_net.status import Player
from honor_net.storage.saved_game import read_log
from honor_net.updates import Noticed, Rewound, Said, Stepped
from honor_net.wire.channel import Channel
from honor_net.wire.signing import Identity, digest

NAMES = ("Ann", "Ben", "Cat", "Dan", *(f"Player {number}" for number in range(5, 26)))
DASH = {"dash": "harness.simulation.dash"}
"""To be added to the registry by whoever simulates that game."""


class Disk:
    def __init__(self):
        self.entries = []
        self.synced = 0
        self.version = 1
        self.full = False

    def raise_version(self, version):
        if self.full:
            raise SaveError("The disk is full.")
        self.version = max(self.version, version)

    def append(self, entry, sync):
        if self.full:
            raise SaveError("The disk is full.")
        self.entries.append(entry)
        if sync:
            self.synced = len(self.entries)


class Room:
    """As much of a room as a table asks for."""

    def __init__(self, host):
        self.host = host

    def hear_table_chat(self, sender, said):
        pass

    def is_muted(self, key):
        return False

    def count_machines(self, keys):
        return len(set(keys))

    def hear_side_points(self, number, points):
        pass

    def hear_whisper(self, sender, chat):
        pass


class Machine:
    def __init__(self, world, name, pilot, watching=False):
        self.world, self.name, self.pilot, self.watching = world, name, pilot, watching
        self.identity = Identity(digest(b"simulated", str(world.seed).encode(), name.encode()))
        self.key = self.identity.key
        self.topics = set(world.channel.subscriptions(self.key, not watching))
        self.disk = Disk()
        self.peer = self.room = self.round_journal = None
        self.incarnation = -1
        self.clock_offset, self.clock_rate = 0.0, 1.0
        self.side = 0
        """Machines on different sides of a split each have a broker, but not the same one."""
        self.linked = self.deaf = self.mute = self.asleep = self.loses_power = False
        self.tamper = None
        """For a dishonest machine: turns each payload that it sends into any number of others."""
        self.steps, self.updates = [], []
        self._alarm = self._told_linked = None

    @property
    def now(self):
        return self.clock_offset + self.world.now * self.clock_rate

    @property
    def status(self):
        return self.peer.at(self.now).status()

    @property
    def state(self):
        return self.peer.state

    @property
    def plays(self):
        """It is a member in the game that its save holds, or that game has not begun."""
        state = self.disk.entries and read_log(self.name, self.disk.entries).state
        return not self.watching and not (state and state.started and self.key not in state.members)

    def told(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    @property
    def news(self):
        notices = [update.text for update in self.told(Noticed | Rewound)]
        return " ".join([line for step in self.steps for line in step.news] + notices)

    @property
    def chat(self):
        return [(said.name, said.text) for said in self.told(Said)]

    def boot(self, log=None):
        self.incarnation += 1
        fresh = log is not None
        if self.disk.entries:
            log = read_log(self.name, self.disk.entries)
        self.peer = Peer(
            self.identity,
            self.now,
            log=log,
            store=self.disk,
            channel=self.world.channel,
            pilot=self.pilot,
            name=self.name,
            watching=self.watching,
            incarnation=self.incarnation,
        )
        if self.room:
            self.enter(self.room)
        if self.round_journal:
            self.peer.keep_rounds_in(self.round_journal)
        if fresh:
            self.peer.save_to(self.disk)
        self.steps = list(self.peer._context.log.steps)
        self.link(self.world.broker_up)

    def enter(self, room):
        self.room = self.peer._context.room = room

    def crash(self):
        self.peer, self.linked = None, False
        if self.loses_power:
            del self.disk.entries[self.disk.synced :]

    def backup(self):
        return list(self.disk.entries), self.incarnation

    def restore(self, backup):
        """Put back an old copy of the save and the key file, while the program is not running."""
        entries, incarnation = backup
        self.disk.entries, self.disk.synced = list(entries), len(entries)
        # As in a real resume, the clock keeps the incarnation growing.
        self.incarnation = max(incarnation, int(self.world.now))

    def quit(self):
        peer = self.peer
        self.do(Peer.leave)
        self.world.after(1, lambda: self.peer is peer and self.crash())

    def link(self, up):
        self.linked, self._told_linked = up, None
        self.do()

    def do(self, action=None):
        """Do something to the peer, and then all that the driver would."""
        peer, world = self.peer, self.world
        if peer is None or self.asleep:
            return
        peer.at(self.now)
        if self.linked != self._told_linked:
            # The link may have changed while the machine slept, and a real one would say so now.
            self._told_linked = self.linked
            peer.link_changed(self.linked)
        try:
            if action:
                action(peer)
        finally:
            peer.tick()
            sent, updates, wake_at = peer.take_output()
            for update in updates:
                if isinstance(update, Stepped):
                    assert update.index == len(self.steps)
                    self.steps.append(update.step)
                elif isinstance(update, Rewound):
                    del self.steps[update.kept :]
            self.updates += updates
            for watcher in world.watchers:
                watcher(self, sent)
            for topic, payload in sent:
                for each in self.tamper(payload) if self.tamper else [payload]:
                    world.publish(self, topic, each)
            self._set_alarm(wake_at)

    def _set_alarm(self, wake_at):
        if wake_at is None:
            return
        at = self.world.now + max(0, (wake_at - self.now) / self.clock_rate) + 1e-4
        if self._alarm is None or at < self._alarm - 1e-3:
            self._alarm = at
            self.world.at(at, lambda: self._ring(at))

    def _ring(self, at):
        if self._alarm == at:
            self._alarm = None
            self.do()


class World:
    def __init__(self, seed=0, sealed=False):
        self.seed = seed
        self.chance = Stream(seed, "network")
        self.channel = Channel("honor/simulated", digest(b"simulated box") if sealed else None)
        self.now = 0.0
        self.machines = []
        self.watchers = []
        """Called after every step of any machine, with what it sends."""
        self.promises = None
        self.slow_rounds = set()
        """The rounds in which a person guesses right only in the last seconds."""
        self.right_guesses = {}
        """By round, the peer at which a person typed the word well within the time."""
        self.broker_up = True
        self.delay, self.jitter = 0.01, 0.0
        self.loss = self.duplication = self.replay = 0.0
        self._events = []
        self._order = count()

    def at(self, when, action):
        heapq.heappush(self._events, (when, next(self._order), action))

    def after(self, seconds, action):
        self.at(self.now + seconds, action)

    def run(self, seconds, until=lambda: False):
        """True if the condition came true in time."""
        end = self.now + seconds
        while not until():
            if not self._events or self._events[0][0] > end:
                self.now = end
                return False
            self.now, _, action = heapq.heappop(self._events)
            action()
        return True

    def expect(self, condition, within=120):
        assert self.run(within, condition), f"still not so at {self.now:.0f} s"

    def publish(self, sender, topic, payload):
        if not (self.broker_up and sender.linked) or sender.mute:
            return
        luck = self.chance.uniform
        for machine in self.machines:
            if topic not in machine.topics or machine.side != sender.side:
                continue
            fate = luck()
            if fate >= self.loss:
                self._deliver(machine, payload, self.delay + self.jitter * luck())
            if fate >= 1 - self.duplication:
                self._deliver(machine, payload, self.delay + 2 * self.jitter * luck())
            if fate >= 1 - self.replay:
                self._deliver(machine, payload, 60 * luck())

    def _deliver(self, machine, payload, delay):
        def arrive():
            if machine.linked and not machine.deaf:
                machine.do(lambda peer: peer.receive(payload))

        self.after(delay, arrive)

    def inject(self, payload):
        """Hand bytes to every machine at once, as an outsider on the topic could."""
        for machine in self.machines:
            machine.do(lambda peer: peer.receive(payload))

    def set_broker(self, up):
        self.broker_up = up
        for machine in self.machines:
            if machine.peer:
                self.after(4 * self.chance.uniform() * up, lambda m=machine: m.link(self.broker_up))

    def add(self, name, pilot=None, watching=False):
        self.machines.append(Machine(self, name, pilot or Pilot(), watching))
        return self.machines[-1]

    def language_of(self, name):
        """Half of all seeds give a table of mixed languages. It leaves `chance` as it was."""
        mixed = Stream(self.seed, "mixed").below(2)
        return Stream(self.seed, "language", name).choice(list(LANGUAGES)) if mixed else ENGLISH

    def spectator(self, name="Eve", language=ENGLISH):
        machine = self.add(name, Pilot(language=language), watching=True)
        machine.boot()
        return machine

    def host(self, machine, game, seats, **terms):
        plan = Plan(find_game(game), tuple(seats), (Player(machine.name),), **terms)
        machine.boot(
            new_log(
                plan,
                machine.identity,
                digest(b"simulated", machine.key),
                networked=True,
                language=machine.pilot.language,
            )
        )

    def join(self, machine):
        machine.boot()
        self.expect(lambda: machine.peer.search.caught_up)
        machine.do(lambda peer: peer.introduce([Player(machine.name)]))
        self.expect(lambda: machine.peer.seated)

    def start(self, game="dash", people=3, bots=(), pilot=None, **terms):
        """A started table. Without a pilot, each machine waits for its person."""
        host, *guests = machines = [self.add(name, pilot) for name in NAMES[:people]]
        self.host(host, game, ("you", *["open"] * len(guests), *bots), **terms)
        return self.seat(machines)

    def seat(self, machines):
        host, *guests = machines
        for guest in guests:
            self.join(guest)
        self.expect(lambda: host.peer.hindrance is None)
        host.do(Peer.start)
        self.expect(lambda: all(m.state.started and not m.peer.hindrance for m in machines))
        return machines

    def agreed(self, machines=None):
        """Whether the game is over, and the same, at all of these machines."""
        tips = set()
        for machine in machines or self.machines:
            log = machine.peer and machine.peer._context.log
            if not (log and log.chain and log.state.started and not log.state.playing):
                return False
            tips.add(log.tip.entry.hash)
        return len(tips) == 1
