"""How one language spells: what is ignored, its articles, and its plurals.

Logs are checked by these rules. Neither this code nor its data may ever give another result:
a correction is a new feature, with a folder of its own. `scripts/language-tables` built the data.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from honor_core import unicode14
from honor_core.sketch.languages import FEATURE, LANGUAGES

AND = "&"
WHOLE = "^"
"""Starts a key of the plurals that is a whole word, and not the end of any word."""

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\ufe00-\ufe0f]")
_APOSTROPHES = re.compile("['’ʼ`´]")


class Spelling:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self._articles = frozenset(data["articles"])
        self._elided = frozenset(data["elided"])
        self._letters = frozenset(data["letters"])
        self._folding = str.maketrans(data["folding"])
        self._variants = [str.maketrans(each) for each in data["variants"]]
        self._rewrites = [(re.compile(old), new) for old, new in data["rewrites"]]
        self._ands = frozenset(data["and"])
        self._plurals: dict[str, list[tuple[int, str]]] = {}
        for changes, endings in data["plurals"]:
            self._plurals |= dict.fromkeys(endings.split(" "), changes)

    def parts(self, text: str) -> list[str]:
        """The words of the text, folded. An apostrophe joins what is on each side of it."""
        return self._split(_APOSTROPHES.sub("", text))

    def loose_parts(self, text: str) -> list[str]:
        """The same, split at apostrophes too."""
        return self._split(_APOSTROPHES.sub(" ", text))

    def without_article(self, text: str) -> list[str]:
        """The parts after a leading article. Accents count here, or "thé" would be one."""
        lowered = _lowered(_APOSTROPHES.sub("'", text))
        start = next((n for n, char in enumerate(lowered) if unicode14.is_alnum(char)), 0)
        end = next((n for n in range(start, len(lowered)) if not _is_letter(lowered[n])), 0)
        first = lowered[start:end]
        is_article = first in self._elided or (first in self._articles and lowered[end] != "'")
        rest = self.parts(lowered[end:]) if is_article else []
        return rest if any(unicode14.is_alnum(part[0]) for part in rest) else self.parts(text)

    def written(self, part: str) -> set[str]:
        """The ways to write one part: "tür" is "tur" or "tuer"."""
        if part == AND:
            return {"", *self._ands}
        return {part.translate(variant) for variant in self._variants} or {part}

    def joined(self, parts: Iterable[str]) -> set[str]:
        """The ways to write these parts as one run of letters."""
        parts = list(parts)
        runs = {"".join(word if p == AND else p for p in parts) for word in self.written(AND)}
        return {each for run in runs for each in self.written(run)} - {""} or {*parts}

    def plurals(self, part: str) -> set[str]:
        """The longest ending that is listed decides, so a compound follows its last word."""
        for key in WHOLE + part, *(part[start:] for start in range(len(part) + 1)):
            if (changes := self._plurals.get(key)) is not None:
                return {part[: len(part) - cut] + added for cut, added in changes}
        return set()

    def _split(self, text: str) -> list[str]:
        bare = "".join(
            char if char in self._letters else _ACCENTS.sub("", unicode14.normalize("NFKD", char))
            for char in _lowered(text)
        )
        bare = unicode14.normalize("NFC", bare).translate(self._folding)
        spaced = "".join(c if _is_letter(c) else f" {AND} " if c == AND else " " for c in bare)
        for old, new in self._rewrites:
            spaced = old.sub(new, spaced)
        parts = unicode14.split(spaced)
        # A word with no letters, such as an emoji or "?", is matched as it stands.
        return parts if set(parts) - {AND} else unicode14.split(bare)


def _lowered(text: str) -> str:
    """Without case or differences of width, and with each accent joined to its letter."""
    return unicode14.normalize("NFC", unicode14.casefold(unicode14.normalize("NFKD", text)))


def _is_letter(char: str) -> bool:
    return unicode14.category(char)[0] in "LMN"


@cache
def spelling_of(language: str) -> Spelling:
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Use one of {', '.join(LANGUAGES)}.")
    path = files(__package__) / "data" / FEATURE / f"{language}.json"
    return Spelling(json.loads(path.read_bytes()))
