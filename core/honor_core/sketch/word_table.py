"""The built-in words in every language. Each entry goes by its main word in English.

A later release may correct the table, so nothing that checks a log may read it.
"""

from functools import cache
from importlib.resources import files

from honor_core.sketch.languages import ENGLISH

LEVELS = ("easy", "medium", "hard")


@cache
def _rows() -> dict[str, dict[str, str]]:
    text = (files(__package__) / "data" / "words.tsv").read_text(encoding="utf-8")
    header, *lines = (line.split("\t") for line in text.splitlines())
    rows = (dict(zip(header, line, strict=True)) for line in lines)
    return {row[ENGLISH].partition("|")[0]: row for row in rows}


@cache
def all_words() -> tuple[str, ...]:
    return tuple(_rows())


def is_listed(word: str) -> bool:
    return word in _rows()


def level_of(word: str) -> str | None:
    """None for a word that is not in the table."""
    return _rows()[word]["level"] if word in _rows() else None


def answers_in(word: str, language: str) -> tuple[str, ...]:
    """An entry's main word in that language, and then its alternatives."""
    return tuple(_rows()[word][language].split("|"))


def name_in(word: str, language: str) -> str:
    """An entry's main word in that language. Any other text stays as it is."""
    return word if language == ENGLISH or word not in _rows() else answers_in(word, language)[0]
