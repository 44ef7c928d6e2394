"""Reads a list that a person typed: plain lines, or notes with bullets, headings and tables."""

import re
from collections.abc import Sequence
from itertools import groupby

from honor_core.sketch.wordlist import columns
from honor_core.sketch.wordlist.columns import Row, Table
from honor_core.sketch.wordlist.headings import Heading, heading_of, is_level
from honor_core.sketch.wordlist.markup import Markers, split_at_numbers, without_emphasis
from honor_core.sketch.wordlist.outline import SEPARATORS, Line, label_of, outline_of
from honor_core.sketch.wordlist.reading import Reading, listed

_QUOTES = ('""', "''", "“”", "‘’", "„“", "«»", "「」")
_QUOTED = "|".join(
    f"{left}((?:[^{left}{right}]|{right}{right})*){right}" for left, right in map(tuple, _QUOTES)
)
_FIELD = re.compile(
    rf"""[^\S\t]*+
    (?: (?P<comment>(?:\#|//\s).*)
      | (?:{_QUOTED}) [^\S\t]*+ (?=[{SEPARATORS}\#]|$)
      | (?P<bare>(?:[(（][^()（）\#]{{0,40}}[)）] | [^{SEPARATORS}\#] | (?<=\S)\#)*+)
    )[{SEPARATORS}]?""",
    re.VERBOSE,
)
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
_INLINE_BULLET = re.compile(r"\s[•●▪◦·]\s")
_AFTER_DASH = re.compile(r"(.+?)(?: [-–—]|:) (.+)")
_LEVEL_MARK = re.compile(r"(.+?)(?: ?\[(.+)\]|#([emh]))")
_DESCRIBED = re.compile(r"(?:\*\*|__)([^*_]+)(?:\*\*|__) [-–—] (.+)")
_BRACKETED = re.compile(r"\[([^\[\]]*)\],?")
_LAST_AND = re.compile(r", (?:and|or) (?=[^,]{1,40}$)| (?:and|or) (?=[^,]{1,40}\.$)")
"""That of a list which is written as a sentence."""
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\.$")
_STRUCK = re.compile(r"~~.+~~")


def has_table(lines: Sequence[str]) -> bool:
    return any(map(_TABLE_RULE.fullmatch, lines))


def read_notes(source: Sequence[str], reading: Reading) -> None:
    markers = Markers(
        part
        for line in source
        if not re.match(r"\s*#(?!\d)", line)
        for part in re.split("[,;]", line)
        if part.strip()
    )
    lines = [
        Line(number, raw, markers.strip(raw.strip()))
        for number, raw in enumerate(source, 1)
        if raw.strip()
    ]
    headings, labelled = outline_of(lines)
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
    _doubt_pairs(reading)


def _doubt_pairs(reading: Reading) -> None:
    """Nothing says which side of "Fruit: apple" or "otter - a swimmer" is the word."""
    pairs = [word for word in reading.words.values() if _AFTER_DASH.fullmatch(word)]
    if len(pairs) > 1 and (len(pairs) * 2 > len(reading.words) or ": " not in "".join(pairs)):
        reading.doubts.append(
            f"Entries such as {listed(pairs[:1])} were kept whole. If only one side is the word, "
            "put the other in brackets."
        )


def _block(placed: tuple[int, Line]) -> tuple[bool, int]:
    """The same for lines that have bars in them, and no blank line between."""
    index, line = placed
    return "|" in line.raw, line.number - index


def _read_table(lines: Sequence[Line], reading: Reading) -> None:
    rows = [
        Row(line.number, [without_emphasis(cell.strip()).replace("\\|", "|") for cell in cells])
        for line in lines
        if not _TABLE_RULE.fullmatch(line.raw)
        for cells in [re.split(r"(?<!\\)\|", line.raw.strip().removeprefix("|"))]
    ]
    if rows:
        table = Table((), rows[0], [row for row in rows[1:] if row.filled])
        columns.take(table, columns.word_columns(table, reading), reading)


def _read_line(line: Line, markers: Markers, labelled: bool, reading: Reading) -> None:
    text = _listing(line, labelled, reading)
    for field in _FIELD.finditer(text):
        if field["comment"]:
            reading.leave_out("comments", field["comment"])
        elif field["bare"]:
            _read_entry(markers.strip(field["bare"]).strip(), line.number, reading)
        elif quoted := "".join(filter(None, field.groups())):
            reading.add(_unquoted(quoted), line.number)


def _listing(line: Line, labelled: bool, reading: Reading) -> str:
    """The part of a line that lists words, with a separator between each two."""
    described = _DESCRIBED.fullmatch(line.text) if line.marked else None
    if described and heading_of(described[1]) is not Heading.GROUP:
        reading.leave_out("descriptions", described[2])
        return described[1]
    marker = line.raw.strip().removesuffix(line.text)
    if any(map(str.isdecimal, marker)):
        reading.leave_out("numbering", marker)
    whole = line.raw if any(map(str.isalnum, marker)) else line.text
    split = split_at_numbers(whole)
    text = without_emphasis(line.text if split == whole else split)
    if label := label_of(text, labelled or split != whole):
        reading.leave_out("labels", label["name"])
        text = label["quote"] + text[label.end() :]
    if "," in text:
        bracketed = _BRACKETED.fullmatch(text)
        text = _LAST_AND.sub(",", bracketed[1] if bracketed else text, count=1)
        text = _FULL_STOP.sub("", text)
    return _INLINE_BULLET.sub("\t", text)


def _read_entry(text: str, line: int, reading: Reading) -> None:
    if _STRUCK.fullmatch(text):
        reading.leave_out("what is struck out", text.strip("~"))
    elif (parts := _AFTER_DASH.fullmatch(text[:200])) and is_level(parts[2]):
        reading.leave_out("levels", parts[2])
        reading.add(parts[1], line)
    elif (parts := _LEVEL_MARK.fullmatch(text[:200])) and (parts[3] or is_level(parts[2])):
        reading.leave_out("levels", parts[2] or parts[3])
        reading.add(parts[1], line)
    else:
        reading.add(_unquoted(text), line)


def _unquoted(text: str) -> str:
    text = text.replace('""', '"')
    return text.strip('" ') if text.count('"') == 1 else text
