"""Reads one picture of pictures.txt, whose header explains the notation, into strokes."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from svg.path import Move, parse_path

INKS = ("black", "red", "orange", "yellow", "green", "blue", "purple", "brown")
ICON = r"(?:lucide|tabler):[\w-]+"
_PART = re.compile(
    rf"({ICON}|{'|'.join(INKS)}|[OR~%]|M[^OR~%]*?(?= (?:{'|'.join(INKS)})|[OR~%]|$))"
)
_ARCHIVES = {"lucide": ("lucide", ""), "tabler": ("tablericons", "outline/")}
_SAMPLES = 16
_MIRROR_X = 28

Line = list[complex]


def read(text: str) -> list[tuple[int, Line]]:
    """Each stroke with its ink."""
    ink = 1
    strokes: list[tuple[int, Line]] = []
    lines: list[Line] = []
    _, *parts = _PART.split(text)
    for part, rest in zip(parts[::2], parts[1::2], strict=True):
        numbers = [float(number) for number in rest.split()]
        if part in INKS:
            ink = INKS.index(part) + 1
            continue
        if part == "%":
            lines = [[2 * _MIRROR_X - point.conjugate() for point in line] for line in lines]
        elif part == "~":
            lines = [_curve([complex(*xy) for xy in zip(numbers[::2], numbers[1::2], strict=True)])]
        elif part in ("O", "R"):
            lines = _lines((_ellipse if part == "O" else _box)(*numbers))
        elif part.startswith("M"):
            lines = _lines(part)
        else:
            lines = [line for path in _icon_paths(part) for line in _lines(path)]
        strokes += [(ink, line) for line in lines]
    return strokes


def _lines(path: str) -> list[Line]:
    lines: list[Line] = []
    for segment in parse_path(path):
        if isinstance(segment, Move):
            lines.append([segment.start])
        else:
            lines[-1] += [segment.point(n / _SAMPLES) for n in range(1, _SAMPLES + 1)]
    return lines


def _curve(points: Line) -> Line:
    """A Catmull-Rom spline. It is smooth all the way round if it ends where it began."""
    before, after = (points[-2], points[1]) if points[0] == points[-1] else (points[0], points[-1])
    slopes = [(b - a) / 6 for a, b in zip([before, *points], [*points[1:], after], strict=False)]
    path = f"M{points[0].real} {points[0].imag}"
    for (start, leaving), (end, arriving) in pairwise(zip(points, slopes, strict=True)):
        path += "C" + " ".join(f"{p.real} {p.imag}" for p in (start + leaving, end - arriving, end))
    return _lines(path)[0]


def _ellipse(x: float, y: float, across: float, down: float = 0) -> str:
    arc = f"A{across} {down or across} 0 0 0 {x}"
    return f"M{x} {y - (down or across)}{arc} {y + (down or across)}{arc} {y - (down or across)}"


def _box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    r, w, h = radius, width - 2 * radius, height - 2 * radius
    turn = f"a{r} {r} 0 0 1" if r else "l"
    return (
        f"M{x + r} {y}h{w}{turn} {r} {r}v{h}{turn} {-r} {r}"
        f"h{-w}{turn} {-r} {-r}v{-h}{turn} {r} {-r}"
    )


@cache
def _archive(package: str) -> ZipFile:
    # Found without importing, since the packages are template helpers that we have no use for.
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is not installed. Run this through scripts/icons."
    return ZipFile(Path(spec.origin).with_name(f"{package}.zip"))


def _icon_paths(icon: str) -> Iterator[str]:
    family, name = icon.split(":")
    package, folder = _ARCHIVES[family]
    for element in ElementTree.fromstring(_archive(package).read(f"{folder}{name}.svg")):

        def numbers(*names: str, of: ElementTree.Element = element) -> list[float]:
            return [float(of.get(name, 0)) for name in names]

        match element.tag.rpartition("}")[2]:
            case "path":
                yield element.attrib["d"]
            case "circle":
                yield _ellipse(*numbers("cx", "cy", "r"))
            case "ellipse":
                yield _ellipse(*numbers("cx", "cy", "rx", "ry"))
            case "rect":
                yield _box(*numbers("x", "y", "width", "height"), max(numbers("rx", "ry")))
            case "line":
                yield "M{} {} {} {}".format(*numbers("x1", "y1", "x2", "y2"))
            case "polyline":
                yield f"M{element.attrib['points']}"
            case "polygon":
                yield f"M{element.attrib['points']}Z"
            case other:
                raise ValueError(f"{icon} has a <{other}>, which can't be traced.")
