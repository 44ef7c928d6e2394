"""Chat. A line is sent a few times, since the broker may lose it, and shown once."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from honor_core._moved import keep_old_names
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.endpoint import Endpoint
from honor_net.rate_limit import RateLimit
from honor_net.updates import Said
from honor_net.wire.codec import unpack
from honor_net.wire.limits import MAX_CHAT, MAX_NAME
from honor_net.wire.messages import Chat, Stamp, Whisper
from honor_net.wire.versions import FIRST

_logger = logging.getLogger(__name__)

LINES_PER_SECOND = 1
BURST_LINES = 8
_SENDS = 3
_STAMPS_KEPT = 32
_STRANGERS_KEPT = 256


class BaseChat(ABC):
    def __init__(self, endpoint: Endpoint, name: str) -> None:
        self._endpoint = endpoint
        self._name = plain(name, MAX_NAME)
        self._seen: dict[bytes, list[Stamp]] = {}
        self._repeats: list[tuple[float, Callable[[], None]]] = []
        self._own = RateLimit(LINES_PER_SECOND, BURST_LINES)
        self._others = RateLimit(2 * LINES_PER_SECOND, 2 * BURST_LINES)

    def say(self, text: str) -> None:
        endpoint = self._endpoint
        if not (text := plain(text)):
            return
        if len(text) > MAX_CHAT:
            raise NotNowError(f"A line of chat can have {MAX_CHAT} characters at most.")
        if not self._own.spend(None, endpoint.now):
            raise NotNowError("Not so fast. Wait a second and send it again.")
        chat = Chat(endpoint.stamp(), self._name, text)
        self._show(endpoint.me, chat)
        self._check(chat, partial(self._publish, chat))

    def _publish(self, chat: Chat) -> None:
        self._repeat(self._prepare(chat))

    def hear(self, sender: bytes, chat: Chat) -> None:
        seen = self._seen.get(sender, [])
        repeated = chat.stamp in seen or (len(seen) == _STAMPS_KEPT and chat.stamp < seen[0])
        if repeated or chat.outdated:
            return
        # Keys are free, so strangers share one limit.
        if not self._others.spend(sender if self._is_known(sender) else None, self._endpoint.now):
            _logger.info("Dropped a line of chat from %s: too many", sender.hex()[:8])
            return
        self._seen[sender] = sorted([*seen, chat.stamp])[-_STAMPS_KEPT:]
        if len(self._seen) > _STRANGERS_KEPT:
            stranger = next(key for key in self._seen if not self._is_known(key))
            del self._seen[stranger]
            self._others.forget(stranger)
        self._show(sender, chat)

    def tick(self) -> None:
        repeats, self._repeats = self._repeats, []
        for at, send in repeats:
            if self._endpoint.due(at):
                send()
            else:
                self._repeats.append((at, send))

    def _repeat(self, send: Callable[[], None]) -> None:
        endpoint = self._endpoint
        self._repeats += [(endpoint.now + n * endpoint.beat_seconds, send) for n in range(_SENDS)]
        endpoint.wake(endpoint.now)

    @abstractmethod
    def _is_known(self, key: bytes) -> bool: ...

    @abstractmethod
    def _check(self, chat: Chat, publish: Callable[[], None]) -> None:
        """Call `publish` once the line can give away no word that is being drawn."""

    @abstractmethod
    def _prepare(self, chat: Chat) -> Callable[[], None]:
        """Sign the line. Returns what sends it."""

    @abstractmethod
    def _show(self, sender: bytes, chat: Chat) -> None: ...


class TableChat(BaseChat):
    def __init__(
        self,
        context: PeerContext,
        name: str,
        check: Callable[[Chat, Callable[[], None]], None] = lambda chat, publish: publish(),
    ) -> None:
        super().__init__(context, name)
        self._context = context
        self._check_with_drawer = check

    def pass_on(self, text: str) -> None:
        """Say a line that the room has shown and checked, for those who know only the table."""
        self._publish(Chat(self._context.stamp(), self._name, text))

    def hear_whisper(self, sender: bytes, whisper: Whisper) -> None:
        context = self._context
        chat = unpack(context.identity.unseal(whisper.sealed), Chat)
        if not whisper.in_room:
            self.hear(sender, chat)
        elif context.room:
            context.room.hear_whisper(sender, chat)

    def _check(self, chat: Chat, publish: Callable[[], None]) -> None:
        self._check_with_drawer(chat, publish)

    def tell_release_1_0(self, text: str) -> None:
        """A line in version 1, for spectators who can read nothing else from now on."""
        chat = Chat(self._context.stamp(), self._name, text[:MAX_CHAT], outdated=True)
        self._repeat(partial(self._context.post, self._context.sign(chat), version=FIRST))

    def _is_known(self, key: bytes) -> bool:
        return self._context.is_member(key)

    def _prepare(self, chat: Chat) -> Callable[[], None]:
        return partial(self._context.post, self._context.sign(chat))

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
