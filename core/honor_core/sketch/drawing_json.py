"""Turns the JSON of a drawing into strokes: Quick, Draw!'s lists of x and y, or stroke-3."""

import json
from typing import Any

from honor_core.errors import HonorError
from honor_core.sketch.marks import MAX_POINTS
from honor_core.sketch.strokes import Stroke

MAX_LINE = 2_000_000
"""The longest line, in characters."""
_FURTHEST = 1e12


class BadDrawingError(HonorError):
    """One line is not a drawing. The lines after it may be."""


def parsed(line: str, longest: int) -> Any:
    if len(line) > longest:
        raise BadDrawingError(f"it is over {longest:,} characters long")
    try:
        return json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise BadDrawingError("it is not JSON") from None


def drawings_in(value: Any) -> list[Any]:
    """The drawings of an array, or else the value itself."""
    match value:
        case {"drawings": list(several)} if "drawing" not in value:
            return several
        case [dict(), *_] | [[[list(), *_], *_], *_]:
            return list(value)
        # A stroke has two or three lists, so more than that are the points of stroke-3.
        case [list(), *_] if all(map(_is_stroke_3, value)) and max(map(len, value)) > 3:
            return list(value)
    return [value]


def strokes_of(value: Any) -> list[Stroke]:
    drawing = value.get("drawing") if isinstance(value, dict) else value
    if isinstance(drawing, str) and drawing.startswith("["):
        # As the CSV form has it, once a tool has turned that into JSON.
        drawing = parsed(drawing, MAX_LINE)
    if not isinstance(drawing, list):
        raise BadDrawingError('it has no "drawing" list')
    if drawing and _is_numbers(drawing[0]) and len(drawing[0]) == 3:
        strokes = _from_stroke_3(drawing)
    else:
        strokes = [_stroke(number, stroke) for number, stroke in enumerate(drawing, 1)]
    points = sum(map(len, strokes))
    if not points:
        raise BadDrawingError("its drawing has no points")
    if points > MAX_POINTS:
        raise BadDrawingError(f"its drawing has over {MAX_POINTS:,} points")
    return strokes


def _is_numbers(values: Any) -> bool:
    return isinstance(values, list) and all(
        type(n) in (int, float) and abs(n) <= _FURTHEST for n in values
    )


def _is_step(point: Any) -> bool:
    return _is_numbers(point) and len(point) == 3 and point[2] in (0, 1)


def _is_stroke_3(drawing: Any) -> bool:
    return isinstance(drawing, list) and all(map(_is_step, drawing))


def _from_stroke_3(steps: list[Any]) -> list[Stroke]:
    """Each point is an offset from the last, and a 1 lifts the pen after it."""
    strokes: list[list[tuple[float, float]]] = [[]]
    x = y = 0.0
    for number, step in enumerate(steps, 1):
        if not _is_step(step):
            raise BadDrawingError(f"point {number} is not stroke-3's [dx, dy, 0 or 1]")
        x, y = x + step[0], y + step[1]
        strokes[-1].append((x, y))
        if step[2]:
            strokes.append([])
    return [stroke for stroke in strokes if stroke]


def _stroke(number: int, stroke: object) -> Stroke:
    match stroke:
        # The data set's raw files have a third list, of times.
        case [list(xs), list(ys)] | [list(xs), list(ys), list()] if len(xs) == len(ys):
            if _is_numbers(xs + ys):
                return list(zip(xs, ys, strict=True))
            raise BadDrawingError(f"stroke {number} has a coordinate that is not a usable number")
        case [[_, _], [_, _], [_, _], [_, _], *_] | [dict(), *_]:
            raise BadDrawingError(f"stroke {number} is a list of points, not of x and of y")
        case [_, _, _, _, _] if _is_numbers(stroke):
            raise BadDrawingError("it has five numbers to a point (stroke-5), and not three")
    raise BadDrawingError(f"stroke {number} is not a list of x and an equally long list of y")
