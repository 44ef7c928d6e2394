"""Everything that is right in one round, in each language at the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field

from honor_core.frozen import frozen
from honor_core.sketch.hints import hint
from honor_core.sketch.languages import ENGLISH, LANGUAGES
from honor_core.sketch.matching import gives_away, is_right, judge
from honor_core.sketch.record import Verdict

Translations = Mapping[str, tuple[str, ...]]
"""For each language but English, a built-in word's name and then its alternatives."""


@frozen
class Answers:
    word: str
    alternatives: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    """Those of the people at the table. With none, guesses are matched as in release 1.0."""
    translations: Translations = field(default_factory=dict)
    """Empty for a host's own word or a typed one."""

    def name_in(self, language: str) -> str:
        return self.translations[language][0] if language in self.translations else self.word

    def is_right(self, guess: str) -> bool:
        return any(is_right(guess, w, rest, language=code) for code, w, rest in self._sets(()))

    def verdict(self, guess: str, watching: Sequence[str] = ()) -> Verdict:
        """The best in any language. `watching` adds those of people whose guesses aren't logged."""
        verdicts = {judge(guess, w, rest, language=code) for code, w, rest in self._sets(watching)}
        return next(each for each in reversed(Verdict) if each in verdicts)

    def is_given_away(self, line: str, watching: Sequence[str] = ()) -> bool:
        return any(gives_away(line, w, rest, language=c) for c, w, rest in self._sets(watching))

    def hint(self, language: str, fraction_of_time_gone: float, salt: bytes) -> str:
        if not self.languages and language == ENGLISH:
            return hint(self.word, fraction_of_time_gone, salt)
        word, *others = self.translations.get(language) or (self.word,)
        code = language if language in self.translations else ENGLISH
        return hint(word, fraction_of_time_gone, salt, others, language=code)

    def _sets(self, watching: Sequence[str]) -> Iterator[tuple[str | None, str, Sequence[str]]]:
        """Each language that a guess may be in, with the word and its alternatives there."""
        if not self.languages:
            yield None, self.word, self.alternatives
        elif self.translations:
            # Bots guess in English, so it is at every table.
            yield ENGLISH, self.word, self.alternatives
        else:
            # Nothing says which of these an untranslated word is in.
            yield from ((code, self.word, self.alternatives) for code in self.languages)
        for code in dict.fromkeys((*self.languages, *watching)):
            if code != ENGLISH and (names := self.translations.get(code)):
                yield code, names[0], names[1:]


def answers_for(word: str, languages: Sequence[str] = (), *, built_in: bool) -> Answers:
    """What the drawer commits to. Only a word that came from the table of words is translated."""
    from honor_core.sketch.vocabulary import alternatives
    from honor_core.sketch.word_table import answers_in

    if not built_in:
        others = alternatives(word, dict.fromkeys((ENGLISH, *languages)))
        return Answers(word, others, tuple(languages))
    translations = {code: answers_in(word, code) for code in LANGUAGES if code != ENGLISH}
    return Answers(word, alternatives(word), tuple(languages), translations)
