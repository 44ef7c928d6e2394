"""Which words bots know, and which entry of the table a text stands for."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

from honor_core.chance import Stream
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.languages.phrase import Phrase
from honor_core.sketch.languages.spelling import spelling_of
from honor_core.sketch.matching import extra_spellings, plurals, spellings
from honor_core.sketch.pictures import drawable_words
from honor_core.sketch.record import MAX_ALTERNATIVES, MAX_WORD
from honor_core.sketch.word_table import all_words, answers_in, is_listed, name_in
from honor_core.unicode14 import casefold

OFFERED = 3


@cache
def known_words() -> tuple[str, ...]:
    """The words that bots both draw and guess."""
    drawable = set(drawable_words())
    return tuple(sorted((word for word in guessable_words() if word in drawable), key=str.lower))


def _forms(text: str, language: str) -> list[str]:
    """The spellings of the text, and then their plurals."""
    if language == ENGLISH:
        written = spellings(text)
        return sorted(written) + sorted({form for each in written for form in plurals(each)})
    written, spelling = Phrase(text, language).spellings, spelling_of(language)
    return sorted(written) + sorted({form for each in written for form in spelling.plurals(each)})


@cache
def _index(language: str) -> dict[str, str]:
    """Every accepted spelling of what bots guess. A word's own name beats an alternative."""
    words = guessable_words()
    names = [(name_in(word, language), word) for word in words]
    names += [(other, word) for word in words for other in answers_in(word, language)[1:]]
    if language == ENGLISH:
        names += [(extra, word) for name, word in names for extra in extra_spellings(name)]
    index: dict[str, str] = {}
    for name, word in names:
        for form in _forms(name, language):
            index.setdefault(form, word)
    return index


@cache
def _main_words(language: str) -> dict[str, str]:
    return {casefold(name_in(word, language)): word for word in all_words()}


def known_as(text: str, language: str = ENGLISH) -> str | None:
    """The word that bots would guess for this text, if they have one: "Bikes" is "bicycle"."""
    if (word := _main_words(language).get(casefold(text))) in guessable_words():
        return word
    return next(filter(None, map(_index(language).get, _forms(text, language))), None)


@lru_cache(maxsize=1024)
def said_in(guess: str, language: str) -> str:
    """A bot's guess, which is made in English, as it is shown in that language."""
    word = None if language == ENGLISH else known_as(guess)
    return name_in(word, language) if word else guess


def alternatives(word: str, languages: Iterable[str] = (ENGLISH,)) -> tuple[str, ...]:
    """The other right answers for a word. A drawer who types "bike" is given "bicycle" too.

    They are in each of the `languages` that has the word, which is never translated.
    """
    names: list[str] = []
    for language in languages:
        exact = word if language == ENGLISH and is_listed(word) else None
        if entry := exact or _main_words(language).get(casefold(word)) or known_as(word, language):
            names += answers_in(entry, language)
    names += [each for name in (word, *names) for each in extra_spellings(name)]
    fitting = (name for name in dict.fromkeys(names) if name != word and len(name) <= MAX_WORD)
    return tuple(fitting)[:MAX_ALTERNATIVES]


def offer(words: Sequence[str], used: Collection[str], chance: Stream) -> tuple[str, ...]:
    """Three different words, or all of a shorter list. Used words come last, if needed."""
    spent = {casefold(word) for word in used}
    distinct = dict.fromkeys(words)
    fresh = chance.sample([word for word in distinct if casefold(word) not in spent], OFFERED)
    stale = [word for word in distinct if casefold(word) in spent]
    return (*fresh, *chance.sample(stale, OFFERED - len(fresh)))
