"""The table's promises, checked after every step of every machine."""

from collections import defaultdict

from honor_core.game import Roll
from honor_core.sketch.record import Ending
from honor_net.log.referee import admit
from honor_net.wire.entries import (
    Admitted,
    Away,
    Drawn,
    MoveBody,
    Paused,
    Rolled,
    Scored,
    Skipped,
    Unpaused,
    read_entry,
)
from honor_net.wire.messages import Ink, Logged, Reveal, Try, Vote, read_message, read_received

MOST_HELD = 300
"""No part of a peer but its log keeps more items than this at a table of this size."""
GROW_WITH_THE_LOG = {"_saved", "_reported", "_shown", "_revealed_for"}


class BrokenPromiseError(AssertionError):
    pass


def require(condition, promise):
    if not condition:
        raise BrokenPromiseError(promise)


class RequestPromises:
    """What holds of pauses, of seats that change hands, and of the host's orders."""

    def __init__(self):
        self.may_lose_seat = set()
        self.may_end = False
        self.removed = set()
        self.seated = set()
        """Everyone who has been a member in any branch of the game."""
        self._paused = set()
        """The entries after which the game is paused."""
        self._frozen = {}

    def check_entry(self, parent, node):
        if not (parent and node.state.started):
            return
        body, before, after = node.entry.body, parent.state, node.state
        self.seated |= after.members.keys()
        paused = parent.entry.hash in self._paused
        require(not (paused and isinstance(body, MoveBody)), "a move was made in a pause")
        if isinstance(body, Paused) or (paused and not isinstance(body, Unpaused)):
            self._paused.add(node.entry.hash)
        if isinstance(body, Paused | Unpaused):
            require(before.round == after.round, "a pause restarted a round")
        if isinstance(body, Admitted):
            require(before.rollers == after.rollers, "a newcomer shared in a roll already begun")
        if isinstance(body, Away):
            self.removed |= {gone.key for gone in body.gone if gone.order}
        for old, new in zip(
            before.occupants, after.occupants[: len(before.occupants)], strict=True
        ):
            lost = old.key is not None and old.key != new.key
            require(not lost or old.key in self.may_lose_seat, "a seat was taken from its player")
        if before.round and before.round.guessers and not after.round and not after.over:
            drawer = before.need.drawer
            lost = not (after.is_present(before.round.drawer) and after.is_attended(drawer))
            require(lost or isinstance(body, Scored | Skipped), "a guesser restarted a round")
        require(len(set(after.names)) == len(after.names), "two seats have one name")
        require(self.may_end or not after.ended_early, "a game was ended that nobody had ended")
        require(not any(map(after.is_expelled, after.members)), "a removed player came back")

    def check_peer(self, peer, sent):
        pause, drawer = peer.state.pause, peer._parts.rounds._drawer
        if pause and not any(isinstance(body, Logged) for body in sent):
            require(not any(isinstance(b, Reveal | Try) for b in sent), "play went on in a pause")
        if pause and drawer:
            clock = (drawer.live.deadline - peer._context.clock.now, len(drawer.live.marks))
            first = self._frozen.setdefault((drawer, pause.key), clock)
            require(first == clock, "a round went on in a pause")

    def finish(self, state):
        require(all(map(state.is_expelled, self.removed)), "a removal was undone")


