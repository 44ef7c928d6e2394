"""During a round, each line of chat goes to the drawer's machine before anyone else sees it.

A line that gives the word away goes only to those who know the word, and to the rest when the round
ends. A sender who is still guessing is not told, or chat would be a free guess at forty words.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from honor_net.peer.context import PeerContext
from honor_net.peer.sketch.sealed_sender import SealedSender
from honor_net.updates import Noticed
from honor_net.wire.channel import inbox
from honor_net.wire.codec import pack
from honor_net.wire.messages import Chat, Whisper
from honor_net.wire.sealed import Answer
from honor_net.wire.signing import seal_to

HELD_BACK = "That gives the word away, so those still guessing will see it after the round."
UNCHECKED = "The drawer's machine does not answer, so the others will see that after the round."
_PATIENCE_SECONDS = 5.0


@dataclass(slots=True)
class _Line:
    chat: Chat
    in_room: bool
    publish: Callable[[], None]
    said_at: float
    held: bool = False
    whispered_to: set[bytes] = field(default_factory=set)


class ChatCheck:
    def __init__(self, context: PeerContext, round_key: bytes, drawer: bytes) -> None:
        self._context = context
        self._sender = SealedSender(context, round_key, drawer, chat=True)
        self._lines: list[_Line] = []

    def submit(
        self, chat: Chat, in_room: bool, publish: Callable[[], None], answer: Answer | None
    ) -> None:
        """`answer` is given if this is the drawer's own machine."""
        self._lines.append(_Line(chat, in_room, publish, self._context.now))
        if answer is None:
            self._sender.add(chat.text)
        else:
            self._settle(chat.text, answer)
        self._context.wake(self._context.now)

    def hear(self, tags: bytes) -> None:
        for text, answer in self._sender.hear(tags):
            self._settle(text, answer)

    def tick(self, knowing: Collection[bytes]) -> None:
        """`knowing` has the machines at which a person draws or has got the word."""
        context = self._context
        self._sender.tick()
        if context.state.pause:
            self._stop_waiting(context.me in knowing)
        for line in (line for line in self._lines if line.held):
            for key in sorted(set(knowing) - line.whispered_to):
                if key != context.me and (sealed := seal_to(key, pack(line.chat))):
                    context.send(Whisper(sealed, line.in_room), inbox(key))
                elif key == context.me:
                    context.updates.append(Noticed(HELD_BACK))
                line.whispered_to.add(key)

    def release(self) -> None:
        """The round is over, so nothing is a secret any more."""
        lines, self._lines = self._lines, []
        for line in lines:
            line.publish()

    def _stop_waiting(self, knows_the_word: bool) -> None:
        """A pause has no end, and must not silence a table that is waiting for its drawer."""
        context = self._context
        for line in [line for line in self._lines if not line.held]:
            if not context.due(line.said_at + _PATIENCE_SECONDS):
                continue
            if knows_the_word:
                line.held = True
                line.whispered_to.add(context.me)
                context.updates.append(Noticed(UNCHECKED))
            else:
                self._lines.remove(line)
                line.publish()

    def _settle(self, text: str, answer: Answer) -> None:
        for line in [line for line in self._lines if line.chat.text == text]:
            if answer is Answer.WRONG:
                self._lines.remove(line)
                line.publish()
            else:
                line.held = True
