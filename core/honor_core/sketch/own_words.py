"""A table's own words: what an entry such as `sofa/couch` means, and mixing in the built-in list.

Entries go in the log as they were written, and only a drawer's machine takes them apart. So a
table with alternatives, notes or mixed words is still one that release 1.0 can sit at.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

SAMPLE = 3
_MARKS = re.compile("[/／(（]")
_NOTE = re.compile(r"[(（]([^()（）]*)[)）]")


class Entry(NamedTuple):
    word: str
    """What the hint spells, and what everyone is told when the round ends."""
    alternatives: tuple[str, ...] = ()
    note: str = ""
    """For the drawer alone."""


def read_entry(text: str) -> Entry:
    """`bat (animal)` has a note, and `sofa/couch` an alternative. `AC/DC` has neither."""
    if not _MARKS.search(text):
        return Entry(text)
    first, *rest = re.split("([/／])", _NOTE.sub(" ", text))
    names = [first]
    for slash, part in zip(rest[::2], rest[1::2], strict=True):
        if _is_one_name(names[-1], part):
            names[-1] += slash + part
        else:
            names.append(part)
    word, *others = (" ".join(name.split()) for name in names)
    if not word or word == text:
        return Entry(text)
    # The entry as it stands is right too: the slash of "Face/Off" may not have meant "or".
    return Entry(word, (*others, text), ", ".join(filter(None, _NOTE.findall(text))).strip())


def entries_answered_by(guess: str, entries: Sequence[str]) -> list[str]:
    """Those with a note or alternatives for which this guess is right, but is not their whole."""
    from honor_core.sketch.matching import is_right

    return [
        text
        for text, entry in zip(entries, map(read_entry, entries), strict=True)
        if entry.alternatives
        and is_right(guess, entry.word, entry.alternatives)
        and not is_right(guess, text)
    ]


def _is_one_name(before: str, after: str) -> bool:
    """Whether a slash between these is part of a number, a unit or an abbreviation."""
    if not (before.strip() and after.strip()):
        return True
    sides = before.split()[-1], after.split()[0]
    short, long = sorted(map(len, sides))
    both = "".join(sides)
    return (
        (sides[0][-1].isdigit() and sides[1][0].isdigit())
        or (both.isascii() and short == 1)
        or (both.isupper() and short <= 3 and long <= 4)
    )


def mix(own: Sequence[str]) -> tuple[str, ...]:
    """The list for a table that plays with these words and the built-in ones.

    It ends with the built-in list of release 1.0, which never changes. That release draws from
    the list as it stands, and later ones take the ending to stand for their whole built-in list.
    """
    return (*own, *_ending()) if own else ()


def unmix(words: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """A table's own words, and whether the built-in ones are mixed with them."""
    count = own_count(words)
    return tuple(words[:count]), count < len(words)


def own_count(words: Sequence[str]) -> int:
    return len(words) - len(_ending()) * _is_mixed(words) if words else 0


def _is_mixed(words: Sequence[str]) -> bool:
    return len(words) > len(_ending()) and tuple(words[-len(_ending()) :]) == _ending()


def _ending() -> tuple[str, ...]:
    from honor_core.sketch.guessable import first_words

    return tuple(first_words())


def sample(words: Sequence[str]) -> tuple[str, ...]:
    """The first few, without their notes, to show that a list was read as it was meant."""
    return tuple(read_entry(entry).word for entry in words[:SAMPLE])
