"""Reads a list of words for Pictionary, however it was saved.

The text goes to the first reader that recognises it: `json_lists`, `sheets`, then `notes`, which
takes anything. All three hand their rows of cells to `columns`, and their findings to a `Reading`.
"""

import codecs
import re
from dataclasses import replace
from pathlib import Path

from honor_core.sketch.encodings import likely_encoding
from honor_core.sketch.wordlist.json_lists import read_json
from honor_core.sketch.wordlist.notes import has_table, read_notes
from honor_core.sketch.wordlist.reading import (
    ListOptions,
    Reading,
    WordList,
    WordListError,
    listed,
)
from honor_core.sketch.wordlist.sheets import read_sheet
from honor_core.sketch.wordlist.tidying import unwrapped, with_plain_columns

__all__ = [
    "MAX_BYTES",
    "ListOptions",
    "WordList",
    "WordListError",
    "parse_list",
    "parse_words",
    "read_list",
    "read_words",
]

MAX_BYTES = 1024 * 1024

_CONTROLS = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\x7f]")
_DOCUMENTS = re.compile(r"\s*(?:%PDF-|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)


def read_words(path: Path | str) -> tuple[str, ...]:
    """The file's words in order, each once."""
    return read_list(path).words


def parse_words(text: str, path: Path | str) -> tuple[str, ...]:
    """The same for text that was typed or pasted. `path` is what errors call it."""
    return parse_list(text, str(path)).words


def read_list(path: Path | str, options: ListOptions | None = None) -> WordList:
    """The file's words, with what was guessed and what was left out."""
    options, data = options or ListOptions(), _read(Path(path))
    encoding = _codec(options) if options.encoding else likely_encoding(data, options.language)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise _undecodable(str(path), data, encoding, error, options) from None
    if _CONTROLS.search(text) or _DOCUMENTS.match(text):
        raise _not_text(str(path), options)
    found = _parse(text, str(path), options)
    if len(found.words) == 1 and len(re.findall(r"\w+", found.words[0])) > 2:
        doubt = f"{listed(found.words)} was read as one entry. Put commas between its words."
        found = replace(found, doubts=(*found.doubts, doubt))
    # What an escape or an entity stands for owes nothing to the encoding.
    written = set(text)
    affected = [w for w in found.words if any(not c.isascii() and c in written for c in w)]
    # UTF-16 with no byte order mark is a guess too.
    sure = options.encoding or encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")
    if sure or not affected:
        return found
    kind = "has no byte order mark" if encoding.startswith("utf") else "is not Unicode"
    doubt = (
        f"{Path(path).name} {kind}. It was read as {_name(encoding)}, which gives "
        f"{listed(affected[:2])}. If that is wrong, name its encoding with "
        f"{options.encoding_option}."
    )
    return replace(found, doubts=(doubt, *found.doubts), guessed_encoding=True)


def parse_list(text: str, name: str, options: ListOptions | None = None) -> WordList:
    """The same for text that was typed or pasted. `name` is what messages call it."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise _too_long(name)
    return _parse(text, name, options or ListOptions())


def _parse(text: str, name: str, options: ListOptions) -> WordList:
    reading = Reading(name, options)
    text = unwrapped(text, reading)
    if not read_json(text, reading):
        lines = with_plain_columns(text.splitlines())
        if has_table(lines) or not read_sheet(lines, reading):
            read_notes(lines, reading)
    if options.column and not reading.used_column:
        raise WordListError(
            f"{name} has no column {listed([options.column])}.",
            advice=f"Leave {options.column_option} out.",
        )
    return reading.result()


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
        raise _too_long(str(path))
    return data


def _codec(options: ListOptions) -> str:
    name = (options.encoding or "").strip()
    try:
        # This also refuses the codecs that are not for text, such as zip.
        b"word".decode(name, "replace")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise WordListError(
            f"There is no encoding {listed([name])}.",
            advice=f"Give {options.encoding_option} a name such as utf-8, windows-1250 or sjis.",
        ) from None


def _name(encoding: str) -> str:
    return encoding.replace("cp12", "windows-12")


def _too_long(name: str) -> WordListError:
    return WordListError(
        f"{name} is over 1 MB, the limit for a word list.", advice="Use a shorter one."
    )


def _not_text(name: str, options: ListOptions) -> WordListError:
    return WordListError(
        f"{name} is not plain text.",
        advice=f"Save it as text or CSV in UTF-8, or name its encoding with "
        f"{options.encoding_option}.",
    )


def _undecodable(
    name: str, data: bytes, encoding: str, error: UnicodeError, options: ListOptions
) -> WordListError:
    if not isinstance(error, UnicodeDecodeError) or b"\0" in data:
        return _not_text(name, options)
    line = len((data[: error.start] + b".").splitlines())
    return WordListError(
        f"{name}, line {line}: this is not plain text in {_name(encoding)}.",
        advice=f"Save all of it in UTF-8, or name its encoding with {options.encoding_option}.",
    )
