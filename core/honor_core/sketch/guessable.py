"""The words that the guessing bot knows, by their English names. This loads no numpy.

To keep a bot to some of them, pass `words=` to `Guesser`, `impressions`, `guess_round`,
`play_round`, `RacingBots` or `play_race`. With `first_words()` it guesses exactly as 1.0 did.
"""

from functools import cache

_FIRST = 152


@cache
def guessable_words() -> tuple[str, ...]:
    """All of them, beginning with `first_words`."""
    from importlib.resources import files

    text = (files(__package__) / "data" / "guessable.txt").read_text(encoding="utf-8")
    return tuple(line for line in text.splitlines() if not line.startswith("#"))


def first_words() -> tuple[str, ...]:
    """The 152 that release 1.0 knew, in its order."""
    return guessable_words()[:_FIRST]
