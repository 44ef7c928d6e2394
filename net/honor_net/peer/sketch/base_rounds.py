"""This machine's part in any round: the word, the picture, and chat while the word is secret.

Every table loads this module as it opens, so the code of a round waits until one begins.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import UNSET, convert

from honor_core.game import GroupSketch, Seat, Sketch
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.record import MAX_WORD, Guess, Record
from honor_core.text import plain
from honor_net.errors import NotNowError
from honor_net.log.state import OpenRound
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.seat_control import SeatControl
from honor_net.rate_limit import RateLimit
from honor_net.status import RoundView
from honor_net.wire.channel import inbox
from honor_net.wire.entries import Body, Drawn, Entry, Proof, Scored, Word
from honor_net.wire.messages import Chat, Ink, Message, Peek, RoundBody, Sealed, SkipVote, Verdicts
from honor_net.wire.versions import LANGUAGES, SEALED

if TYPE_CHECKING:
    from honor_net.peer.round_journal import RoundJournal
    from honor_net.peer.sketch.base_drawer import BaseDrawer
    from honor_net.peer.sketch.chat_check import ChatCheck
    from honor_net.peer.sketch.live_round import LiveRound
    from honor_net.peer.sketch.secret_word import SecretWord
    from honor_net.peer.sketch.word_choice import WordChoice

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
        self._peeks = RateLimit(PEEKS_PER_SECOND, 10 * PEEKS_PER_SECOND)
        self._peek_at = context.now
        self._drawing = False
        """The open round is that of a person at this keyboard, whether or not we have its word."""
        self.lost: bytes | None = None
        """As `Status.lost_round`."""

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

    @cached_property
    def _words(self) -> "WordChoice":
        from honor_net.peer.sketch.word_choice import WordChoice

        return WordChoice(self._context)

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
        if self._drawer:
            self._drawer.end_journal()
        if self._live and self._drawing and state.playing and not self._is_logged(self._live.key):
            self.lost = self._live.key
        chat, chosen = self._chat, self._chosen
        self._live = self._drawer = self._bot_round = self._chat = self._chosen = None
        need = state.need if isinstance(state.need, Sketch | GroupSketch) else None
        self._drawing = bool(current and need and self._control.at_keyboard(need.drawer))
        self.lost = None if self._drawing else self.lost
        if current:
            ours = chosen and chosen[0].commitment(state.table_id) == current.commitment
            self._open_round(current, chosen if ours else None)
        if chat:
            chat.release()

    def _is_logged(self, key: bytes) -> bool:
        bodies = (node.entry.body for node in reversed(self._context.log.chain))
        return any(isinstance(body, Drawn | Scored) and body.round == key for body in bodies)

    def _open_round(
        self, current: OpenRound, chosen: "tuple[SecretWord, Preparation] | None"
    ) -> None:
        context = self._context
        journal = context.round_journal if current.drawer == context.me else None
        if journal and not chosen and self._take_up(current, journal):
            return
        self._begin(current, chosen)
        if journal and self._drawer:
            self._drawer.start_journal(journal)

    def _take_up(self, current: OpenRound, journal: "RoundJournal") -> bool:
        """Go on with a round that an earlier peer of ours began, if it has time left."""
        from honor_net.peer.round_journal import Began, seconds_run
        from honor_net.peer.sketch.secret_word import SecretWord
        from honor_net.wire.picture import unpack_marks

        context, events = self._context, journal.read()
        began = events[0][1] if len(events) > 1 else None
        if not (isinstance(began, Began) and began.round == current.key):
            return False
        seconds, now = seconds_run(events, context.now), context.clock.now
        if not 0 <= seconds < self._seconds:
            journal.clear()
            return False
        context.clock.now = now - seconds
        self._begin(current, (convert(began.secret, SecretWord), unpack_marks(began.script)))
        if self._drawer:
            self._drawer.take_up(journal, events, seconds)
        context.clock.now = now
        return True

    def hear(self, message: Message, body: RoundBody) -> None:
        self.follow()
        context, live, drawer = self._context, self._live, self._drawer
        current = context.state.round
        if current is None or live is None or body.round != current.key:
            dropped(message, "it is not for the open round")
            return
        if drawer and isinstance(body, Peek | Sealed):
            drawer.note_language(body.language)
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
        drawer, need = self.drawer(), self._context.state.need
        made = drawer.acceptable
        shown = self._aloud(made, need.guesser if isinstance(need, Sketch) else 0)
        if not drawer.accept(made[shown.index(guess)] if guess in shown else guess):
            raise NotNowError("That guess can no longer be accepted.")

    def _share(self) -> None:
        """Send the picture or ask for what we lack of it, and pass on chat, even in a pause."""
        context, current, live = self._context, self._context.state.round, self._live
        lacks_hint = bool(live and live.hint and not self._hint(live))
        if self._drawer:
            self._drawer.note_language(context.language)
            self._drawer.tick()
        elif current and live and (live.lacking or lacks_hint) and context.due(self._peek_at):
            language = context.language if lacks_hint else UNSET
            peek = Peek(live.key, len(live.marks), len(live.guesses), language)
            context.send(peek, inbox(current.drawer))
            self._peek_at = context.now + _PEEK_SECONDS
        if self._chat:
            self._chat.tick([key for key in self._knowing if key])

    def _hint(self, live: L) -> str:
        """In our language, and empty until that has come. Release 1.0 has only English."""
        state, language = self._context.state, self._context.language
        drawer = state.members.get(state.round.drawer) if state.round else None
        if language == ENGLISH or not (self._drawer or (drawer and drawer.declares([LANGUAGES]))):
            return live.hint
        return live.hints.get(language, "")

    def _word(self, drawer: D) -> str:
        names = drawer.secret.translations.get(self._context.language)
        return names[0] if names else drawer.secret.word

    def _aloud(self, guesses: tuple[Guess, ...], guesser: Seat = 0) -> tuple[Guess, ...]:
        """With the bots' guesses in our language."""
        language, is_bot = self._context.language, self._control.played_by_bot
        if language == ENGLISH:
            return guesses
        from honor_core.sketch.vocabulary import said_in

        return tuple(
            replace(guess, text=said_in(guess.text, language))
            if is_bot(guesser if guess.seat is None else guess.seat)
            else guess
            for guess in guesses
        )

    def _draw_script(self, drawer: D, only_for_bots: bool) -> None:
        from honor_core.sketch.bot_round import drawing_seconds

        natural = drawing_seconds(drawer.script, self._seconds)
        drawer.draw_on(
            min(natural, _PAUSES_TO_DRAW * self._control.pace) if only_for_bots else natural
        )

    def _commit(self, secret: "SecretWord", prepared: Preparation) -> Word:
        self._chosen = (secret, prepared)
        return Word(secret.commitment(self._context.state.table_id))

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
    from honor_core.sketch.matching import normalise

    text = plain(text)
    if not text or (what == "word" and not normalise(text)):
        raise NotNowError(f"A {what} needs at least one letter or digit.")
    if len(text) > MAX_WORD:
        raise NotNowError(f"A {what} can have {MAX_WORD} characters at most.")
    return text
