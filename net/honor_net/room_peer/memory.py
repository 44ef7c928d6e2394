"""What a machine keeps of a room between runs, and when it is stored."""

from collections.abc import Callable

from honor_core.frozen import frozen
from honor_net.room_peer.chat import ChatLine
from honor_net.room_peer.parts import RoomParts

_CHAT_SECONDS = 2.0


@frozen
class Memory:
    state: bytes
    """The latest signed state."""
    chat: tuple[ChatLine, ...] = ()
    words: tuple[str, ...] = ()
    own_bots: tuple[str, ...] = ()


class Recorder:
    def __init__(self, parts: RoomParts, store: Callable[[Memory], None]) -> None:
        self._parts = parts
        self._store = store
        self._state: object = None
        self._last_line: ChatLine | None = None
        self._stored_at = float("-inf")

    def tick(self) -> None:
        """Store a new state at once, and new chat now and then."""
        context, history = self._parts.context, self._parts.chat.history
        has_new_chat = bool(history) and history[-1] is not self._last_line
        if context.signed is not self._state or (
            has_new_chat and context.due(self._stored_at + _CHAT_SECONDS)
        ):
            self.store()

    def store(self) -> None:
        context, games, history = self._parts.context, self._parts.games, self._parts.chat.history
        if context.signed:
            self._state, self._stored_at = context.signed, context.now
            self._last_line = history[-1] if history else None
            words = games.words if context.hosting else ()
            self._store(Memory(context.signed.raw, tuple(history), words, tuple(games.own_bots)))
