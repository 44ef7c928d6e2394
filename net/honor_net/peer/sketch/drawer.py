"""The drawer's side of a round. It alone knows the word, and its clock is the timer."""

from collections.abc import Sequence

from honor_core.sketch.hints import hint
from honor_core.sketch.marks import Mark
from honor_core.sketch.matching import is_right, judge
from honor_core.sketch.record import BLANK_PIXELS, MAX_GUESSES, Guess, Verdict
from honor_core.text import plain
from honor_core.unicode14 import is_assigned
from honor_net.peer.context import PeerContext
from honor_net.peer.rate_limit import RateLimit
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.wire.entries import Drawn, Heard
from honor_net.wire.messages import Ink, Reply, Try
from honor_net.wire.picture import fit, pack_marks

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
        self.spoiled = False
        """A connection faltered, so running out of time would not be a fair loss."""
        self.ended_at: float | None = None
        self.timed_out = False
        self.lost_right_guess: bool | None = None
        """Whether a right guess was made in time and never came. None until the guesser says."""
        self.right_too_late = False
        self._began = context.now
        self._heard: dict[str, Heard] = {}
        self._replies: list[Reply] = []
        self._gave_up: bytes | None = None
        self._spoken = False
        self._past_half = False
        # Twice the guesser's own limit, so that guesses bunched up by the network all count.
        self._rate_limit = RateLimit(2 * GUESSES_PER_SECOND, 2 * BURST_GUESSES)
        self._sent = 0
        self._sent_at = float("-inf")
        self._told: object = None
        self.script = tuple(map(fit, script))
        self._progress = 0.0
        self._drawn_at = context.now

    @property
    def open(self) -> bool:
        self._watch_clock()
        return self.ended_at is None

    def finish_drawing(self) -> None:
        self.live.done = True
        if self.live.canvas.inked < BLANK_PIXELS:
            self._end()

    def they_got_it(self) -> None:
        self._spoken = True
        self._end()

    def hear_try(self, raw: bytes, said: Try) -> None:
        # Only release 1.0 on a later Python sends such a guess, and it might judge it otherwise.
        if not is_assigned(said.text):
            return
        if said.text in self._heard or len(self._heard) >= MAX_GUESSES:
            return
        if not self._rate_limit.spend(None, self._context.now):
            return
        live = self.live
        verdict = judge(said.text, self.secret.word, self.secret.alternatives)
        if not self.open:
            self.right_too_late |= verdict == Verdict.RIGHT
            return
        self._heard[said.text] = Heard(raw, len(live.marks))
        live.guesses += (Guess(plain(said.text), verdict, len(live.marks)),)
        if verdict == Verdict.RIGHT:
            # The final entry is the reply to a right guess.
            self._end()
            return
        self._replies.append(
            Reply(live.key, len(self._replies), said.text, verdict, len(live.marks))
        )
        self._context.send(self._replies[-1])

    def hear_concede(self, raw: bytes) -> None:
        if self.open:
            self._gave_up = raw
            self._end()

    def hear_time_up(self, unanswered: Sequence[str]) -> None:
        if not self.open and self.lost_right_guess is None:
            word, others = self.secret.word, self.secret.alternatives
            self.lost_right_guess = any(is_right(text, word, others) for text in unanswered)

    def draw_on(self, seconds: float) -> None:
        """Go on with the bot's picture, at a speed that would draw all of it in `seconds`."""
        context, live = self._context, self.live
        if live.done or not self.open:
            return
        self._progress += (context.now - self._drawn_at) / seconds if seconds > 0 else 1
        self._drawn_at = context.now
        live.add(self.script[len(live.marks) : int(self._progress * len(self.script))])
        if self._progress >= 1:
            self.finish_drawing()
        context.wake(context.now + min(_TICK, seconds))

    def tick(self) -> None:
        """Send what is new, and at each heartbeat the time left."""
        context, live = self._context, self.live
        if not self.open:
            return
        if context.state.terms.rules.get("hints") != "off":
            gone = (context.now - self._began) / live.seconds
            live.hint = hint(self.secret.word, gone, self.secret.salt)
        context.due(self._began + 0.75 * live.seconds)
        news = (len(live.marks), live.hint, live.done)
        gap = context.beat_seconds if news == self._told else _INK_GAP
        if context.channel and context.due(self._sent_at + gap):
            context.send(self._ink(self._sent))
            self._sent, self._sent_at, self._told = len(live.marks), context.now, news

    def resend(self, marks: int, replies: int, place: str) -> None:
        self._context.send(self._ink(min(marks, len(self.live.marks))), place)
        for reply in self._replies[replies : replies + _REPLIES_PER_PEEK]:
            self._context.send(reply, place)

    def entry(self) -> Drawn:
        assert self.ended_at is not None
        seconds = min(self.ended_at - self._began, self.live.seconds)
        heard = tuple(self._heard.values())
        return self.secret.disclose(
            self.live.key, self.live.marks, heard, self._gave_up, seconds, spoken=self._spoken
        )

    def _ink(self, start: int) -> Ink:
        live = self.live
        left = max(0, round(1000 * (live.deadline - self._context.now)))
        marks = pack_marks(live.marks[start:])
        return Ink(live.key, start, marks, len(self._replies), left, live.hint, live.done)

    def _watch_clock(self) -> None:
        if self.ended_at is not None:
            return
        if not self._past_half and self._context.due(self._began + self.live.seconds / 2):
            self._past_half = True
            if self.live.canvas.inked < BLANK_PIXELS:
                self._end()
        if self.ended_at is None and self._context.due(self.live.deadline):
            # A blank canvas is the guesser's win, whatever became of their guesses.
            self.timed_out = self.spoiled or self.live.canvas.inked >= BLANK_PIXELS
            self._end()

    def _end(self) -> None:
        self.ended_at = self._context.now
        self._context.wake(self._context.now)
