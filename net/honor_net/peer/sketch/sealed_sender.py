"""Sends guesses, or lines of chat, sealed to the drawer, and repeats each until it is answered."""

from dataclasses import dataclass

from msgspec import UNSET

from honor_net.peer.context import PeerContext
from honor_net.wire.channel import inbox
from honor_net.wire.messages import MAX_BOXES, Box, Sealed
from honor_net.wire.sealed import SALT, TAG, Answer, answer_tag, seal_text

GAP_SECONDS = 0.5
"""Texts that come faster than a person types go together, which spares the drawer's link."""
_RESEND_SECONDS = 1.0


@dataclass(slots=True)
class _Pending:
    box: Box
    answers: dict[bytes, Answer]
    send_at: float


class SealedSender:
    def __init__(
        self,
        context: PeerContext,
        round_key: bytes,
        drawer: bytes,
        *,
        chat: bool = False,
        name: str = "",
    ) -> None:
        self._context = context
        self._round_key = round_key
        self._drawer = drawer
        self._chat = chat
        self._name = name
        self._pending: dict[str, _Pending] = {}
        self._sent_at = float("-inf")

    @property
    def unanswered(self) -> tuple[str, ...]:
        return tuple(self._pending)

    def add(self, text: str) -> None:
        context, key = self._context, self._round_key
        salt = context.identity.secret(b"line" if self._chat else b"guess", key, text.encode())[
            :SALT
        ]
        box = seal_text(key, context.me, self._drawer, salt, text, self._chat)
        answers = {answer_tag(salt, answer): answer for answer in Answer}
        self._pending.setdefault(text, _Pending(box, answers, context.now))
        context.wake(context.now)

    def tick(self, hurry: bool = False) -> None:
        """With `hurry`, nothing new waits for the gap between messages."""
        context = self._context
        due = [each for each in self._pending.values() if context.due(each.send_at)][:MAX_BOXES]
        if not due or not (hurry or context.due(self._sent_at + GAP_SECONDS)):
            return
        boxes = tuple(each.box for each in due)
        language = UNSET if context.state.seats_of(context.me) else context.named_language
        sealed = Sealed(self._round_key, boxes, self._chat, self._name, language)
        context.send(sealed, inbox(self._drawer))
        self._sent_at = context.now
        for each in due:
            each.send_at = context.now + _RESEND_SECONDS
        context.wake(context.now + GAP_SECONDS)

    def hear(self, tags: bytes) -> list[tuple[str, Answer]]:
        """The answers to our own texts, among the tags of a `Verdicts` message."""
        if not self._pending:
            return []
        heard = {tags[start : start + TAG] for start in range(0, len(tags), TAG)}
        answered = {
            text: answer
            for text, pending in self._pending.items()
            for tag, answer in pending.answers.items()
            if tag in heard
        }
        for text in answered:
            del self._pending[text]
        return list(answered.items())
