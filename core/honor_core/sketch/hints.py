"""The blanks that a guesser sees, and which words they leave possible."""

from collections.abc import Sequence

from honor_core import unicode14
from honor_core.chance import Stream
from honor_core.sketch.languages.scripts import is_han, is_kana

HIDDEN = "_"
REVEALS = (0.5, 0.75)
"""The fractions of the time at which one more letter appears."""


def _letters(word: str) -> list[str]:
    """The word as a reader counts it: a combining mark or joiner stays with its letter."""
    letters: list[str] = []
    for char in word:
        if letters and unicode14.category(char) in ("Mn", "Mc", "Me", "Cf"):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def hint(
    word: str,
    fraction_of_time_gone: float,
    salt: bytes,
    alternatives: Sequence[str] = (),
    language: str | None = None,
) -> str:
    """A blank for each hidden letter. The salt fixes which letters appear, and in what order.

    Spaces and punctuation show from the start. At least half of the letters stay hidden.
    With a `language`, Japanese is spelt in kana where an alternative gives the reading. A Chinese
    character says far more than a letter, so one appears, last, and only if two stay hidden.
    """
    if language == "ja" and any(map(is_han, word)):
        readings = (each for each in alternatives if not any(map(is_han, each)))
        word = next((each for each in readings if any(map(is_kana, each))), word)
    letters = _letters(word)
    secret = [place for place, letter in enumerate(letters) if unicode14.is_alnum(letter[0])]
    secret = secret or [place for place, letter in enumerate(letters) if unicode14.strip(letter)]
    due = sum(fraction_of_time_gone >= moment for moment in REVEALS)
    if language is not None and any(map(is_han, word)):
        due = int(due == len(REVEALS) and len(secret) > 2)
    shown = Stream(salt, "hint").sample(secret, min(due, len(secret) // 2))
    hidden = set(secret) - set(shown)
    return "".join(HIDDEN if place in hidden else letter for place, letter in enumerate(letters))


def letter_follows(pattern: str, fraction_of_time_gone: float, language: str) -> bool:
    """Whether the next of the `REVEALS` will show more of this hint."""
    shown, hidden = sum(map(unicode14.is_alnum, pattern)), pattern.count(HIDDEN)
    if language == "zh":
        return fraction_of_time_gone >= REVEALS[-2] and not shown and hidden > 2
    return shown < (hidden + shown) // 2


def capitals(text: str) -> str:
    """Each letter stays one letter, so ß is not SS."""
    return "".join(char.upper() if len(char.upper()) == 1 else char for char in text)


def fits(word: str, pattern: str) -> bool:
    """Whether a word in plain Latin letters could be behind this hint."""
    return len(word) == len(pattern) and all(
        unicode14.is_alnum(letter) if shown == HIDDEN else letter == shown
        for letter, shown in zip(unicode14.lower(word), unicode14.lower(pattern), strict=True)
    )
