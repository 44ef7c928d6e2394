"""Takes entries in, asks for the ones that we lack, and answers those who ask us.

A heartbeat names its sender's last entry. If we don't know that entry we ask for it, whether
its branch proves better than ours or worse, and the log then keeps the best.
"""

import logging
from collections.abc import Callable

from honor_core._moved import keep_old_names
from honor_net.errors import IllegalEntryError, MalformedError, NeedsUpgradeError
from honor_net.log.absence import orders_in
from honor_net.peer.cheating import CheatProofs
from honor_net.peer.context import PeerContext
from honor_net.rate_limit import RateLimit
from honor_net.wire.channel import inbox
from honor_net.wire.entries import Away, Entry, Proof, entry_hash, read_entry
from honor_net.wire.limits import MAX_BATCH
from honor_net.wire.messages import Ask, Batch, Message, Stamp, read_message

_logger = logging.getLogger(__name__)

BATCH_BYTES = 32 << 10
"""About a second's worth on a slow link. A larger entry travels alone."""
BYTES_PER_SECOND = 1 << 20
BURST_BYTES = 32 << 20
ASKS_PER_SECOND = 50
BURST_ASKS = 2000
_MAX_UNKNOWN_TIPS = 16
_RETRY_SECONDS = 1.0
_STALL_SECONDS = 3.0
_TIP_SECONDS = 10.0
_ANSWER_SECONDS = 60.0


