"""Chat. A line is sent a few times, since the broker may lose it, and shown once."""

import logging

from honor_core._moved import keep_old_names
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.rate_limit import RateLimit
from honor_net.updates import Said
from honor_net.wire.limits import MAX_CHAT, MAX_NAME
from honor_net.wire.messages import Chat, Message, Stamp
from honor_net.wire.versions import FIRST

_logger = logging.getLogger(__name__)

LINES_PER_SECOND = 1
BURST_LINES = 8
_SENDS = 3
_STAMPS_KEPT = 32
_STRANGERS_KEPT = 256


class TableChat:
    def __init__(self, context: PeerContext, name: str) -> None:
        self._context = context
        self._name = plain(name, MAX_NAME)
        self._seen: dict[bytes, list[Stamp]] = {}
        self._repeats: list[tuple[float, Message, int | None]] = []
        self._own = RateLimit(LINES_PER_SECOND, BURST_LINES)
        self._others = RateLimit(2 * LINES_PER_SECOND, 2 * BURST_LINES)

    def say(self, text: str) -> None:
        context = self._context
        if not (text := plain(text)):
            return
        if len(text) > MAX_CHAT:
            raise NotNowError(f"A line of chat can have {MAX_CHAT} characters at most.")
        if not self._own.spend(None, context.now):
            raise NotNowError("Not so fast. Wait a second and send it again.")
        chat = Chat(context.stamp(), self._name, text)
        self._send(chat, None)
        self._show(context.me, chat)

    def tell_release_1_0(self, text: str) -> None:
        """A line in version 1, for spectators who can read nothing else from now on."""
        self._send(Chat(self._context.stamp(), self._name, text[:MAX_CHAT], outdated=True), FIRST)

    def _send(self, chat: Chat, version: int | None) -> None:
        context, message = self._context, self._context.sign(chat)
        times = (context.now + n * context.beat_seconds for n in range(_SENDS))
        self._repeats += [(at, message, version) for at in times]
        context.wake(context.now)

    def hear(self, sender: bytes, chat: Chat) -> None:
        seen = self._seen.get(sender, [])
        repeated = chat.stamp in seen or (len(seen) == _STAMPS_KEPT and chat.stamp < seen[0])
        if repeated or chat.outdated:
            return
        if not self._others.spend(self._context.rate_limit_key(sender), self._context.now):
            _logger.info("Dropped a line of chat from %s: too many", sender.hex()[:8])
            return
        self._seen[sender] = sorted([*seen, chat.stamp])[-_STAMPS_KEPT:]
        if len(self._seen) > _STRANGERS_KEPT:
            del self._seen[next(key for key in self._seen if not self._context.is_member(key))]
        self._show(sender, chat)

    def tick(self) -> None:
        repeats, self._repeats = self._repeats, []
        for at, message, version in repeats:
            if self._context.due(at):
                self._context.post(message, version=version)
            else:
                self._repeats.append((at, message, version))

    def _show(self, sender: bytes, chat: Chat) -> None:
        state = self._context.state
        seats = state.members[sender].seats if sender in state.members else ()
        if seats:
            name = state.names[seats[0]]
        else:
            # The label keeps a spectator from passing for a player.
            role = "host" if sender == state.host else "watching"
            name = f"{plain(chat.name, MAX_NAME) or 'Someone'} ({role})"
        said = Said(name, seats[0] if seats else None, plain(chat.text))
        if room := self._context.room:
            room.hear_table_chat(sender, said)
        else:
            self._context.updates.append(said)


keep_old_names(__name__)
