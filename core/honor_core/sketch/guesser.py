"""The bot that guesses. It is given pixels, the hint and verdicts, and never the word.

A hint only ever rules words out. What is left must still look like the picture, because a
length and one letter would otherwise name the word with no picture at all.
"""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial

from honor_core._moved import keep_old_names
from honor_core.chance import Stream
from honor_core.frozen import frozen
from honor_core.sketch.guessable import first_words
from honor_core.sketch.hints import fits
from honor_core.sketch.marks import COLOURS
from honor_core.sketch.matching import judge, normalise
from honor_core.sketch.record import BLANK_PIXELS, Verdict
from honor_core.sketch.vocabulary import alternatives

LAST_GUESSES = 3


@frozen
class Difficulty:
    pause: float
    """The fewest seconds between guesses."""
    support: float
    """The minimum probability, from the picture alone, that a word needs to be guessed."""


DIFFICULTIES = {
    "easy": Difficulty(pause=8.0, support=0.04),
    "medium": Difficulty(pause=6.0, support=0.02),
    "hard": Difficulty(pause=4.0, support=0.012),
}
HEAD_STARTS = {"easy": 0.4, "medium": 0.22, "hard": 0.1}
"""In a race, about how much of the time a bot lets pass before its first guess."""
_LONGEST_RACE = 90
_PAUSE_SPREAD = 1.25
"""A pause is up to this many times the minimum."""
_WHILE_DRAWING = 3.0
"""While the picture is changing, a word must be this many times as likely."""
_OTHER_NAME = 0.2
"""Drawers mostly choose a word by its main name, so an alternative ("bike") is discounted."""
_NEAR_MISS = 10.0
"""A word that a close guess points to is this many times as likely."""
_FALLBACK_WORDS = 12
"""A last guess is among this many of the picture's likeliest words, whatever the hint."""


def impressions(
    pixels: bytes | bytearray, words: Collection[str] | None = None
) -> dict[str, float]:
    """Each known word's probability, likeliest first. A scribble leaves them all small.

    Given `words`, it leaves out all others. The rest grow no likelier, or a short list would
    name a scribble. If all are among `first_words`, the probabilities are release 1.0's.
    """
    from honor_core.sketch.classifier import SCRIBBLE, first_network, shipped

    kept = None if words is None else set(words)
    network = first_network() if kept is not None and kept.issubset(first_words()) else shipped()
    beliefs = network.beliefs(pixels)
    del beliefs[SCRIBBLE]
    return beliefs if kept is None else {w: belief for w, belief in beliefs.items() if w in kept}


class Guesser:
    """One round's guesser. `said` are guesses already made in it."""

    def __init__(
        self,
        level: str,
        chance: Stream,
        said: Iterable[str] = (),
        *,
        race_seconds: float | None = None,
        see: Callable[[bytes], dict[str, float]] | None = None,
        words: Collection[str] | None = None,
    ) -> None:
        """`race_seconds` is the timer of a race, and `words` are the only ones to guess.

        `see` takes the place of `impressions` and of `words`, so that bots can share a look.
        """
        self._difficulty = DIFFICULTIES[level]
        self._see = see or partial(impressions, words=words)
        self._chance = chance
        self._said = {normalise(guess) for guess in said}
        self._near_misses: list[str] = []
        self._next_look = self._pause()
        if race_seconds is not None:
            wait = HEAD_STARTS[level] * min(race_seconds, _LONGEST_RACE)
            self._next_look = max(self._next_look, wait * chance.uniform(0.8, 1.2))
        self._last_guesses = LAST_GUESSES
        self._seen = b""
        self._probabilities: dict[str, float] = {}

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
        return self._guess(pixels, hint, 1.0) or self._fallback(hint)

    def heard(self, guess: str, verdict: Verdict) -> None:
        self._said.add(normalise(guess))
        if verdict is Verdict.CLOSE:
            self._near_misses.append(guess)

    def _pause(self) -> float:
        return self._difficulty.pause * self._chance.uniform(1.0, _PAUSE_SPREAD)

    def _guess(self, pixels: bytes | bytearray, hint: str, caution: float) -> str | None:
        if pixels != self._seen:
            self._seen = bytes(pixels)
            background = max(map(pixels.count, range(COLOURS + 1)))
            self._probabilities = (
                self._see(self._seen) if len(pixels) - background >= BLANK_PIXELS else {}
            )
        options = [
            option
            for word, belief in self._probabilities.items()
            if belief >= self._difficulty.support * caution
            and (option := self._option(word, belief, hint))
        ]
        if not options:
            return None
        _, guess = max(options)
        self._said.add(normalise(guess))
        return guess

    def _fallback(self, hint: str) -> str | None:
        """The likeliest word not yet said, and one that fits the hint if the picture allows."""
        ranked = [_names(word) for word in self._probabilities]
        unsaid = [names for names in ranked if self._said.isdisjoint(_normalised(names))]
        likeliest = (
            name for names in unsaid if names in ranked[:_FALLBACK_WORDS] for name in names
        )
        fitting = (name for name in likeliest if not hint or fits(name, hint))
        guess = next(fitting, unsaid[0][0] if unsaid else None)
        if guess:
            self._said.add(normalise(guess))
        return guess

    def _option(self, word: str, belief: float, hint: str) -> tuple[float, str] | None:
        """How good a guess the word is and what to call it, unless it has been ruled out."""
        names = _names(word)
        name = next((name for name in names if not hint or fits(name, hint)), None)
        if name is None or not self._said.isdisjoint(_normalised(names)):
            return None
        if name != word:
            belief *= _OTHER_NAME
        if any(judge(miss, word, names) is Verdict.CLOSE for miss in self._near_misses):
            belief *= _NEAR_MISS
        return (belief, name) if belief >= self._difficulty.support else None


@lru_cache(maxsize=1024)
def _names(word: str) -> tuple[str, ...]:
    return (word, *alternatives(word))


@lru_cache(maxsize=1024)
def _normalised(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(normalise, names))


keep_old_names(__name__, Temper="Difficulty", TEMPERS="DIFFICULTIES")
