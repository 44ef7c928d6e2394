"""A guess or an answer as one language reads it, and how two of them compare.

Logs are checked with `Phrase.matches`, so what it accepts is frozen with the language's data.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, product

from honor_core import unicode14
from honor_core.sketch.languages.scripts import is_han, is_kana, is_unspaced
from honor_core.sketch.languages.spelling import AND, spelling_of
from honor_core.sketch.languages.typos import SHORTEST_MISSPELT, is_typo

_LIKE_KANA = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ", "\u3099\u309aー")
_MOST_RUNS = 256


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

    def runs(self) -> Iterator[str]:
        """What `is_spelt` accepts. Of a very long phrase, only some."""
        yield from self.spellings
        for forms in self._forms:
            yield from filter(None, map("".join, islice(product(*map(sorted, forms)), _MOST_RUNS)))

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


@lru_cache(maxsize=32)
def _runs(answers: tuple[str, ...], language: str) -> frozenset[str]:
    return frozenset(run for each in answers for run in phrase(each, language).runs())


def is_in_line(line: str, answers: Sequence[str], language: str) -> bool:
    """Whether a line holds an answer, spelt out or not, or a part of the first."""
    spelling = spelling_of(language)
    parts, meant = spelling.loose_parts(line), [phrase(each, language) for each in answers]
    spellings = {each for answer in meant for each in answer.spellings}
    # One kana is in nearly every sentence, so it counts only as a word by itself, below.
    whole = "".join(parts) + line
    if any(s in whole for s in spellings if is_unspaced(s) and (len(s) > 1 or not is_kana(s))):
        return True
    word, runs = meant[0], _runs(tuple(answers), language)
    for part in dict.fromkeys(parts):
        said = Phrase(part, language) if len(part) > 1 or not part.isascii() else None
        if said and (said.is_part_of(word) or word.is_part_of(said) or spellings & {*said.runs()}):
            return True
    misspellable = [each for each in spellings if len(each) >= SHORTEST_MISSPELT]
    beginnings = {run[:length] for run in runs for length in range(1, len(run))}
    for start in range(len(parts)):
        run = ""
        for count, part in enumerate(parts[start:], 1):
            written = spelling.written(run := run + part)
            if written & runs:
                return True
            if count > len(word.parts):
                if written.isdisjoint(beginnings):
                    break
            elif any(is_typo(each, s) for each in written for s in misspellable):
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
