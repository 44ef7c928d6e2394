"""Finds the words in rows of cells: a spreadsheet, a Markdown table or JSON's records."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from honor_core.sketch.wordlist.headings import Heading, heading_of, is_figure, is_level, is_title
from honor_core.sketch.wordlist.markup import Markers, without_emphasis
from honor_core.sketch.wordlist.reading import Reading, WordListError, listed

EVERY_COLUMN = "all"
_MOST_TITLE_ROWS = 6
_MOST_COLUMNS = 200
_NOT_WORDS = ("total", "totals", "sum", "grand total")


class Row(NamedTuple):
    line: int | None
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    titles: Sequence[Row]
    header: Row | None
    body: Sequence[Row]

    def column(self, index: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(index))]

    def columns(self) -> list[int]:
        """Those that have anything in them."""
        return sorted({at for row in self.body for at, cell in enumerate(row.cells) if cell})

    def heading(self, index: int) -> str:
        return self.header.cell(index) if self.header else ""

    def name(self, index: int) -> str:
        return self.heading(index) or str(index + 1)


def lay_out(rows: Sequence[Row], reading: Reading) -> Table:
    """Split rows into titles, a header and a body, where nothing marks them as such."""
    rows = [row for row in rows if row.filled]
    names = {name for name in asked(reading) if not name.isdecimal()}
    if not rows or EVERY_COLUMN in names:
        return Table((), None, rows)
    usual = Counter(len(row.filled) for row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    for at, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        titles, body = rows[:at], rows[at + 1 :]
        named = names and names & {cell.casefold() for cell in row.cells}
        empty = not body and set(map(heading_of, row.filled)) == {Heading.WORDS, Heading.ABOUT}
        if named or ((empty or (body and _is_header(row, body))) and _may_be_titles(titles, row)):
            # A long sheet may repeat its header, or be two sheets joined.
            return Table(titles, row, [each for each in body if each.filled != row.filled])
    count = 0
    while usual > 1 and count < len(rows) - 2 and _is_title_row(rows[count], rows[count + 1 :]):
        count += 1
        if count == _MOST_TITLE_ROWS:
            break
    return Table(rows[:count], None, rows[count:])


def _may_be_titles(rows: Sequence[Row], header: Row) -> bool:
    if not rows:
        return True
    if len(header.filled) > 1:
        known = all(map(heading_of, header.filled))
        return all(len(row.filled) < len(header.filled) + known for row in rows)
    return _gap(rows[-1], header) or is_title(rows[0].filled[0])


def _gap(above: Row, below: Row) -> bool:
    return bool(above.line and below.line and below.line > above.line + 1)


def _is_title_row(row: Row, below: Sequence[Row]) -> bool:
    if len(row.filled) > 1:
        return False
    padded = len(row.cells) == len(below[-1].cells) > 1
    others = [each for each in below[:50] if len(each.filled) > 1]
    grid = len(others) > 1 and len({len(each.cells) for each in others}) == 1
    apart = _gap(row, below[0]) and not _gap(below[-2], below[-1])
    return grid and (padded or apart or is_title(row.filled[0]) or _has_facts(others))


def _has_facts(rows: Sequence[Row]) -> bool:
    table = Table((), None, rows)
    return any(_are_facts(table.column(at)) for at in table.columns()[:_MOST_COLUMNS])


def _is_header(row: Row, body: Sequence[Row]) -> bool:
    kinds = [heading_of(cell) for cell in row.filled]
    if len(kinds) == 1:
        narrow = sum(len(each.filled) <= 1 + row.cells.index(row.filled[0]) for each in body)
        return kinds[0] is Heading.WORDS and narrow * 2 > len(body)
    wide = sum(len(each.cells) > 1 for each in body)
    if wide * 2 < len(body) and not all(kinds):
        return False
    below = Table((), None, body[:200])
    facts = [
        at for at, cell in enumerate(row.cells[:_MOST_COLUMNS]) if _are_facts(below.column(at))
    ]
    if any(_are_facts([row.cells[at]]) for at in facts):
        return False
    named = sum(kind in (Heading.WORDS, Heading.ABOUT) for kind in kinds)
    return bool(
        all(kinds)
        or Heading.WORDS in kinds
        or named * 2 > len(kinds)
        or (len(body) > 1 and any(row.cells[at] and len(below.column(at)) > 1 for at in facts))
        or any(
            heading_of(cell) is Heading.ABOUT and _are_categories(below.column(at))
            for at, cell in enumerate(row.cells[:_MOST_COLUMNS])
        )
    )


def _are_facts(cells: Sequence[str]) -> bool:
    return bool(cells) and all(is_level(cell) or is_figure(cell) for cell in cells)


def _are_categories(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and len({cell.casefold() for cell in cells}) * 4 <= len(cells) * 3


def is_regular(table: Table) -> bool:
    """Whether its rows line up. Those of a list with commas between its words need not."""
    widths = Counter(len(row.cells) for row in table.body)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return 1 < width <= _MOST_COLUMNS and count > 1 and count * 3 >= len(table.body) * 2


def word_columns(table: Table, reading: Reading) -> list[int]:
    columns = table.columns()
    if not columns:
        reading.used_column = True
        return []
    if reading.options.column:
        return _chosen(table, reading)
    if len(columns) > _MOST_COLUMNS or not (table.header or is_regular(table)):
        return columns
    kinds = {at: heading_of(table.heading(at)) for at in columns}
    if named := [at for at in columns if kinds[at] is Heading.WORDS]:
        if len({table.heading(at).casefold().strip("0123456789 _") for at in named}) > 1:
            raise unclear(table, named, reading)
        return named
    left = [
        at for at in columns if kinds[at] is not Heading.ABOUT and not _are_facts(table.column(at))
    ]
    varied = [
        at for at in left if kinds[at] is Heading.GROUP or not _are_categories(table.column(at))
    ]
    left = varied or left
    likely = [at for at in left if kinds[at] is Heading.PERHAPS_WORDS]
    groups = any(kinds[at] is Heading.GROUP for at in left)
    if len(likely) == 1 and not groups:
        return likely
    if len(left) == 1 or groups or (not left and not table.header):
        return left or columns
    if left != columns or any(kinds.values()):
        raise unclear(table, left or columns, reading)
    return columns


def take(table: Table, columns: Sequence[int], reading: Reading) -> None:
    """Add the words of these columns, row by row, and note the rest as left out."""
    reading.leave_out("the title", *(" ".join(row.filled) for row in table.titles))
    reading.leave_out("the header", *(table.header.filled if table.header else ()))
    wanted = set(columns)
    others = [at for at in table.columns() if at not in wanted]
    for at in others[:_MOST_COLUMNS]:
        reading.leave_out(f"column {listed([table.name(at)])}", *table.column(at))
    body = table.body
    if others and body[-1].filled and body[-1].filled[0].casefold().rstrip(":") in _NOT_WORDS:
        reading.leave_out("the total", " ".join(body[-1].filled))
        body = body[:-1]
    cells = [(c, row.line) for row in body for at, c in enumerate(row.cells) if at in wanted and c]
    markers = Markers(cell for cell, _ in cells)
    for cell, line in cells:
        reading.add(without_emphasis(markers.strip(cell)), line)
    doubt_grid(table, columns, reading)


def doubt_grid(table: Table, columns: Sequence[int], reading: Reading) -> None:
    explained = reading.options.column or any(heading_of(table.heading(at)) for at in columns)
    if len(columns) > 1 and is_regular(table) and not explained:
        reading.doubts.append(
            f"All {len(columns)} columns were read as words. Is that wrong? "
            + reading.options.choose_column()
        )


def asked(reading: Reading) -> list[str]:
    return [name.strip().casefold() for name in (reading.options.column or "").split(",") if name]


def _chosen(table: Table, reading: Reading) -> list[int]:
    reading.used_column = True
    columns, chosen = table.columns(), []
    for name in asked(reading):
        found = [at for at in columns if table.heading(at).casefold() == name] or [
            at for at in columns if name in (str(at + 1), chr(ord("a") + min(at, 26)), EVERY_COLUMN)
        ]
        if not found:
            raise WordListError(
                f"{reading.name} has no column {listed([name])}.",
                advice=_advice(table, columns, reading),
            )
        chosen += found
    return sorted(set(chosen))


def unclear(table: Table, columns: Sequence[int], reading: Reading) -> WordListError:
    return WordListError(
        f"Can't tell which column of {reading.name} has the words.",
        advice=_advice(table, columns, reading),
    )


def _advice(table: Table, columns: Sequence[int], reading: Reading) -> str:
    choices = (
        f"{at + 1} for {listed([table.heading(at) or table.column(at)[0]])}" for at in columns[:8]
    )
    return reading.options.choose_column(", ".join(choices))
