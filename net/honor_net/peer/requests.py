"""Holds the requests that have yet to be logged, and makes their entries.

Their senders repeat them, so one that is no longer heard is forgotten. Every player holds them,
and not only the rightful author: any may be the author next, and all must notice one who stalls.
"""

from collections.abc import Iterator
from functools import partial

from honor_net.errors import IllegalEntryError
from honor_net.log.orders import obey, order_hash
from honor_net.log.requested import FEATURE_OF, apply_requested
from honor_net.log.seat_changes import check_removal
from honor_net.log.upgrades import with_feature
from honor_net.peer.absence import Pending
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.upgrades import Upgrades
from honor_net.wire import entries
from honor_net.wire.entries import Order, RequestedBody
from honor_net.wire.limits import MAX_SEATS
from honor_net.wire.messages import (
    Admit,
    End,
    Endorse,
    Expel,
    Late,
    Message,
    Pause,
    Resign,
    Unpause,
)
from honor_net.wire.signing import NOTHING

_KEPT_EACH = 2 * MAX_SEATS
_KEPT = 10 * _KEPT_EACH


class Requests:
    def __init__(self, context: PeerContext, heartbeats: Heartbeats, upgrades: Upgrades) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._upgrades = upgrades
        self._held: dict[bytes, tuple[Message, float]] = {}
        """Each message by its hash, with when to forget it."""
        self._delays: dict[bytes, dict[bytes, float]] = {}
        """For each request that could be logged, how long each author has not logged it."""
        self._ticked_at = context.now
        self.pending = Pending()

    def hear(self, message: Message) -> str | None:
        """Returns the reason, if the message is dropped."""
        context, key = self._context, order_hash(message.raw)
        if not (context.state.playing and self._has_standing(message)):
            return "its sender can't ask for that"
        if key not in self._held:
            own = [k for k, (held, _) in self._held.items() if held.sender == message.sender]
            if len(own) >= _KEPT_EACH:
                del self._held[own[0]]
            elif len(self._held) >= _KEPT:
                return "too many requests are waiting"
        # A request for a seat can be withdrawn, so it is soon forgotten.
        brief = isinstance(message.body, Late)
        seconds = self._heartbeats.fresh_seconds if brief else context.away_after / 2
        self._held[key] = (message, context.now + seconds)
        return None

    def forget(self, message: Message) -> None:
        self._held.pop(order_hash(message.raw), None)

    def admits(self, key: bytes) -> bool:
        """Whether the host has offered that machine a seat."""
        return any(isinstance(m.body, Admit) and m.body.key == key for m in self._orders())

    def tick(self, ready: bool) -> RequestedBody | None:
        """The entry that the rightful author should write next, if there is one."""
        context, state = self._context, self._context.state
        self._held = {key: held for key, held in self._held.items() if context.now < held[1]}
        if ready:
            self._endorse()
        loggable = dict(self._loggable())
        stalled = self._time_the_author(list(loggable) if ready else [])
        removals = dict(self._removals())
        urgent = stalled or bool(removals) or any(map(self._is_urgent, self._messages()))
        ending = any(isinstance(m.body, End) and self._is_believed(m) for m in self._messages())
        self.pending = Pending(urgent or ending, stalled, removals, ending)
        for body in loggable.values():
            if (feature := FEATURE_OF[type(body)]) in (state.features or ()):
                return body
            self._upgrades.need(feature)
        return None

    def _messages(self) -> list[Message]:
        return [message for message, _ in self._held.values()]

    def _orders(self) -> list[Message]:
        return [message for message in self._messages() if self._is_order(message)]

    def _has_standing(self, message: Message) -> bool:
        state, sender = self._context.state, message.sender
        match message.body:
            case Late():
                return self.admits(sender)
            case Endorse():
                return sender in state.members or sender == state.moderator
            case Unpause() if state.pause and sender == state.pause.by:
                return True
            case End() if state.may_end(sender):
                return True
            case Pause() | Unpause() | Resign() if sender in state.members:
                return True
        return self._is_order(message)

    def _is_order(self, message: Message) -> bool:
        """It is from our host or, if we are in no room, from someone whom a player calls theirs."""
        if message.sender == self._context.host:
            return True
        return self._context.room is None and bool(self._endorsements(message))

    def _is_believed(self, message: Message) -> bool:
        """It is from our host, or from someone with all the endorsements that the log needs."""
        if message.sender != self._context.host:
            try:
                obey(self._context.state, message.sender, self._cite(message))
            except IllegalEntryError:
                return False
        return self._is_order(message)

    def _endorsements(self, message: Message) -> tuple[bytes, ...]:
        wanted = Endorse(order_hash(message.raw))
        return tuple(m.raw for m in self._messages() if m.body == wanted)[: MAX_SEATS + 1]

    def _endorse(self) -> None:
        context, state = self._context, self._context.state
        has_a_say = state.is_present(context.me) or context.me == state.moderator
        if context.host == state.moderator or not has_a_say:
            return
        orders = (m for m in self._orders() if self._needs_the_host(m))
        for slot, order in enumerate(orders):
            key = order_hash(order.raw)
            self.hear(context.send_repeatedly(f"endorse {slot}", key, partial(Endorse, key)))

    def _needs_the_host(self, message: Message) -> bool:
        """Whether it would be refused from a mere player."""
        state = self._context.state
        match message.body:
            case Pause():
                return not state.may_pause(message.sender)
            case Unpause():
                return not state.may_unpause(message.sender)
        return isinstance(message.body, Admit | End | Expel)

    def _cite(self, message: Message) -> Order:
        known = message.sender == self._context.state.moderator
        return Order(message.raw, () if known else self._endorsements(message))

    def _loggable(self) -> Iterator[tuple[bytes, RequestedBody]]:
        state, number = self._context.state, len(self._context.log.chain)
        # An end comes first, so that no stream of other requests can keep it waiting.
        for message in sorted(self._messages(), key=lambda m: not isinstance(m.body, End)):
            for body in self._entries_for(message):
                try:
                    enabled = with_feature(state, FEATURE_OF[type(body)])
                    apply_requested(enabled, number, NOTHING, body)
                except IllegalEntryError:
                    continue
                yield order_hash(message.raw), body

    def _entries_for(self, message: Message) -> Iterator[RequestedBody]:
        ordered = self._is_order(message)
        # The referee is not enough: its moderator may since have handed the room over.
        match message.body:
            case Pause() if ordered or not self._needs_the_host(message):
                yield entries.Paused(self._cite(message))
            case Unpause() if ordered or not self._needs_the_host(message):
                yield entries.Unpaused(self._cite(message))
            case Resign():
                yield entries.Resigned(message.raw)
            case End() if ordered or self._context.state.may_end(message.sender):
                yield entries.Ended(self._cite(message))
            case Admit(key=key) if ordered:
                for late in self._messages():
                    if late.sender == key and isinstance(late.body, Late):
                        yield entries.Admitted(late.raw, self._cite(message))

    def _removals(self) -> Iterator[tuple[bytes, Order]]:
        state = self._context.state
        orders = {m.body.key: m for m in self._orders() if isinstance(m.body, Expel)}
        # Each is checked after those before it, as the referee will check them.
        for key in [key for key in state.members if key in orders]:
            order = self._cite(orders[key])
            try:
                state = check_removal(state, key, order)
            except IllegalEntryError:
                continue
            yield key, order

    def _is_urgent(self, message: Message) -> bool:
        state, pause = self._context.state, self._context.state.pause
        match message.body:
            case Unpause(pause=key) if pause and key == pause.key:
                if message.sender == pause.by or self._is_believed(message):
                    return True
                gone = not state.is_present(pause.by) or self._heartbeats.is_gone(pause.by)
                return gone and not pause.from_outside
            case Expel(key=key):
                return key in state.members and self._is_believed(message)
        return False

    def _time_the_author(self, waiting: list[bytes]) -> bool:
        """Whether the rightful author has had long enough to log one of these."""
        context, author = self._context, self._context.state.author
        passed = min(context.now - self._ticked_at, context.beat_seconds)
        self._ticked_at, before = context.now, self._delays
        self._delays = {key: before.get(key, {}) for key in waiting}
        beat = self._heartbeats.fresh().get(author) if author and waiting else None
        if author is None or beat is None or beat.waiting:
            return False
        for delays in self._delays.values():
            delays[author] = delays.get(author, 0.0) + passed
        return any(delays[author] >= context.away_after for delays in self._delays.values())
