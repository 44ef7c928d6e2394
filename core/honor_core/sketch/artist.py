"""The bot that draws: it takes a stored picture of the word, and varies it each time."""

from collections.abc import Iterator
from itertools import pairwise
from math import sin, tau

from honor_core.chance import Stream
from honor_core.errors import UsageError
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool
from honor_core.sketch.pictures import Picture, pictures
from honor_core.sketch.strokes import Stroke, fitted
from honor_core.sketch.vocabulary import known_as

PIXELS_A_MARK = 4
# The canvas is coarse: any more than these, and details run into each other.
_SMALLEST = 0.88
_TILT = 0.04
_STRETCH = 0.07
_WOBBLE = 0.3
_WOBBLE_PIXELS = 34


def draw(word: str, chance: Stream) -> tuple[Mark, ...]:
    """Marks of about equal length, so that an even rate of them looks like a moving hand."""
    known = known_as(word)
    if known is None:
        raise UsageError(f"Bots can't draw {word!r}. `honor words` lists what they know.")
    return trace(chance.choice(pictures(known)), chance)


def trace(picture: Picture, chance: Stream) -> tuple[Mark, ...]:
    tilt = chance.uniform(-_TILT, _TILT)
    stretch = chance.uniform(1 - _STRETCH, 1 + _STRETCH)
    turned = [[(x * stretch - y * tilt, y + x * tilt) for x, y in s] for s in picture.strokes]
    size = chance.uniform(_SMALLEST, 0.98)
    shift = chance.uniform(-0.5, 0.5) * (1 - size) * WIDTH
    phases = chance.uniform(0, tau), chance.uniform(0, tau)

    marks: list[Mark] = []
    for stroke, ink in zip(fitted(turned, size), picture.inks, strict=True):
        pixels = _thinned(list(_walk(stroke, shift, phases)))
        for start in range(0, len(pixels), PIXELS_A_MARK):
            points = tuple(pixels[start : start + PIXELS_A_MARK])
            marks.append(Mark(Tool.MORE if start else Tool.PEN, points, ink))
    return tuple(marks)


def _walk(stroke: Stroke, shift: float, phases: tuple[float, float]) -> Iterator[Point]:
    """The pixels under the pen. The wobble depends on place, so lines that met still meet."""
    last = None
    for (x0, y0), (x1, y1) in pairwise((stroke[0], *stroke)):
        steps = int(1.2 * max(abs(x1 - x0), abs(y1 - y0))) + 1
        for step in range(1, steps + 1):
            x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            column = round(x + shift + _WOBBLE * sin(y * tau / _WOBBLE_PIXELS + phases[0]))
            row = round(y + _WOBBLE * sin(x * tau / _WOBBLE_PIXELS + phases[1]))
            pixel = min(max(column, 0), WIDTH - 1), min(max(row, 0), HEIGHT - 1)
            if pixel != last:
                yield (last := pixel)


def _thinned(pixels: list[Point]) -> list[Point]:
    """Without the doubled pixels at a slope's steps."""
    kept = pixels[:1]
    for n in range(1, len(pixels) - 1):
        (x0, y0), (x1, y1) = kept[-1], pixels[n + 1]
        if not abs(x1 - x0) == abs(y1 - y0) == 1 or _is_corner(pixels, n):
            kept.append(pixels[n])
    return kept + pixels[1:][-1:]


def _is_corner(pixels: list[Point], n: int) -> bool:
    """Whether two straight runs meet squarely at this pixel."""
    (x0, y0), (x1, y1) = pixels[max(n - 2, 0)], pixels[min(n + 2, len(pixels) - 1)]
    return abs(x1 - x0) == abs(y1 - y0) == 2 and pixels[n] in ((x0, y1), (x1, y0))
