"""Gathers the votes to skip a drawer whose machine has gone silent, or will not get on with it.

More than half of the other machines are enough. Any of them may write the entry, so each waits a
while for those in lower seats. If two write it anyway, the log keeps one, as after any fork.
"""

from honor_core.game import Skip
from honor_net.log.group_rounds import skip_electors
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.wire.entries import Skipped
from honor_net.wire.messages import Message, SkipVote

SILENT_SECONDS = 10.0
_STAGGER_SECONDS = 1.0


class SkipVotes:
    def __init__(self, context: PeerContext, heartbeats: Heartbeats) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._votes: dict[bytes, tuple[bytes, bytes, float]] = {}
        """By voter, the parent that they last voted on, their message, and when it came."""
        self._carried: tuple[bytes, float] | None = None

    def hear(self, message: Message, vote: SkipVote) -> None:
        log = self._context.log
        if vote.parent == log.tip.entry.hash or vote.parent not in log.nodes:
            self._votes[message.sender] = (vote.parent, message.raw, self._context.now)

    def tick(self, due_at: float, why: Skip) -> Skipped | None:
        """`due_at` is when the rightful author should have written, on the play clock."""
        context, heartbeats, state = self._context, self._heartbeats, self._context.state
        electors, parent = skip_electors(state), context.log.tip.entry.hash
        if state.author is None or context.me not in electors:
            return None
        silent = context.due(context.now + SILENT_SECONDS - heartbeats.silence(state.author))
        if not (silent or context.clock.due(due_at + SILENT_SECONDS)):
            self._carried = None
            return None
        own = context.send_repeatedly("skip", parent, lambda: SkipVote(parent))
        self._votes[context.me] = (parent, own.raw, context.now)
        # A voter who has heard from the drawer again stops repeating their vote.
        horizon = context.now - heartbeats.fresh_seconds
        held = (self._votes[key] for key in electors if key in self._votes)
        votes = tuple(raw for on, raw, at in held if on == parent and at >= horizon)
        if 2 * len(votes) <= len(electors):
            return None
        if self._carried is None or self._carried[0] != parent:
            self._carried = (parent, context.now)
        fresh = heartbeats.fresh()
        ahead = sum(key in fresh for key in electors[: electors.index(context.me)])
        return (
            Skipped(why, votes)
            if context.due(self._carried[1] + ahead * _STAGGER_SECONDS)
            else None
        )
