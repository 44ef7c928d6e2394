"""People who pause, arrive late, give up their seats, end the game and remove someone.

They do so amid a scenario's faults. Each machine has its own idea of who hosts the room, and the
side of a split that has lost its host picks another.
"""

from harness.simulation.person import sit_down
from harness.simulation.promises import require
from harness.simulation.world import Room
from honor_core.chance import Stream
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Player

TAKE_OVER = 30
LONGEST_WAIT = 200
"""For a request to be logged, on a network that is whole."""


class Evening:
    def __init__(self, world, people):
        self.world, self.people = world, list(people)
        self.chance = chance = Stream(world.seed, "requests")
        self.promises = world.promises.requests
        self.victim = chance.choice(self.people)
        self.hosts = [machine for machine in self.people if machine is not self.victim]
        self.latecomers = [self._arrive(name) for name in ("Fay", "Gus")]
        self.hosts.append(self.latecomers[0])
        self.host = chance.choice(self.hosts)
        self._alone_since, self._asking_since = {}, {}
        for machine in (*self.people, *self.latecomers):
            machine.enter(Room(self.host.key))
        self._review()
        deeds = (self.pause, self.pause, self.seat, self.seat, self.give_up, self.expel, self.end)
        for deed in chance.sample((*deeds, self.hand_over), 4):
            world.after(chance.uniform(0, 12 if chance.below(2) else 50), deed)

    def pause(self):
        self._try(self.chance.choice([*self.people, self.host]), Peer.pause)

    def give_up(self):
        machine = self.chance.choice(self.people)
        self.promises.may_lose_seat.add(machine.key)
        self._try(machine, Peer.give_up_seat)

    def end(self):
        self.promises.may_end = True
        self._try(self.chance.choice(self._acting_hosts()), Peer.end_game)

    def expel(self):
        victim = self.victim
        self.promises.may_lose_seat.add(victim.key)
        self._try(self.chance.choice(self._acting_hosts()), lambda peer: peer.expel(victim.key))
        if self.chance.below(3):
            # The room's code changes. The two sides meet again later, to see which of them wins.
            victim.side = 2
            self.world.after(self.chance.uniform(5, 90), lambda: setattr(victim, "side", 0))

    def seat(self, tries=20):
        """Both latecomers want the first free seat, and whoever hosts on their side agrees."""
        for machine in self.latecomers:
            free = machine.peer and machine.peer.has_log and machine.state.free_seats
            if free and not machine.state.seats_of(machine.key):
                self._ask_for(machine, free[0])
        if tries:
            self.world.after(self.chance.uniform(2, 6), lambda: self.seat(tries - 1))

    def hand_over(self):
        self.host = self.chance.choice(self.hosts)

    def _ask_for(self, machine, seat):
        host = next(each for each in self.hosts if each.key == machine.room.host)
        self._try(machine, lambda peer: peer.ask_for_late_seat(seat, Player("Ann", 0)), 0)
        self._try(host, lambda peer: peer.admit(machine.key, seat), 0)

    def _arrive(self, name):
        autopilot = "easy" if self.chance.below(2) else None
        pace, language = self.chance.uniform(0.3, 2), self.world.language_of(name)
        machine = self.world.add(name, Pilot(autopilot, pace, language=language))
        machine.boot()
        if autopilot is None:
            sit_down(machine, Stream(self.world.seed, name))
        return machine

    def _acting_hosts(self):
        return [each for each in self.hosts if each.room.host == each.key] or [self.host]

    def _try(self, machine, action, tries=10):
        try:
            if not (machine.peer and machine.peer.has_log and not machine.asleep):
                raise NotNowError("It is not running.")
            machine.do(action)
        except NotNowError:
            if tries:
                self.world.after(3, lambda: self._try(machine, action, tries - 1))

    def _review(self):
        world, chance = self.world, self.chance
        # One of the latecomers shares the fate of whoever is split off.
        self.latecomers[1].side = int(any(machine.side == 1 for machine in self.people))
        everyone = (*self.people, *self.latecomers)
        whole = all(m.peer and m.side == 0 and not m.asleep and m.peer.connected for m in everyone)
        for machine in everyone:
            if chance.below(2):
                machine.room.host = self._host_for(machine).key
            running = machine.peer and machine.peer.has_log and not machine.asleep
            if running and machine.state.pause and chance.below(12) == 0:
                self._try(machine, Peer.unpause, 0)
            if not (whole and running and machine.peer.requesting):
                self._asking_since[machine] = world.now
            waited = world.now - self._asking_since.setdefault(machine, world.now)
            require(waited < LONGEST_WAIT, "a request was never logged")
        world.after(2, self._review)

    def _host_for(self, machine):
        near = [each for each in self.hosts if each.side == machine.side and each.peer]
        if self.host in near or not near:
            self._alone_since[machine] = self.world.now
        lost = self.world.now - self._alone_since.get(machine, self.world.now) >= TAKE_OVER
        return near[0] if lost else self.host
