"""Offers the room's table on the topics where release 1.0 looks for a rematch.

One machine at a time copies messages between those topics and the room's own. It marks its
copies, so that two machines that both think it is their job make no loop.
"""

from contextlib import suppress

from honor_net.errors import MalformedError
from honor_net.room_peer.context import RoomContext
from honor_net.wire.channel import DOOR, TABLE
from honor_net.wire.codec import pack, unpack
from honor_net.wire.room import MAX_ALIASES, PAST

INBOXES = "to/+"
_MARK = "forwarded"
_IN_USE_SECONDS = 30.0


class Forwarding:
    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self.on = False
        self._heard_at: dict[bytes | str, float] = {}

    @property
    def aliases(self) -> tuple[bytes | str, ...]:
        return self._context.state.aliases if self.on else ()

    def aliases_after(self, table_id: bytes) -> tuple[bytes | str, ...]:
        """Where that table's guests are now, and where their Rematch keys will take them."""
        context, used = self._context, self._in_use()
        following = [context.following(name, table_id) for name in (context.topic_name, *used)]
        return (*following, *used)[:MAX_ALIASES]

    def forward(self, via: bytes | str, place: str, payload: bytes) -> None:
        context = self._context
        if not self.aliases or not (place in (TABLE, DOOR) or place.startswith(INBOXES[:-1])):
            return
        with suppress(MalformedError):
            envelope = unpack(context.channel(via).unseal(payload), dict[str, bytes | int])
            if _MARK in envelope:
                return
            if via != context.topic_name:
                self._heard_at = {name: self._heard_at[name] for name in self._in_use()}
                self._heard_at[via] = context.now
            copy = pack(envelope | {_MARK: 1})
            names = (context.topic_name, *self._in_use())
            if place == TABLE and envelope.get("table") != context.state.table:
                # A newcomer would follow the first heartbeat that it heard, to an old game.
                names, place = names[:1], PAST
            for name in names:
                if name != via and len(copy) < len(payload) + 64:
                    channel = context.channel(name)
                    context.outbox.append((channel.topic(place), channel.seal(copy)))

    def _in_use(self) -> list[bytes | str]:
        horizon = self._context.now - _IN_USE_SECONDS
        return [name for name in self.aliases if self._heard_at.get(name, horizon) > horizon]
