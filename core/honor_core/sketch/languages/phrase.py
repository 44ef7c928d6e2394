"""A guess or an answer as one language reads it, and how two of them compare.

Logs are checked with `Phrase.matches`, so what it accepts is frozen with the language's data.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from honor_core import unicode14
from honor_core.sketch.languages.scripts import is_han, is_kana, is_unspaced
from honor_core.sketch.languages.spelling import AND, spelling_of
from honor_core.sketch.languages.typos import SHORTEST_MISSPELT, is_typo

_LIKE_KANA = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ", "\u3099\u309aー")
_LONGEST_ENDING = 6
"""A plural is at most this much longer than its singular."""


class Phrase:
    def __init__(self, text: str, language: str) -> None:
        self._spelling = spelling = spelling_of(language)
        self.parts = spelling.without_article(text)
        whole = spelling.parts(text)
        # The "A" of "A-frame" is no article.
        self._readings = [self.parts] if whole == self.parts else [self.parts, whole]
        self.spellings = {each for parts in self._readings for each in spelling.joined(parts)}
        self.bare = min(sorted(spelling.joined(self.parts)), key=len, default="")
        """The shortest spelling."""

    @cached_property
    def _forms(self) -> list[list[set[str]]]:
        """For each reading and each of its words, how it may be written in either number."""
        return [list(map(self._forms_of, parts)) for parts in self._readings]

    def _forms_of(self, part: str) -> set[str]:
        spelling = self._spelling
        numbers = (part,) if part == AND else (part, *spelling.plurals(part))
        return {each for number in numbers for each in spelling.written(number)}

    def is_spelt(self, run: str) -> bool:
        """Whether these letters are the phrase, with any of its words in the plural."""
        return run in self.spellings or any(_spells(run, forms) for forms in self._forms)

    def matches(self, other: "Phrase") -> bool:
        return any(map(self.is_spelt, other.spellings)) or any(map(other.is_spelt, self.spellings))

    def is_typo_of(self, answer: "Phrase") -> bool:
        if any(is_typo(said, meant) for said in self.spellings for meant in answer.spellings):
            return True
        # In kana, a wrong voicing mark, size or length is a slip in a word of any length.
        outline = _kana_outline(answer.bare)
        return any(map(is_kana, outline)) and _kana_outline(self.bare) == outline

    def is_part_of(self, whole: "Phrase") -> bool:
        """Whether it is a word of the other ("ice" of "ice cream") or an end of it ("snow")."""
        short, long = self.bare, whole.bare
        if not short:
            return False
        if any(map(is_han, short)):
            return short in long
        if len(short) >= 3 and any(short in self._spelling.written(p) for p in whole.parts):
            return True
        shortest = 2 if all(map(is_kana, short)) and 2 * len(short) >= len(long) else 4
        return len(short) >= shortest and (long.startswith(short) or long.endswith(short))


@lru_cache(maxsize=512)
def phrase(text: str, language: str) -> Phrase:
    return Phrase(text, language)


def is_in_line(line: str, answers: Sequence[str], language: str) -> bool:
    """Whether a line holds an answer, spelt out or not, or a part of the first."""
    spelling = spelling_of(language)
    parts, meant = spelling.loose_parts(line), [phrase(each, language) for each in answers]
    spellings = {each for answer in meant for each in answer.spellings}
    # One kana is in nearly every sentence, so it counts only as a word by itself, below.
    whole = "".join(parts) + line
    if any(s in whole for s in spellings if is_unspaced(s) and (len(s) > 1 or not is_kana(s))):
        return True
    word, most_parts = meant[0], len(meant[0].parts)
    misspellable = [each for each in spellings if len(each) >= SHORTEST_MISSPELT]
    longest = max(map(len, spellings), default=0) + _LONGEST_ENDING
    for start, part in enumerate(parts):
        said = phrase(part, language)
        if said.is_part_of(word) or word.is_part_of(said) or any(map(said.matches, meant)):
            return True
        run = ""
        for count, each in enumerate(parts[start:], 1):
            if len(run := run + each) > longest:
                break
            for written in spelling.written(run) - {""}:
                if any(answer.is_spelt(written) for answer in meant):
                    return True
                if count <= most_parts and any(is_typo(written, s) for s in misspellable):
                    return True
    return False


def _spells(run: str, forms: Iterable[set[str]]) -> bool:
    """Whether the run is one form of each word, in order."""
    ends = {0}
    for choices in forms:
        ends = {end + len(each) for end in ends for each in choices if run.startswith(each, end)}
        if not ends:
            return False
    return len(run) in ends


def _kana_outline(text: str) -> str:
    return unicode14.normalize("NFKD", text).translate(_LIKE_KANA)
