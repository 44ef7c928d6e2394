"""The rules of one round of Pictionary, for every game, for practice and for bots.

A `Round` reads no clock. Its owner calls `advance` with the time, and every other call takes
effect at that time. Once the round has an ending, no call changes it.

With one guesser, a right guess ends the round. In a race, which has a set of `guessers`, it only
shortens the round, which goes on until all of them have it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Self

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.house_rules import HINTS, TIMER, Rules
from honor_core.sketch.answers import Answers, Translations
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.hints import REVEALS
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.live_picture import LivePicture
from honor_core.sketch.marks import Mark
from honor_core.sketch.record import BLANK_PIXELS, MAX_GUESSES, Ending, Guess, Record, Verdict
from honor_core.text import plain

PICK_SECONDS = 15
"""In a race, how long the drawer has to pick a word."""
SECONDS_AFTER_FIRST = 30
"""The most that is left of a race after its first right guess."""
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
        *,
        guessers: Collection[Seat] | None = None,
        grace: float = 0.0,
        languages: Sequence[str] = (),
        translations: Translations | None = None,
    ) -> None:
        """`salt` decides which letters the hint shows.

        Pass a `picture` to share it with code that must not be able to reach the word.
        A guess that comes within `grace` seconds after the deadline counts as made at it.
        `languages` and `translations` are as in `Answers`.
        """
        self.word = word
        self.rules = rules
        self.began = self.now = began
        self.picture = picture or LivePicture()
        self.ending: Ending | None = None
        self.timed_out = False
        """The round ended at its deadline, and not before."""
        self.answers = Answers(word, tuple(alternatives), tuple(languages), translations or {})
        self._salt = salt
        self._guesses: dict[Seat, tuple[Guess, ...]] = {}
        self._blank_tested = False
        self._guessers = None if guessers is None else frozenset(guessers)
        self._grace = grace
        self._length = rules.seconds
        self.right: dict[Seat, Guess] = {}
        """The right guess of each seat that has made one, the earliest first."""
        self.gave_up: set[Seat] = set()

    @property
    def deadline(self) -> float:
        return self.began + self._length

    @property
    def seconds(self) -> float:
        """How long the round has run."""
        return float(min(self.now - self.began, self._length))

    @property
    def hint(self) -> str:
        """The blanks and letters that guessers see now, or "" when hints are off."""
        return self.hint_in(ENGLISH)

    def hint_in(self, language: str) -> str:
        if not self.rules.hints:
            return ""
        return self.answers.hint(language, self.seconds / self.rules.seconds, self._salt)

    @property
    def next_change(self) -> float | None:
        """When `advance` must next be called, or None once the round has ended."""
        if self.ending:
            return None
        times = map(self._time_at, (_BLANK_TEST, *REVEALS))
        return min([self.deadline + self._grace, *(time for time in times if time > self.now)])

    @property
    def still_guessing(self) -> frozenset[Seat]:
        """The guessers that a race is waiting for."""
        return (self._guessers or frozenset()).difference(self.right, self.gave_up)

    def guesses(self, seat: Seat) -> tuple[Guess, ...]:
        return self._guesses.get(seat, ())

    def has_guesses_left(self, seat: Seat) -> bool:
        return len(self.guesses(seat)) < MAX_GUESSES

    def verdict(self, text: str, watching: Sequence[str] = ()) -> Verdict:
        """Judge a guess without counting it. `watching` has a spectator's language."""
        verdict = self.answers.verdict(text, watching)
        # A race shows its wrong guesses to everyone, so "is it a sword" must not be one.
        if verdict is Verdict.WRONG and self._guessers is not None and self.is_given_away(text):
            return Verdict.CLOSE
        return verdict

    def is_given_away(self, line: str, watching: Sequence[str] = ()) -> bool:
        return self.answers.is_given_away(line, watching)

    def record(self, guesser: Seat | None = None) -> Record | None:
        """The finished round, or None while it is still going.

        It has that seat's guesses or, with no seat, everyone's right ones.
        """
        if self.ending is None:
            return None
        guesses = tuple(self.right.values()) if guesser is None else self.guesses(guesser)
        return Record(self.word, self.picture.marks, guesses, self.ending, self.seconds)

    def advance(self, now: float) -> None:
        """Move the clock. The round ends at its deadline, or at half time if it is blank."""
        if self.ending:
            return
        self.now = now
        if not self._blank_tested and now >= self._time_at(_BLANK_TEST):
            self._blank_tested = True
            self._end_if_blank()
        if not self.ending and now >= self.deadline + self._grace:
            self.timed_out = True
            self._end()

    def draw(self, marks: Iterable[Mark]) -> bool:
        """Add the marks. Return False if the picture is full or done, or the round has ended."""
        return not (self.ending or self.picture.done) and self.picture.add(marks)

    def finish_drawing(self) -> None:
        """Lock the picture. Guessing goes on, unless a lone guesser wins by its being blank."""
        if not self.ending:
            self.picture.done = True
            if self._guessers is None:
                self._end_if_blank()

    def resume_drawing(self) -> None:
        """Take back `finish_drawing`."""
        if not self.ending:
            self.picture.done = False

    def expect(self, guessers: Collection[Seat]) -> None:
        """Change whom a race waits for, as they come and go."""
        self._guessers = frozenset(guessers)
        self._end_if_settled()

    def guess(self, seat: Seat, text: str, shown_as: Iterable[str] = ()) -> Guess | None:
        """Count a guess. Return None if the seat can make no more, or the round has ended.

        `shown_as` has a bot's guess in the players' languages. One language may have a single word
        for two things, and a guess that would read as the answer is close, and so kept private.
        """
        if self.ending or seat in self.right or not self.has_guesses_left(seat):
            return None
        verdict = self.verdict(text)
        if verdict is Verdict.WRONG and any(map(self.answers.is_right, shown_as)):
            verdict = Verdict.CLOSE
        guess = Guess(plain(text), verdict, len(self.picture.marks))
        if self._guessers is not None:
            guess = replace(guess, seat=seat, millis=round(1000 * self.seconds))
        self._guesses[seat] = (*self.guesses(seat), guess)
        if guess.verdict is Verdict.RIGHT:
            self._count_right(seat, guess)
        return guess

    def accept(self, seat: Seat, text: str) -> Guess | None:
        """The drawer takes a refused guess as right. It counts from when it was made.

        Return None if the seat made no such guess or has got it since, or the round has ended.
        """
        made = self.guesses(seat)
        refused = next((guess for guess in made if guess.text == text), None)
        if self.ending or seat in self.right or refused is None:
            return None
        accepted = replace(refused, verdict=Verdict.RIGHT, accepted=True)
        self._guesses[seat] = tuple(accepted if guess is refused else guess for guess in made)
        self._count_right(seat, accepted)
        return accepted

    def accept_spoken_guess(self) -> None:
        """The drawer says that the word was guessed aloud."""
        self._end(guessed=True)

    def give_up(self, seat: Seat | None = None) -> None:
        """In a race, name the seat. It is no longer waited for, and may still guess."""
        if seat is None or self._guessers is None:
            self._end(gave_up=True)
        elif not self.ending:
            self.gave_up.add(seat)
            self._end_if_settled()

    def _count_right(self, seat: Seat, guess: Guess) -> None:
        right = (*self.right.items(), (seat, guess))
        self.right = dict(sorted(right, key=lambda item: item[1].millis))
        if self._guessers is None:
            self._end()
        else:
            self._length = min(self._length, self.seconds + SECONDS_AFTER_FIRST)
            self._end_if_settled()

    def _end_if_settled(self) -> None:
        if self._guessers and not self.still_guessing:
            self._end()

    def _time_at(self, fraction: float) -> float:
        return self.began + fraction * self.rules.seconds

    def _end_if_blank(self) -> None:
        if not self.right and is_blank(self.picture.canvas):
            self._end()

    def _end(self, *, guessed: bool = False, gave_up: bool = False) -> None:
        if not self.ending:
            guessed = guessed or bool(self.right)
            self.ending = ending_of(lambda: self.picture.canvas, guessed=guessed, gave_up=gave_up)
