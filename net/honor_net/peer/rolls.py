"""Gets the value of a roll: from the open seed, or by revealing secrets with the other peers.

The entry before a roll is called its anchor. Our secret is revealed only once the anchor is in our
log, and each secret goes into one roll.
"""

import logging

from honor_core.chance import seeded_roll
from honor_core.game import Roll
from honor_net.log.rolls import commit, joint_roll, opens, place_after
from honor_net.peer.cheating import CheatProofs
from honor_net.peer.context import PeerContext
from honor_net.wire.entries import Proof, Rolled
from honor_net.wire.messages import Message, Reveal

_logger = logging.getLogger(__name__)


class Rolls:
    def __init__(self, context: PeerContext, proofs: CheatProofs) -> None:
        self._context = context
        self._proofs = proofs
        self._anchor: bytes | None = None
        self._since = context.now
        self._reveals: dict[bytes, tuple[bytes, Reveal]] = {}
        self._early: dict[bytes, tuple[Message, Reveal]] = {}
        """Each machine's latest reveal for an entry that has not reached us yet."""
        self._revealed_for: dict[bytes, bytes] = {}
        """For each of our commitments, the entry after which we revealed its secret."""

    @property
    def _wanted(self) -> bool:
        state = self._context.state
        return isinstance(state.need, Roll) and state.terms.seed is None

    def reveal_delay(self, key: bytes) -> float:
        """How long this machine has kept the table waiting for its reveal."""
        missing = self._wanted and key in self._context.state.rollers and key not in self._reveals
        return self._context.now - self._since if missing and key != self._context.me else 0.0

    def hear(self, message: Message, reveal: Reveal) -> None:
        self._follow_anchor()
        log, key = self._context.log, message.sender
        anchor = log.nodes.get(reveal.anchor)
        if anchor is None:
            self._early[key] = (message, reveal)
        elif key in anchor.state.rollers:
            if not opens(anchor.state, key, reveal):
                self._proofs.consider(Proof(message=message.raw))
            elif reveal.anchor == self._anchor:
                self._reveals.setdefault(key, (message.raw, reveal))
        else:
            _logger.info("Dropped a reveal from %s: they have no part in that roll", key.hex()[:8])

    def tick(self, ready: bool) -> None:
        context = self._context
        self._follow_anchor()
        for key, (message, reveal) in list(self._early.items()):
            if reveal.anchor in context.log.nodes:
                del self._early[key]
                self.hear(message, reveal)
        # While a proven cheat is still seated, no more is revealed to them.
        if not ready or any(map(context.state.is_present, self._proofs.convicted)):
            self._since = context.now
        elif self._wanted and context.me in context.state.rollers and self._claim_secret():
            message = context.send_repeatedly("reveal", self._anchor, self._reveal)
            assert isinstance(message.body, Reveal)
            self._reveals[context.me] = (message.raw, message.body)

    def rolled(self, need: Roll) -> Rolled | None:
        """The entry for this roll, once it can be made."""
        state = self._context.state
        if state.terms.seed is not None:
            return Rolled(seeded_roll(state.terms.seed, state.rolls, need.sides), ())
        if self._anchor != state.anchor or len(self._reveals) < len(state.rollers):
            return None
        raws, reveals = zip(*(self._reveals[key] for key in state.rollers), strict=True)
        secrets = [reveal.secret for reveal in reveals]
        return Rolled(joint_roll(state.table_id, state.rolls, secrets, need.sides), raws)

    def _claim_secret(self) -> bool:
        """False if a fork would use our secret twice, which would let its author steer the roll.

        The others then mark us away, and that renews every commitment.
        """
        me, state = self._context.me, self._context.state
        first = self._revealed_for.setdefault(state.pledges[me].commitment, state.anchor)
        return first == state.anchor or state.rollers == (me,)

    def _reveal(self) -> Reveal:
        identity, state = self._context.identity, self._context.state
        secret = identity.secret(state.table_id, state.pledges[identity.key].place)
        fresh = commit(identity, state.table_id, place_after(state.anchor))
        return Reveal(state.anchor, secret, fresh)

    def _follow_anchor(self) -> None:
        if self._anchor != self._context.state.anchor:
            self._anchor, self._since, self._reveals = (
                self._context.state.anchor,
                self._context.now,
                {},
            )
