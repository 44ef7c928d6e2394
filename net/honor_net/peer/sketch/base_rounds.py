"""This machine's part in any round: the word, the picture, and chat while the word is secret.

Every table loads this module as it opens, so the code of a round waits until one begins.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Generic, TypeVar

from honor_core.game import GroupSketch, Sketch
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.matching import normalise
from honor_core.sketch.record import MAX_WORD, Guess, Record
from honor_core.sketch.vocabulary import alternatives
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.log.state import OpenRound
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.seat_control import SeatControl
from honor_net.rate_limit import RateLimit
from honor_net.status import RoundView
from honor_net.wire.channel import inbox
from honor_net.wire.entries import Body, Entry, Proof, Word
from honor_net.wire.messages import Chat, Ink, Message, Peek, RoundBody, Sealed, SkipVote, Verdicts
from honor_net.wire.versions import SEALED

if TYPE_CHECKING:
    from honor_net.peer.sketch.base_drawer import BaseDrawer
    from honor_net.peer.sketch.chat_check import ChatCheck
    from honor_net.peer.sketch.live_round import LiveRound
    from honor_net.peer.sketch.secret_word import SecretWord

_logger = logging.getLogger(__name__)

PEEKS_PER_SECOND = 20
_PEEK_SECONDS = 0.5
_PAUSES_TO_DRAW = 4
"""A bot that draws for bots takes at most this many of the table's pauses between moves."""

Preparation = Record | tuple[Mark, ...]
"""A whole round between bots on this machine, a bot's picture, or nothing for a person."""
D = TypeVar("D", bound="BaseDrawer")
L = TypeVar("L", bound="LiveRound")


