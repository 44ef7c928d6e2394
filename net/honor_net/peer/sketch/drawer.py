"""The drawer's side of a round. It alone knows the word, so it runs the `Round` and reports it."""

import logging
from collections.abc import Sequence

from msgspec import UNSET

from honor_core.game import Sketch
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Ending, Verdict
from honor_core.sketch.round import Round, RoundRules
from honor_core.unicode14 import is_assigned
from honor_net.peer.context import PeerContext
from honor_net.peer.rate_limit import RateLimit
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.wire.entries import Drawn, Heard
from honor_net.wire.messages import Ink, Reply, Try
from honor_net.wire.picture import fit, pack_marks

_logger = logging.getLogger(__name__)

GUESSES_PER_SECOND = 3
BURST_GUESSES = 10
_INK_GAP = 0.04
_REPLIES_PER_PEEK = 25
_TICK = 0.1


class Drawer:
    def __init__(
        self, context: PeerContext, live: LiveRound, secret: SecretWord, script: Sequence[Mark]
    ) -> None:
        """`script` is the picture that a bot draws, and is empty for a person."""
        self._context = context
        self.live = live
        self.secret = secret
        need, rules = context.state.need, RoundRules.of(context.state.terms.rules)
        assert isinstance(need, Sketch)
        self._guesser = need.guesser
        self._round = Round(
            secret.word, secret.alternatives, secret.salt, rules, context.clock.now, live.picture
        )
        self.spoiled = False
        """A connection was unsteady, so running out of time would not be a fair miss."""
        self.timed_out = False
        """Time ran out, and `is_fair_miss` must agree before the round is logged."""
        self.lost_right_guess: bool | None = None
        """Whether a right guess was made in time and never came. None until the guesser says."""
        self.right_too_late = False
        self._heard: dict[str, Heard] = {}
        self._replies: list[Reply] = []
        self._gave_up: bytes | None = None
        self._spoken = False
        # Twice the guesser's own limit, so that guesses bunched up by the network all count.
        self._rate_limit = RateLimit(2 * GUESSES_PER_SECOND, 2 * BURST_GUESSES)
        self._sent = 0
        self._sent_at = float("-inf")
        self._last_sent: object = None
        self.script = tuple(map(fit, script))
        self._progress = 0.0
        self._drawn_at = context.clock.now

    @property
    def open(self) -> bool:
        """Whether the round is still going. Reading this brings its clock up to date."""
        round_ = self._round
        if round_.ending:
            return False
        round_.advance(self._context.clock.now)
        # A blank canvas is the guesser's win, whatever became of their guesses.
        self.timed_out = round_.timed_out and (self.spoiled or round_.ending is Ending.TIME)
        self._set_wake_up()
        return round_.ending is None

    @property
    def ended_at(self) -> float | None:
        return self._round.now if self._round.ending else None

    def draw(self, mark: Mark) -> bool:
        """Add a person's mark. Return False if the picture can't take it."""
        return self.open and self._round.draw([fit(mark)])

    def finish_drawing(self) -> None:
        if self.open:
            self._round.finish_drawing()
            self._set_wake_up()

    def they_got_it(self) -> None:
        if self.open:
            self._spoken = True
            self._round.accept_spoken_guess()
            self._set_wake_up()

    def hear_try(self, raw: bytes, said: Try) -> None:
        if reason := self._refusal(said.text):
            _logger.info("Dropped a guess: %s", reason)
            return
        guess = self._round.guess(self._guesser, said.text) if self.open else None
        if guess is None:
            self.right_too_late |= self._round.verdict(said.text) is Verdict.RIGHT
            _logger.info("Dropped a guess: the round has ended")
            return
        self._heard[said.text] = Heard(raw, guess.marks)
        self.live.guesses = self._round.guesses(self._guesser)
        if self._round.ending:
            # The final entry is the reply to a right guess.
            self._set_wake_up()
            return
        reply = Reply(self.live.key, len(self._replies), said.text, guess.verdict, guess.marks)
        self._replies.append(reply)
        self._context.send(reply)

    def _refusal(self, text: str) -> str | None:
        """The reason to drop this guess, if any. Otherwise it is charged to the rate limit."""
        # Only release 1.0 on a later Python sends such a guess, and it might judge it otherwise.
        if not is_assigned(text):
            return "it has a character newer than Unicode 14"
        if text in self._heard:
            return "it was already answered"
        if not self._round.has_guesses_left(self._guesser):
            return "the guesser has no guesses left"
        if not self._rate_limit.spend(None, self._context.clock.now):
            return "the guesser is over the rate limit"
        return None

    def hear_concede(self, raw: bytes) -> None:
        if not self.open:
            _logger.info("Dropped a request to give up: the round has ended")
            return
        self._gave_up = raw
        self._round.give_up()
        self._set_wake_up()

    def hear_time_up(self, unanswered: Sequence[str]) -> None:
        if not self.open and self.lost_right_guess is None:
            self.lost_right_guess = Verdict.RIGHT in map(self._round.verdict, unanswered)

    def draw_on(self, seconds: float) -> None:
        """Continue the bot's picture, at a speed that would draw all of it in `seconds`."""
        context, live = self._context, self.live
        if live.done or not self.open:
            return
        self._progress += (context.clock.now - self._drawn_at) / seconds if seconds > 0 else 1
        self._drawn_at = context.clock.now
        self._round.draw(self.script[len(live.marks) : int(self._progress * len(self.script))])
        if self._progress >= 1:
            self.finish_drawing()
        context.clock.wake(context.clock.now + min(_TICK, seconds))

    def tick(self) -> None:
        """Send what is new, and at each heartbeat the time left."""
        context, live = self._context, self.live
        if not self.open:
            return
        live.hint = self._round.hint
        news = (len(live.marks), live.hint, live.done, self._stops)
        gap = context.beat_seconds if news == self._last_sent else _INK_GAP
        if context.channel and context.due(self._sent_at + gap):
            context.send(self._ink(self._sent))
            self._sent, self._sent_at, self._last_sent = len(live.marks), context.now, news

    def resend(self, marks: int, replies: int, place: str) -> None:
        self._context.send(self._ink(min(marks, len(self.live.marks))), place)
        for reply in self._replies[replies : replies + _REPLIES_PER_PEEK]:
            self._context.send(reply, place)

    def entry(self) -> Drawn:
        assert self.ended_at is not None
        heard, seconds = tuple(self._heard.values()), self._round.seconds
        return self.secret.disclose(
            self.live.key, self.live.marks, heard, self._gave_up, seconds, spoken=self._spoken
        )

    def _ink(self, start: int) -> Ink:
        live = self.live
        left = max(0, round(1000 * (live.deadline - self._context.clock.now)))
        marks = pack_marks(live.marks[start:])
        replies = len(self._replies)
        return Ink(
            live.key, start, marks, replies, left, live.hint, live.done, self._stops or UNSET
        )

    @property
    def _stops(self) -> int:
        state = self._context.state
        return 2 * state.pauses - (state.pause is not None)

    def _set_wake_up(self) -> None:
        """Wake the peer at the round's next change, or at once to log a round that has ended."""
        change = self._round.next_change
        self._context.clock.wake(self._context.clock.now if change is None else change)
