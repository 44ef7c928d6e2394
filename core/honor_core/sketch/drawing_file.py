"""Reads drawings in the Quick, Draw! format: one JSON object a line, perhaps gzipped."""

import gzip
import io
import json
from collections.abc import Iterator

from honor_core.errors import HonorError
from honor_core.sketch.encodings import wide_encoding
from honor_core.sketch.marks import MAX_POINTS
from honor_core.sketch.strokes import Stroke

MAX_LINE = 2_000_000
"""The longest line, in characters."""
_FURTHEST = 1e12
_GZIP = b"\x1f\x8b"


class BadDrawingError(HonorError):
    """One line is not a drawing. The lines after it may be."""


def numbered_lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is cut just past `MAX_LINE`."""
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
    text = io.TextIOWrapper(source, wide_encoding(source.peek(64)[:64]) or "utf-8", "replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if line.strip("\ufeff \t\n\x1a"):
            yield number, line
        while len(line) > MAX_LINE and not line.endswith("\n"):
            line = text.readline(MAX_LINE + 1)


def read_drawing(line: str) -> list[Stroke]:
    """The line's `drawing`, and nothing else that it holds. A bare list of strokes will do."""
    if len(line) > MAX_LINE:
        raise BadDrawingError(f"it is over {MAX_LINE:,} characters long")
    try:
        parsed = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise BadDrawingError("it is not JSON") from None
    drawing = parsed.get("drawing") if isinstance(parsed, dict) else parsed
    if not isinstance(drawing, list):
        raise BadDrawingError('it has no "drawing" list')
    strokes = [_stroke(number, stroke) for number, stroke in enumerate(drawing, 1)]
    points = sum(map(len, strokes))
    if not points:
        raise BadDrawingError("its drawing has no points")
    if points > MAX_POINTS:
        raise BadDrawingError(f"its drawing has over {MAX_POINTS:,} points")
    return strokes


def _stroke(number: int, stroke: object) -> Stroke:
    match stroke:
        # The data set's raw files have a third list, of times.
        case [list(xs), list(ys)] | [list(xs), list(ys), list()] if len(xs) == len(ys):
            if all(type(n) in (int, float) and abs(n) <= _FURTHEST for n in xs + ys):
                return list(zip(xs, ys, strict=True))
            raise BadDrawingError(f"stroke {number} has a coordinate that is not a usable number")
    raise BadDrawingError(f"stroke {number} is not a list of x and an equally long list of y")
