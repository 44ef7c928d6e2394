"""A room's promises, checked after every step of every machine."""

from harness.simulation.promises import require
from honor_net.errors import MalformedError
from honor_net.room_status import Stage
from honor_net.wire.room import Contact, Moved, State, read_room_message

MOST_HELD = 300


class RoomPromises:
    def __init__(self, world):
        self.world = world
        self.removed = set()
        """Whoever a host has been asked to remove."""
        self.winners = {}
        """For each table, the keys that have won it in any machine's log."""
        self._ties = {}
        self._last = {}
        self._codes = {}
        self._signed = {}
        self._parts = {}
        world.watchers.append(self.check)

    def check(self, machine, sent):
        room = machine.room
        for table in machine.tables:
            self._check_table(machine, table)
        if not room.has_state:
            return
        state, before = room.state, self._last.get(room)
        self._codes.setdefault(state.topic, set()).add(machine.key)
        for topic, payload in sent:
            self._check_sent(machine, topic, payload)
        if state is not before:
            self._last[room] = state
            self._check_state(machine, state, before)
        self._check_memory(room)

    def _check_table(self, machine, table):
        require(not table._parts.proofs.convicted, "an honest peer was accused")
        if table.has_log and (seats := table.state.winners):
            keys = {table.state.occupants[seat].key for seat in seats}
            self.winners.setdefault(table.state.table_id, set()).update(keys)
            self._ties[table.state.table_id] = len(seats) - 1

    def _check_sent(self, machine, topic, payload):
        channel = machine.room.channel
        try:
            message = read_room_message(channel.unseal(payload))
        except MalformedError:
            # It is for a table, or on another of the room's codes.
            return
        if isinstance(message.body, State):
            require(
                message.body.topic == machine.room.topic_name, "a state was sent on an old code"
            )
            if message.sender == machine.key:
                place = (message.sender, message.body.version)
                first = self._signed.setdefault(place, message.raw)
                require(first == message.raw, "a host gave one number to two states")
        elif isinstance(message.body, Moved):
            sealed = {each.key for each in message.body.codes}
            require(not sealed & set(message.body.removed), "a removed key was sent the new code")

    def _check_state(self, machine, state, before):
        require(self._codes[state.topic].isdisjoint(state.removed), "a removed person has the code")
        require(set(state.removed) <= self.removed, "someone was removed for no reason")
        require(not any(map(state.person, state.removed)), "a removed person is in the room")
        points = state.bot_points + sum(sum(person.points) for person in state.people)
        most = state.games + sum(self._ties.values())
        require(points <= most, "a game gave more than one point to each winner")
        for person in state.people:
            wins = sum(person.key in winners for winners in self.winners.values())
            require(sum(person.points) <= wins, "someone has a point that they did not win")
            seats = state.seats_of(person.key)
            require(len(seats) in (0, len(person.players)), "someone has two seats")
            gone = person.contact is Contact.GONE
            require(not (gone and seats and state.stage is Stage.LOBBY), "nobody is in a seat")
        if before and before.host == state.host and before.term == state.term:
            require(state.games >= before.games, "a game was forgotten")
            for old in before.people:
                new = state.person(old.key)
                kept = sum(new.points) >= sum(old.points) if new else not any(old.points)
                require(kept or old.key in state.removed, "someone lost a point")

    def _check_memory(self, room):
        if room not in self._parts:
            self._parts[room] = [
                (vars(part), name)
                for part in vars(room._parts).values()
                if type(part).__module__.startswith("honor_net")
                for name, value in getattr(part, "__dict__", {}).items()
                if isinstance(value, dict | list | set)
            ]
        most = max(len(fields[name]) for fields, name in self._parts[room])
        require(most <= MOST_HELD, "a room's memory grew")
