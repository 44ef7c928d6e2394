"""Decides who is missing, gathers the votes for an `Away`, and lets players back in."""

from collections.abc import Mapping
from dataclasses import field

from msgspec import UNSET

from honor_core.frozen import frozen
from honor_core.game import Roll
from honor_net.log.absence import leader, return_place, vote_place
from honor_net.log.rolls import commit
from honor_net.news import Why
from honor_net.peer.cheating import CheatProofs
from honor_net.peer.confirmation import Confirmation
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.rolls import Rolls
from honor_net.wire.entries import Away, Body, Gone, Order, Return
from honor_net.wire.messages import Back, Message, Vote

_VOTES_KEPT = 8
_PROOFS_CARRIED = 3

Ballot = tuple[bytes, tuple[bytes, ...]]
"""A parent entry, and who stays."""


@frozen
class Pending:
    """What the requests that have yet to be logged mean for who stays."""

    urgent: bool = False
    """One of them can't wait for those who are silent in a pause."""
    stalled: bool = False
    """The rightful author has sat on one for too long."""
    ordered_out: Mapping[bytes, Order] = field(default_factory=dict)
    """The host's orders to remove members, by their keys."""
    ending: bool = False
    """The host has ordered the game to end."""


class AbsenceVotes:
    def __init__(
        self,
        context: PeerContext,
        heartbeats: Heartbeats,
        rolls: Rolls,
        proofs: CheatProofs,
        resumed: bool,
    ) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._rolls = rolls
        self._proofs = proofs
        self.confirmation = Confirmation(context, resumed)
        self._asking_since = context.now
        self._waiting_since: float | None = None
        playing = not context.log.chain or context.state.playing
        self._awaiting_players = resumed and playing and context.channel is not None
        self.waiting = self._awaiting_players
        """The table stands still, and marks nobody away, until all are back or someone says go."""
        self.going_on = False
        """Someone has said go, and not all who are missing have been marked away yet."""
        self.pending = Pending()
        self._votes: dict[bytes, dict[Ballot, bytes]] = {}
        self._ballot: Ballot | None = None
        self._ballot_since = context.now
        self._not_voting: set[bytes] = set()
        self._returns: dict[bytes, tuple[bytes, bytes]] = {}
        """Each absent player's request to return, with the epoch that it was made in."""
        self._return_delays: dict[bytes, tuple[int, float]] = {}
        """For each player who withheld a reveal, that entry's number and their time to return."""

    def go(self) -> None:
        self.going_on, self._awaiting_players, self.waiting = True, False, False

    def hear_vote(self, message: Message, vote: Vote) -> None:
        log = self._context.log
        if vote.parent == log.tip.entry.hash or vote.parent not in log.nodes:
            votes = self._votes.setdefault(message.sender, {})
            votes[vote.parent, vote.staying] = message.raw
            if len(votes) > _VOTES_KEPT:
                del votes[next(iter(votes))]

    def hear_back(self, message: Message, back: Back) -> None:
        if back.epoch == self._context.state.epoch:
            self._returns[message.sender] = (back.epoch, message.raw)

    def review(self, unattended: bool = False) -> None:
        """Work out whether the table is waiting. If `unattended`, it says go after a while."""
        self._review()
        context = self._context
        if not self.waiting or self._heartbeats.hearing_since is None:
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = context.now
        elif unattended and context.due(self._waiting_since + context.away_after):
            self.go()

    def _review(self) -> None:
        context, state = self._context, self._context.state
        present = state.is_present(context.me)
        if present and not (self._awaiting_players or self.going_on):
            self.waiting = False
            return
        fresh = self._heartbeats.fresh()
        confirmed = {key: beat for key, beat in fresh.items() if self.confirmation.given_by(key)}
        if self.pending.ending or any(beat.go for beat in confirmed.values()):
            self.go()
        expected = {key for key, member in state.members.items() if member.away != Why.CHEATED}
        under_way = any(not beat.waiting for beat in confirmed.values())
        if under_way or expected <= {context.me, *confirmed, *self.pending.ordered_out}:
            self._awaiting_players = False
        missing = self._missing()
        if present and all(key in fresh or key == context.me for key in state.present):
            self.going_on = False
        # An absent player can't tell the others' silence from being alone on a split network,
        # and taking over there would undo their game. So it waits for a person to say go.
        alone = len(missing) == len(state.present) and Why.SILENT in missing.values()
        self.waiting = self._awaiting_players or (alone and not self.going_on)

    def tick(self, ready: bool) -> Body | None:
        context, state = self._context, self._context.state
        if not (ready and self.confirmation.awaited):
            self._asking_since = context.now
        missing = self._missing() if ready else {}
        voting = missing or (ready and self.pending.ordered_out)
        if not voting:
            self._ballot = None
            self._not_voting.clear()
        if not ready or state.members[context.me].away == Why.CHEATED:
            return None
        if not state.is_present(context.me):
            context.send_repeatedly("back", state.epoch, self._back)
        if voting and (away := self._vote(missing)):
            return away
        may_readmit = state.author == context.me and not self.confirmation.awaited
        return self._next_return() if self._returns and may_readmit else None

    def _missing(self) -> dict[bytes, Why]:
        heartbeats, away_after = self._heartbeats, self._context.away_after
        # Whoever says go has seen who is here, so the full wait is not repeated.
        limit = heartbeats.fresh_seconds if self.going_on else away_after
        state, pending = self._context.state, self.pending
        missing, rolling = {}, isinstance(state.need, Roll)
        for key in state.present:
            if self._proofs.bars(key):
                missing[key] = Why.CHEATED
            elif key in pending.ordered_out:
                missing[key] = Why.REMOVED
            elif heartbeats.has_left(key):
                missing[key] = Why.LEFT
            elif heartbeats.silence(key) >= limit:
                missing[key] = Why.SILENT
            elif rolling and self._rolls.reveal_delay(key) >= away_after:
                missing[key] = Why.SILENT if heartbeats.is_unresponsive(key) else Why.WITHHELD
            elif not self.confirmation.given_by(key) and self._confirmation_overdue:
                missing[key] = Why.SILENT
            elif pending.stalled and key == state.author:
                missing[key] = Why.WITHHELD
        if state.former:
            here = [key for key in state.present if key not in missing]
            if any(key not in state.former and not heartbeats.is_unresponsive(key) for key in here):
                # Someone else can play for the bots, so those who gave up their seats may go.
                missing |= {key: Why.LEFT for key in here if key in state.former}
        return {} if state.pause and self._may_rest(missing) else missing

    def _may_rest(self, missing: dict[bytes, Why]) -> bool:
        """In a pause, whether an `Away` can wait, and would cost someone silent their seat."""
        if self.pending.urgent or self.going_on or Why.CHEATED in missing.values():
            return False
        others = (key for key in self._context.state.present if missing.get(key) != Why.LEFT)
        return any(map(self._heartbeats.is_unresponsive, others))

    @property
    def _confirmation_overdue(self) -> bool:
        """A player who is there and never confirms our log must not stall the table for ever."""
        return not self._awaiting_players and self._context.due(
            self._asking_since + 2 * self._context.away_after
        )

    def _vote(self, missing: dict[bytes, Why]) -> Away | None:
        context, state = self._context, self._context.state
        staying = self._staying(missing)
        if context.me not in staying:
            return None
        ballot = (context.log.tip.entry.hash, staying)
        if ballot != self._ballot:
            self._ballot, self._ballot_since = ballot, context.now
        author = leader(state, staying)
        commitment = commit(context.identity, state.table_id, vote_place(ballot[0], author))
        vote = Vote(*ballot, commitment, self.pending.stalled or UNSET)
        own = context.send_repeatedly("vote", ballot, lambda: vote)
        votes = {key: self._votes.get(key, {}).get(ballot) for key in staying} | {
            context.me: own.raw
        }
        cast = tuple(vote for vote in votes.values() if vote)
        if len(cast) < len(staying):
            if context.due(self._ballot_since + context.away_after):
                # A missing vote counts as silence, or one machine could stall the table for ever.
                self._not_voting.update(key for key, vote in votes.items() if not vote)
                context.wake(context.now)
            return None
        return Away(self._gone(staying, missing), cast) if author == context.me else None

    def _staying(self, missing: dict[bytes, Why]) -> tuple[bytes, ...]:
        state = self._context.state
        here = [key for key in state.present if key not in missing]
        if not here:
            fresh = {self._context.me, *self._heartbeats.fresh()}
            absent = (k for k, m in state.members.items() if m.away not in (None, Why.CHEATED))
            here = [key for key in absent if key in fresh and not self._proofs.bars(key)]
        out = self._not_voting.union(self.pending.ordered_out)
        return tuple(key for key in here if key not in out)

    def _gone(self, staying: tuple[bytes, ...], missing: dict[bytes, Why]) -> tuple[Gone, ...]:
        gone: list[Gone] = []
        state, orders = self._context.state, self.pending.ordered_out
        for key in state.members:
            if key in orders:
                gone.append(Gone(key, Why.REMOVED, order=orders[key]))
            elif state.is_present(key) and key not in staying:
                why = missing.get(key, Why.SILENT)
                room = sum(item.proof is not None for item in gone) < _PROOFS_CARRIED
                proof = self._proofs.loggable(key) if why == Why.CHEATED and room else None
                gone.append(
                    Gone(key, Why.SILENT if why == Why.CHEATED and not proof else why, proof)
                )
        return tuple(gone)

    def _back(self) -> Back:
        state = self._context.state
        place = return_place(state.epoch)
        return Back(state.epoch, commit(self._context.identity, state.table_id, place))

    def _next_return(self) -> Return | None:
        context, state = self._context, self._context.state
        fresh = self._heartbeats.fresh()
        for key, (epoch, request) in list(self._returns.items()):
            member = state.members.get(key)
            barred = self._proofs.bars(key) or key in self.pending.ordered_out
            if epoch != state.epoch or not member or member.away in (None, Why.CHEATED) or barred:
                del self._returns[key]
                continue
            if member.away == Why.WITHHELD:
                # If they came straight back, they could hold up every roll.
                if self._return_delays.get(key, (None, 0))[0] != member.since:
                    self._return_delays[key] = (member.since, context.now + context.away_after)
                if not context.due(self._return_delays[key][1]):
                    continue
            if key in fresh:
                return Return(request)
        return None