class Promises:
    def __init__(self, world):
        self.world = world
        self.nodes = {}
        """Every entry ever signed, checked again here from its bytes."""
        self.ranks = {}
        self.best = None
        self.children = {}
        self.holders = defaultdict(set)
        self.held_by_all = None
        """The last entry that every seated person has held."""
        self.revealed = {}
        self.spent = {}
        self.restored = set()
        """The machines that have gone back to an old save, and forgotten what they signed."""
        self.requests = RequestPromises()
        self._read = defaultdict(int)
        self._containers = {}
        world.promises = self
        world.watchers.append(self.check)

    def check(self, machine, sent):
        peer = machine.peer
        log = peer._context.log
        self._read_disk(machine)
        bodies = [read_received(self.world.channel.unseal(payload)).body for _, payload in sent]
        for body in bodies:
            self._check_message(machine, body)
        if log.chain:
            self.requests.check_peer(peer, bodies)
            self._check_chain(machine, log)
        require(not peer._parts.proofs.convicted, "an honest peer was accused")
        same = len(machine.steps) == len(log.steps) and (
            not log.steps or machine.steps[-1] is log.steps[-1]
        )
        require(same, "a step was added or taken back without telling the player")
        self._check_memory(peer)

    def note_restore(self, machine):
        """What no player holds any more is lost, and what this one lost may now be undone."""
        self.restored.add(machine.key)
        self._read[machine] = len(machine.disk.entries)
        held = {raw for m in self.world.machines if m.plays for raw in m.disk.entries}
        self.nodes = {key: node for key, node in self.nodes.items() if node.entry.raw in held}
        self.children = {key: entry for key, entry in self.children.items() if entry.raw in held}
        self.best = max(self.nodes, key=self.ranks.get)
        self.requests.removed &= {k for n in self.nodes.values() for k in n.state.removed}
        kept = set(machine.disk.entries)
        for key, holders in self.holders.items():
            if key not in self.nodes or self.nodes[key].entry.raw not in kept:
                holders.discard(machine.key)
        while self.held_by_all and self.held_by_all.entry.raw not in kept:
            self.held_by_all = self.held_by_all.parent
        if self.held_by_all and not self.held_by_all.state.started:
            self.held_by_all = None

    def finish(self):
        for machine in self.world.machines:
            tip = machine.peer._context.log.tip
            require(tip.entry.hash == self.best, "the peers agreed, but not on the best log")
        hashes = {machine.state.state_hash for machine in self.world.machines}
        require(len(hashes) == 1, "the peers have one log but different states")
        self.requests.finish(self.nodes[self.best].state)

    def _read_disk(self, machine):
        entries = machine.disk.entries
        for index in range(min(self._read[machine], len(entries)), len(entries)):
            self._learn(machine, entries[index], synced=index < machine.disk.synced)
        self._read[machine] = len(entries)

    def _learn(self, machine, raw, synced):
        if raw in self.children:
            return
        entry = read_entry(raw)
        require(entry.author == machine.key and synced, "an entry was sent before it was saved")
        parent = self.nodes.get(entry.parent)
        self.nodes[entry.hash] = node = admit(parent, entry)
        self.children[raw] = entry
        first = self.children.setdefault((entry.parent, entry.author), entry)
        require(
            first is entry or self._could_not_know(first, entry, parent),
            "a peer signed two entries with one parent",
        )
        require(machine.disk.version >= node.state.version, "a save's header is too old for it")
        require(machine.linked or not node.state.started, "a peer that was cut off signed an entry")

        # The fork rule once more, apart from the code under test.
        removals, aways = self.ranks[entry.parent][:2] if parent else ((), ())
        if isinstance(entry.body, Away):
            order = list(parent.state.members)
            signers = [order.index(read_message(vote).sender) for vote in entry.body.votes]
            rank = ((len(signers), -min(signers), entry.hash),)
            aways += rank if entry.author in parent.state.present else ()
            removals += rank if any(gone.order for gone in entry.body.gone) else ()
        if isinstance(entry.body, Skipped) and entry.body.votes:
            order = list(parent.state.members)
            signers = [order.index(read_message(vote).sender) for vote in entry.body.votes]
            aways += ((len(signers), -min(signers), entry.hash),)
        self.ranks[entry.hash] = (removals, aways, entry.number, entry.hash)
        self.requests.check_entry(parent, node)
        if self.best is None or self.ranks[entry.hash] > self.ranks[self.best]:
            self.best = entry.hash
            self._check_nothing_undone()
        if isinstance(entry.body, Drawn) and node.step.drawing.record.ending == Ending.TIME:
            typed_at = self.world.right_guesses.get(entry.body.round)
            # A guess that was waiting to be sent dies with its process.
            lost = typed_at and any(typed_at is m.peer for m in self.world.machines)
            require(not lost, "a right guess was made in time, and logged as a miss")
        if isinstance(entry.body, Rolled) and not self.restored:
            for reveal in entry.body.reveals:
                use = self.spent.setdefault(read_message(reveal).body.secret, entry.hash)
                require(use == entry.hash, "a secret went into two rolls")

    def _could_not_know(self, first, second, parent):
        """Its save was restored, and it could not ask everyone who might hold the first."""
        away = any(isinstance(entry.body, Away | Admitted) for entry in (first, second))
        all_there = parent.state.started and len(parent.state.present) == len(parent.state.members)
        alone = len(parent.state.members) == 1
        return first.author in self.restored and (away or alone or not all_there)

    def _check_message(self, machine, body):
        if isinstance(body, Reveal | Vote | Logged):
            require(machine.linked, "a peer that was cut off signed something")
        if isinstance(body, Logged):
            require(body.entry in self.children, "an entry was sent before it was saved")
        elif isinstance(body, Reveal):
            anchor = self.nodes.get(body.anchor)
            in_time = anchor and isinstance(anchor.state.need, Roll)
            require(in_time, "a secret was revealed before the entry that precedes its roll")
            first = self.revealed.setdefault(body.secret, body.anchor)
            require(first == body.anchor or self.restored, "a secret was revealed for two rolls")
        elif isinstance(body, Ink):
            hints = filter(None, (body.hint, *(body.hints or {}).values()))
            require(all("_" in each for each in hints), "a word was sent before its round ended")

    def _check_chain(self, machine, log):
        if not machine.disk.full:
            require(log.tip.entry.hash in self.nodes, "a peer accepted an entry that nobody saved")
        if machine.watching or not log.state.started:
            return
        # What a power cut wipes from the disk was never held for good.
        unsafe = machine.disk.entries[machine.disk.synced :] if machine.loses_power else ()
        for node in reversed(log.chain):
            holders = self.holders[node.entry.hash]
            if machine.key in holders:
                break
            if node.entry.raw in unsafe or machine.peer.save_problem:
                continue
            holders.add(machine.key)
            later = self.held_by_all is None or node.entry.number > self.held_by_all.entry.number
            seated = {key for key in self.requests.seated if not node.state.is_expelled(key)}
            if later and holders >= seated:
                self.held_by_all = node
                self._check_nothing_undone()

    def _check_nothing_undone(self):
        kept = self.held_by_all is None or self.nodes[self.best].ancestor(
            self.held_by_all.entry.hash
        )
        require(kept, "an entry that every seated person had held was undone")

    def _check_memory(self, peer):
        # Some parts are made only when they are first needed.
        key = (peer, len(vars(peer._parts)))
        if key not in self._containers:
            self._containers[key] = [
                (vars(part), name)
                for part in vars(peer._parts).values()
                for name, value in getattr(part, "__dict__", {}).items()
                if isinstance(value, dict | list | set) and name not in GROW_WITH_THE_LOG
            ]
        most = max([len(fields[name]) for fields, name in self._containers[key]])
        require(most <= MOST_HELD, "a peer's memory grew")
