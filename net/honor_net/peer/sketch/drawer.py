"""The drawer's side of a round with one guesser."""

import logging
from collections.abc import Sequence

from msgspec.structs import replace

from honor_core.game import Sketch
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import Ending, Guess, Verdict
from honor_core.sketch.round import Round, RoundRules
from honor_core.unicode14 import is_assigned
from honor_net.peer.context import PeerContext
from honor_net.peer.round_journal import Event, Guessed, GuessedAlong
from honor_net.peer.sketch.base_drawer import MOST_ACCEPTABLE, BaseDrawer
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.sealed_inbox import BURST_GUESSES as BURST_GUESSES
from honor_net.peer.sketch.sealed_inbox import GUESSES_PER_SECOND as GUESSES_PER_SECOND
from honor_net.peer.sketch.secret_word import SecretWord
from honor_net.peer.sketch.side_guesses import SideGuesses
from honor_net.rate_limit import RateLimit
from honor_net.wire.entries import Drawn, Heard
from honor_net.wire.messages import Reply, Try
from honor_net.wire.sealed import Answer

_logger = logging.getLogger(__name__)

_REPLIES_PER_PEEK = 25


class Drawer(BaseDrawer):
    def __init__(
        self, context: PeerContext, live: LiveRound, secret: SecretWord, script: Sequence[Mark]
    ) -> None:
        need, rules = context.state.need, RoundRules.of(context.state.terms.rules)
        assert isinstance(need, Sketch)
        round_ = Round(
            secret.word,
            secret.alternatives,
            secret.salt,
            rules,
            context.clock.now,
            live.picture,
            languages=secret.languages,
            translations=secret.translations,
        )
        super().__init__(context, live, secret, script, round_)
        self._guesser = need.guesser
        self.side = SideGuesses(round_, live)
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
        self.accepted: int | None = None
        """Which guess the drawer took as right."""

    def _redo(self, event: Event) -> None:
        match event:
            case Guessed(_, text, message):
                self._judge(message, text)
            case GuessedAlong(key, name, text, watching):
                self.side.guess(key, name, text, watching)
            case _:
                super()._redo(event)

    def _advance(self) -> None:
        super()._advance()
        # A blank canvas is the guesser's win, whatever became of their guesses.
        round_ = self._round
        self.timed_out = round_.timed_out and (self.spoiled or round_.ending is Ending.TIME)

    @property
    def acceptable(self) -> tuple[Guess, ...]:
        return () if self._round.ending else self.live.guesses[-MOST_ACCEPTABLE:]

    def accept(self, guess: Guess) -> bool:
        if not (self.open and (accepted := self._round.accept(self._guesser, guess.text))):
            return False
        self.accepted = self._round.guesses(self._guesser).index(accepted)
        self._set_wake_up()
        return True

    def they_got_it(self) -> None:
        if self.open:
            self._spoken = True
            self._round.accept_spoken_guess()
            self._set_wake_up()

    def guess_along(self, key: bytes, name: str, language: str, text: str) -> Answer:
        """`language` counts only for a spectator. A player's is among the round's."""
        watching = () if self._context.state.seats_of(key) else (language,)
        answer = self.side.guess(key, name, text, watching) if self.open else Answer.REFUSED
        if answer is not Answer.REFUSED:
            self._store(GuessedAlong(key, name, text, watching))
        return answer

    def hear_try(self, raw: bytes, said: Try) -> None:
        if reason := self._refusal(said.text):
            _logger.info("Dropped a guess: %s", reason)
        else:
            self._judge(raw, said.text)

    def _judge(self, raw: bytes, text: str) -> None:
        guess = self._round.guess(self._guesser, text) if self.open else None
        if guess is None:
            self.right_too_late |= self._round.verdict(text) is Verdict.RIGHT
            _logger.info("Dropped a guess: the round has ended")
            return
        self._store(Guessed(self._guesser, text, raw))
        self._heard[text] = Heard(raw, guess.marks)
        self.live.guesses = self._round.guesses(self._guesser)
        if self._round.ending:
            # The final entry is the reply to a right guess.
            self._set_wake_up()
            return
        reply = Reply(self.live.key, len(self._replies), text, guess.verdict, guess.marks)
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

    def resend(self, marks: int, replies: int, place: str) -> None:
        super().resend(marks, replies, place)
        for reply in self._replies[replies : replies + _REPLIES_PER_PEEK]:
            self._context.send(reply, place)

    def entry(self) -> Drawn:
        assert self.ended_at is not None
        heard, seconds = tuple(self._heard.values()), self._round.seconds
        drawn = self.secret.disclose(
            self.live.key, self.live.marks, heard, self._gave_up, seconds, spoken=self._spoken
        )
        return drawn if self.accepted is None else replace(drawn, accepted=self.accepted)

    @property
    def _replies_sent(self) -> int:
        return len(self._replies)
