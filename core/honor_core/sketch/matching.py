"""Decides whether a guess is right, close or wrong.

Logs are checked with `is_right`, so a change to what it accepts is a change of protocol.
"""

import re
from collections.abc import Iterable

from honor_core import unicode14
from honor_core.sketch.record import Verdict

_ARTICLES = ("a", "an", "the")
# Accents, Hebrew and Arabic vowel points, and emoji styles. Other combining marks, such as
# the vowels of Indic scripts and the voicing of kana, make a different word.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\ufe00-\ufe0f]")
_APOSTROPHES = re.compile("['’ʼ`´]")
# Unicode does not take these letters apart.
_BARE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)
_SHORTEST_MISSPELT = 5
_FIRST_UNSPACED = "\u0e00"
_PLURAL_ENDINGS = (
    *((ending, ending + "es") for ending in ("s", "x", "z", "ch", "sh", "o")),
    ("", "s"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("man", "men"),
    ("child", "children"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("goose", "geese"),
    ("mouse", "mice"),
    ("cactus", "cacti"),
    ("octopus", "octopi"),
)


def _parts(text: str) -> list[str]:
    folded = unicode14.casefold(unicode14.normalize("NFKD", _APOSTROPHES.sub("", text)))
    bare = _ACCENTS.sub("", folded).translate(_BARE_LETTERS)
    spelt = "".join(char if unicode14.category(char)[0] in "LMN" else " " for char in bare)
    # A word with no letters, such as an emoji or "?", is matched as it stands.
    return unicode14.split(unicode14.normalize("NFC", spelt)) or unicode14.split(bare)


def _without_article(parts: list[str]) -> list[str]:
    return parts[1:] if len(parts) > 1 and parts[0] in _ARTICLES else parts


def normalise(text: str) -> str:
    """The text without case, accents, spaces, punctuation or a leading article."""
    return "".join(_without_article(_parts(text)))


def spellings(text: str) -> set[str]:
    """The normal form, and the one that keeps the article: the "A" of "A-frame" is not one."""
    parts = _parts(text)
    return {"".join(parts), "".join(_without_article(parts))} - {""}


def plurals(spelling: str) -> set[str]:
    """The possible English plurals of a normalised word."""
    return {
        spelling.removesuffix(one) + many for one, many in _PLURAL_ENDINGS if spelling.endswith(one)
    }


def is_right(guess: str, word: str, alternatives: Iterable[str] = ()) -> bool:
    said = spellings(guess)
    meant = {spelling for answer in (word, *alternatives) for spelling in spellings(answer)}
    return (
        bool(said & meant)
        or any(plurals(spelling) & meant for spelling in said)
        or any(plurals(spelling) & said for spelling in meant)
    )


def judge(guess: str, word: str, alternatives: Iterable[str] = ()) -> Verdict:
    others = tuple(alternatives)
    if is_right(guess, word, others):
        return Verdict.RIGHT
    said = normalise(guess)
    if any(_is_typo(said, normalise(answer)) for answer in (word, *others)):
        return Verdict.CLOSE
    return Verdict.CLOSE if _is_part(guess, word) or _is_part(word, guess) else Verdict.WRONG


def gives_away(line: str, word: str, alternatives: Iterable[str] = ()) -> bool:
    """Whether a line of chat holds the word, spelt out or not, or something close to it."""
    answers = (word, *alternatives)
    if judge(line, word, answers) is not Verdict.WRONG:
        return True
    # Split at apostrophes too, for "the sword's hilt".
    parts = _parts(_APOSTROPHES.sub(" ", line))
    meant = {spelling for answer in answers for spelling in spellings(answer)}
    forms = meant.union(*map(plurals, meant))
    # In "car", "cat" and "can", one letter is too much of the word to be a slip.
    misspellable = [spelling for spelling in meant if len(spelling) >= _SHORTEST_MISSPELT]
    longest, most_parts = max(map(len, forms), default=0) + 2, len(_parts(word))
    for start, part in enumerate(parts):
        if _is_part(part, word) or _is_part(word, part):
            return True
        run = ""
        for count, each in enumerate(parts[start:], 1):
            if len(run := run + each) > longest:
                break
            if run in forms or plurals(run) & meant:
                return True
            if count <= most_parts and any(_is_typo(run, each) for each in misspellable):
                return True
    # Chinese, Japanese and Thai put no spaces round a word, and an emoji needs none.
    whole = "".join(parts) + line
    return any(spelling in whole for spelling in meant if min(spelling) >= _FIRST_UNSPACED)


def _is_typo(said: str, meant: str) -> bool:
    from rapidfuzz.distance import OSA

    slips = 0 if len(meant) < 3 else 1 if len(meant) < 8 else 2
    return bool(said) and OSA.distance(said, meant, score_cutoff=slips) <= slips


def _is_part(part: str, whole: str) -> bool:
    """Whether one is a word of the other ("ice" of "ice cream") or an end of it ("snow")."""
    short, long = normalise(part), normalise(whole)
    if len(short) >= 3 and short in _without_article(_parts(whole)):
        return True
    return len(short) >= 4 and (long.startswith(short) or long.endswith(short))
