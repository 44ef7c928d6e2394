"""Runs this machine's part in each round of Pictionary: drawer, guesser, both or neither.

Every table loads this module as it opens, so the code of a round waits until one begins.
"""

import logging
from typing import TYPE_CHECKING

from honor_core.game import Sketch
from honor_core.sketch.marks import MAX_POINTS, Mark
from honor_core.sketch.matching import normalise
from honor_core.sketch.record import MAX_WORD, Record
from honor_core.sketch.vocabulary import alternatives, known_as, known_words, offer
from honor_core.text import plain
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.heartbeats import Heartbeats
from honor_net.peer.rate_limit import RateLimit
from honor_net.peer.seat_control import SeatControl
from honor_net.status import RoundView
from honor_net.wire.channel import inbox
from honor_net.wire.entries import Afresh, Body, Drawn, Entry, Proof, Word
from honor_net.wire.messages import (
    Concede,
    Ink,
    Message,
    Peek,
    Reply,
    RoundBody,
    TimeUp,
    Try,
    read_enclosed,
)

if TYPE_CHECKING:
    from honor_net.peer.sketch.drawer import Drawer
    from honor_net.peer.sketch.guesser import GuessSender
    from honor_net.peer.sketch.live_round import LiveRound
    from honor_net.peer.sketch.secret_word import SecretWord
    from honor_net.peer.sketch.timeout import GuessesInTime

_logger = logging.getLogger(__name__)

PEEKS_PER_SECOND = 20
_PEEK_SECONDS = 0.5
_PAUSES_TO_DRAW = 4
"""A bot that draws for a bot takes at most this many of the table's pauses between moves."""

Preparation = Record | tuple[Mark, ...]
"""A whole round between two bots on this machine, a bot's picture, or nothing for a person."""


