"""Data augmentation: redraws a training drawing as a player might, differently every time."""

from collections.abc import Sequence
from functools import cached_property
from math import cos, exp, sin
from random import Random

from honor_core.sketch.arrays import Floats, NDArray, np
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import COLOURS, HEIGHT, WIDTH, Mark, Tool
from honor_core.sketch.preprocess import see
from honor_core.sketch.strokes import Stroke

Segments = NDArray[np.float64]
"""Shaped (segment, start or end, x or y), in the order drawn."""

_ROOM = np.array([WIDTH - 1, HEIGHT - 1])


class Example:
    def __init__(self, strokes: Sequence[Stroke]) -> None:
        self._strokes = strokes

    @cached_property
    def by_mouse(self) -> Segments:
        return _segments(self._strokes)

    @cached_property
    def by_keyboard(self) -> Segments:
        return _segments([straightened(stroke) for stroke in self._strokes])


def _segments(strokes: Sequence[Stroke]) -> Segments:
    return np.array(
        [pair for s in strokes for pair in zip(s, s[1:] or s, strict=False)], dtype=np.float64
    )


def straightened(stroke: Stroke, tolerance: float = 10.0) -> Stroke:
    """The stroke in the eight directions of the cursor keys, within `tolerance` of 255."""
    (x0, y0), (x1, y1) = stroke[0], stroke[-1]
    dx, dy = x1 - x0, y1 - y0
    slant = min(abs(dx), abs(dy))
    if len(stroke) > 2:
        length = abs(complex(dx, dy))
        away = [
            abs(dx * (y - y0) - dy * (x - x0)) / length
            if length > 2 * tolerance
            else abs(complex(x - x0, y - y0))
            for x, y in stroke[1:-1]
        ]
        if max(away) > tolerance:
            cut = away.index(max(away)) + 1
            return [
                *straightened(stroke[: cut + 1], tolerance),
                *straightened(stroke[cut:], tolerance)[1:],
            ]
    if slant < 1.5 * tolerance:
        bend = (x1, y0) if abs(dx) > abs(dy) else (x0, y1)
    else:
        bend = (x0 + slant * (1 if dx > 0 else -1), y0 + slant * (1 if dy > 0 else -1))
    return [(x0, y0), bend, (x1, y1)]


def scribble(chance: Random) -> list[Stroke]:
    """A picture of nothing: a wandering pen, stray lines, or both."""
    strokes: list[Stroke] = []
    for _ in range(chance.randint(1, 7)):
        x, y, heading = chance.uniform(0, 255), chance.uniform(0, 200), chance.uniform(0, 6.3)
        step, swerve = chance.choice(((12, 0.5), (25, 1.0), (50, 2.0), (120, 3.0)))
        points = [(x, y)]
        for _ in range(chance.randint(1, 500 // step)):
            heading += chance.gauss(0, swerve)
            stride = step * chance.uniform(0.4, 1.6)
            x = min(max(x + stride * cos(heading), 0), 255)
            y = min(max(y + stride * sin(heading), 0), 200)
            points.append((x, y))
        strokes.append(points)
    return strokes


def redraw(example: Example, chance: Random) -> Floats:
    """A random variation of the drawing, as the network's input."""
    by_keyboard = chance.random() < 0.08
    segments = example.by_keyboard if by_keyboard else _bent(example.by_mouse, chance)
    if chance.random() < 0.5:
        segments = segments * (-1, 1)
    segments = segments - segments.min(axis=(0, 1))
    size = 1.0 if chance.random() < 0.3 else chance.uniform(0.5, 1.0)
    segments *= size / max((segments.max(axis=(0, 1)) / _ROOM).max(), 1e-9)
    segments += (_ROOM - segments.max(axis=(0, 1))) * (chance.random(), chance.random())
    path = _path(np.rint(segments))
    if chance.random() < 0.5:
        path = path[: 1 + int(len(path) * chance.uniform(0.38, 0.75))]

    canvas = Canvas()
    grid = np.frombuffer(canvas.pixels, np.uint8).reshape(HEIGHT, WIDTH)
    grid[path[:, 1], path[:, 0]] = 1
    if size > 0.7 and chance.random() < 0.12:
        grid[1:] |= grid[:-1].copy()
        grid[:, 1:] |= grid[:, :-1].copy()
    for _ in range(chance.randint(1, 3) if chance.random() < 0.06 else 0):
        x, y = path[[chance.randrange(len(path)) for _ in range(3)]].sum(axis=0) // 3
        if not grid[y, x]:
            ink = chance.choice((1, chance.randint(2, COLOURS)))
            canvas.apply(Mark(Tool.FILL, ((int(x), int(y)),), ink))
    if chance.random() < 0.05:
        x, y = path[chance.randrange(len(path))].tolist()
        wipe = (x, y), (x + chance.randint(-5, 5), y + chance.randint(-5, 5))
        canvas.apply(Mark(Tool.ERASER, wipe, width=chance.randint(1, 2)))
    return see(canvas.pixels)


def _bent(segments: Segments, chance: Random) -> Segments:
    """Turned, sheared, stretched and warped, each a little."""
    turn, shear, stretch = chance.gauss(0, 0.07), chance.gauss(0, 0.05), exp(chance.gauss(0, 0.1))
    phases = chance.uniform(0, 6.3), chance.uniform(0, 6.3)
    segments = segments + chance.uniform(0, 8) * np.sin(segments / 50 + phases)
    return segments @ np.array([[stretch * cos(turn), sin(turn)], [shear - sin(turn), cos(turn)]])


def _path(segments: Segments) -> NDArray[np.intp]:
    """The pixels along the segments, in order. The canvas is too slow for a million pictures."""
    starts, spans = segments[:, 0], segments[:, 1] - segments[:, 0]
    steps = np.abs(spans).max(axis=1).astype(np.intp)
    owner = np.repeat(np.arange(len(steps)), steps + 1)
    along = np.arange(len(owner)) - (np.cumsum(steps + 1) - steps - 1)[owner]
    points = starts[owner] + spans[owner] * (along / np.maximum(steps, 1)[owner])[:, None]
    return np.floor(points + 0.5).astype(np.intp)
