"""Drawings as lines through points of any scale, and how they are put on the canvas."""

from collections.abc import Sequence

from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Tool

Stroke = Sequence[tuple[float, float]]


def fitted(strokes: Sequence[Stroke], size: float = 1.0) -> list[Stroke]:
    """The strokes in canvas pixels: centred, in proportion, and filling it at a size of 1."""
    xs = [x for stroke in strokes for x, _ in stroke]
    ys = [y for stroke in strokes for _, y in stroke]
    if not xs:
        return []
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    unit = max((right - left) / (WIDTH - 1), (bottom - top) / (HEIGHT - 1)) / size or 1.0
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2
    return [
        [
            ((x - middle_x) / unit + (WIDTH - 1) / 2, (y - middle_y) / unit + (HEIGHT - 1) / 2)
            for x, y in stroke
        ]
        for stroke in strokes
    ]


def snapped(strokes: Sequence[Stroke]) -> list[Mark]:
    """A pen mark for each stroke, through the nearest pixels."""
    return [Mark(Tool.PEN, tuple((round(x), round(y)) for x, y in stroke)) for stroke in strokes]
