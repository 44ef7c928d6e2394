"""The guesser's side of a round: guesses are repeated until the drawer answers them."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from honor_core.sketch.record import MAX_GUESSES
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.sketch.drawer import BURST_GUESSES, GUESSES_PER_SECOND
from honor_net.peer.sketch.live_round import LiveRound
from honor_net.rate_limit import RateLimit
from honor_net.wire.messages import Concede, Message, Try

if TYPE_CHECKING:
    from honor_core.sketch.guesser import Guesser

_RESEND_SECONDS = 0.5
_LOOK_SECONDS = 0.25
_LONGEST_LAST_GUESS = 1.5


class GuessSender:
    def __init__(self, context: PeerContext, live: LiveRound) -> None:
        self._context = context
        self._live = live
        self._pending: dict[str | None, tuple[Message, float]] = {}
        """Unanswered guesses by text, with when to send each next. The key None is giving up."""
        self._rate_limit = RateLimit(GUESSES_PER_SECOND, BURST_GUESSES)
        self._bot: Guesser | None = None
        self._verdicts_given = 0
        self._next_look = context.clock.now

    def guess(self, text: str) -> None:
        if text in self._pending or any(text == guess.text for guess in self._live.guesses):
            raise NotNowError("You have tried that already.")
        if len(self._live.guesses) + len(self._pending) >= MAX_GUESSES:
            raise NotNowError(f"A round takes no more than {MAX_GUESSES} guesses.")
        if not self._rate_limit.spend(None, self._context.clock.now):
            raise NotNowError(f"Not so fast: at most {GUESSES_PER_SECOND} guesses a second.")
        self._pending[text] = (
            self._context.sign(Try(self._live.key, text)),
            self._context.clock.now,
        )

    def give_up(self) -> None:
        self._pending[None] = (self._context.sign(Concede(self._live.key)), self._context.clock.now)

    def due(self) -> list[Message]:
        """What is to be sent to the drawer now."""
        context = self._context
        if self._pending:
            for guess in self._live.guesses:
                self._pending.pop(guess.text, None)
        # Giving up waits its turn, or it could overtake a right guess.
        waiting = [text for text in self._pending if text is not None or len(self._pending) == 1]
        due = [text for text in waiting if context.clock.due(self._pending[text][1])]
        for text in due:
            self._pending[text] = (self._pending[text][0], context.clock.now + _RESEND_SECONDS)
            context.clock.wake(context.clock.now + _RESEND_SECONDS)
        return [self._pending[text][0] for text in due]

    def think(self, level: str, pace: float, words: Collection[str] | None = None) -> None:
        """Let a bot look at the picture, and queue its guess if it has one."""
        from honor_core.sketch.guesser import Guesser

        context, live = self._context, self._live
        if self._bot is None:
            said = [guess.text for guess in live.guesses]
            self._bot, self._verdicts_given = (
                Guesser(level, context.chance("guess"), said, words=words),
                len(said),
            )
        for guess in live.guesses[self._verdicts_given :]:
            self._pending.pop(guess.text, None)
            self._bot.heard(guess.text, guess.verdict)
        self._verdicts_given = len(live.guesses)
        if self._pending or live.lacking or not live.marks:
            return
        if not (context.clock.due(self._next_look) or (live.done and pace == 0)):
            return
        pixels = live.canvas.pixels
        if live.done:
            word = self._bot.last_guess(pixels, live.hint)
            self._next_look = context.clock.now + min(pace, _LONGEST_LAST_GUESS)
            if word is None:
                self.give_up()
        else:
            word = self._bot.look(
                pixels, live.hint, live.seconds - (live.deadline - context.clock.now)
            )
            self._next_look = context.clock.now + _LOOK_SECONDS
        if word is not None:
            self._pending[word] = (context.sign(Try(live.key, word)), context.clock.now)
        context.clock.wake(self._next_look)
