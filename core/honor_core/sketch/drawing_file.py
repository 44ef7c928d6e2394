"""Reads files of drawings, perhaps gzipped: JSON in any layout, or Quick, Draw!'s CSV."""

import csv
import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from honor_core.sketch.drawing_json import MAX_LINE as MAX_LINE
from honor_core.sketch.drawing_json import BadDrawingError as BadDrawingError
from honor_core.sketch.drawing_json import drawings_in, parsed, strokes_of
from honor_core.sketch.encodings import wide_encoding
from honor_core.sketch.strokes import Stroke

MAX_DOCUMENT = 16_000_000
"""The longest file that has to be read whole, being an array or indented."""
_GZIP = b"\x1f\x8b"
_OTHER_FILES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"<svg": "an SVG picture",
    b"<?xml": "XML or SVG",
    b"\x93NUMPY": "a NumPy array",
    b"PK\x03\x04": "a zip archive, such as .npz or .xlsx",
}
_CSV_CELL = re.compile(r'(?:^|[,;\t])(?:"?drawing"?\s*(?:[,;\t]|$)|"\[\s*\[)', re.IGNORECASE)
_MOST_TITLE_ROWS = 3
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")


class Found(NamedTuple):
    unit: str
    """What `number` counts: "line" or "drawing"."""
    number: int
    strokes: list[Stroke] | BadDrawingError


def read_drawings(file: io.BufferedReader) -> Iterator[Found]:
    """Each drawing in the file, or why it is not one. A file with one to a line is streamed.

    Raises `BadDrawingError` if the fault is in the file as a whole.
    """
    for start, kind in _OTHER_FILES.items():
        if file.peek(8).startswith(start):
            raise BadDrawingError(f"it is {kind}")
    rest = numbered_lines(file, MAX_DOCUMENT)
    head = [(number, line.lstrip("\ufeff")) for number, line in islice(rest, 1)]
    first = head[0][1].strip() if head else ""
    if first.startswith(("[", "{")) and not _is_json(first):
        head += islice(rest, 1)
        # A first line that was cut short is followed by a whole drawing.
        if first == "[" or not (len(head) > 1 and _is_whole_drawing(head[1][1])):
            return _counted(chain.from_iterable(map(drawings_in, _document(chain(head, rest)))))
    elif not first.startswith(("[", "{")):
        head += islice(rest, 0 if _CSV_CELL.search(first) else _MOST_TITLE_ROWS)
        if not any(line.lstrip().startswith(("[", "{")) for _, line in head):
            for at, (_, line) in enumerate(head):
                if _CSV_CELL.search(line):
                    return _csv_rows(chain(head[at:], rest))
            if len(head) > 1 and all(re.search("[,;\t]", line) for _, line in head):
                raise BadDrawingError('it is CSV with no "drawing" column')
    return _json_lines(chain(head, rest))


def numbered_lines(file: io.BufferedReader, longest: int = MAX_LINE) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is cut just past `longest`."""
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
    text = io.TextIOWrapper(source, wide_encoding(source.peek(64)[:64]) or "utf-8", "replace")
    for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
        if line.strip("\ufeff \t\n\x1a"):
            yield number, line
        while len(line) > longest and not line.endswith("\n"):
            line = text.readline(longest + 1)


def read_drawing(line: str) -> list[Stroke]:
    """The line's `drawing`, and nothing else that it holds. A bare list of strokes will do."""
    return strokes_of(parsed(line, MAX_LINE))


def _is_json(line: str) -> bool:
    try:
        parsed(line, MAX_DOCUMENT)
    except BadDrawingError:
        return False
    return True


def _is_whole_drawing(line: str) -> bool:
    return line.startswith(("{", "[[[")) and _is_json(line)


def _json_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Found]:
    counted = 0
    for number, line in lines:
        try:
            many = line.lstrip().startswith(("[", '{"drawings"'))
            drawings = drawings_in(parsed(line, MAX_DOCUMENT if many else MAX_LINE))
        except BadDrawingError as error:
            yield Found("line", number, error)
            continue
        if len(drawings) == 1:
            yield Found("line", number, _attempt(drawings[0]))
        else:
            yield from _counted(drawings, counted + 1)
        counted += len(drawings)


def _counted(drawings: Iterable[Any], first: int = 1) -> Iterator[Found]:
    for number, drawing in enumerate(drawings, first):
        yield Found("drawing", number, _attempt(drawing))


def _document(lines: Iterable[tuple[int, str]]) -> Iterator[Any]:
    """The values of JSON that is spread over many lines. `jq` writes several in a row."""
    numbers, whole = [], io.StringIO()
    for number, line in lines:
        numbers.append(number)
        whole.write(line)
        if whole.tell() > MAX_DOCUMENT:
            raise BadDrawingError(
                f"it is over {MAX_DOCUMENT:,} characters long, and not one drawing to a line"
            )
    text, at = whole.getvalue().rstrip(), 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        try:
            value, at = json.JSONDecoder().raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            cause = "it is cut short" if error.pos >= len(text) else error.msg.lower()
            place = f"line {numbers[error.lineno - 1]}, column {error.colno}"
            raise BadDrawingError(f"it is not JSON at {place}: {cause}") from None
        except (ValueError, RecursionError):
            raise BadDrawingError("it is not JSON that can be read") from None
        yield value


def _csv_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Found]:
    # The limit is the whole process's, and a raw drawing can pass the usual one.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT + 1))
    delimiter, column = "", None
    for number, line in lines:
        first = not delimiter
        delimiter = delimiter or max(",;\t", key=re.sub(r'"[^"]*"', "", line).count)
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
        if first and "drawing" in (names := [cell.lower() for cell in cells]):
            column = names.index("drawing")
            continue
        found = cells[column : column + 1] if column is not None else cells
        try:
            if not (cell := next((cell for cell in found if cell.startswith("[")), None)):
                raise BadDrawingError('it has no list in its "drawing" column')
            yield Found("line", number, read_drawing(cell))
        except BadDrawingError as error:
            yield Found("line", number, error)


def _attempt(value: Any) -> list[Stroke] | BadDrawingError:
    try:
        return strokes_of(value)
    except BadDrawingError as error:
        return error
