"""The lobby: asking for a seat and, at the host, giving seats out."""

from collections.abc import Sequence

from honor_core.text import plain
from honor_net.errors import IllegalEntryError
from honor_net.log.lobby import FIRST_PLACE, free_seats, sit
from honor_net.log.rolls import commit
from honor_net.peer.allowance import Allowance
from honor_net.peer.channel import DOOR
from honor_net.peer.desk import Desk
from honor_net.peer.presence import Presence
from honor_net.status import Player
from honor_net.wire.entries import Body, Remove, Sit
from honor_net.wire.limits import MAX_NAME, MAX_SEATS
from honor_net.wire.messages import Join, Sitter

SITS_PER_SECOND = 4
MAX_LOBBY_ENTRIES = 2000
"""Past this, requests are ignored, so that they can't use up the game's room in the log."""


def sitters(players: Sequence[Player]) -> tuple[Sitter, ...]:
    return tuple(Sitter(plain(p.name, MAX_NAME), p.piece, p.answer) for p in players)


class Door:
    def __init__(self, desk: Desk, presence: Presence) -> None:
        self._desk = desk
        self._presence = presence
        self._wish: tuple[Sitter, ...] | None = None
        self._granted = False
        self._asked: tuple[Sitter, ...] = ()
        self._after: int | None = None
        self._requests: dict[bytes, bytes] = {}
        self._allowance = Allowance(SITS_PER_SECOND, 4 * MAX_SEATS)

    def wish(self, players: Sequence[Player]) -> None:
        self._wish = sitters(players)
        self._granted = False

    @property
    def barred(self) -> bool:
        return self._desk.state.removed.get(self._desk.me, 0) is None

    @property
    def refusal(self) -> str | None:
        """Why there is nothing more for us at this table."""
        state, me = self._desk.state, self._desk.me
        if self.barred:
            return "The host removed you from the table.\nYou can still look on: honor watch."
        if self._wish is not None and me not in state.members:
            if state.started and not state.playing:
                return "That game is over.\nTo see how it ended, use honor watch."
            if state.started:
                return "That game has already started.\nTo look on, use honor watch."
            if len(free_seats(state, me)) < len(self._wish) and me != state.host:
                return "That table is full.\nAsk the host to open a seat, or use honor watch."
        if not state.started and self._presence.has_left(state.host):
            return "The host closed the table before the game began.\nAsk for a new invite."
        return None

    def hear(self, sender: bytes, raw: bytes) -> None:
        state = self._desk.state
        if state.host == self._desk.me and not state.started and len(self._requests) < MAX_SEATS:
            self._requests[sender] = raw

    def tick(self, ready: bool) -> Body | None:
        if self._wish is not None and not self._presence.leaving:
            self._ask(self._wish)
        return self._usher() if ready and self._desk.state.host == self._desk.me else None

    def _ask(self, wish: tuple[Sitter, ...]) -> None:
        desk, state = self._desk, self._desk.state
        member = state.members.get(desk.me)
        since = member.since if member else state.removed.get(desk.me, 0)
        if since is None:
            return
        if self._after is not None and since > self._after:
            # Whatever we last asked for has been dealt with. We ask again if we have been
            # removed for silence, or if that was an older wish than this one.
            self._after = None
            self._granted = member is not None and self._asked == wish
        if self._granted and member:
            return
        if self._after is None:
            self._after, self._asked = desk.log.tip.entry.number, wish
        pledge = commit(desk.identity, state.table_id, FIRST_PLACE)
        join = Join(self._asked, self._after, pledge, supports=())
        if desk.me == state.host:
            self._requests = {desk.me: desk.sign(join).raw} | self._requests
        else:
            desk.owe("join", join, lambda: join, DOOR)

    def _usher(self) -> Body | None:
        desk, state, presence = self._desk, self._desk.state, self._presence
        for key in state.members:
            if presence.has_left(key) or presence.silence(key) >= desk.away_after:
                return Remove(key, barred=False)
        number = len(desk.log.chain)
        while self._requests:
            sender = next(iter(self._requests))
            request = self._requests.pop(sender)
            try:
                sit(state, request, number)
            except IllegalEntryError:
                continue
            if sender == desk.me or (
                number < MAX_LOBBY_ENTRIES and self._allowance.spend(None, desk.now)
            ):
                return Sit(request)
        return None
