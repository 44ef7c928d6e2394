"""The drawer takes a refused guess as right, with one key or a click.

It can't be undone, and the list moves as guesses come. So a key or a click just after a change
only holds a guess still, and asks.
"""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from honor_core.sketch.record import Guess, Verdict
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line, Span, cut
from honor_tui.kit.palette import ACCENT, QUIET, SELECTED
from honor_tui.kit.surface import Surface

REACTION_SECONDS = 0.7
_RECENT = 5


class Accepting:
    def __init__(self, accept: Callable[[Guess], object], clock: Callable[[], float]) -> None:
        self._accept = accept
        self._clock = clock
        self._guesses: tuple[Guess, ...] = ()
        self._held: Guess | None = None
        self._moved_at = float("-inf")
        self._replaced: tuple[Guess, float] | None = None
        """The guess that was marked before this one, and until when."""

    def follow(self, acceptable: tuple[Guess, ...]) -> None:
        if acceptable == self._guesses:
            return
        before, self._guesses = self.marked, acceptable
        if self._held not in acceptable:
            self._held = None
        if before:
            self._moved_at = self._clock()
            if before != self.marked:
                self._replaced = (before, self._moved_at)

    @property
    def marked(self) -> Guess | None:
        """What the key accepts: the one that is held, or a recent close one, or the latest."""
        recent = self._guesses[::-1][:_RECENT]
        close = (guess for guess in recent if guess.verdict is Verdict.CLOSE)
        return self._held or next(close, recent[0] if recent else None)

    @property
    def state(self) -> object:
        return self._guesses, self._held

    def keys(self) -> list[Key]:
        if not self._guesses:
            return []
        about = "Take the marked guess as right. A click on any guess does too"
        return [
            Key("+", "accept", self._press, about),
            Key("tab", "earlier guess", self._mark_earlier, "Mark an earlier guess", footer=False),
        ]

    def _just_now(self, moment: float) -> bool:
        return self._clock() - moment < REACTION_SECONDS

    def _press(self) -> None:
        if not self._held and self._replaced and self._just_now(self._replaced[1]):
            meant = self._replaced[0]
            self._held = meant if meant in self._guesses else self.marked
        elif self.marked:
            self._accept(self.marked)

    def _mark_earlier(self) -> None:
        """After the oldest, the mark follows the latest again."""
        place = self._guesses.index(self._held) if self._held else len(self._guesses)
        if place and not self._held and self._guesses[place - 1] == self.marked:
            place = max(1, place - 1)
        self._held = self._guesses[place - 1] if place else None

    def click_on(self, guess: Guess) -> Callable[[], object] | None:
        return partial(self._click, guess) if guess in self._guesses else None

    def _click(self, guess: Guess) -> None:
        if guess != self._held and self._just_now(self._moved_at):
            self._held = guess
        else:
            self._accept(guess)

    def mark(self, guess: Guess) -> Span | None:
        return ("+", SELECTED) if guess == self.marked else None

    def question(self, name_of: Callable[[Guess], str]) -> Line:
        """For the prompt, if the marked guess deserves it."""
        guess = self.marked
        if guess is None or not (self._held or guess.verdict is Verdict.CLOSE):
            return ""
        text = f"{cut(name_of(guess), 14)} guessed “{cut(guess.text, 22)}”. "
        return [text, ("+", ACCENT), " accepts it.", (" Tab: an earlier one.", QUIET)]

    def paint_hint(self, surface: Surface, box: Region) -> None:
        """On the lower edge of the box that lists the guesses."""
        if self._guesses:
            hint = [(" +", ACCENT), (" or click: accept ", QUIET)]
            surface.put(box.x + 1, box.bottom - 1, hint)
