"""At the host: hears who is in the room and what they wish, and signs each new state."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from honor_net.rate_limit import RateLimit
from honor_net.room_peer import people, seating
from honor_net.room_peer.context import RoomContext
from honor_net.room_peer.heartbeats import RoomHeartbeats
from honor_net.room_peer.succession import Succession
from honor_net.room_status import Role, Stage
from honor_net.wire.messages import Stamp
from honor_net.wire.room import Contact, Here, Wish

_logger = logging.getLogger(__name__)

STATE_BYTES_PER_SECOND = 16_000
"""For each listener, after a burst. Changes that come faster go out together."""


class RollCall:
    def __init__(
        self, context: RoomContext, heartbeats: RoomHeartbeats, succession: Succession
    ) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._succession = succession
        self._stamps: dict[bytes, Stamp] = {}
        self._arrivals = RateLimit(8, 200)
        self._bytes = RateLimit(STATE_BYTES_PER_SECOND, 4 * STATE_BYTES_PER_SECOND)
        self.hosting_since: float | None = None
        self._review_at = context.now
        self._must_sign = False

    @property
    def ready(self) -> bool:
        """We are the host, we hear the broker, and a rival has had time to speak."""
        context, heartbeats = self._context, self._heartbeats
        if not context.hosting or heartbeats.hearing_since is None:
            return False
        alone = len(context.state.people) == 1
        back_at = heartbeats.back_at
        return alone or back_at is None or context.due(back_at + 1.25 * context.beat_seconds)

    def hear(self, sender: bytes, here: Here) -> str | None:
        """Returns the reason, if it is dropped."""
        context, state = self._context, self._context.state
        if here.version[0] != state.term or not self._heartbeats.is_recent(here.beat):
            return "it answers no recent heartbeat"
        if here.stamp <= self._stamps.get(sender, (0, 0)):
            return None
        if sender in state.removed:
            return "its sender was removed"
        person = state.person(sender)
        # A gateway is not shown, and is sent each new code, so only the host may name one.
        if (here.wish.role is Role.GATEWAY) != bool(person and person.role is Role.GATEWAY):
            return "it is not the gateway that the host named"
        arriving = person is None or person.contact is Contact.GONE
        if arriving and here.leaving:
            return None
        # Whoever has a seat in the game can always come back to it.
        if arriving and not (
            (people.has_room(state, here.wish.role, sender) or sender in state.sitters)
            and self._arrivals.spend(None, context.now)
        ):
            return "the room is full, or too many are arriving"
        self._stamps[sender] = here.stamp
        self._succession.followed_at[sender] = context.now
        if not self.ready:
            return None
        # After a restore from an old copy, we may have given one number to two states.
        self._must_sign |= here.version == state.version and here.state != context.hash
        if here.leaving:
            # A watcher stores no key, so this one will not be back.
            watcher = person and person.role is Role.WATCHER and not person.removal_waits
            context.state = (people.forget if watcher else people.depart)(state, sender)
        else:
            if here.gave_way and sender in state.replaced:
                replaced = tuple(key for key in state.replaced if key != sender)
                context.state = replace(state, replaced=replaced)
            self.take(sender, here.wish)
        return None

    def take(self, key: bytes, wish: Wish) -> None:
        state = self._context.state
        person = state.person(key)
        if person is None or person.contact is Contact.GONE:
            state = people.add(state, key, wish.players, wish.role)
        elif person.contact is Contact.QUIET:
            state = state.with_person(key, contact=Contact.HERE)
        if person is None or wish.stamp > person.wish:
            state = people.grant(state, key, wish)
        self._context.state = state

    def tick(self) -> None:
        context = self._context
        if not context.hosting:
            self.hosting_since = None
            return
        if self.hosting_since is None:
            self.hosting_since = context.now
        if self.ready and context.due(self._review_at):
            self._review_at = context.now + context.beat_seconds / 4
            context.wake(self._review_at)
            self._review(self.hosting_since)
        if self.ready and context.state.stage is Stage.LOBBY:
            context.state = seating.fill_open_seats(context.state)

    def _review(self, hosting_since: float) -> None:
        context, followed_at = self._context, self._succession.followed_at
        unattended = bool(context.person and not context.person.attended)
        for person in context.state.people:
            if person.key == context.me or person.role is Role.TABLE_ONLY:
                continue
            heard_at = max(followed_at.get(person.key, hosting_since), hosting_since)
            silence = self._heartbeats.silent_since(heard_at)
            if person.contact is Contact.GONE:
                continue
            if silence >= context.away_after:
                state = context.state
                if unattended and (state.games or state.stage is Stage.PLAYING):
                    # Nobody is there to seat a bot, and the next game would wait for ever.
                    state = people.with_stand_in(state, person.key)
                context.state = people.depart(state, person.key)
            elif silence >= max(context.away_after / 3, context.fresh_seconds):
                context.state = context.state.with_person(person.key, contact=Contact.QUIET)
        listed = {person.key for person in context.state.people}
        for key, at in list(followed_at.items()):
            if key not in listed and context.now - at > 2 * context.away_after:
                del followed_at[key]
        self._stamps = {key: stamp for key, stamp in self._stamps.items() if key in followed_at}

    def publish(self, store: Callable[[], None], at_once: bool = False) -> None:
        """Sign and send the state, if it has changed. `store` is called before it is sent."""
        context, signed = self._context, self._context.signed
        if signed and signed.body is context.state and not self._must_sign:
            return
        size = len(signed.raw) if signed else 0
        moved = bool(signed) and getattr(signed and signed.body, "topic", 0) != context.state.topic
        if not (self._bytes.spend(None, context.now, size) or at_once or moved):
            context.wake(context.now + max(0.02, size / STATE_BYTES_PER_SECOND / 2))
            return
        self._must_sign = False
        message = context.sign(replace(context.state, number=context.state.number + 1))
        context.hold(message)
        store()
        context.post(message)
