"""Rebuilds the drawing bot's pictures from pictures.txt and the icon packages."""

import argparse
import re
import sys
from pathlib import Path

from honor_core.sketch.vocabulary import known_words
from scripts.tracing.notation import ICON, Line, read
from scripts.tracing.sheets import save_sheets

SOURCES = Path(__file__).with_name("pictures.txt")
TARGET = Path(__file__).resolve().parents[2] / "core/honor_core/sketch/data/pictures.tsv"
HEADER = """\
# Made by scripts/icons. Word, source, then the strokes: each an ink and x y pairs.
# Pictures from Lucide and Tabler Icons keep their licences: see CREDITS.md.
"""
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


def row(word: str, text: str) -> str:
    strokes = read(text)
    points = [point for _, line in strokes for point in line]
    corner = complex(min(p.real for p in points), min(p.imag for p in points))
    scale = GRID / max(extent(points).real, extent(points).imag)
    # The outline first, then the other large strokes, then the details, each lot as written.
    largest = max(abs(extent(line)) for _, line in strokes)
    strokes.sort(key=lambda s: [abs(extent(s[1])) < largest * share for share in (1, 0.5, 0.2)])
    fields = [word, "".join(re.findall(ICON, text)) or "own"]
    for ink, line in strokes:
        kept = simplified([(point - corner) * scale for point in line])
        fields.append(" ".join([str(ink), *(f"{round(p.real)} {round(p.imag)}" for p in kept)]))
    return "\t".join(fields) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/icons", description=__doc__)
    parser.add_argument("--sheets", type=Path, metavar="FOLDER", help="also save contact sheets")
    options = parser.parse_args()
    lines = SOURCES.read_text(encoding="utf-8").splitlines()
    sources = [line.split(": ", 1) for line in lines if line and not line.startswith("#")]
    if odd := {word for word, _ in sources} ^ set(known_words()):
        sys.exit(f"In only one of pictures.txt and the known words: {', '.join(sorted(odd))}.")
    TARGET.write_bytes((HEADER + "".join(row(word, text) for word, text in sources)).encode())
    print(f"{len(sources)} pictures of {len(known_words())} words.")
    if options.sheets:
        save_sheets(known_words(), options.sheets)


if __name__ == "__main__":
    main()
