"""The pixels that a mark covers.

Only integers are used, so every machine agrees. Loops run over the canvas, never over the
shape, so a shape that reaches far off the canvas costs no more than one that fills it.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool

_MARGIN = 2
"""How far outside the canvas the widest brush can be and still touch it."""


def _square(side: int) -> tuple[Point, ...]:
    reach = range(-((side - 1) // 2), side // 2 + 1)
    return tuple((dx, dy) for dx in reach for dy in reach)


_PENS = (_square(1), _square(2))
_ERASERS = (_square(2), _square(4))


def outline(mark: Mark) -> set[Point]:
    """The canvas pixels under a pen, eraser, line, box or ellipse. Other marks have none."""
    brush = (_ERASERS if mark.tool is Tool.ERASER else _PENS)[mark.width > 1]
    return {
        (x + dx, y + dy)
        for x, y in set(_path(mark))
        for dx, dy in brush
        if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT
    }


def _path(mark: Mark) -> Iterator[Point]:
    if not mark.points:
        return
    first, last = mark.points[0], mark.points[-1]
    match mark.tool:
        case Tool.PEN | Tool.ERASER | Tool.MORE:
            yield first
            for start, end in pairwise(mark.points):
                yield from _line(start, end)
        case Tool.LINE:
            yield from _line(first, last)
        case Tool.BOX:
            for corner in (first[0], last[1]), (last[0], first[1]):
                yield from _line(first, corner)
                yield from _line(corner, last)
        case Tool.ELLIPSE:
            yield from _ellipse(first, last)


def _visible(low: int, high: int, size: int) -> range:
    return range(max(low, -_MARGIN), min(high + 1, size + _MARGIN))


def _line(start: Point, end: Point) -> list[Point]:
    if abs(end[0] - start[0]) >= abs(end[1] - start[1]):
        return _shallow_line(start, end, WIDTH)
    return [(x, y) for y, x in _shallow_line(start[::-1], end[::-1], HEIGHT)]


def _shallow_line(start: Point, end: Point, size: int) -> list[Point]:
    # Sorted, so that a line is the same pixels whichever end it is drawn from.
    (x0, y0), (x1, y1) = (start, end) if start <= end else (end, start)
    run, rise = max(x1 - x0, 1), y1 - y0
    return [(x, y0 + (2 * rise * (x - x0) + run) // (2 * run)) for x in _visible(x0, x1, size)]


def _ellipse(corner: Point, opposite: Point) -> Iterator[Point]:
    """The rim of the solid ellipse in this box: one pixel thick, and closed to a fill."""
    left, right = sorted((corner[0], opposite[0]))
    top, bottom = sorted((corner[1], opposite[1]))
    width, height = right - left + 1, bottom - top + 1

    def inset(y: int) -> int:
        """How many pixels of the box's row lie outside the ellipse on each side."""
        if not top <= y <= bottom:
            return width
        off_centre = abs(2 * y - top - bottom)
        if off_centre <= 1:
            return 0
        span = isqrt(width * width * (height * height - off_centre * off_centre)) // height
        return min((width - span) // 2, (width - 1) // 2)

    for y in _visible(top, bottom, HEIGHT):
        outer = inset(y)
        inner = min(max(outer, inset(y - 1) - 1, inset(y + 1) - 1), (width - 1) // 2)
        for low, high in (left + outer, left + inner), (right - inner, right - outer):
            yield from ((x, y) for x in _visible(low, high, WIDTH))
