"""Tells the lines of notes that hold words from their titles, headings, labels and remarks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from honor_core.sketch.wordlist.headings import Heading, heading_of, is_title, names_a_level
from honor_core.sketch.wordlist.markup import without_emphasis

SEPARATORS = ",;\t，；、،؛|"
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_HEADING = re.compile(r"[^#,;]*[:：]|\[[^\[\],]+\]|【[^【】]+】|([=~-]{2,}+)[^=~-].{0,80}\1")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1")
_LABEL = re.compile(
    rf"(?P<quote>\"?)(?P<name>[^{SEPARATORS}:：#\"“(]{{1,40}})(?::(?!\d)|：)\s*(?=[^\s/])"
)
_DASHED_LABEL = re.compile(r"(?P<quote>)(?P<name>[\w ]{1,40}) [-–—] (?=.*,)")
_MOST_TITLES = 3


class Line(NamedTuple):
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


class Outline(NamedTuple):
    headings: set[int]
    """The numbers of the lines that hold no words."""
    labelled: bool


def outline_of(lines: Sequence[Line]) -> Outline:
    headings = {*_headings(lines), *_paragraph_heads(lines)}
    labelled = _has_labels([line for line in lines if line.number not in headings])
    return Outline(headings.union(_above_labels(lines) if labelled else ()), labelled)


def _headings(lines: Sequence[Line]) -> Iterator[int]:
    """The numbers of the lines that introduce what is under them."""
    lines = [line for line in lines if not line.text.startswith("#")]
    marked = sum(line.marked for line in lines)
    bulleted, in_prose = marked * 2 > len(lines), marked > 2 and marked * 3 > len(lines)
    levels = [line for line in lines if names_a_level(line.text) and not line.marked]
    by_level = len(levels) > 1 and levels[0] in lines[:2]
    for at, line in enumerate(lines):
        above, below = lines[at - 1] if at else None, lines[at + 1] if at + 1 < len(lines) else None
        text = without_emphasis(line.text)
        remark = in_prose and not line.marked and " " in text and text[-1] in ".!?:"
        if remark or _HEADING.fullmatch(text) or _is_fact(text):
            yield line.number
        if below is None or "|" in line.raw:
            continue
        starts = above is None or above.number < line.number - 1
        apart = below.number > line.number + 1
        underline = _UNDERLINE.fullmatch(below.text) if starts and not apart else None
        single = is_single(line.text)
        titled = apart or (text[0].isupper() and " " in text)
        if line.marked:
            heads = single and below.marked and below.indent > line.indent + 1
        else:
            heads = bool(
                (underline and (underline[0][0] == "=" or len(below.text) >= len(line.text) - 1))
                or (by_level and names_a_level(line.text))
                or (single and bulleted and below.marked and (starts or (above and above.marked)))
                or (_BOLD.fullmatch(line.text) and starts and not _BOLD.fullmatch(below.text))
                or (single and starts and below.raw.lstrip().startswith("|"))
                or (single and above is None and titled and is_title(line.text))
            )
        if heads:
            yield line.number


def _is_fact(text: str) -> bool:
    """Such as "Category: Animals"."""
    label = _LABEL.match(text)
    name = label["name"].strip() if label and is_single(text) else ""
    return name.isalpha() and heading_of(name) is Heading.ABOUT


def _paragraph_heads(lines: Sequence[Line]) -> list[int]:
    """The first line of each paragraph, if their names or their capitals set them all apart."""
    lines = [line for line in lines if not line.text.startswith("#")]
    runs = groupby(enumerate(lines), lambda placed: placed[1].number - placed[0])
    paragraphs = [each for _, run in runs if len(each := [line for _, line in run]) > 1]
    heads = [each[0] for each in paragraphs]
    if len(heads) < 2 or not all(is_single(head.text) and not head.marked for head in heads):
        return []
    names = [head.text for head in heads]
    rest = [line.text for each in paragraphs for line in each[1:]]
    set_apart = (
        all(heading_of(name) is Heading.GROUP for name in names)
        or (all(map(str.isupper, names)) and sum(map(str.isupper, rest)) * 4 < len(rest))
        or (all(name[0].isupper() for name in names) and len(rest) > 5 and "".join(rest).islower())
    )
    return [head.number for head in heads if set_apart]


def _has_labels(lines: Sequence[Line]) -> bool:
    """Whether a colon follows a label, and is not part of a name such as "Mission: Impossible"."""
    texts = [without_emphasis(line.text) for line in lines if not line.text.startswith("#")]
    labelled = [text for text in texts if _LABEL.match(text)]
    lists = sum(not is_single(text) for text in labelled)
    lone = len(labelled) * 2 >= len(texts) and not any(text[0] == '"' for text in labelled)
    return lists * 2 >= len(labelled) > 0 and (lists > 1 or lone)


def _above_labels(lines: Sequence[Line]) -> Iterator[int]:
    """The title of a list in which every other line has a label."""
    lines = [line for line in lines if line.text.strip(SEPARATORS) and line.text[0] != "#"]
    bare = [line for line in lines if not _LABEL.match(without_emphasis(line.text))]
    if len(bare) <= _MOST_TITLES and bare == lines[: len(bare)] and len(lines) - len(bare) > 1:
        yield from (line.number for line in bare if is_single(line.text.strip(SEPARATORS)))


def is_single(text: str) -> bool:
    return not any(separator in text for separator in SEPARATORS)


def label_of(text: str, labelled: bool) -> re.Match[str] | None:
    """The "Animals:" that starts a line. Unless the list is `labelled`, only usual names count."""
    if labelled and (label := _LABEL.match(text)):
        return label
    label = _LABEL.match(text) or _DASHED_LABEL.match(text)
    return label if label and heading_of(label["name"]) in (Heading.GROUP, Heading.WORDS) else None
