"""This machine's own seat as one of several guessers, played by its person or on autopilot."""

from typing import TYPE_CHECKING

from honor_core.game import Seat
from honor_core.sketch.record import MAX_GUESSES, Guess, Verdict
from honor_net.errors import NotNowError
from honor_net.peer.context import PeerContext
from honor_net.peer.group.drawer import GroupDrawer
from honor_net.peer.group.live_round import GroupLiveRound
from honor_net.peer.rate_limit import RateLimit
from honor_net.peer.sketch.sealed_inbox import BURST_GUESSES, GUESSES_PER_SECOND
from honor_net.peer.sketch.sealed_sender import GAP_SECONDS, SealedSender
from honor_net.wire.channel import inbox
from honor_net.wire.messages import Concede
from honor_net.wire.sealed import Answer

if TYPE_CHECKING:
    from honor_core.sketch.guesser import Guesser

_LOOK_SECONDS = 0.25
_LONGEST_LAST_GUESS = 1.5


class GroupGuesser:
    def __init__(
        self,
        context: PeerContext,
        live: GroupLiveRound,
        seat: Seat,
        drawer: bytes,
        local: GroupDrawer | None,
    ) -> None:
        """`local` is the drawer's side, if a bot on this machine draws."""
        self._context = context
        self._live = live
        self.seat = seat
        self._drawer = drawer
        self._local = local
        self._sender = SealedSender(context, live.key, drawer)
        self._rate_limit = RateLimit(GUESSES_PER_SECOND, BURST_GUESSES)
        self._answers: dict[str, Answer] = {}
        self._giving_up = False
        self._bot: Guesser | None = None
        self._overheard = 0
        self._next_look = context.clock.now

    @property
    def unanswered(self) -> tuple[str, ...]:
        return self._sender.unanswered

    @property
    def uncounted(self) -> tuple[str, ...]:
        """The guesses that the drawer has not answered, or got too late."""
        shown = {guess.text for guess in self._live.guesses if guess.seat == self.seat}
        refused = (text for text, answer in self._answers.items() if answer is Answer.REFUSED)
        return tuple(text for text in (*refused, *self.unanswered) if text not in shown)

    @property
    def has_got_it(self) -> bool:
        return Answer.RIGHT in self._answers.values() or self._live.has_got_it(self.seat)

    def guess(self, text: str) -> None:
        if self.has_got_it:
            raise NotNowError("You have got it already.")
        if text in self._answers or text in self.unanswered:
            raise NotNowError("You have tried that already.")
        if len(self._answers) + len(self.unanswered) >= MAX_GUESSES:
            raise NotNowError(f"A round takes no more than {MAX_GUESSES} guesses from each player.")
        if not self._rate_limit.spend(None, self._context.clock.now):
            raise NotNowError(f"Not so fast: at most {GUESSES_PER_SECOND} guesses a second.")
        if self._local:
            self._note(text, self._local.guess(self.seat, text))
        else:
            self._sender.add(text)

    def give_up(self) -> None:
        if self._local:
            self._local.give_up(self.seat)
        self._giving_up = self._local is None

    def hear(self, tags: bytes) -> None:
        for text, answer in self._sender.hear(tags):
            self._note(text, answer)

    def tick(self) -> None:
        context, live = self._context, self._live
        last_instant = context.clock.now >= live.deadline - GAP_SECONDS
        self._sender.tick(hurry=last_instant or (self._bot is not None and live.done))
        # Giving up waits its turn, or it could overtake a right guess.
        if self._giving_up and not (self.unanswered or self.has_got_it or self.seat in live.out):
            context.send_repeatedly(
                "concede", live.key, lambda: Concede(live.key), inbox(self._drawer)
            )

    def think(self, level: str, pace: float, only_bots: bool) -> None:
        """Let a bot look at the picture. With no person left to race, it does not take its time."""
        from honor_core.sketch.guesser import Guesser

        clock, live = self._context.clock, self._live
        if self._bot is None:
            chance = self._context.chance(f"guess {self.seat}")
            self._bot = Guesser(level, chance, race_seconds=live.seconds)
        for guess in live.guesses[self._overheard :]:
            self._bot.heard(guess.text, guess.verdict)
        self._overheard = len(live.guesses)
        finished = self.has_got_it or self._giving_up or self.seat in live.out
        if finished or self.unanswered or live.lacking or not live.marks:
            return
        hurry = only_bots and live.done
        if not (clock.due(self._next_look) or (hurry and pace == 0)):
            return
        if hurry:
            word = self._bot.last_guess(live.canvas.pixels, live.hint)
            self._next_look = clock.now + min(pace, _LONGEST_LAST_GUESS)
            self._giving_up = word is None
        else:
            word = self._bot.look(live.canvas.pixels, live.hint, clock.now - live.began)
            self._next_look = clock.now + _LOOK_SECONDS
        if word is not None:
            self._sender.add(word)
        clock.wake(self._next_look)

    def _note(self, text: str, answer: Answer) -> None:
        self._answers[text] = answer
        if answer in (Answer.CLOSE, Answer.RIGHT):
            live, verdict = self._live, Verdict(answer)
            millis = round(1000 * (self._context.clock.now - live.began))
            live.add_private(Guess(text, verdict, len(live.marks), self.seat, millis))
            if self._bot:
                self._bot.heard(text, verdict)
