"""This machine's guesses in a round where others must not see them, and the drawer's answers."""

from collections.abc import Callable

from honor_core.game import Seat
from honor_core.sketch.record import MAX_GUESSES, Guess, Verdict
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.peer.sketch.sealed_inbox import BURST_GUESSES, GUESSES_PER_SECOND
from honor_net.peer.sketch.sealed_sender import GAP_SECONDS, SealedSender
from honor_net.rate_limit import RateLimit
from honor_net.wire.sealed import Answer


class SealedGuesser:
    def __init__(
        self,
        context: PeerContext,
        live: LiveRound,
        seat: Seat | None,
        sender: SealedSender,
        judge: Callable[[str], Answer] | None,
    ) -> None:
        """`judge` is given if a bot on this machine draws, so that nothing need be sent."""
        self._context = context
        self._live = live
        self._seat = seat
        self._sender = sender
        self._judge = judge
        self._rate_limit = RateLimit(GUESSES_PER_SECOND, BURST_GUESSES)
        self._answers: dict[str, Answer] = {}
        self.guesses: tuple[Guess, ...] = ()
        """Those that the drawer has counted."""

    @property
    def unanswered(self) -> tuple[str, ...]:
        return self._sender.unanswered

    @property
    def has_got_it(self) -> bool:
        return Answer.RIGHT in self._answers.values()

    def guess(self, text: str) -> None:
        if self.has_got_it:
            raise NotNowError("You have got it already.")
        if text in self._answers or text in self.unanswered:
            raise NotNowError("You have tried that already.")
        if len(self._answers) + len(self.unanswered) >= MAX_GUESSES:
            raise NotNowError(f"A round takes no more than {MAX_GUESSES} guesses from each player.")
        if not self._rate_limit.spend(None, self._context.clock.now):
            raise NotNowError(f"Not so fast: at most {GUESSES_PER_SECOND} guesses a second.")
        if self._judge:
            self._note(text, self._judge(text))
        else:
            self._sender.add(text)

    def hear(self, tags: bytes) -> None:
        for text, answer in self._sender.hear(tags):
            self._note(text, answer)

    def tick(self) -> None:
        self._sender.tick(hurry=self._context.clock.now >= self._live.deadline - GAP_SECONDS)

    def _note(self, text: str, answer: Answer) -> None:
        self._answers[text] = answer
        if answer is not Answer.REFUSED:
            live = self._live
            millis = round(1000 * (self._context.clock.now - live.began))
            self.guesses += (Guess(text, Verdict(answer), len(live.marks), self._seat, millis),)
