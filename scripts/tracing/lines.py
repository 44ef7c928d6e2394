"""Makes the rows of pictures.tsv from pictures.txt."""

import re
from pathlib import Path

from scripts.tracing.colours import ink_pairs
from scripts.tracing.notation import ICON, Line, read

GRID = 200
TOLERANCE = 0.7
"""Points this close to a straight line between their neighbours are dropped."""


def extent(line: Line) -> complex:
    xs, ys = [point.real for point in line], [point.imag for point in line]
    return complex(max(xs) - min(xs), max(ys) - min(ys))


def simplified(line: Line) -> Line:
    """Ramer-Douglas-Peucker, measuring to the segment so that a line may double back."""
    start, span = line[0], line[-1] - line[0]

    def away(point: complex) -> float:
        along = min(max(((point - start) / span).real, 0), 1) if span else 0
        return abs(point - start - span * along)

    furthest = max(range(len(line)), key=lambda n: away(line[n]))
    if away(line[furthest]) <= TOLERANCE:
        return [line[0], line[-1]]
    return simplified(line[: furthest + 1]) + simplified(line[furthest:])[1:]


def line_row(word: str, text: str, *, in_use: bool) -> str:
    strokes = read(text)
    points = [point for _, line in strokes for point in line]
    corner = complex(min(p.real for p in points), min(p.imag for p in points))
    scale = GRID / max(extent(points).real, extent(points).imag)
    # The outline first, then the other large strokes, then the details, each lot as written.
    largest = max(abs(extent(line)) for _, line in strokes)
    strokes.sort(key=lambda s: [abs(extent(s[1])) < largest * share for share in (1, 0.5, 0.2)])
    large, small = (ink_pairs(word, "fill") or [(0, 0)])[0]
    fields = [word, "".join(re.findall(ICON, text)) or "own", f"{in_use:d} {large} {small}"]
    for ink, line in strokes:
        kept = simplified([(point - corner) * scale for point in line])
        fields.append(" ".join([str(ink), *(f"{round(p.real)} {round(p.imag)}" for p in kept)]))
    return "\t".join(fields) + "\n"


def sources() -> dict[str, list[str]]:
    """Each word's pictures, in the notation."""
    found: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("pictures.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            word, text = line.split(": ", 1)
            found.setdefault(word, []).append(text)
    return found
