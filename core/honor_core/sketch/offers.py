"""The words that a drawer is offered, given who is to guess."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto

from honor_core.chance import Stream
from honor_core.sketch.guessable import first_words, guessable_words
from honor_core.sketch.own_words import read_entry
from honor_core.sketch.pictures import drawable_words
from honor_core.sketch.vocabulary import OFFERED, known_as, known_words, offer
from honor_core.sketch.word_table import LEVELS, all_words, level_of
from honor_core.unicode14 import casefold


class Bots(Enum):
    """How many of the guessers are bots."""

    NONE = auto()
    SOME = auto()
    ALL = auto()


def bots_guess(first_only: bool = False) -> tuple[str, ...]:
    """`first_only` keeps to release 1.0's words, for a table where it has a seat."""
    return first_words() if first_only else guessable_words()


def word_for_bot(
    used: Collection[str],
    chance: Stream,
    bots: Bots,
    first_only: bool = False,
    own: Sequence[str] = (),
) -> str:
    """What a bot draws: one of the table's `own` words that it knows, while there are any."""
    words = known_words() if bots is not Bots.NONE else tuple(sorted(drawable_words()))
    words = first_words() if first_only else words
    named = (word if word in words else known_as(read_entry(word).word) for word in own)
    ours = _fresh([word for word in named if word and word in words], used)
    return offer(ours or words, used, chance)[0]


def offer_for_person(
    own: Sequence[str],
    used: Collection[str],
    chance: Stream,
    bots: Bots,
    first_only: bool = False,
) -> tuple[str, ...]:
    """From the table's `own` words or, with none, from the built-in ones.

    Bots know all that is offered if only they guess, and at least one word if they guess too.
    """
    guessable, ours = bots_guess(first_only), set(own)

    def is_known(word: str) -> bool:
        return (known_as(read_entry(word).word) if word in ours else word) in guessable

    if bots is Bots.ALL:
        own = list(filter(is_known, own))
        return offer_by_level(own if len(own) >= OFFERED else guessable, used, chance)
    offered = offer_by_level(own or all_words(), used, chance)
    if bots is Bots.NONE or any(map(is_known, offered)):
        return offered
    known = _fresh(own, used, is_known) or _fresh(guessable, used) or guessable
    word = chance.choice(known)
    if len(offered) < OFFERED:
        return (*offered, word)
    levels = list(map(level_of, offered))
    place = levels.index(level_of(word)) if not own and level_of(word) in levels else OFFERED - 1
    return (*offered[:place], word, *offered[place + 1 :])


def mixed_offer(
    own: Sequence[str],
    used: Collection[str],
    chance: Stream,
    bots: Bots,
    first_only: bool = False,
) -> tuple[str, ...]:
    """Two built-in words and, while they last, one of the table's `own`, which comes first."""
    guessable = bots_guess(first_only)
    built_in = list(offer_for_person((), used, chance, bots, first_only))
    ours = _fresh(
        own,
        (*used, *built_in),
        lambda word: bots is not Bots.ALL or known_as(read_entry(word).word) in guessable,
    )
    if not ours:
        return tuple(built_in)
    unknown = [word for word in built_in if bots is Bots.SOME and word not in guessable]
    built_in.remove(chance.choice(unknown or built_in))
    return (chance.choice(ours), *built_in)


def offer_by_level(words: Sequence[str], used: Collection[str], chance: Stream) -> tuple[str, ...]:
    """An easy, a medium and a hard word. Where a level has run out, another stands in for it.

    Words with no level, such as a host's own, are drawn as `offer` draws them.
    """
    if not all(map(level_of, words)):
        return offer(words, used, chance)
    pool = _fresh(words, used) or words
    levels = ([word for word in pool if level_of(word) == level] for level in LEVELS)
    chosen = [chance.choice(each) for each in levels if each]
    chosen += offer([word for word in words if word not in chosen], used, chance)
    return tuple(sorted(chosen[:OFFERED], key=lambda word: LEVELS.index(level_of(word) or "")))


def _fresh(
    words: Sequence[str], used: Collection[str], wanted: Callable[[str], bool] = bool
) -> list[str]:
    spent = {casefold(word) for word in used}
    return [word for word in words if casefold(word) not in spent and wanted(word)]