class Rounds:
    def __init__(self, context: PeerContext, heartbeats: Heartbeats, control: SeatControl) -> None:
        self._context = context
        self._heartbeats = heartbeats
        self._control = control
        self._live: LiveRound | None = None
        self._drawer: Drawer | None = None
        self._guessing: GuessSender | None = None
        self._in_time: GuessesInTime | None = None
        self._chosen: tuple[SecretWord, Preparation] | None = None
        self._bot_round: Drawn | None = None
        self._offers: tuple[object, tuple[str, ...]] = (None, ())
        self._shown: set[str] = set()
        self._peeks = RateLimit(PEEKS_PER_SECOND, 10 * PEEKS_PER_SECOND)
        self._peek_at = context.now
        self._receipts: tuple[bytes, dict[str, bytes]] = (b"", {})

    @property
    def _seconds(self) -> int:
        from honor_core.sketch.round import round_seconds

        return round_seconds(self._context.state.terms.rules)

    def follow(self) -> None:
        """Switch to the round that the log has open, and forget the last one's word and timer."""
        context, current = self._context, self._context.state.round
        if (current and current.key) == (self._live and self._live.key):
            return
        self._live = self._drawer = self._guessing = self._in_time = self._bot_round = None
        chosen, self._chosen = self._chosen, None
        if current is None:
            return
        from honor_net.peer.sketch.drawer import Drawer
        from honor_net.peer.sketch.guesser import GuessSender
        from honor_net.peer.sketch.live_round import LiveRound
        from honor_net.peer.sketch.timeout import GuessesInTime

        self._live = LiveRound(current.key, context.clock.now, self._seconds)
        self._receipts = (current.key, self._live.receipts)
        if current.guesser == context.me:
            self._guessing = GuessSender(context, self._live)
            self._in_time = (
                GuessesInTime(context, self._live) if current.drawer != context.me else None
            )
        if not isinstance(context.state.need, Sketch):
            # The game was ended in the middle of the round.
            return
        if chosen and chosen[0].commitment(context.state.table_id) == current.commitment:
            secret, prepared = chosen
            if isinstance(prepared, Record):
                self._bot_round = secret.disclose_whole(current.key, prepared, context.sign)
            else:
                self._drawer = Drawer(context, self._live, secret, prepared)

    def tick(self, ready: bool) -> Body | None:
        self.follow()
        context, control, need = self._context, self._control, self._context.state.need
        if not isinstance(need, Sketch):
            return None
        current, live, drawer = context.state.round, self._live, self._drawer
        if context.state.pause:
            self._share_picture()
            return None
        if current is None or live is None:
            bots_turn = context.state.author == context.me and control.bot_kind(need.drawer)
            return self._bot_word(need) if ready and bots_turn and control.may_act() else None
        if self._bot_round:
            return self._bot_round
        if drawer:
            if drawer.script:
                drawer.draw_on(self._drawing_time(need))
            drawer.spoiled |= not ready or self._heartbeats.is_unresponsive(current.guesser)
        self._share_picture()
        if self._guessing and ready and (drawer.open if drawer else current.drawer != context.me):
            self._guess(self._guessing, need)
        if current.drawer != context.me or (drawer and drawer.open):
            return None
        if drawer is None:
            # The word was lost with the process that chose it.
            return Afresh()
        from honor_net.peer.sketch.timeout import is_fair_miss

        fair = not drawer.timed_out or is_fair_miss(
            context, self._heartbeats, drawer, current.guesser
        )
        if fair:
            return drawer.entry()
        return (
            None if fair is None or self._heartbeats.is_unresponsive(current.guesser) else Afresh()
        )

    def _share_picture(self) -> None:
        context, current, live = self._context, self._context.state.round, self._live
        if self._drawer:
            self._drawer.tick()
        elif current and live and live.lacking and context.due(self._peek_at):
            context.send(Peek(live.key, len(live.marks), len(live.guesses)), inbox(current.drawer))
            self._peek_at = context.now + _PEEK_SECONDS

    def _guess(self, guessing: "GuessSender", need: Sketch) -> None:
        if self._control.bot_kind(need.guesser):
            guessing.think(self._control.level(need.guesser), self._control.pace)
        for message in guessing.due():
            if self._in_time and isinstance(message.body, Try):
                self._in_time.add(message.body.text)
            if self._drawer:
                assert isinstance(message.body, Try | Concede)
                self.hear(message, message.body)
                self._context.clock.wake(self._context.clock.now)
            else:
                self._context.post(message)
        if self._in_time:
            self._in_time.tick()

    def hear(self, message: Message, body: RoundBody) -> None:
        self.follow()
        context, live, drawer = self._context, self._live, self._drawer
        current = context.state.round
        if current is None or live is None or body.round != current.key:
            _dropped(message, "it is not for the open round")
            return
        if isinstance(body, Ink | Reply) and message.sender != current.drawer:
            _dropped(message, "its sender is not the drawer")
            return
        if isinstance(body, Try | Concede | TimeUp) and message.sender != current.guesser:
            _dropped(message, "its sender is not the guesser")
            return
        match body:
            case Try() | Concede() if context.state.pause:
                # The guesser sends it again when the game goes on.
                _dropped(message, "the game is paused")
            case Ink():
                live.hear_ink(body, context.clock.now)
            case Reply():
                live.hear_reply(message, body)
            case Try() if drawer:
                drawer.hear_try(message.raw, body)
            case Concede() if drawer:
                drawer.hear_concede(message.raw)
            case TimeUp() if drawer:
                drawer.hear_time_up(body.unanswered)
            case Peek() if not drawer:
                _dropped(message, "this machine is not drawing")
            case Peek() if drawer and self._peeks.spend(
                context.rate_limit_key(message.sender), context.now
            ):
                drawer.resend(body.marks, body.replies, inbox(message.sender))
            case Peek():
                _dropped(message, "its sender is over the rate limit")

    def objection(self, entry: Entry) -> Proof | None:
        """A proof that a final entry leaves out a guess whose answer we hold."""
        key, receipts = self._receipts
        if not isinstance(entry.body, Drawn) or entry.body.round != key:
            return None
        table_id = self._context.state.table_id
        try:
            texts = {read_enclosed(h.guess, Try, table_id)[1].text for h in entry.body.guesses}
        except IllegalEntryError:
            return None
        missing = (receipt for text, receipt in receipts.items() if text not in texts)
        return next((Proof((entry.raw,), receipt) for receipt in missing), None)

    def _drawing_time(self, need: Sketch) -> float:
        from honor_core.sketch.bot_round import drawing_seconds

        assert self._drawer
        natural = drawing_seconds(self._drawer.script, self._seconds)
        if self._control.played_by_bot(need.guesser):
            return min(natural, _PAUSES_TO_DRAW * self._control.pace)
        return natural

    def _bot_word(self, need: Sketch) -> Word:
        from honor_core.sketch.artist import draw
        from honor_core.sketch.bot_round import play_round
        from honor_core.sketch.round import RoundRules

        context, control, state = self._context, self._control, self._context.state
        chance = context.chance()
        word = offer(known_words(), state.offered | self._shown, chance)[0]
        if state.controller(need.guesser) == context.me and control.bot_kind(need.guesser):
            rules, level = RoundRules.of(state.terms.rules), control.level(need.guesser)
            record = play_round(word, level, rules.seconds, rules.hints, chance)
            return self._commit(word, (word,), record)
        return self._commit(word, (word,), draw(word, chance))

    def _commit(self, word: str, offered: tuple[str, ...], prepared: Preparation) -> Word:
        from honor_net.peer.sketch.secret_word import SecretWord

        context = self._context
        salt = context.identity.secret(b"word", context.log.tip.entry.hash)
        secret = SecretWord(word, alternatives(word), salt, offered)
        self._chosen = (secret, prepared)
        self._shown.add(word)
        return Word(secret.commitment(context.state.table_id))

    def _offer(self, need: Sketch) -> tuple[str, ...]:
        state = self._context.state
        for_bot = self._control.played_by_bot(need.guesser)
        moment = (state.answers, state.restarts, state.epoch, for_bot)
        if self._offers[0] != moment:
            own = [] if for_bot else [word for word in map(plain, state.words) if word]
            words = offer(own or known_words(), state.offered | self._shown, self._context.chance())
            self._offers = (moment, words)
            self._shown.update(words)
        return self._offers[1]

    def pick_word(self, word: str) -> Word:
        need = self._context.state.need
        if not (isinstance(need, Sketch) and self._control.at_keyboard(need.drawer)):
            raise NotNowError("It is not your turn to draw.")
        if self._context.state.round:
            raise NotNowError("The word is already chosen.")
        word = _typed(word, "word")
        if self._control.played_by_bot(need.guesser):
            if (known := known_as(word)) is None:
                raise NotNowError(f"Bots don't know {word!r}. Pick one from their list.")
            word = known
        return self._commit(word, self._offer(need), ())

    def drawer(self) -> "Drawer":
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

    def they_got_it(self) -> None:
        self.guessing()
        self.drawer().they_got_it()

    def guessing(self) -> "GuessSender":
        """The guesser's side of the round, if a person at this keyboard is guessing."""
        self.follow()
        need = self._context.state.need
        if self._guessing and isinstance(need, Sketch) and self._control.at_keyboard(need.guesser):
            return self._guessing
        raise NotNowError("You are not guessing now.")

    def guess(self, text: str) -> None:
        guessing, text = self.guessing(), _typed(text, "guess")
        guessing.guess(text)
        if self._in_time:
            self._in_time.add(text)

    def view(self) -> RoundView | None:
        self.follow()
        state, control, need = self._context.state, self._control, self._context.state.need
        if not isinstance(need, Sketch):
            return None
        bot_guesses = control.played_by_bot(need.guesser)
        together = state.controller(need.drawer) == state.controller(need.guesser)
        live, drawer = self._live, self._drawer
        if (
            together
            and bot_guesses
            and control.played_by_bot(need.drawer)
            and not (live and live.marks)
        ):
            # Such a round arrives whole, and is played back.
            return None
        drawing = control.at_keyboard(need.drawer) and not (drawer and drawer.script)
        roles = (
            need.drawer,
            need.guesser,
            need.attempt,
            drawing,
            control.at_keyboard(need.guesser),
        )
        if live is None:
            key = f"{state.answers} {state.restarts}".encode()
            offers = self._offer(need) if drawing else ()
            return RoundView(key, *roles, bot_guesses, self._seconds, offers=offers)
        clock = self._context.clock
        return RoundView(
            live.key,
            *roles,
            bot_guesses,
            live.seconds,
            started=True,
            word=drawer.secret.word if drawer and drawing else None,
            marks=live.marks,
            guesses=live.guesses,
            hint=live.hint,
            deadline=None if clock.stopped else clock.real(live.deadline),
            paused_left=max(0.0, live.deadline - clock.now) if clock.stopped else None,
            done=live.done,
        )


def _dropped(message: Message, reason: str) -> None:
    """Log the message's kind and sender, and never its contents."""
    kind = type(message.body).__name__
    _logger.info("Dropped %s from %s: %s", kind, message.sender[:4].hex(), reason)


def _typed(text: str, what: str) -> str:
    text = plain(text)
    if not text or (what == "word" and not normalise(text)):
        raise NotNowError(f"A {what} needs at least one letter or digit.")
    if len(text) > MAX_WORD:
        raise NotNowError(f"A {what} can have {MAX_WORD} characters at most.")
    return text
