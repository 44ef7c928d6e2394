"""Reads a list that a spreadsheet saved."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence

from honor_core.sketch.wordlist import columns
from honor_core.sketch.wordlist.columns import Row
from honor_core.sketch.wordlist.headings import Heading, heading_of
from honor_core.sketch.wordlist.markup import Markers
from honor_core.sketch.wordlist.reading import Reading, listed

_DELIMITERS = "\t;,|，"
_SAMPLE = 200


def read_sheet(lines: Sequence[str], reading: Reading) -> bool:
    """False, with no words taken, if nothing sets it apart from a plain list."""
    comments = [line for line in lines if _is_comment(line)]
    lines = ["" if _is_comment(line) else line for line in lines]
    try:
        sample = [line for line in lines if line.strip()][:_SAMPLE]
        rows = list(_rows(lines, max(_DELIMITERS, key=lambda each: _fit(sample, each))))
    except csv.Error:
        return False
    table = columns.lay_out(rows, reading)
    if not (table.header or reading.options.column) and _are_notes(table.body):
        return False
    chosen = columns.word_columns(table, reading)
    if not (table.header or table.titles or reading.options.column) and chosen == table.columns():
        columns.doubt_grid(table, chosen, reading)
        top = table.body[0].filled if len(table.body) > 1 else []
        if len(top) == 1 and heading_of(top[0]) is Heading.PERHAPS_WORDS:
            reading.doubts.append(
                f"{listed(top)} was read as a word. If it is a header, delete it."
            )
        return False
    reading.leave_out("comments", *comments)
    columns.take(table, chosen, reading)
    return True


def _is_comment(line: str) -> bool:
    """A header may start with a column called "#"."""
    start = line.lstrip()
    return start.startswith("#") and start[1:].lstrip(" ")[:1] not in tuple(_DELIMITERS)


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield Row(line, [_unwrapped(cell.strip()) for cell in cells])
        line = reader.line_num + 1


def _unwrapped(cell: str) -> str:
    """Without single quotes, or the formula that makes Excel keep a cell as text."""
    for left, right in ("''", ('="', '"'), "“”"):
        if len(cell) > 2 and cell.startswith(left) and cell.endswith(right):
            return cell[len(left) : -1]
    return cell


def _fit(lines: Sequence[str], delimiter: str) -> int:
    """How many rows this delimiter splits into the same number of cells."""
    widths = Counter(len(row.cells) for row in _rows(lines, delimiter) if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _are_notes(rows: Sequence[Row]) -> bool:
    markers = Markers()
    firsts = [row.filled[0] for row in rows[:_SAMPLE]]
    return sum(": " in cell or markers.strip(cell) != cell for cell in firsts) * 2 > len(firsts)
