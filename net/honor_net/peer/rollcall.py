"""Decides who is missing, gathers the votes for an `Away`, and lets players back in."""

from honor_net.log.absence import leader, return_place, vote_place
from honor_net.log.rolls import commit
from honor_net.peer.confirmation import Confirmation
from honor_net.peer.court import Court
from honor_net.peer.dealer import Dealer
from honor_net.peer.desk import Desk
from honor_net.peer.presence import Presence
from honor_net.wire.entries import Away, Body, Gone, Return, Why
from honor_net.wire.messages import Back, Message, Vote

_VOTES_KEPT = 8
_PROOFS_CARRIED = 3

Ballot = tuple[bytes, tuple[bytes, ...]]
"""A parent entry, and who stays."""


class RollCall:
    def __init__(
        self,
        desk: Desk,
        presence: Presence,
        dealer: Dealer,
        court: Court,
        resumed: bool,
    ) -> None:
        self._desk = desk
        self._presence = presence
        self._dealer = dealer
        self._court = court
        self.confirmation = Confirmation(desk, resumed)
        self._asking_since = desk.now
        playing = not desk.log.chain or desk.state.playing
        self._gathering = resumed and playing and desk.channel is not None
        self.waiting = self._gathering
        """The table stands still, and marks nobody away, until someone says go."""
        self.went = False
        """Someone has said go, and not all who are missing have been marked away yet."""
        self._votes: dict[bytes, dict[Ballot, bytes]] = {}
        self._ballot: Ballot | None = None
        self._ballot_since = desk.now
        self._unanswering: set[bytes] = set()
        self._returns: dict[bytes, tuple[bytes, bytes]] = {}
        self._benched: dict[bytes, tuple[int, float]] = {}

    def go(self) -> None:
        self.went, self._gathering, self.waiting = True, False, False

    def hear_vote(self, message: Message, vote: Vote) -> None:
        log = self._desk.log
        if vote.parent == log.tip.entry.hash or vote.parent not in log.nodes:
            votes = self._votes.setdefault(message.sender, {})
            votes[vote.parent, vote.staying] = message.raw
            if len(votes) > _VOTES_KEPT:
                del votes[next(iter(votes))]

    def hear_back(self, message: Message, back: Back) -> None:
        if back.epoch == self._desk.state.epoch:
            self._returns[message.sender] = (back.epoch, message.raw)

    def review(self) -> None:
        """Work out whether the table is waiting."""
        desk, state = self._desk, self._desk.state
        present = state.is_present(desk.me)
        if present and not (self._gathering or self.went):
            self.waiting = False
            return
        fresh = self._presence.fresh()
        confirmed = {key: beat for key, beat in fresh.items() if self.confirmation.given_by(key)}
        if any(beat.go for beat in confirmed.values()):
            self.go()
        expected = {key for key, member in state.members.items() if member.away != Why.CHEATED}
        under_way = any(not beat.waiting for beat in confirmed.values())
        if under_way or expected <= {desk.me, *confirmed}:
            self._gathering = False
        missing = self._missing()
        if present and all(key in fresh or key == desk.me for key in state.present):
            self.went = False
        # An absent player can't tell the others' silence from being alone on a split network,
        # and taking over there would undo their game. So that needs a person's word.
        stranded = len(missing) == len(state.present) and Why.SILENT in missing.values()
        self.waiting = self._gathering or (stranded and not self.went)

    def tick(self, ready: bool) -> Body | None:
        desk, state = self._desk, self._desk.state
        if not (ready and self.confirmation.awaited):
            self._asking_since = desk.now
        missing = self._missing() if ready else {}
        if not missing:
            self._ballot = None
            self._unanswering.clear()
        if not ready or state.members[desk.me].away == Why.CHEATED:
            return None
        if not state.is_present(desk.me):
            desk.owe("back", state.epoch, self._back)
        if missing and (away := self._vote(missing)):
            return away
        may_welcome = state.author == desk.me and not self.confirmation.awaited
        return self._welcome() if self._returns and may_welcome else None

    def _missing(self) -> dict[bytes, Why]:
        presence, away_after = self._presence, self._desk.away_after
        # Whoever says go has seen who is here, and need not wait all over again.
        limit = presence.patience if self.went else away_after
        missing = {}
        for key in self._desk.state.present:
            if self._court.bars(key):
                missing[key] = Why.CHEATED
            elif presence.has_left(key):
                missing[key] = Why.LEFT
            elif presence.silence(key) >= limit:
                missing[key] = Why.SILENT
            elif self._dealer.owed_for(key) >= away_after:
                missing[key] = Why.SILENT if presence.is_flickering(key) else Why.WITHHELD
            elif not self.confirmation.given_by(key) and self._asked_in_vain:
                missing[key] = Why.SILENT
        return missing

    @property
    def _asked_in_vain(self) -> bool:
        """A player who is there and never confirms our log must not stall the table for ever."""
        return not self._gathering and self._desk.due(
            self._asking_since + 2 * self._desk.away_after
        )

    def _vote(self, missing: dict[bytes, Why]) -> Away | None:
        desk, state = self._desk, self._desk.state
        staying = self._staying(missing)
        if desk.me not in staying:
            return None
        ballot = (desk.log.tip.entry.hash, staying)
        if ballot != self._ballot:
            self._ballot, self._ballot_since = ballot, desk.now
        author = leader(state, staying)
        pledge = commit(desk.identity, state.table_id, vote_place(ballot[0], author))
        own = desk.owe("vote", ballot, lambda: Vote(*ballot, pledge))
        votes = {key: self._votes.get(key, {}).get(ballot) for key in staying} | {desk.me: own.raw}
        cast = tuple(vote for vote in votes.values() if vote)
        if len(cast) < len(staying):
            if desk.due(self._ballot_since + desk.away_after):
                # Owing a vote counts as silence, or one machine could stall the table for ever.
                self._unanswering.update(key for key, vote in votes.items() if not vote)
                desk.wake(desk.now)
            return None
        return Away(self._gone(staying, missing), cast) if author == desk.me else None

    def _staying(self, missing: dict[bytes, Why]) -> tuple[bytes, ...]:
        state = self._desk.state
        here = [key for key in state.present if key not in missing]
        if not here:
            fresh = {self._desk.me, *self._presence.fresh()}
            absent = (k for k, m in state.members.items() if m.away not in (None, Why.CHEATED))
            here = [key for key in absent if key in fresh and not self._court.bars(key)]
        return tuple(key for key in here if key not in self._unanswering)

    def _gone(self, staying: tuple[bytes, ...], missing: dict[bytes, Why]) -> tuple[Gone, ...]:
        gone: list[Gone] = []
        for key in self._desk.state.present:
            if key not in staying:
                why = missing.get(key, Why.SILENT)
                room = sum(item.proof is not None for item in gone) < _PROOFS_CARRIED
                proof = self._court.loggable(key) if why == Why.CHEATED and room else None
                gone.append(
                    Gone(key, Why.SILENT if why == Why.CHEATED and not proof else why, proof)
                )
        return tuple(gone)

    def _back(self) -> Back:
        state = self._desk.state
        place = return_place(state.epoch)
        return Back(state.epoch, commit(self._desk.identity, state.table_id, place))

    def _welcome(self) -> Return | None:
        desk, state = self._desk, self._desk.state
        fresh = self._presence.fresh()
        for key, (epoch, request) in list(self._returns.items()):
            member = state.members[key]
            if epoch != state.epoch or member.away in (None, Why.CHEATED) or self._court.bars(key):
                del self._returns[key]
                continue
            if member.away == Why.WITHHELD:
                # Let straight back in, they could hold up every roll.
                if self._benched.get(key, (None, 0))[0] != member.since:
                    self._benched[key] = (member.since, desk.now + desk.away_after)
                if not desk.due(self._benched[key][1]):
                    continue
            if key in fresh:
                return Return(request)
        return None
