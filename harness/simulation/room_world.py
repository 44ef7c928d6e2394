"""Whole rooms in memory, on the simulated clock and broker of `World`."""

from paho.mqtt.client import topic_matches_sub

from harness.simulation.world import Disk, World
from honor_core.registry import find_game
from honor_net.address import Address
from honor_net.invite import Invite
from honor_net.log.tree import Log
from honor_net.plan import Pilot, Plan
from honor_net.room_peer.peer import Arrival, RoomPeer, SavedTable
from honor_net.room_status import Role, RoomOptions, Stage
from honor_net.status import Player
from honor_net.storage.saved_game import read_log
from honor_net.updates import Noticed, Said
from honor_net.wire.signing import Identity, digest

AUTOPILOT = Pilot("easy", 0.5)


class RoomMachine:
    """It is its own `TableKeeper`, with disks for files."""

    def __init__(self, world, name, role=Role.PLAYER, pilot=AUTOPILOT, **arrival):
        self.world, self.name, self.pilot = world, name, pilot
        self.arrival = Arrival((Player(name),), role, **arrival)
        seed = digest(b"simulated", b"%d %d" % (world.seed, len(world.machines)), name.encode())
        self.identity = Identity(seed)
        self.key = self.identity.key
        self.invite = world.invite
        self.room = self.memory = None
        self.disks, self.tables, self.topics, self.updates = {}, [], (), []
        self.clock_offset, self.side, self.boots, self._incarnation = 0.0, 0, 0, 0
        self.linked = self.deaf = self.mute = self.asleep = False
        self._alarm = self._told_linked = None

    @property
    def now(self):
        return self.clock_offset + self.world.now

    @property
    def state(self):
        return self.room.state

    @property
    def status(self):
        return self.room.at(self.now).status()

    @property
    def table(self):
        peer = self.room and self.room.table
        return peer.at(self.now) if peer and peer.has_log else None

    @property
    def in_room(self):
        return bool(
            self.room and self.room.has_state and not (self.room.closed or self.room.leaving)
        )

    @property
    def hosting(self):
        return self.in_room and self.room.host == self.key

    @property
    def chat(self):
        return [(said.name, said.text) for said in self.updates if isinstance(said, Said)]

    @property
    def news(self):
        return " ".join(update.text for update in self.updates if isinstance(update, Noticed))

    def boot(self, founding=None):
        incarnation = self.incarnation() if self.boots else 0
        self.boots += 1
        self.room = RoomPeer(
            self.identity,
            self.invite,
            self.now,
            self,
            self._store,
            self.arrival,
            self.pilot,
            self.memory,
            incarnation,
        )
        if founding:
            self.room.found(*founding)
        self.link(self.world.broker_up)

    def crash(self):
        self.room, self.tables, self.topics, self.linked = None, [], (), False

    def quit(self):
        room = self.room

        def leave(room):
            room.leave()
            for table in self.tables:
                table.leave()

        self.do(leave)
        self.world.after(1, lambda: self.room is room and self.crash())

    def link(self, up):
        self.linked, self._told_linked = up, None
        self.do()

    def command(self, name, *arguments):
        self.do(lambda room: getattr(room.commands, name)(*arguments))

    def receive(self, topic, payload):
        def receive(room):
            if room.receive(topic, payload):
                for table in self.tables:
                    table.at(self.now).receive(payload)

        self.do(receive)

    def do(self, action=None):
        """Do something to the room's peer, and then all that its session would."""
        room = self.room
        if room is None or self.asleep:
            return
        for peer in (room, *self.tables):
            peer.at(self.now)
            if self.linked != self._told_linked:
                peer.link_changed(self.linked)
        self._told_linked = self.linked
        try:
            if action:
                action(room)
        finally:
            wakes = [self._tick(table) for table in list(self.tables)]
            room.tick()
            self.topics = room.subscriptions
            sent, updates, wake_at = room.take_output()
            self.updates += updates
            self._send(sent)
            if room.closed and "removed" in room.closed.cause:
                self.tables = []
            wakes += [self.now for table in self.tables if table.has_output]
            for watcher in self.world.watchers:
                watcher(self, sent)
            self._set_alarm(min((at for at in (wake_at, *wakes) if at is not None), default=None))

    def _tick(self, table):
        table.at(self.now).tick()
        sent, _, wake_at = table.take_output()
        self._send(sent)
        return wake_at

    def _send(self, messages):
        for topic, payload in messages:
            self.world.publish(self, topic, payload)

    def _set_alarm(self, wake_at):
        if wake_at is None:
            return
        at = self.world.now + max(0, wake_at - self.now) + 1e-4
        if self._alarm is None or at < self._alarm - 1e-3:
            self._alarm = at
            self.world.at(at, lambda: self._ring(at))

    def _ring(self, at):
        if self._alarm == at:
            self._alarm = None
            self.do()

    def _store(self, memory):
        self.invite = self.invite.named(self.room.topic_name)
        if self.arrival.role is Role.PLAYER:
            self.memory = memory

    # As a TableKeeper

    def load(self, table_id):
        if disk := self.disks.get(table_id):
            log = read_log(self.name, disk.entries) if disk.entries else Log()
            return SavedTable(log, disk, self.incarnation())
        return None

    def incarnation(self):
        self._incarnation = max(self._incarnation + 1, int(self.world.now))
        return self._incarnation

    def run(self, peer):
        self.tables.append(peer)
        if self.linked:
            peer.link_changed(True)

    def save(self, peer, playing, own_bots):
        peer.save_to(disk := Disk())
        if playing:
            self.disks[peer.state.table_id] = disk

    def retire(self, peer):
        pass

    def close(self, peer):
        peer.leave()
        self._tick(peer)
        self.tables.remove(peer)
        if peer.has_log and not peer.state.started:
            self.disks.pop(peer.state.table_id, None)


