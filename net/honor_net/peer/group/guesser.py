"""This machine's own seat as one of several guessers, played by its person or on autopilot."""

from functools import partial
from typing import TYPE_CHECKING

from honor_core.game import Seat
from honor_core.sketch.record import Verdict
from honor_net.peer.context import PeerContext
from honor_net.peer.group.drawer import GroupDrawer
from honor_net.peer.group.live_round import GroupLiveRound
from honor_net.peer.sketch.sealed_guesser import SealedGuesser
from honor_net.peer.sketch.sealed_sender import SealedSender
from honor_net.wire.channel import inbox
from honor_net.wire.messages import Concede
from honor_net.wire.sealed import Answer

if TYPE_CHECKING:
    from honor_core.sketch.guesser import Guesser

_LOOK_SECONDS = 0.25
_LONGEST_LAST_GUESS = 1.5


class GroupGuesser(SealedGuesser):
    _live: GroupLiveRound

    def __init__(
        self,
        context: PeerContext,
        live: GroupLiveRound,
        seat: Seat,
        drawer: bytes,
        local: GroupDrawer | None,
    ) -> None:
        """`local` is the drawer's side, if a bot on this machine draws."""
        judge = partial(local.guess, seat) if local else None
        super().__init__(context, live, seat, SealedSender(context, live.key, drawer), judge)
        self.seat = seat
        self._drawer = drawer
        self._local = local
        self._giving_up = False
        self._bot: Guesser | None = None
        self._overheard = 0
        self._next_look = context.clock.now

    @property
    def uncounted(self) -> tuple[str, ...]:
        """The guesses that the drawer has not answered, or got too late."""
        shown = {guess.text for guess in self._live.guesses if guess.seat == self.seat}
        refused = (text for text, answer in self._answers.items() if answer is Answer.REFUSED)
        return tuple(text for text in (*refused, *self.unanswered) if text not in shown)

    @property
    def has_got_it(self) -> bool:
        return super().has_got_it or self._live.has_got_it(self.seat)

    def give_up(self) -> None:
        if self._local:
            self._local.give_up(self.seat)
        self._giving_up = self._local is None

    def tick(self) -> None:
        context, live = self._context, self._live
        if self._bot and live.done:
            self._sender.tick(hurry=True)
        super().tick()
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
        super()._note(text, answer)
        if answer in (Answer.CLOSE, Answer.RIGHT):
            self._live.add_private(self.guesses[-1])
            if self._bot:
                self._bot.heard(text, Verdict(answer))
