"""Lines of coloured text: measuring, cutting and wrapping them by terminal cells."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from honor_tui.kit.palette import PLAIN, Ink
from honor_tui.terminal.graphemes import NARROW, visible_graphemes

__all__ = [
    "Line",
    "Span",
    "cut",
    "glyphs",
    "shorten",
    "spans",
    "text_of",
    "width_of",
    "wrap",
    "wrap_evenly",
    "wrap_within",
]

Span = tuple[str, Ink]
Line = str | Sequence[str | Span]
"""Text, or a list of pieces of text, each with or without its own ink. Never markup."""


@lru_cache(maxsize=4096)
def glyphs(text: str) -> tuple[str, ...]:
    """A grapheme cluster for each cell, and "" after a wide one. Control characters are dropped."""
    if NARROW.fullmatch(text):
        return tuple(text)
    cells: list[str] = []
    for cluster, width in visible_graphemes(text):
        cells += (cluster, "")[:width]
    return tuple(cells)


def spans(line: Line, ink: Ink = PLAIN) -> Iterator[Span]:
    """The line's pieces, with `ink` for those that have none."""
    for piece in (line,) if isinstance(line, str) else line:
        yield (piece, ink) if isinstance(piece, str) else piece


def text_of(line: Line) -> str:
    return "".join(text for text, _ in spans(line))


def width_of(line: Line) -> int:
    if isinstance(line, str):
        return len(glyphs(line))
    return sum([len(glyphs(piece if isinstance(piece, str) else piece[0])) for piece in line])


def cut(text: str, width: int) -> str:
    """The text, ending in an ellipsis if it is wider than `width` cells."""
    return text_of(shorten(text, width))


def shorten(line: Line, width: int, ink: Ink = PLAIN) -> list[Span]:
    if width_of(line) <= width:
        return list(spans(line, ink))
    kept: list[Span] = []
    room = width - 1
    for text, own in spans(line, ink) if width > 0 else ():
        cells = glyphs(text)
        if len(cells) > room:
            head = cells[: room if cells[room] else room - 1]
            return [*kept, ("".join(head) + "…", own)]
        kept.append((text, own))
        room -= len(cells)
    return kept


def wrap(line: Line, width: int, ink: Ink = PLAIN, indent: int = 0) -> list[list[Span]]:
    """Break at spaces, or anywhere in a word too long for a row. Later rows are indented."""
    width = max(width, indent + 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(line, ink):
        size = width_of(word)
        blank = word[0][0].isspace()
        if used + size > width and (blank or size <= width - indent):
            if blank:
                used = width
                continue
            rows.append([(" " * indent, ink)])
            used = indent
        if used + size <= width:
            rows[-1] += word
            used += size
            continue
        for text, own in word:
            for glyph in filter(None, glyphs(text)):
                if used + len(glyphs(glyph)) > width:
                    rows.append([(" " * indent, ink)])
                    used = indent
                rows[-1].append((glyph, own))
                used += len(glyphs(glyph))
    return rows


def wrap_evenly(line: Line, width: int) -> list[list[Span]]:
    """In as many rows as `wrap` takes, but as narrow as can be, so that no word is left alone."""
    rows = wrap(line, width)
    for narrower in range(-(-width_of(line) // len(rows)), width if len(rows) > 1 else 0):
        if len(even := wrap(line, narrower)) == len(rows):
            return even
    return rows


def wrap_within(line: Line, width: int, height: int, indent: int = 0) -> list[list[Span]]:
    """Wrap into at most `height` rows. The last ends in an ellipsis if there was more."""
    rows = wrap(line, width, indent=indent)
    if not 0 < height < len(rows):
        return rows[: max(0, height)]
    last = [*rows[height - 1], *rows[height][1:]]
    return [*rows[: height - 1], shorten([*last, (" " * width, last[-1][1])], width)]


def _words(line: Line, ink: Ink) -> list[list[Span]]:
    """Words and the gaps between them. A word may change ink, as before its full stop."""
    words: list[list[Span]] = []
    for text, own in spans(line, ink):
        for part in re.findall(r"\s+|\S+", text):
            if words and words[-1][0][0].isspace() == part.isspace():
                words[-1].append((part, own))
            else:
                words.append([(part, own)])
    return words
