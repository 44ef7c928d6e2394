"""The lobby: asking for a seat and, at the host, giving seats out."""

import logging
from collections.abc import Sequence

from honor_core.errors import Problem
from honor_core.text import plain
from honor_net.errors import TO_LOOK_ON, TO_OPEN_A_SEAT, TO_SEE_THE_END, IllegalEntryError
from honor_net.log.lobby import FIRST_PLACE, free_seats, sit
from honor_net.log.rolls import commit
from honor_net.log.state import Member
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.rate_limit import RateLimit
from honor_net.status import Player
from honor_net.wire.channel import DOOR
from honor_net.wire.entries import Body, Remove, Sit
from honor_net.wire.limits import MAX_NAME, MAX_SEATS
from honor_net.wire.messages import Join, JoiningPlayer
from honor_net.wire.versions import supported

_logger = logging.getLogger(__name__)

SITS_PER_SECOND = 4
MAX_LOBBY_ENTRIES = 2000
"""Past this, requests are ignored, so that they can't use up the game's room in the log."""

OVER = Problem("That game is over.", TO_SEE_THE_END, needs_shell=True)
STARTED = Problem("That game has already started.", TO_LOOK_ON, needs_shell=True)
FULL = Problem("That table is full.", TO_OPEN_A_SEAT, needs_shell=True)
ONE_EACH = Problem("That game is for one person at each keyboard.", "Join from a terminal each.")
HOST_CLOSED = Problem(
    "The host closed the table before the game began.", "Ask for a new invite.", needs_shell=True
)


def joining_players(players: Sequence[Player]) -> tuple[JoiningPlayer, ...]:
    return tuple(JoiningPlayer(plain(p.name, MAX_NAME), p.piece, p.answer) for p in players)


class Lobby:
    def __init__(self, context: PeerContext, heartbeats: Heartbeats) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._wanted: tuple[JoiningPlayer, ...] | None = None
        self._granted = False
        self._asked: tuple[JoiningPlayer, ...] = ()
        self._language = context.named_language
        """The one in our latest request."""
        self._after: int | None = None
        self.requests: dict[bytes, bytes] = {}
        """Each `Join` that the host has yet to answer, by its sender."""
        self._rate_limit = RateLimit(SITS_PER_SECOND, 4 * MAX_SEATS)

    def ask_for_seats(self, players: Sequence[Player] | None) -> None:
        """None withdraws the request."""
        self._wanted = None if players is None else joining_players(players)
        self._granted = False

    @property
    def barred(self) -> bool:
        return self._context.state.removed.get(self._context.me, 0) is None

    @property
    def refusal(self) -> Problem | None:
        """Why we can have no seat, or the lobby has closed."""
        state, me = self._context.state, self._context.me
        if self._context.room:
            return None
        if self.barred:
            return Problem(
                "The host removed you from the table.",
                "You can still look on: honor watch.",
                needs_shell=True,
            )
        if self._wanted is not None and me not in state.members and me not in state.former:
            if state.started and not state.playing:
                return OVER
            if state.started:
                return STARTED
            if state.game.drop_in and len(self._wanted) > 1:
                return ONE_EACH
            room = len(free_seats(state, me)) + state.can_grow
            if room < len(self._wanted) and me != state.host:
                return FULL
        if not state.started and self._heartbeats.has_left(state.host):
            return HOST_CLOSED
        return None

    def hear(self, sender: bytes, raw: bytes) -> None:
        state = self._context.state
        if state.host != self._context.me:
            return
        if state.started:
            _logger.info("Refused %s a seat: the game has started", sender.hex()[:8])
        elif len(self.requests) >= MAX_SEATS and sender not in self.requests:
            _logger.info("Refused %s a seat: too many requests", sender.hex()[:8])
        else:
            self.requests[sender] = raw

    def tick(self, ready: bool) -> Body | None:
        context, state = self._context, self._context.state
        member = state.members.get(context.me)
        if self._wanted is None and member and member.seats and not self._has_language(member):
            # A new language takes a new request, even from a host whose seats came with the table.
            ours = [state.occupants[seat] for seat in member.seats]
            self.ask_for_seats([Player(each.name, each.piece, each.answer) for each in ours])
        if self._wanted is not None and not self._heartbeats.leaving:
            self._ask(self._wanted)
        return (
            self._next_entry() if ready and self._context.state.host == self._context.me else None
        )

    def _has_language(self, member: Member) -> bool:
        return member.language == self._context.own_language

    def _ask(self, wanted: tuple[JoiningPlayer, ...]) -> None:
        context, state = self._context, self._context.state
        member = state.members.get(context.me)
        since = member.since if member else state.removed.get(context.me, 0)
        if since is None:
            return
        if self._after is not None and since > self._after:
            # Whatever we last asked for has been dealt with. We ask again if we have been
            # removed for silence, or if that was an older request than this one.
            self._after = None
            self._granted = member is not None and self._asked == wanted
        if self._granted and member and self._has_language(member):
            return
        if self._after is None:
            self._after, self._asked = context.log.tip.entry.number, wanted
            self._language = context.named_language
        commitment = commit(context.identity, state.table_id, FIRST_PLACE)
        join = Join(self._asked, self._after, commitment, supported(state.game), self._language)
        if context.me == state.host:
            self.requests = {context.me: context.sign(join).raw} | self.requests
        else:
            context.send_repeatedly("join", join, lambda: join, DOOR)

    def _next_entry(self) -> Body | None:
        context, state, heartbeats = self._context, self._context.state, self._heartbeats
        for key in state.members:
            if heartbeats.is_gone(key):
                return Remove(key, barred=False)
        # In a room, the room says who sits where.
        while self.requests and not context.room:
            if entry := self.grant(next(iter(self.requests))):
                return entry
        return None

    def grant(self, sender: bytes) -> Sit | None:
        """Take that machine's request off the list. Returns the entry for it, unless refused."""
        context, request = self._context, self.requests.pop(sender)
        number = len(context.log.chain)
        try:
            sit(context.state, request, number)
        except IllegalEntryError as error:
            _logger.info("Refused %s a seat: %s", sender.hex()[:8], error)
            return None
        if sender == context.me or (
            number < MAX_LOBBY_ENTRIES and self._rate_limit.spend(None, context.now)
        ):
            return Sit(request)
        _logger.info("Refused %s a seat: too many requests", sender.hex()[:8])
        return None
