"""The guesser's side of a round: guesses are repeated until the drawer answers them."""

from typing import TYPE_CHECKING

from honor_core.sketch.record import MAX_GUESSES
from honor_net.errors import NotNowError
from honor_net.peer.allowance import Allowance
from honor_net.peer.desk import Desk
from honor_net.peer.easel import BURST_GUESSES, GUESSES_PER_SECOND
from honor_net.peer.sheet import Sheet
from honor_net.wire.messages import Concede, Message, Try

if TYPE_CHECKING:
    from honor_core.sketch.guesser import Guesser

_RESEND_SECONDS = 0.5
_LOOK_SECONDS = 0.25
_LONGEST_LAST_GUESS = 1.5


class Guessing:
    def __init__(self, desk: Desk, sheet: Sheet) -> None:
        self._desk = desk
        self._sheet = sheet
        self._pending: dict[str | None, tuple[Message, float]] = {}
        """By text, each with the time to send it next. Giving up is None."""
        self._allowance = Allowance(GUESSES_PER_SECOND, BURST_GUESSES)
        self._bot: Guesser | None = None
        self._told = 0
        self._next_look = desk.now

    def guess(self, text: str) -> None:
        if text in self._pending or any(text == guess.text for guess in self._sheet.guesses):
            raise NotNowError("You have tried that already.")
        if len(self._sheet.guesses) + len(self._pending) >= MAX_GUESSES:
            raise NotNowError(f"A round takes no more than {MAX_GUESSES} guesses.")
        if not self._allowance.spend(None, self._desk.now):
            raise NotNowError(f"Not so fast: at most {GUESSES_PER_SECOND} guesses a second.")
        self._pending[text] = (self._desk.sign(Try(self._sheet.key, text)), self._desk.now)

    def give_up(self) -> None:
        self._pending[None] = (self._desk.sign(Concede(self._sheet.key)), self._desk.now)

    def due(self) -> list[Message]:
        """What is to be sent to the drawer now."""
        desk = self._desk
        if self._pending:
            for guess in self._sheet.guesses:
                self._pending.pop(guess.text, None)
        # Giving up waits its turn, or it could overtake a right guess.
        waiting = [text for text in self._pending if text is not None or len(self._pending) == 1]
        due = [text for text in waiting if desk.due(self._pending[text][1])]
        for text in due:
            self._pending[text] = (self._pending[text][0], desk.now + _RESEND_SECONDS)
            desk.wake(desk.now + _RESEND_SECONDS)
        return [self._pending[text][0] for text in due]

    def think(self, level: str, pace: float) -> None:
        """Let a bot look at the picture."""
        from honor_core.sketch.guesser import Guesser

        desk, sheet = self._desk, self._sheet
        if self._bot is None:
            said = [guess.text for guess in sheet.guesses]
            self._bot, self._told = Guesser(level, desk.chance("guess"), said), len(said)
        for guess in sheet.guesses[self._told :]:
            self._pending.pop(guess.text, None)
            self._bot.heard(guess.text, guess.verdict)
        self._told = len(sheet.guesses)
        if self._pending or sheet.lacking or not sheet.marks:
            return
        if not (desk.due(self._next_look) or (sheet.done and pace == 0)):
            return
        pixels = sheet.canvas.pixels
        if sheet.done:
            word = self._bot.last_guess(pixels, sheet.hint)
            self._next_look = desk.now + min(pace, _LONGEST_LAST_GUESS)
            if word is None:
                self.give_up()
        else:
            word = self._bot.look(pixels, sheet.hint, sheet.seconds - (sheet.deadline - desk.now))
            self._next_look = desk.now + _LOOK_SECONDS
        if word is not None:
            self._pending[word] = (desk.sign(Try(sheet.key, word)), desk.now)
        desk.wake(self._next_look)
