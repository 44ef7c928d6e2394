"""A terminal's screen as a grid of cells, read from text with colour codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rich.cells import cell_len

Rgb = tuple[int, int, int]
Colour = Rgb | int | None
"""A true colour, an index into the terminal's palette, or the terminal's default."""


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = " "
    """Empty for the right half of a wide character."""
    ink: Colour = None
    paper: Colour = None
    bold: bool = False
    dim: bool = False
    italic: bool = False
    underline: bool = False
    reverse: bool = False
    strike: bool = False


Grid = list[list[Cell]]

_TOKEN = re.compile(r"\x1b\[([0-9;:?]*)([a-zA-Z])|\x1b\].*?(?:\x07|\x1b\\)|(.)", re.DOTALL)
_FLAGS = {1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "reverse", 9: "strike"}


def read_grid(text: str, width: int = 0) -> Grid:
    """Colours carry over from line to line, as they do in `tmux capture-pane -e`."""
    rows: Grid = [[]]
    pen = Cell()
    for token in _TOKEN.finditer(text.removesuffix("\n")):
        codes, command, char = token.groups()
        row = rows[-1]
        if command == "m":
            pen = _restyled(pen, codes)
        elif char == "\n":
            rows.append([])
        elif char and char >= " ":
            if columns := cell_len(char):
                row += [replace(pen, text=char), replace(pen, text="")][:columns]
            elif row and row[-1].text:
                row[-1] = replace(row[-1], text=row[-1].text + char)
    width = max(width, *map(len, rows))
    return [row + [Cell()] * (width - len(row)) for row in rows]


def _restyled(pen: Cell, codes: str) -> Cell:
    numbers = (int(code or 0) for code in re.sub(r"\b4:\d", "4", codes).split(";"))
    for code in numbers:
        if code == 0:
            pen = Cell()
        elif code == 22:
            pen = replace(pen, bold=False, dim=False)
        elif flag := _FLAGS.get(code % 20 if code < 30 else 0):
            pen = replace(pen, **{flag: code < 20})  # type: ignore[arg-type]
        elif code // 10 in (3, 9):
            pen = replace(pen, ink=_colour(code, numbers))
        elif code // 10 in (4, 10):
            pen = replace(pen, paper=_colour(code, numbers))
    return pen


def _colour(code: int, rest: Iterator[int]) -> Colour:
    if code % 10 == 9:
        return None
    if code % 10 == 8:
        indexed = next(rest) == 5
        return next(rest) if indexed else (next(rest), next(rest), next(rest))
    return code % 10 + (8 if code >= 90 else 0)
