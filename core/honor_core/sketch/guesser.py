"""The bot that guesses. It is given pixels, the hint and verdicts, and never the word.

A hint only ever rules words out. What is left must still look like the picture, because a
length and one letter would otherwise name the word with no picture at all.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from honor_core.chance import Stream
from honor_core.sketch.hints import fits
from honor_core.sketch.marks import COLOURS
from honor_core.sketch.matching import judge, normalise
from honor_core.sketch.record import BLANK_PIXELS, Verdict
from honor_core.sketch.vocabulary import alternatives

LAST_GUESSES = 3


@dataclass(frozen=True, slots=True)
class Temper:
    pause: float
    """The fewest seconds between guesses."""
    support: float
    """The least probability, from the picture alone, of a word that it will say."""


TEMPERS = {
    "easy": Temper(pause=8.0, support=0.04),
    "medium": Temper(pause=6.0, support=0.02),
    "hard": Temper(pause=4.0, support=0.012),
}
_DAWDLE = 1.25
"""A pause is up to this much longer than the least."""
_WHILE_DRAWING = 3.0
"""A picture that is still changing must support a word this much more."""
_OTHER_NAME = 0.2
"""Drawers mostly choose a word by its first name, so "bike" fitting the hint means less."""
_NEAR_MISS = 10.0
_LONG_SHOTS = 12
"""A last guess is among this many of the picture's likeliest words, whatever the hint."""


def impressions(pixels: bytes | bytearray) -> dict[str, float]:
    """Each known word's probability, likeliest first. A scribble leaves them all small."""
    from honor_core.sketch.classifier import SCRIBBLE, shipped

    beliefs = shipped().beliefs(pixels)
    del beliefs[SCRIBBLE]
    return beliefs


class Guesser:
    """One round's guesser. `said` are guesses already made in it."""

    def __init__(self, level: str, chance: Stream, said: Iterable[str] = ()) -> None:
        self._temper = TEMPERS[level]
        self._chance = chance
        self._said = {normalise(guess) for guess in said}
        self._near_misses: list[str] = []
        self._next_look = self._pause()
        self._last_guesses = LAST_GUESSES
        self._seen = b""
        self._beliefs: dict[str, float] = {}

    def is_ready(self, elapsed_seconds: float) -> bool:
        """Whether `look` would look now."""
        return elapsed_seconds >= self._next_look

    def look(self, pixels: bytes | bytearray, hint: str, elapsed_seconds: float) -> str | None:
        """A guess, if it is time for one and there is one. The hint is "" when hints are off."""
        if not self.is_ready(elapsed_seconds):
            return None
        guess = self._guess(pixels, hint, 1.0 if pixels == self._seen else _WHILE_DRAWING)
        self._next_look = elapsed_seconds + self._pause() * (1.0 if guess else 0.5)
        return guess

    def last_guess(self, pixels: bytes | bytearray, hint: str) -> str | None:
        """The next of three guesses at a finished picture. None after them, or with no lines."""
        if not self._last_guesses:
            return None
        self._last_guesses -= 1
        return self._guess(pixels, hint, 1.0) or self._long_shot(hint)

    def heard(self, guess: str, verdict: Verdict) -> None:
        self._said.add(normalise(guess))
        if verdict is Verdict.CLOSE:
            self._near_misses.append(guess)

    def _pause(self) -> float:
        return self._temper.pause * self._chance.uniform(1.0, _DAWDLE)

    def _guess(self, pixels: bytes | bytearray, hint: str, caution: float) -> str | None:
        if pixels != self._seen:
            self._seen = bytes(pixels)
            background = max(map(pixels.count, range(COLOURS + 1)))
            self._beliefs = impressions(pixels) if len(pixels) - background >= BLANK_PIXELS else {}
        options = [
            option
            for word, belief in self._beliefs.items()
            if belief >= self._temper.support * caution
            and (option := self._option(word, belief, hint))
        ]
        if not options:
            return None
        _, guess = max(options)
        self._said.add(normalise(guess))
        return guess

    def _long_shot(self, hint: str) -> str | None:
        """The likeliest word not yet said, and one that fits the hint if the picture allows."""
        ranked = [(word, *alternatives(word)) for word in self._beliefs]
        unsaid = [names for names in ranked if self._said.isdisjoint(map(normalise, names))]
        likeliest = (name for names in unsaid if names in ranked[:_LONG_SHOTS] for name in names)
        fitting = (name for name in likeliest if not hint or fits(name, hint))
        guess = next(fitting, unsaid[0][0] if unsaid else None)
        if guess:
            self._said.add(normalise(guess))
        return guess

    def _option(self, word: str, belief: float, hint: str) -> tuple[float, str] | None:
        """How good a guess the word is and what to call it, unless it has been ruled out."""
        names = (word, *alternatives(word))
        name = next((name for name in names if not hint or fits(name, hint)), None)
        if name is None or any(normalise(other) in self._said for other in names):
            return None
        if name != word:
            belief *= _OTHER_NAME
        if any(judge(miss, word, names) is Verdict.CLOSE for miss in self._near_misses):
            belief *= _NEAR_MISS
        return (belief, name) if belief >= self._temper.support else None
