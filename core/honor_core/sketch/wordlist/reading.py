"""What a reader of a word list is asked for, and what it has found so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from honor_core import unicode14
from honor_core.errors import HonorError
from honor_core.frozen import frozen
from honor_core.sketch.record import MAX_WORD
from honor_core.text import plain

COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
_SHOWN = 4


class WordListError(HonorError):
    """The file can't be used as a word list."""

    private = True


@frozen
class ListOptions:
    encoding: str | None = None
    column: str | None = None
    """Headings or numbers from 1, with commas between, or "all"."""
    language: str | None = None
    """The player's word language, if they have chosen one. It narrows the choice of encoding."""
    encoding_option: str = "--encoding"
    column_option: str | None = "--column"
    """What messages call these two. None where the person has no way to name a column."""

    def choose_column(self, choices: str = "") -> str:
        """Advice on picking the column that has the words."""
        if self.column_option is None:
            return "Paste only the column that has the words."
        return f"Name the right one with {self.column_option}{': ' * bool(choices)}{choices}."


@frozen
class WordList:
    words: tuple[str, ...]
    doubts: tuple[str, ...] = ()
    """Guesses that were made, each with how to correct it."""
    left_out: tuple[str, ...] = ()
    """A sentence for each kind of thing that was not taken as a word."""
    guessed_encoding: bool = False
    """The first of the doubts says which encoding was used."""


@dataclass
class Reading:
    name: str
    """What messages call the list."""
    options: ListOptions
    words: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    used_column: bool = False
    _left_out: dict[str, dict[str, None]] = field(default_factory=dict)

    def add(self, text: str, line: int | None) -> None:
        word = plain(COLOUR_CODES.sub("", text), len(text) + MAX_WORD)
        # A rule of dashes, or what is left of an empty cell, is nothing to draw.
        if not any(unicode14.is_alnum(char) or unicode14.category(char) == "So" for char in word):
            return
        if len(word) > MAX_WORD:
            place = f"{self.name}, line {line}" if line else self.name
            skip = ", put commas between words, or start the line with # to skip it" * bool(line)
            raise WordListError(
                f"{place}: {word[:MAX_WORD]!r}... is over {MAX_WORD} characters.",
                advice=f"Shorten it{skip}.",
            )
        if (key := unicode14.casefold(word)) in self.words:
            self.leave_out("repeats", word)
        else:
            self.words[key] = word

    def leave_out(self, kind: str, *texts: str) -> None:
        for text in filter(str.strip, texts):
            self._left_out.setdefault(kind, {})[text] = None

    def result(self) -> WordList:
        left_out = tuple(
            f"Left out {kind}: {listed(texts)}." for kind, texts in self._left_out.items()
        )
        if not self.words:
            advice = " ".join(("Write one word or phrase on each line.", *left_out))
            raise WordListError(f"{self.name} has no words in it.", advice=advice)
        return WordList(tuple(self.words.values()), tuple(dict.fromkeys(self.doubts)), left_out)


def listed(texts: Iterable[str], most: int = _SHOWN) -> str:
    """The first few, made safe to show, and a count of the rest."""
    every = list(texts)
    shown = ", ".join(f'"{plain(text, MAX_WORD)}"' for text in every[:most])
    return shown + (f" and {len(every) - most:,} more" if len(every) > most else "")
