"""The line pictures that bots draw from. scripts/icons builds the file."""

from functools import cache
from importlib.resources import files

from honor_core.frozen import frozen
from honor_core.sketch.strokes import Stroke


@frozen
class Picture:
    source: str
    """The icon that it was traced from, or "own"."""
    strokes: tuple[Stroke, ...]
    """In drawing order: the outline, then the details."""
    inks: tuple[int, ...]
    """One for each stroke."""


@cache
def _rows() -> dict[str, list[list[str]]]:
    text = (files(__package__) / "data" / "pictures.tsv").read_text(encoding="utf-8")
    rows: dict[str, list[list[str]]] = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            word, *row = line.split("\t")
            rows.setdefault(word, []).append(row)
    return rows


@cache
def pictures(word: str) -> tuple[Picture, ...]:
    """Every way that bots have of drawing one of the known words."""
    found = []
    for source, *strokes in _rows()[word]:
        numbers = [[int(number) for number in stroke.split()] for stroke in strokes]
        lines = tuple(tuple(zip(n[1::2], n[2::2], strict=True)) for n in numbers)
        found.append(Picture(source, lines, tuple(n[0] for n in numbers)))
    return tuple(found)


@cache
def drawable_words() -> frozenset[str]:
    """The words that bots can draw, by their English names."""
    return frozenset(_rows())