class BaseRounds(ABC, Generic[D, L]):
    def __init__(self, context: PeerContext, heartbeats: Heartbeats, control: SeatControl) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._control = control
        self._live: L | None = None
        self._drawer: D | None = None
        self._chat: ChatCheck | None = None
        self._chosen: tuple[SecretWord, Preparation] | None = None
        self._bot_round: Body | None = None
        self._offers: tuple[object, tuple[str, ...]] = (None, ())
        self._shown: set[str] = set()
        self._peeks = RateLimit(PEEKS_PER_SECOND, 10 * PEEKS_PER_SECOND)
        self._peek_at = context.now

    @abstractmethod
    def tick(self, ready: bool) -> Body | None: ...

    @abstractmethod
    def view(self) -> RoundView | None: ...

    @abstractmethod
    def pick_word(self, word: str) -> Word: ...

    @abstractmethod
    def guess(self, text: str) -> None: ...

    @abstractmethod
    def give_up(self) -> None: ...

    @abstractmethod
    def they_got_it(self) -> None: ...

    @abstractmethod
    def objection(self, entry: Entry) -> Proof | None:
        """A proof that a final entry leaves out a guess whose answer we hold."""

    @abstractmethod
    def _begin(self, current: OpenRound, chosen: "tuple[SecretWord, Preparation] | None") -> None:
        """Set up a round. `chosen` is given if this machine holds its word."""

    @abstractmethod
    def _forget(self) -> None:
        """The last round has ended, or has been dropped."""

    @abstractmethod
    def _hear_guessing(self, message: Message, body: RoundBody, current: OpenRound) -> None: ...

    @property
    def _knowing(self) -> Collection[bytes | None]:
        """The machines at which a person has the word."""
        state = self._context.state
        return () if state.acting_seat is None else (state.occupants[state.acting_seat].key,)

    @property
    def _seconds(self) -> int:
        from honor_core.sketch.round import round_seconds

        return round_seconds(self._context.state.terms.rules)

    @property
    def short_of_players(self) -> bool:
        return False

    def hear_skip(self, message: Message, vote: SkipVote) -> None:
        dropped(message, "no drawer is skipped in this game")

    def follow(self) -> None:
        """Switch to the round that the log has open, and forget the last one's word and timer."""
        state, current = self._context.state, self._context.state.round
        if (current and current.key) == (self._live and self._live.key):
            return
        self._forget()
        chat, chosen = self._chat, self._chosen
        self._live = self._drawer = self._bot_round = self._chat = self._chosen = None
        if current:
            ours = chosen and chosen[0].commitment(state.table_id) == current.commitment
            self._begin(current, chosen if ours else None)
        if chat:
            chat.release()

    def hear(self, message: Message, body: RoundBody) -> None:
        self.follow()
        context, live, drawer = self._context, self._live, self._drawer
        current = context.state.round
        if current is None or live is None or body.round != current.key:
            dropped(message, "it is not for the open round")
            return
        match body:
            case Ink() | Verdicts() if message.sender != current.drawer:
                dropped(message, "its sender is not the drawer")
            case Ink():
                live.hear_ink(body, context.clock.now)
            case Verdicts():
                if self._chat:
                    self._chat.hear(body.tags)
                self._hear_guessing(message, body, current)
            case Peek() | Sealed() if not drawer:
                dropped(message, "this machine is not drawing")
            case Sealed(chat=True) if drawer:
                drawer.inbox.hear(message, body, lambda line: drawer.judge_line(line.text))
            case Peek() if drawer and self._peeks.spend(
                context.rate_limit_key(message.sender), context.now
            ):
                drawer.resend(body.marks, body.replies, inbox(message.sender))
            case Peek():
                dropped(message, "its sender is over the rate limit")
            case _:
                self._hear_guessing(message, body, current)

    def check_chat(self, chat: Chat, publish: Callable[[], None], in_room: bool = False) -> None:
        """Call `publish` once this line can tell nobody the word, which may be at once."""
        self.follow()
        context, current = self._context, self._context.state.round
        if not (current and context.channel and self._takes_sealed(current)):
            publish()
            return
        from honor_net.peer.sketch.chat_check import ChatCheck

        self._chat = self._chat or ChatCheck(context, current.key, current.drawer)
        answer = self._drawer.judge_line(chat.text) if self._drawer else None
        self._chat.submit(chat, in_room, publish, answer)

    def _takes_sealed(self, current: OpenRound) -> bool:
        """Whether the drawer's machine answers `Sealed` messages, as release 1.0 does not."""
        return self._context.state.members[current.drawer].declares([SEALED])

    def drawer(self) -> D:
        """The drawer's side of the round, if a person at this keyboard is drawing."""
        self.follow()
        if self._drawer is None or self._drawer.script or not self._drawer.open:
            raise NotNowError("You are not drawing now.")
        return self._drawer

    def draw(self, mark: Mark) -> None:
        drawer = self.drawer()
        if drawer.live.done:
            raise NotNowError("You have said that you are done.")
        if not drawer.draw(mark):
            raise NotNowError(f"The picture is full: it holds {MAX_POINTS:,} points at most.")

    def accept(self, guess: Guess) -> None:
        if not self.drawer().accept(guess):
            raise NotNowError("That guess can no longer be accepted.")

    def _share(self) -> None:
        """Send the picture or ask for what we lack of it, and pass on chat, even in a pause."""
        context, current, live = self._context, self._context.state.round, self._live
        if self._drawer:
            self._drawer.tick()
        elif current and live and live.lacking and context.due(self._peek_at):
            context.send(Peek(live.key, len(live.marks), len(live.guesses)), inbox(current.drawer))
            self._peek_at = context.now + _PEEK_SECONDS
        if self._chat:
            self._chat.tick([key for key in self._knowing if key])

    def _draw_script(self, drawer: D, only_for_bots: bool) -> None:
        from honor_core.sketch.bot_round import drawing_seconds

        natural = drawing_seconds(drawer.script, self._seconds)
        drawer.draw_on(
            min(natural, _PAUSES_TO_DRAW * self._control.pace) if only_for_bots else natural
        )

    def _commit(self, word: str, offered: tuple[str, ...], prepared: Preparation) -> Word:
        from honor_net.peer.sketch.secret_word import SecretWord

        context = self._context
        salt = context.identity.secret(b"word", context.log.tip.entry.hash)
        secret = SecretWord(word, alternatives(word), salt, offered)
        self._chosen = (secret, prepared)
        self._shown.add(word)
        return Word(secret.commitment(context.state.table_id))

    def _require_picking(self) -> None:
        state = self._context.state
        drawing = isinstance(state.need, Sketch | GroupSketch)
        if not (drawing and self._control.at_keyboard(state.acting_seat or 0)):
            raise NotNowError("It is not your turn to draw.")
        if state.round:
            raise NotNowError("The word is already chosen.")


def dropped(message: Message, reason: str) -> None:
    """Log the message's kind and sender, and never its contents."""
    kind = type(message.body).__name__
    _logger.info("Dropped %s from %s: %s", kind, message.sender[:4].hex(), reason)


def typed(text: str, what: str) -> str:
    text = plain(text)
    if not text or (what == "word" and not normalise(text)):
        raise NotNowError(f"A {what} needs at least one letter or digit.")
    if len(text) > MAX_WORD:
        raise NotNowError(f"A {what} can have {MAX_WORD} characters at most.")
    return text
