"""Reads a list of words for Pictionary, however it was saved.

The text goes to the first reader that recognises it: `json_lists`, `sheets`, then `notes`, which
takes anything. All three hand their rows of cells to `columns`, and their findings to a `Reading`.
"""

import codecs
import html
import re
from dataclasses import replace
from pathlib import Path

from honor_core.sketch.encodings import likely_encoding
from honor_core.sketch.wordlist.json_lists import read_json
from honor_core.sketch.wordlist.notes import has_table, read_notes
from honor_core.sketch.wordlist.reading import (
    COLOUR_CODES,
    ListOptions,
    Reading,
    WordList,
    WordListError,
    listed,
)
from honor_core.sketch.wordlist.sheets import read_sheet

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

_WRAPPER = re.compile(r'"?sep=.?"?[,;]*|\s*```\w*\s*|\s*<!--.*-->\s*')
"""Excel's first line, the fence round a list that was pasted from a chat, or Markdown's comment."""
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n(?:[ -].+\n){0,20}?){1,20}---\n")
_HTML = re.compile(r"</?(?:[biu]|em|strong|li|[ou]l|p)>|(&(?:amp|nbsp|apos|\#39);)")
"""What copying from a web page leaves behind."""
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
    affected = [word for word in found.words if not word.isascii()]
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
    text = COLOUR_CODES.sub("", text.replace("\ufeff", "").replace("\x1a", ""))
    lines = _HTML.sub(lambda found: html.unescape(found[1] or ""), text).splitlines()
    text = "".join("\n" if _WRAPPER.fullmatch(line) else f"{line}\n" for line in lines)
    if front := _FRONT_MATTER.match(text):
        reading.leave_out("front matter", *front[0].splitlines()[1:-1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines = text.splitlines()
    if not read_json(text, reading) and (has_table(lines) or not read_sheet(lines, reading)):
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
