"""The words that bots can both draw and guess, and the offer of three to a drawer."""

from collections.abc import Collection, Sequence
from functools import cache

from honor_core.chance import Stream
from honor_core.sketch.matching import plurals, spellings
from honor_core.unicode14 import casefold

OFFERED = 3


@cache
def _entries() -> dict[str, tuple[str, ...]]:
    from importlib.resources import files

    text = (files(__package__) / "data" / "words.txt").read_text(encoding="utf-8")
    lines = (line.partition(":") for line in text.splitlines() if not line.startswith("#"))
    return {
        word: tuple(other.strip() for other in others.split(",") if other)
        for word, _, others in lines
    }


@cache
def _index() -> dict[str, str]:
    """Every accepted spelling, with its word. A word's own name beats another's alternative."""
    names = [(word, word) for word in _entries()]
    names += [(other, word) for word, others in _entries().items() for other in others]
    index: dict[str, str] = {}
    for name, word in names:
        for spelling in spellings(name):
            for form in spelling, *plurals(spelling):
                index.setdefault(form, word)
    return index


@cache
def known_words() -> tuple[str, ...]:
    return tuple(_entries())


def known_as(text: str) -> str | None:
    """The bots' word for this text, if they have one: "Bikes" is "bicycle"."""
    for spelling in sorted(spellings(text)):
        for form in spelling, *sorted(plurals(spelling)):
            if form in _index():
                return _index()[form]
    return None


def alternatives(word: str) -> tuple[str, ...]:
    """The other right answers for a word. A drawer who types "bike" is given "bicycle" too."""
    known = known_as(word)
    if known is None:
        return ()
    return tuple(name for name in (known, *_entries()[known]) if name != word)


def offer_with_known(
    words: Sequence[str], used: Collection[str], chance: Stream
) -> tuple[str, ...]:
    """An offer from these words, of which at least one is a word that bots know."""
    offered = offer(words, used, chance)
    if any(map(known_as, offered)):
        return offered
    spent = {casefold(word) for word in used}
    known = [word for word in words if casefold(word) not in spent and known_as(word)]
    return (*offered[: OFFERED - 1], offer(known or known_words(), used, chance)[0])


def offer(words: Sequence[str], used: Collection[str], chance: Stream) -> tuple[str, ...]:
    """Three different words, or all of a shorter list. Used words come last, if needed."""
    spent = {casefold(word) for word in used}
    distinct = dict.fromkeys(words)
    fresh = chance.sample([word for word in distinct if casefold(word) not in spent], OFFERED)
    stale = [word for word in distinct if casefold(word) in spent]
    return (*fresh, *chance.sample(stale, OFFERED - len(fresh)))
