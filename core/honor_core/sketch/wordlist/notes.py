"""Reads a list that a person typed: plain lines, or notes with bullets, headings and tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from honor_core.sketch.wordlist import columns
from honor_core.sketch.wordlist.columns import Row, Table
from honor_core.sketch.wordlist.headings import Heading, heading_of, is_level, is_title
from honor_core.sketch.wordlist.markup import Markers, without_emphasis
from honor_core.sketch.wordlist.reading import Reading

_SEPARATORS = ",;\t，；、،؛|"
_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»", "「」")
_QUOTED = "|".join(
    f"{left}((?:[^{left}{right}]|{right}{right})*){right}" for left, right in map(tuple, _QUOTES)
)
_FIELD = re.compile(
    rf"""[^\S\t]*+
    (?: (?P<comment>(?:\#|//\s).*)
      | (?:{_QUOTED}) [^\S\t]*+ (?=[{_SEPARATORS}\#]|$)
      | (?P<bare>(?:[(（][^()（）\#]{{0,40}}[)）] | [^{_SEPARATORS}\#] | (?<=\S)\#)*+)
    )[{_SEPARATORS}]?""",
    re.VERBOSE,
)
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_HEADING = re.compile(r"[^#,;]*[:：]|\[[^\[\]]+\]|([=~-]{2,}+)[^=~-].{0,80}\1")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
_LABEL = re.compile(
    rf"(?P<quote>\"?)(?P<name>[^{_SEPARATORS}:：#\"“(]{{1,40}})(?::(?!\d)|：)\s*(?=[^\s/])"
)
_INLINE_BULLET = re.compile(r"\s[•●▪◦·]\s")
_INLINE_NUMBER = re.compile(r"(?<!\S)\(?\d{1,4}[.)]\s")
_AFTER_DASH = re.compile(r"(.+?)(?: [-–—]|:) (.+)")
_MOST_TITLES = 3
_STRUCK = re.compile(r"~~.+~~")


class _Line(NamedTuple):
    number: int
    raw: str
    text: str
    """Without its bullet or number."""

    @property
    def marked(self) -> bool:
        return self.text != self.raw.strip()

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())


def has_table(lines: Sequence[str]) -> bool:
    return any(map(_TABLE_RULE.fullmatch, lines))


def read_notes(source: Sequence[str], reading: Reading) -> None:
    markers = Markers(
        part
        for line in source
        if not line.lstrip().startswith("#")
        for part in re.split("[,;]", line)
        if part.strip()
    )
    lines = [
        _Line(number, raw, markers.strip(raw.strip()))
        for number, raw in enumerate(source, 1)
        if raw.strip()
    ]
    headings = set(_headings(lines))
    labelled = _has_labels([line for line in lines if line.number not in headings])
    headings.update(_above_labels(lines) if labelled else ())
    for _, block in groupby(enumerate(lines), _block):
        run = [line for _, line in block]
        if has_table([line.raw for line in run]):
            _read_table(run, reading)
            continue
        for line in run:
            if line.number in headings:
                reading.leave_out("headings", without_emphasis(line.text))
            else:
                _read_line(line, markers, labelled, reading)


def _block(placed: tuple[int, _Line]) -> tuple[bool, int]:
    """The same for lines that have bars in them, and no blank line between."""
    index, line = placed
    return "|" in line.raw, line.number - index


def _read_table(lines: Sequence[_Line], reading: Reading) -> None:
    rows = [
        Row(line.number, [without_emphasis(cell.strip()).replace("\\|", "|") for cell in cells])
        for line in lines
        if not _TABLE_RULE.fullmatch(line.raw)
        for cells in [re.split(r"(?<!\\)\|", line.raw.strip().removeprefix("|"))]
    ]
    if rows:
        table = Table((), rows[0], [row for row in rows[1:] if row.filled])
        columns.take(table, columns.word_columns(table, reading), reading)


def _headings(lines: Sequence[_Line]) -> Iterator[int]:
    """The numbers of the lines that introduce what is under them."""
    lines = [line for line in lines if not line.text.startswith("#")]
    bulleted = sum(line.marked for line in lines) * 2 > len(lines)
    levels = [line for line in lines if is_level(line.text) and not line.marked]
    by_level = len(levels) > 1 and levels[0] in lines[:2]
    for at, line in enumerate(lines):
        above, below = lines[at - 1] if at else None, lines[at + 1] if at + 1 < len(lines) else None
        if _HEADING.fullmatch(without_emphasis(line.text)):
            yield line.number
        if below is None or "|" in line.raw:
            continue
        starts = above is None or above.number < line.number - 1
        apart = below.number > line.number + 1
        underline = _UNDERLINE.fullmatch(below.text) if starts and not apart else None
        single = _is_single(line.text)
        if line.marked:
            heads = single and below.marked and below.indent > line.indent + 1
        else:
            heads = bool(
                (underline and (underline[0][0] == "=" or len(below.text) >= len(line.text) - 1))
                or (by_level and is_level(line.text))
                or (single and bulleted and below.marked and (starts or (above and above.marked)))
                or (_BOLD.fullmatch(line.text) and starts and not _BOLD.fullmatch(below.text))
                or (single and starts and below.raw.lstrip().startswith("|"))
                or (single and above is None and apart and is_title(line.text))
            )
        if heads:
            yield line.number


def _has_labels(lines: Sequence[_Line]) -> bool:
    """Whether a colon follows a label, and is not part of a name such as "Mission: Impossible"."""
    texts = [without_emphasis(line.text) for line in lines if not line.text.startswith("#")]
    labelled = [text for text in texts if _LABEL.match(text)]
    lists = sum(not _is_single(text) for text in labelled)
    lone = len(labelled) * 2 >= len(texts) and not any(text[0] == '"' for text in labelled)
    return lists * 2 >= len(labelled) > 0 and (lists > 1 or lone)


def _above_labels(lines: Sequence[_Line]) -> Iterator[int]:
    """The title of a list in which every other line has a label."""
    lines = [line for line in lines if line.text.strip(_SEPARATORS) and line.text[0] != "#"]
    bare = [line for line in lines if not _LABEL.match(without_emphasis(line.text))]
    if len(bare) <= _MOST_TITLES and bare == lines[: len(bare)] and len(lines) - len(bare) > 1:
        yield from (line.number for line in bare if _is_single(line.text.strip(_SEPARATORS)))


def _is_single(text: str) -> bool:
    return not any(separator in text for separator in _SEPARATORS)


def _read_line(line: _Line, markers: Markers, labelled: bool, reading: Reading) -> None:
    text = without_emphasis(line.text)
    label = _LABEL.match(text)
    if label and (labelled or heading_of(label["name"]) in (Heading.GROUP, Heading.WORDS)):
        reading.leave_out("labels", label["name"])
        text = label["quote"] + text[label.end() :]
    text = _INLINE_BULLET.sub("\t", text)
    if line.marked or _INLINE_NUMBER.match(text):
        text = _INLINE_NUMBER.sub("\t", text) if _counts_on(line.raw) else text
    for field in _FIELD.finditer(text):
        if field["comment"]:
            reading.leave_out("comments", field["comment"])
        elif field["bare"]:
            _read_entry(markers.strip(field["bare"]).strip(), line.number, reading)
        elif quoted := "".join(filter(None, field.groups())):
            reading.add(_unquoted(quoted), line.number)


def _counts_on(raw: str) -> bool:
    """Whether the line is numbered along its length: "1. otter 2. teapot"."""
    numbers = [int(found.strip("().\t ")) for found in _INLINE_NUMBER.findall(raw)]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _read_entry(text: str, line: int, reading: Reading) -> None:
    if _STRUCK.fullmatch(text):
        reading.leave_out("what is struck out", text.strip("~"))
    elif (parts := _AFTER_DASH.fullmatch(text[:200])) and is_level(parts[2]):
        reading.leave_out("levels", parts[2])
        reading.add(parts[1], line)
    else:
        reading.add(_unquoted(text), line)


def _unquoted(text: str) -> str:
    text = text.replace('""', '"')
    return text.strip('" ') if text.count('"') == 1 else text
