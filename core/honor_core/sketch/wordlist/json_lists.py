"""Reads a list that is kept as JSON: an array, lists by level, or objects with a word field."""

import json
import re
from collections.abc import Iterator
from typing import Any

from honor_core.sketch.wordlist import columns
from honor_core.sketch.wordlist.columns import Row, Table
from honor_core.sketch.wordlist.headings import Heading, heading_of, is_figure, is_level
from honor_core.sketch.wordlist.reading import Reading, WordListError, listed

_ASSIGNED = r"(?:(?:\w++\ ){0,2}[\w.]++(?::\ [\w\[\]]++)?\ ?=|export\ default)\s*+"
"""What comes before a list that is kept as code."""
_START = re.compile(
    rf"""\s*+(?:(?://|\#).*+\s*+)*+
    (?:{_ASSIGNED})?
    (?=\[\s*+(?:["'“{{]|\[\s*+["'\[{{\d]|\]\s*+\Z|(?:-?\d++|null)\s*+,|/[/*])
      |\{{\s*+(?:["'“}}]|\w++\s*+:|/[/*]))""",
    re.VERBOSE,
)
_BETWEEN = re.compile(rf"[\s,;\x1a\x1e]*+(?:{_ASSIGNED})?")
_LOOSE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)
      | '(?P<single>(?:[^'\\\n]|\\.)*+)'
      | [“”](?P<curly>[^“”\n]*+)[“”]
      | (?://|\#).* | /\*.{0,200}?\*/ | ,(?=(?:\s|//.*+)*+[\]}])""",
    re.VERBOSE,
)
"""What files kept by hand, or as code, have: other quotes, comments and last commas."""
_WORD_FIELDS = (Heading.WORDS, Heading.PERHAPS_WORDS)
_MOST_FIELDS = 200


def read_json(text: str, reading: Reading) -> bool:
    """False if the text does not start as JSON does."""
    if not (start := _START.match(text)):
        return False
    source = "\n" * text.count("\n", 0, start.end()) + text[start.end() :]
    try:
        values = list(_values(_LOOSE.sub(_strict, source)))
        _take(values[0] if len(values) == 1 else values, reading)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise WordListError(
            f"{reading.name}, line {error.lineno}: this starts as JSON but is not valid ({cause}).",
            advice="Mend it there, or write one word on each line.",
        ) from None
    except RecursionError:
        raise WordListError(
            f"{reading.name} is JSON that is nested too deeply.", advice="Use one array of words."
        ) from None
    return True


def _strict(found: re.Match[str]) -> str:
    text = found["curly"] if found["single"] is None else found["single"].replace("\\'", "'")
    if text is None:
        return found["string"] or ""
    return '"' + text.replace('\\"', '"').replace('"', '\\"') + '"'


def _values(text: str) -> Iterator[Any]:
    """One value, or one on each line. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    at = 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        yield value


def _take(value: Any, reading: Reading) -> None:
    if isinstance(value, str):
        reading.add(value, None)
    elif isinstance(value, dict):
        _take_object(value, reading)
    elif not isinstance(value, list) or not value:
        return
    elif all(_is_record(each, reading) for each in value):
        _take_records(value, reading)
    elif all(isinstance(each, list) and not any(map(_is_nested, each)) for each in value):
        table = columns.lay_out([Row(None, list(map(_text, each))) for each in value], reading)
        columns.take(table, columns.word_columns(table, reading), reading)
    else:
        for each in value:
            _take(each, reading)


def _take_object(fields: dict[str, Any], reading: Reading) -> None:
    fields = {key: _as_list(key, each) for key, each in fields.items()}
    nested = {key: each for key, each in fields.items() if _is_nested(each)}
    if _is_record(fields, reading) and _word_fields(fields, reading):
        _take_records([fields], reading)
    elif not nested:
        _take_pairs(fields, reading)
    elif all(_is_record(each, reading) for each in fields.values()):
        _take_keyed_records(fields, reading)
    else:
        lists = _word_fields(nested, reading) or [
            key
            for key, each in nested.items()
            if not _is_about(key, each) and (len(nested) == 1 or not key.startswith(("meta", "_")))
        ]
        if len(lists) > 1 and all(heading_of(key) is Heading.LANGUAGE for key in lists):
            raise WordListError(
                f"{reading.name} has a list for each of several languages.",
                advice=reading.options.choose_column(listed(lists, 10)),
            )
        reading.leave_out("keys", *lists)
        reading.leave_out("fields", *sorted(fields.keys() - lists))
        for key in lists:
            _take(fields[key], reading)


def _as_list(key: str, value: Any) -> Any:
    """The words under "words" or a level may be in one string, with commas between them."""
    is_list = key.casefold() == "words" or heading_of(key) is Heading.GROUP
    return value.split(",") if is_list and isinstance(value, str) and "," in value else value


def _take_keyed_records(fields: dict[str, Any], reading: Reading) -> None:
    records = list(fields.values())
    if any(_word_fields(each, reading) for each in records):
        reading.leave_out("keys", *fields)
        _take_records(records, reading)
    elif any(heading_of(key) is Heading.ABOUT for each in records for key in each):
        _take_records([{"word": key, **each} for key, each in fields.items()], reading)
    else:
        reading.leave_out("keys", *fields)
        for each in records:
            _take(each, reading)


def _is_about(key: str, value: Any) -> bool:
    """Tags or levels are not words, but "levels" may hold lists of them."""
    inner = value.values() if isinstance(value, dict) else value
    return heading_of(key) is Heading.ABOUT and key.isalpha() and not any(map(_is_nested, inner))


def _take_pairs(fields: dict[str, Any], reading: Reading) -> None:
    """Words with their levels, or numbers with their words."""
    rows = [Row(None, [key, _text(each)]) for key, each in fields.items()]
    keys, values = (
        all(is_level(r.cell(at)) or is_figure(r.cell(at)) for r in rows) for at in (0, 1)
    )
    table = Table((), Row(None, ["key", "value"]), rows)
    if reading.options.column or keys != values:
        chosen = columns.word_columns(table, reading) if reading.options.column else [int(keys)]
        columns.take(table, chosen, reading)
    elif rows:
        raise columns.unclear(table, table.columns(), reading)


def _take_records(records: list[dict[str, Any]], reading: Reading) -> None:
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_FIELDS]
    rows = [Row(None, [_text(record.get(key)) for key in keys]) for record in records]
    table = Table((), Row(None, keys), rows)
    chosen = columns.word_columns(table, reading)
    columns.take(table, chosen, reading)
    reading.leave_out("fields", *(k for r in records for k, each in r.items() if _is_nested(each)))


def _is_record(value: Any, reading: Reading) -> bool:
    """An object for one word, and not one that holds a list of them."""
    if not isinstance(value, dict):
        return False
    if named := _word_fields(value, reading):
        others = (key for key in value if _is_nested(value[key]) and not _is_about(key, value[key]))
        sure = reading.options.column or heading_of(named[0]) is Heading.WORDS
        return not any(_is_nested(value[key]) for key in named) and bool(sure or not any(others))
    return all(_is_about(key, each) for key, each in value.items() if _is_nested(each))


def _word_fields(fields: dict[str, Any], reading: Reading) -> list[str]:
    asked = columns.asked(reading)
    if named := [key for key in fields if key.casefold() in asked]:
        reading.used_column = True
        return named
    by_kind = ([key for key in fields if heading_of(key) is kind] for kind in _WORD_FIELDS)
    return next(filter(None, by_kind), [])


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict)


def _text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else str(value) * isinstance(value, bool)
