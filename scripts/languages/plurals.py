"""Finds the plurals that a language's regular endings miss or get wrong, in simplemma's lists.

Those map each form to its lemma, and say nothing of number. So a form is taken for a plural by
its shape, and some other cases of the same word come with it, which does no harm in a guess.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from honor_core.sketch.languages.spelling import WHOLE, Spelling

Changes = tuple[tuple[int, str], ...]
"""For each plural, how many letters to cut from the end, and what to add."""

_GERMAN_NOUN = re.compile("[A-ZÄÖÜ][a-zäöüßé]{1,11}")
_LAST_VOWEL = re.compile("(au|aa|oo|a|o|u)(?=[^aeiouäöü]*(e|el|er|en)?$)")
_UMLAUTS = {"au": "äu", "aa": "ä", "oo": "ö", "a": "ä", "o": "ö", "u": "ü"}


def _shared(one: str, other: str) -> int:
    """The length of what both begin with."""
    return next(n for n in range(len(one), -1, -1) if other.startswith(one[:n]))


def changes_to(word: str, plurals: Iterable[str]) -> Changes:
    kept = ((_shared(word, each), each) for each in plurals if each and each != word)
    return tuple(sorted({(len(word) - length, each[length:]) for length, each in kept}))


def regular(endings: str) -> dict[str, Changes]:
    pairs = (each.split(">") for each in endings.split())
    return {one: changes_to(one.removeprefix(WHOLE), many.split(",")) for one, many in pairs}


def irregular(
    language: str, spelling: Spelling, attested: str, words: set[str], mains: set[str]
) -> dict[str, Changes]:
    """Entries for those of `words` that need one. No plural may be one of `mains`."""
    found: dict[str, set[str]] = defaultdict(set)
    if attested:
        for form, lemma in DefaultDictionaryFactory().get_dictionary(language).items():
            if lemma in words and form.islower() and form.isalpha():
                one, many = "".join(spelling.parts(lemma)), "".join(spelling.parts(form))
                if re.search(attested, many) and _is_plural_shaped(one, many):
                    found[one].add(many)
    entries = {}
    for word in {"".join(spelling.parts(word)) for word in words}:
        usual = spelling.plurals(word)
        plurals = {each for each in usual | found[word] if not spelling.written(each) & mains}
        if (plurals := plurals - {word}) != usual:
            entries[WHOLE + word] = changes_to(word, plurals)
    return entries


def _is_plural_shaped(one: str, many: str) -> bool:
    """It rules out the longer endings of other cases, and the forms of verbs."""
    other_case = many.endswith(("ami", "mi", "owi", "ами", "ями", "ми")) and "m" not in one[-2:]
    stem = _shared(one, many)
    return not other_case and stem >= max(1, len(one) - 4) and len(many) - len(one) <= 2


def german(usual: Mapping[str, Changes], words: set[str]) -> dict[str, Changes]:
    """German plurals follow no rule, so each noun is listed unless its ending already serves."""
    lemmas = DefaultDictionaryFactory().get_dictionary("de")
    forms: dict[str, set[str]] = defaultdict(set)
    for form, lemma in lemmas.items():
        if _GERMAN_NOUN.fullmatch(lemma) or (lemma[0].isupper() and lemma.lower() in words):
            forms[lemma.casefold().replace("é", "e")].add(form.casefold().replace("é", "e"))
    known = {form for each in forms.values() for form in each}
    entries = dict(usual)
    for noun in sorted(forms.keys() - usual.keys(), key=lambda noun: (len(noun), noun)):
        own = _german_shapes(noun) & forms[noun]
        # "Sterne" may be filed under another lemma, but "Sternen" shows that it is the plural.
        own |= {each for each in _german_shapes(noun) if each + "n" in forms[noun] - own}
        # With another plural, a form in -s is only the genitive.
        own = (own - {noun}) - {noun + "s"} or own - {noun}
        own |= {noun + "s"} & forms[noun] if noun[-1] in "aiouy" else set()
        # "Fliegen" and "Hexen" are filed as nouns of their own.
        own |= {noun + "n"} if noun.endswith("e") else set()
        ending = next(noun[n:] for n in range(len(noun) + 1) if noun[n:] in entries)
        inherited = {noun[: len(noun) - cut] + added for cut, added in entries[ending]}
        wrong = (inherited - forms[noun]) & known
        if own and (wrong or not own <= inherited):
            entries[noun] = changes_to(noun, own)
        elif wrong & forms.keys():
            entries[WHOLE + noun] = changes_to(noun, inherited - forms.keys())
    return entries


def _german_shapes(noun: str) -> set[str]:
    mutated = _LAST_VOWEL.sub(lambda vowel: _UMLAUTS[vowel[1]], noun, count=1)
    shapes = {noun + end for end in ("e", "en", "n", "er", "s", "nen", "se", "ien", "ten")}
    shapes |= {mutated + end for end in ("", "e", "er")}
    stem = re.sub("(um|us|on|os|is|a|o)$", "", noun)
    return shapes | ({stem + end for end in ("en", "een", "i", "a")} if stem != noun else set())
