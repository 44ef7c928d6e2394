"""The pictures that bots draw from. scripts/icons builds the files."""

import zlib
from base64 import b64decode
from functools import cache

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
    fills: tuple[int, int] = (0, 0)
    """The inks for the large and the small patches that the strokes enclose, or 0 for none."""
    in_use: bool = True
    """False for one that a reader could not name, kept so that the others keep their numbers."""


@frozen
class PixelPicture:
    source: str
    """The emoji that it was made from."""
    may_mirror: bool
    versions: tuple[tuple[bytes, ...], ...]
    """The same thing at slightly different sizes and tilts, each as rows of inks."""


@cache
def _rows(name: str) -> dict[str, list[str]]:
    from importlib.resources import files

    text = (files(__package__) / "data" / name).read_text(encoding="utf-8")
    rows: dict[str, list[str]] = {}
    for line in text.splitlines():
        if not line.startswith("#"):
            word, _, row = line.partition("\t")
            rows.setdefault(word, []).append(row)
    return rows


@cache
def drawable_words() -> frozenset[str]:
    """The words that bots can draw, by their English names."""
    return frozenset((*_rows("pictures.tsv"), *_rows("pixel-pictures.tsv")))


@cache
def pictures(word: str) -> tuple[Picture, ...]:
    """A word's line pictures."""
    found = []
    for row in _rows("pictures.tsv").get(word, ()):
        source, *fields = row.split("\t")
        (used, large, small), *numbers = [[int(n) for n in field.split()] for field in fields]
        lines = tuple(tuple(zip(n[1::2], n[2::2], strict=True)) for n in numbers)
        inks = tuple(n[0] for n in numbers)
        found.append(Picture(source, lines, inks, (large, small), bool(used)))
    return tuple(found)


def every_picture(word: str) -> tuple[Picture | PixelPicture, ...]:
    """Every way that bots have of drawing a word."""
    lines = (picture for picture in pictures(word) if picture.in_use)
    return (*lines, *map(_unpacked, _rows("pixel-pictures.tsv").get(word, ())))


def _unpacked(row: str) -> PixelPicture:
    source, sides, packed = row.split("\t")
    versions = zlib.decompress(b64decode(packed)).split(b"\n\n")
    return PixelPicture(source, sides == "either", tuple(tuple(v.split(b"\n")) for v in versions))
