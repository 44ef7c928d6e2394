"""The rules of one round of Pictionary, for a table, for practice and for two bots.

A `Round` reads no clock. Its owner calls `advance` with the time, and every other call takes
effect at that time. Once the round has an ending, no call changes it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.house_rules import HINTS, TIMER, Rules
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.hints import REVEALS, hint
from honor_core.sketch.live_picture import LivePicture
from honor_core.sketch.marks import Mark
from honor_core.sketch.matching import judge
from honor_core.sketch.record import BLANK_PIXELS, MAX_GUESSES, Ending, Guess, Record, Verdict
from honor_core.text import plain

_BLANK_TEST = 0.5
"""The fraction of the time at which a blank picture ends the round."""


@frozen
class RoundRules:
    seconds: float
    hints: bool

    @classmethod
    def of(cls, rules: Rules) -> Self:
        """Read a game's house rules. A rule that the game lacks has its default."""
        return cls(round_seconds(rules), rules.get(HINTS.key, HINTS.default) != "off")


def round_seconds(rules: Rules) -> int:
    return int(rules.get(TIMER.key, TIMER.default))


def is_blank(canvas: Canvas) -> bool:
    """Whether the drawer has used too little ink, which wins the round for the guesser."""
    return canvas.inked < BLANK_PIXELS


def ending_of(canvas: Callable[[], Canvas], *, guessed: bool, gave_up: bool) -> Ending:
    """How a round that has stopped is scored. The referee checks logged rounds with this.

    Painting a picture is slow, so `canvas` is called only if the ending depends on it.
    """
    if guessed:
        return Ending.GUESSED
    if gave_up:
        return Ending.GAVE_UP
    return Ending.BLANK if is_blank(canvas()) else Ending.TIME


class Round:
    def __init__(
        self,
        word: str,
        alternatives: Sequence[str],
        salt: bytes,
        rules: RoundRules,
        began: float = 0.0,
        picture: LivePicture | None = None,
    ) -> None:
        """`salt` decides which letters the hint shows.

        Pass a `picture` to share it with code that must not be able to reach the word.
        """
        self.word = word
        self.rules = rules
        self.began = self.now = began
        self.picture = picture or LivePicture()
        self.ending: Ending | None = None
        self.timed_out = False
        """The round ended at its deadline, and not before."""
        self._alternatives = tuple(alternatives)
        self._salt = salt
        self._guesses: dict[Seat, tuple[Guess, ...]] = {}
        self._blank_tested = False

    @property
    def deadline(self) -> float:
        return self._time_at(1)

    @property
    def seconds(self) -> float:
        """How long the round has run."""
        return float(min(self.now - self.began, self.rules.seconds))

    @property
    def hint(self) -> str:
        """The blanks and letters that guessers see now, or "" when hints are off."""
        if not self.rules.hints:
            return ""
        return hint(self.word, self.seconds / self.rules.seconds, self._salt)

    @property
    def next_change(self) -> float | None:
        """When `advance` must next be called, or None once the round has ended."""
        if self.ending:
            return None
        times = map(self._time_at, (_BLANK_TEST, *REVEALS))
        return min((time for time in times if time > self.now), default=self.deadline)

    def guesses(self, seat: Seat) -> tuple[Guess, ...]:
        return self._guesses.get(seat, ())

    def has_guesses_left(self, seat: Seat) -> bool:
        return len(self.guesses(seat)) < MAX_GUESSES

    def verdict(self, text: str) -> Verdict:
        """Judge a guess without counting it."""
        return judge(text, self.word, self._alternatives)

    def record(self, guesser: Seat) -> Record | None:
        """The finished round with that seat's guesses, or None while it is still going."""
        if self.ending is None:
            return None
        marks = self.picture.marks
        return Record(self.word, marks, self.guesses(guesser), self.ending, self.seconds)

    def advance(self, now: float) -> None:
        """Move the clock. The round ends at its deadline, or at half time if it is blank."""
        if self.ending:
            return
        self.now = now
        if not self._blank_tested and now >= self._time_at(_BLANK_TEST):
            self._blank_tested = True
            self._end_if_blank()
        if not self.ending and now >= self.deadline:
            self.timed_out = True
            self._end()

    def draw(self, marks: Iterable[Mark]) -> bool:
        """Add the marks. Return False if the picture is full or done, or the round has ended."""
        return not (self.ending or self.picture.done) and self.picture.add(marks)

    def finish_drawing(self) -> None:
        """Lock the picture. Guessing goes on, unless the picture is blank."""
        if not self.ending:
            self.picture.done = True
            self._end_if_blank()

    def guess(self, seat: Seat, text: str) -> Guess | None:
        """Count a guess. Return None if the seat has none left, or the round has ended."""
        if self.ending or not self.has_guesses_left(seat):
            return None
        guess = Guess(plain(text), self.verdict(text), len(self.picture.marks))
        self._guesses[seat] = (*self.guesses(seat), guess)
        if guess.verdict is Verdict.RIGHT:
            self._end(guessed=True)
        return guess

    def accept_spoken_guess(self) -> None:
        """The drawer says that the word was guessed aloud."""
        self._end(guessed=True)

    def give_up(self) -> None:
        self._end(gave_up=True)

    def _time_at(self, fraction: float) -> float:
        return self.began + fraction * self.rules.seconds

    def _end_if_blank(self) -> None:
        if is_blank(self.picture.canvas):
            self._end()

    def _end(self, *, guessed: bool = False, gave_up: bool = False) -> None:
        if not self.ending:
            self.ending = ending_of(lambda: self.picture.canvas, guessed=guessed, gave_up=gave_up)
