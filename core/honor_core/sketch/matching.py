"""Decides whether a guess is right, close or wrong.

Logs are checked with `is_right`, so a change to what it accepts is a change of protocol. With no
`language` the rules are release 1.0's, which are here. Each language's own are in `languages/`.
"""

import re
from collections.abc import Iterable

from honor_core import unicode14
from honor_core.sketch.languages import ENGLISH
from honor_core.sketch.languages.phrase import is_in_line, phrase
from honor_core.sketch.languages.spelling import spelling_of
from honor_core.sketch.languages.typos import SHORTEST_MISSPELT, is_typo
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


def normalise(text: str, language: str | None = None) -> str:
    """The text without case, accents, spaces, punctuation or a leading article."""
    if language is not None:
        return phrase(text, language).bare
    return "".join(_without_article(_parts(text)))


def is_repeat(guess: str, earlier: str, language: str = ENGLISH) -> bool:
    """Whether two guesses are one, for someone who plays in that language: "ano" is not "año"."""
    same = normalise(guess) == normalise(earlier)
    return same and (
        language == ENGLISH or normalise(guess, language) == normalise(earlier, language)
    )


def spellings(text: str) -> set[str]:
    """The normal form, and the one that keeps the article: the "A" of "A-frame" is not one."""
    parts = _parts(text)
    return {"".join(parts), "".join(_without_article(parts))} - {""}


def plurals(spelling: str) -> set[str]:
    """The possible English plurals of a normalised word."""
    return {
        spelling.removesuffix(one) + many for one, many in _PLURAL_ENDINGS if spelling.endswith(one)
    }


def extra_spellings(text: str) -> list[str]:
    """What English accepts and release 1.0 does not. As alternatives, 1.0 accepts these too."""
    extra = [" ".join(unicode14.split(text.replace("&", " and "))), text.replace(" and ", " & ")]
    head, space, last = text.rpartition(" ")
    extra += [head + space + each for each in sorted(spelling_of(ENGLISH).plurals(last.lower()))]
    return [each for each in extra if normalise(text) and not is_right(each, text)]


def is_right(
    guess: str, word: str, alternatives: Iterable[str] = (), language: str | None = None
) -> bool:
    if language is not None:
        tried = phrase(guess, language)
        return any(tried.matches(phrase(answer, language)) for answer in (word, *alternatives))
    said = spellings(guess)
    meant = {spelling for answer in (word, *alternatives) for spelling in spellings(answer)}
    return (
        bool(said & meant)
        or any(plurals(spelling) & meant for spelling in said)
        or any(plurals(spelling) & said for spelling in meant)
    )


def judge(
    guess: str, word: str, alternatives: Iterable[str] = (), language: str | None = None
) -> Verdict:
    """`language` is the word's, as a code such as "de". An unknown one raises `ValueError`."""
    others = tuple(alternatives)
    if is_right(guess, word, others, language):
        return Verdict.RIGHT
    if language is not None:
        tried, meant = phrase(guess, language), phrase(word, language)
        misspelt = any(tried.is_typo_of(phrase(each, language)) for each in (word, *others))
        close = misspelt or tried.is_part_of(meant) or meant.is_part_of(tried)
        return Verdict.CLOSE if close else Verdict.WRONG
    said = normalise(guess)
    if any(is_typo(said, normalise(answer)) for answer in (word, *others)):
        return Verdict.CLOSE
    return Verdict.CLOSE if _is_part(guess, word) or _is_part(word, guess) else Verdict.WRONG


def gives_away(
    line: str, word: str, alternatives: Iterable[str] = (), language: str | None = None
) -> bool:
    """Whether a line of chat holds the word, spelt out or not, or something close to it."""
    answers = (word, *alternatives)
    if judge(line, word, answers, language) is not Verdict.WRONG:
        return True
    if language is not None:
        return is_in_line(line, answers, language)
    # Split at apostrophes too, for "the sword's hilt".
    parts = _parts(_APOSTROPHES.sub(" ", line))
    meant = {spelling for answer in answers for spelling in spellings(answer)}
    forms = meant.union(*map(plurals, meant))
    misspellable = [spelling for spelling in meant if len(spelling) >= SHORTEST_MISSPELT]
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
            if count <= most_parts and any(is_typo(run, each) for each in misspellable):
                return True
    # Chinese, Japanese and Thai put no spaces round a word, and an emoji needs none.
    whole = "".join(parts) + line
    return any(spelling in whole for spelling in meant if min(spelling) >= _FIRST_UNSPACED)


def _is_part(part: str, whole: str) -> bool:
    """Whether one is a word of the other ("ice" of "ice cream") or an end of it ("snow")."""
    short, long = normalise(part), normalise(whole)
    if len(short) >= 3 and short in _without_article(_parts(whole)):
        return True
    return len(short) >= 4 and (long.startswith(short) or long.endswith(short))
