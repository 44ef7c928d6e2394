"""The record of a finished round of Pictionary, and the limits of a round."""

from dataclasses import dataclass
from enum import StrEnum

from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sketch.marks import Mark

__all__ = [
    "BLANK_PIXELS",
    "COIN",
    "MAX_GUESSES",
    "MAX_WORD",
    "Ending",
    "Guess",
    "Record",
    "RoundEvent",
    "Verdict",
]

MAX_WORD = 40
"""The longest word or guess, in characters."""
MAX_ALTERNATIVES = 32
MAX_GUESSES = 200
BLANK_PIXELS = 20
"""A canvas with fewer inked pixels than this counts as a right guess."""
COIN = "(coin toss)"
"""The word of a round that `--guess-rate` settled."""


class Verdict(StrEnum):
    WRONG = "wrong"
    CLOSE = "close"
    RIGHT = "right"


class Ending(StrEnum):
    GUESSED = "guessed"
    BLANK = "blank"
    TIME = "time"
    GAVE_UP = "gave-up"


@frozen
class Guess:
    text: str
    verdict: Verdict
    marks: int = 0
    """How many marks the picture had when the guess came."""
    seat: Seat | None = None
    """Whose it is, in a round with several guessers."""
    millis: int = 0
    """How far into such a round it came."""
    accepted: bool = False
    """It is right because the drawer said so."""


@frozen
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

    @property
    def guessed(self) -> bool:
        return self.ending is Ending.GUESSED

    @property
    def accepted(self) -> bool:
        return any(guess.accepted for guess in self.guesses)

    @property
    def bare(self) -> bool:
        """Won because the drawer used too little ink."""
        return self.ending is Ending.BLANK and self.word != COIN


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundEvent:
    """The base of a game's event for the end of a round."""

    bare: bool = False
    """The rules are told only who won, so a table fills this in from the record."""
