"""What a finished round of Pictionary leaves behind."""

from dataclasses import dataclass
from enum import StrEnum

from honor_core.sketch.marks import Mark

MAX_WORD = 40
"""The longest word or guess, in characters."""
MAX_GUESSES = 200
BLANK_PIXELS = 20
"""A canvas with fewer inked pixels than this counts as a right guess."""


class Verdict(StrEnum):
    WRONG = "wrong"
    CLOSE = "close"
    RIGHT = "right"


class Ending(StrEnum):
    GUESSED = "guessed"
    BLANK = "blank"
    TIME = "time"
    GAVE_UP = "gave-up"


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    verdict: Verdict
    marks: int = 0
    """How many marks the picture had when the guess came."""


@dataclass(frozen=True, slots=True)
class Record:
    word: str
    marks: tuple[Mark, ...]
    guesses: tuple[Guess, ...]
    ending: Ending
    seconds: float
    """How long the round ran."""

    @property
    def won(self) -> bool:
        return self.ending in (Ending.GUESSED, Ending.BLANK)