class CatchUp:
    def __init__(
        self, context: PeerContext, proofs: CheatProofs, objection: Callable[[Entry], Proof | None]
    ):
        """`objection` finds a proof against an entry that would pass for legal."""
        self._context = context
        self._proofs = proofs
        self._objection = objection
        self._unknown_tips: dict[bytes, tuple[bytes, float]] = {}
        """For each peer that has named an entry that we lack: its hash, and when."""
        self._asked: dict[bytes, float] = {}
        self._ask_at = context.now
        self._cursor: bytes | None = None
        self._stamps: dict[bytes, Stamp] = {}
        self._bytes = RateLimit(BYTES_PER_SECOND, BURST_BYTES)
        self._asks = RateLimit(ASKS_PER_SECOND, BURST_ASKS)
        self.progress_at = context.now
        self.served_at = float("-inf")
        self.caught_up = bool(context.log.chain)
        """The log came from our own save, or has once held all that another peer had."""
        self.unplayable: str | None = None
        """Why the table that we found can't be played by this release."""

    @property
    def behind(self) -> bool:
        """A member has entries that we lack. One that never delivers them can't hold us up."""
        return (
            bool(self._unknown_tips)
            and any(map(self._context.is_member, self._unknown_tips))
            and not self._context.due(self.progress_at + _STALL_SECONDS)
        )

    def hear_tip(self, sender: bytes, tip: bytes) -> None:
        context = self._context
        if tip in context.log.nodes:
            self._unknown_tips.pop(sender, None)
            self.caught_up = True
        elif context.is_member(sender) or len(self._unknown_tips) < _MAX_UNKNOWN_TIPS:
            # What a stranger names must not hold up the search for what a member does.
            rivals = filter(
                context.is_member if context.is_member(sender) else None, self._unknown_tips
            )
            if not any(rivals):
                self.progress_at = self._ask_at = context.now
            self._unknown_tips[sender] = (tip, context.now)
        else:
            _logger.info("Ignored a heartbeat from %s: too many strangers", sender.hex()[:8])

    def hear_entry(self, sender: bytes, raw: bytes) -> None:
        self._take(sender, raw)

    def hear_batch(self, message: Message, batch: Batch) -> None:
        context, log = self._context, self._context.log
        if reason := self._reason_to_drop(message, batch):
            _logger.info("Dropped a batch from %s: %s", message.sender.hex()[:8], reason)
            return
        known = len(log.nodes)
        if not all(self._take(message.sender, raw) for raw in batch.entries):
            return
        last = entry_hash(batch.entries[-1])
        if len(log.nodes) > known:
            self.progress_at = context.now
        if last != self._cursor:
            self._cursor, self._ask_at = last, context.now
            self._asked[message.sender] = float("-inf")
        self.hear_tip(message.sender, batch.tip)

    def _reason_to_drop(self, message: Message, batch: Batch) -> str | None:
        if message.sender not in self._asked:
            return "it was not asked for"
        if not batch.entries:
            return "it is empty"
        if not self._context.log.chain and entry_hash(batch.entries[0]) != message.table:
            return "it does not begin with the table's first entry"
        return None

    def _take(self, sender: bytes, raw: bytes) -> bool:
        """Add an entry to the log if it is legal. True if the log now has it."""
        log = self._context.log
        if (hashed := entry_hash(raw)) in log.nodes:
            return True
        who = sender.hex()[:8]
        try:
            entry = read_entry(raw, hashed)
        except (MalformedError, NeedsUpgradeError) as error:
            _logger.info("Dropped an entry from %s: %s", who, error)
            if isinstance(error, NeedsUpgradeError) and not log.chain:
                self.unplayable = str(error)
            return False
        if log.chain and entry.parent not in log.nodes:
            self.hear_tip(sender, entry.hash)
            return False
        # Nobody asks a spectator to confirm a restored save, so it can't tell cheating from that.
        me = self._context.me
        seated = self._context.is_member(me) and not self._only_watched(entry.parent, me, sender)
        twin = log.child(entry.parent, entry.author) if seated else None
        # If someone else passes it on, honest peers are on both branches, and rank must decide.
        if twin and self._proofs.consider(Proof((twin.raw, raw))) and sender == entry.author:
            _logger.info("Refused entry %d from %s: it is their second", entry.number, who)
            return False
        if log.chain and (proof := self._objection(entry)):
            self._proofs.consider(proof)
        try:
            node = log.check(entry)
            if self._defies_the_host(entry):
                _logger.info("Refused entry %d from %s: it defies the host", entry.number, who)
                return False
            log.add(node)
        except IllegalEntryError as error:
            _logger.info("Refused entry %d from %s: %s", entry.number, who, error)
            if isinstance(error, NeedsUpgradeError):
                self.unplayable = str(error)
            elif log.chain:
                self._proofs.consider(Proof((raw,)))
            return False
        return True

    def _only_watched(self, parent: bytes, *keys: bytes) -> bool:
        """Whether any of these was a spectator at that entry, though it may have a seat by now."""
        state = self._context.log.nodes[parent].state
        return state.started and any(key not in state.members for key in keys)

    def _defies_the_host(self, entry: Entry) -> bool:
        """Whether it removes our host, or cites an order from someone whom our log has removed.

        A machine that plays on alone can endorse itself, and the referee can't tell that from a
        change of host. Its fork would then outrank the one in which it was removed.
        """
        context = self._context
        if not isinstance(entry.body, Away):
            return False
        sure = context.room is not None or context.host == context.me
        for key, order in orders_in(entry.body).items():
            sender = read_message(order.message).sender
            if sure and key == context.host:
                return True
            if context.state.is_expelled(sender) and sender != context.host:
                return True
        return False

    def hear_ask(self, sender: bytes, ask: Ask) -> None:
        context, log = self._context, self._context.log
        if member := context.rate_limit_key(sender):
            # A replayed request must not use up a player's rate limit.
            if ask.stamp <= self._stamps.get(member, (0, 0)):
                return
            self._stamps[member] = ask.stamp
        if not self._asks.spend(member, context.now):
            _logger.info("Dropped a request for entries from %s: too many", sender.hex()[:8])
            return
        shared = (log.nodes[have] for have in ask.have if have in log.nodes)
        start = max((node.entry.number + 1 for node in shared if log.holds(node)), default=0)
        entries: list[bytes] = []
        size = 0
        for node in log.chain[start : start + MAX_BATCH]:
            if entries and size + len(node.entry.raw) > BATCH_BYTES:
                break
            entries.append(node.entry.raw)
            size += len(node.entry.raw)
        if entries and self._bytes.spend(member, context.now, size):
            context.send(Batch(tuple(entries), log.tip.entry.hash), inbox(sender))
            self.served_at = context.now
        elif entries:
            _logger.info("Dropped a request for entries from %s: too many bytes", sender.hex()[:8])

    def tick(self) -> None:
        if not self._unknown_tips:
            return
        context = self._context
        for sender, (tip, at) in list(self._unknown_tips.items()):
            self.caught_up |= tip in context.log.nodes
            if (
                tip in context.log.nodes
                or context.now - at > _TIP_SECONDS
                or self._proofs.bars(sender)
            ):
                del self._unknown_tips[sender]
        # An answer that crawls over a slow link holds up its sender's heartbeats too.
        self._asked = {
            key: at
            for key, at in self._asked.items()
            if key in self._unknown_tips or context.now - at < _ANSWER_SECONDS
        }
        if self._unknown_tips and context.due(self._ask_at):
            # Whoever was asked longest ago. Among equals our own key picks, to spread the load.
            source = min(
                list(filter(context.is_member, self._unknown_tips)) or self._unknown_tips,
                key=lambda key: (self._asked.get(key, -1e9), key[0] ^ context.me[0]),
            )
            context.send(Ask(context.stamp(), self._sample_hashes()), inbox(source))
            self._asked[source] = context.now
            stalled = context.now - self.progress_at > _RETRY_SECONDS * 1.5 and bool(
                context.log.chain
            )
            self._ask_at = context.now + _RETRY_SECONDS * (3 if stalled else 1)
            context.wake(self._ask_at)

    def _sample_hashes(self) -> tuple[bytes, ...]:
        """Our last entries, then ever sparser ones, from which the receiver finds what we share."""
        chain = self._context.log.chain
        places = {max(0, len(chain) - (1 << power)) for power in range(17)} if chain else set()
        hashes = [chain[place].entry.hash for place in sorted(places, reverse=True)]
        return (self._cursor, *hashes) if self._cursor else tuple(hashes)


keep_old_names(__name__)
