"""Holds proofs of cheating, and passes them on until the cheat's seat has gone to a bot."""

import logging
from functools import partial

from honor_net.log.referee import Charge, convict, may_be_innocent
from honor_net.peer.context import PeerContext
from honor_net.updates import Noticed
from honor_net.wire.entries import Proof, read_entry
from honor_net.wire.limits import MAX_ENTRY
from honor_net.wire.messages import Accuse

_logger = logging.getLogger(__name__)


class CheatProofs:
    def __init__(self, context: PeerContext) -> None:
        self._context = context
        self.convicted: dict[bytes, Proof] = {}

    def consider(self, proof: Proof) -> Charge | None:
        """Check a proof for ourselves, whoever sent it, and convict the cheat if it holds."""
        context = self._context
        charge = convict(proof, context.log.tip)
        if charge is None:
            _logger.info("Ignored a proof of cheating: it proves nothing against any player")
            return None
        if self._is_fork(proof):
            _logger.info("Took two entries by %s with one parent as a fork", charge.key.hex()[:8])
            return None
        if charge.voids:
            context.log.void(charge.voids)
        if charge.key not in self.convicted and context.is_member(charge.key):
            self.convicted[charge.key] = proof
            _logger.info("Convicted %s of cheating: %s", charge.key.hex()[:8], charge.reason)
            seats = context.state.members[charge.key].seats
            place = f" (seat {', '.join(str(seat + 1) for seat in seats)})" if seats else ""
            text = f"{context.state.who(charge.key)}{place} cheated: {charge.reason}."
            context.updates.append(Noticed(text, urgent=True))
        return charge

    def _is_fork(self, proof: Proof) -> bool:
        """Not part of `convict`, since release 1.0 logged such proofs and its logs stay valid."""
        if len(proof.entries) < 2:
            return False
        first, second = map(read_entry, proof.entries)
        return may_be_innocent(first, second, self._context.log.nodes.get(first.parent))

    def bars(self, key: bytes) -> bool:
        """Whether this machine's messages are to be ignored."""
        return key in self.convicted and key != self._context.me

    def loggable(self, key: bytes) -> Proof | None:
        """The proof against this machine, if an `Away` on our chain can carry it."""
        proof = self.convicted.get(key)
        return proof if proof and proof.portable and convict(proof, self._context.log.tip) else None

    def tick(self) -> None:
        for key, proof in self.convicted.items():
            fits = sum(map(len, proof.entries)) + len(proof.message or b"") <= MAX_ENTRY + 4096
            if fits and self._context.state.is_present(key) and key != self._context.me:
                self._context.send_repeatedly(f"accuse {key.hex()}", key, partial(Accuse, proof))