class RoomWorld(World):
    def __init__(self, seed=0, public=None):
        super().__init__(seed)
        code = None if public else digest(b"simulated code", b"%d" % seed)[:10]
        self.invite = Invite(Address("mqtt", "192.0.2.1", 1883), code, public)
        self.traffic = None
        """Set it to a list, to record each message as its sender, topic and payload."""

    def publish(self, sender, topic, payload):
        if not (self.broker_up and sender.linked) or sender.mute:
            return
        if self.traffic is not None:
            self.traffic.append((sender, topic, payload))
        luck = self.chance.uniform
        for machine in self.machines:
            if machine.side != sender.side or not _subscribed(machine, topic):
                continue
            fate = luck()
            if fate >= self.loss:
                self._deliver(machine, (topic, payload), self.delay + self.jitter * luck())
            if fate >= 1 - self.duplication:
                self._deliver(machine, (topic, payload), self.delay + 2 * self.jitter * luck())
            if fate >= 1 - self.replay:
                self._deliver(machine, (topic, payload), 60 * luck())

    def _deliver(self, machine, message, delay):
        def arrive():
            if machine.linked and not machine.deaf:
                machine.receive(*message)

        self.after(delay, arrive)

    def inject(self, topic, payload):
        """Hand bytes to whoever listens there, at once, as an outsider on the broker could."""
        for machine in self.machines:
            if _subscribed(machine, topic):
                machine.receive(topic, payload)

    def add(self, name, *arguments, **named):
        self.machines.append(RoomMachine(self, name, *arguments, **named))
        return self.machines[-1]

    def set_broker(self, up):
        self.broker_up = up
        for machine in self.machines:
            if machine.room:
                self.after(4 * self.chance.uniform() * up, lambda m=machine: m.link(self.broker_up))

    def found(self, machine, seats="you,open", game="dash", options=None, **terms):
        plan = Plan(find_game(game), tuple(seats.split(",")), (Player(machine.name),), **terms)
        machine.boot((plan, options or RoomOptions()))
        self.expect(lambda: machine.room.connected)
        return machine

    def arrive(self, name, *arguments, **named):
        machine = self.add(name, *arguments, **named)
        machine.invite = next((m.invite for m in self.machines if m.hosting), self.invite)
        machine.boot()
        self.expect(lambda: machine.room.settled)
        return machine

    def gather(self, names="Ann Ben Cat", seats=None, pilot=AUTOPILOT, **terms):
        """A room in its first lobby. The first is its host."""
        first, *others = names.split()
        seats = seats or ",".join(["you", *["open"] * min(3, len(others))])
        host = self.found(self.add(first, pilot=pilot), seats, **terms)
        machines = [host, *(self.arrive(name, pilot=pilot) for name in others)]
        self.expect(self.united)
        return machines

    def begin(self, host):
        host.command("start")
        self.expect(lambda: self.united() and host.state.stage is Stage.PLAYING)
        present = [machine for machine in self.machines if machine.in_room]
        self.expect(lambda: all(m.table and m.table.state.started for m in present))
        self.expect(lambda: not any(m.table.seated and m.table.hindrance for m in present))

    def play(self, host):
        games = host.state.games
        host.command("start")
        self.expect(lambda: host.state.games > games and host.state.table and self.united(), 3000)

    def united(self):
        """Everyone in the room holds one state, and its host is among them."""
        present = [machine for machine in self.machines if machine.in_room]
        first = present[0].state
        return all(m.state == first for m in present) and any(m.hosting for m in present)


def _subscribed(machine, topic):
    return topic in machine.topics or any(
        each[-1] in "#+" and topic_matches_sub(each, topic) for each in machine.topics
    )
