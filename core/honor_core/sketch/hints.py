"""The blanks that a guesser sees, and which words they leave possible."""

from honor_core import unicode14
from honor_core.chance import Stream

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


def hint(word: str, fraction_of_time_gone: float, salt: bytes) -> str:
    """A blank for each hidden letter. The salt fixes which letters appear, and in what order.

    Spaces and punctuation show from the start. At least half of the letters stay hidden.
    """
    letters = _letters(word)
    secret = [place for place, letter in enumerate(letters) if unicode14.is_alnum(letter[0])]
    secret = secret or [place for place, letter in enumerate(letters) if unicode14.strip(letter)]
    due = sum(fraction_of_time_gone >= moment for moment in REVEALS)
    shown = Stream(salt, "hint").sample(secret, min(due, len(secret) // 2))
    hidden = set(secret) - set(shown)
    return "".join(HIDDEN if place in hidden else letter for place, letter in enumerate(letters))


def fits(word: str, pattern: str) -> bool:
    """Whether a word in plain Latin letters could be behind this hint."""
    return len(word) == len(pattern) and all(
        unicode14.is_alnum(letter) if shown == HIDDEN else letter == shown
        for letter, shown in zip(unicode14.lower(word), unicode14.lower(pattern), strict=True)
    )
