"""Reads a list of words for Pictionary, however it was saved."""

import re
from collections.abc import Iterator
from pathlib import Path

from honor_core import unicode14
from honor_core.errors import HonorError
from honor_core.sketch.encodings import wide_encoding
from honor_core.sketch.record import MAX_WORD
from honor_core.text import plain

MAX_BYTES = 1024 * 1024

_SEPARATORS = ",;\t，；、،؛"
_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»", "「」")
_QUOTED = "|".join(
    f"{left}((?:[^{left}{right}]|{right}{right})*){right}" for left, right in map(tuple, _QUOTES)
)
_FIELD = re.compile(
    rf"""[^\S\t]*+
    (?: \#.*
      | (?:{_QUOTED}) [^\S\t]*+ (?=[{_SEPARATORS}\#]|$)
      | ((?:[^{_SEPARATORS}\#] | (?<=\S)\#)*+)
    )[{_SEPARATORS}]?""",
    re.VERBOSE,
)
_BULLET = re.compile(r"\A\s*(?:[-*•]|\d{1,4}[.)])\s+")
_WRAPPER = re.compile(r'"?sep=.?"?|\s*```\w*\s*')
"""Excel's first line, or the fence round a list that was pasted from a chat."""
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\x7f]")
_DOCUMENTS = (b"%PDF-", b"{\\rtf")


class WordListError(HonorError):
    """The file can't be used as a word list."""

    private = True


def read_words(path: Path | str) -> tuple[str, ...]:
    """The file's words in order, each once."""
    return parse_words(_decode(_read(Path(path)), path), path)


def parse_words(text: str, path: Path | str) -> tuple[str, ...]:
    """The same for text that was typed or pasted. `path` is what errors call it."""
    words: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        for word in _entries(line):
            if len(word) > MAX_WORD:
                raise WordListError(
                    f"{path}, line {number}: {word[:MAX_WORD]!r}... is over {MAX_WORD} characters.",
                    advice="Shorten it, put commas between words, or start the line with # to skip "
                    "it.",
                )
            words.setdefault(unicode14.casefold(word), word)
    if not words:
        raise WordListError(
            f"{path} has no words in it.", advice="Write one word or phrase on each line."
        )
    return tuple(words.values())


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordListError(
            f"Can't read the word list {path} ({error.strerror}).",
            advice="Give the path of a text file.",
        ) from None
    if len(data) > MAX_BYTES:
        raise WordListError(
            f"{path} is over 1 MB, the limit for a word list.", advice="Use a shorter one."
        )
    return data


def _decode(data: bytes, path: Path | str) -> str:
    try:
        encoding = wide_encoding(data)
        # Line by line, since a list that several people have added to may mix the two.
        text = data.decode(encoding) if encoding else "\n".join(map(_narrow, data.splitlines()))
    except UnicodeError:
        text = None
    if text is None or _CONTROLS.search(text) or data.startswith(_DOCUMENTS):
        raise WordListError(
            f"{path} is not plain text in UTF-8, UTF-16 or Windows-1252.",
            advice="Save it as text or CSV, with UTF-8 as the encoding.",
        )
    return _COLOUR_CODES.sub("", text.replace("\ufeff", ""))


def _narrow(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.decode("cp1252")
        # Nearly any bytes pass for Windows-1252, but no Western word has four accents running.
        if re.search("[À-ÿ]{4}", text):
            raise
        return text


def _entries(line: str) -> Iterator[str]:
    if _WRAPPER.fullmatch(line):
        return
    for field in _FIELD.finditer(_BULLET.sub("", line)):
        if text := "".join(filter(None, field.groups())):
            word = plain(text.strip().replace('""', '"'), MAX_BYTES)
            if word.count('"') == 1:
                word = word.strip('" ')
            # A rule of dashes, or what is left of an empty cell, is nothing to draw.
            if any(unicode14.is_alnum(char) or unicode14.category(char) == "So" for char in word):
                yield word
