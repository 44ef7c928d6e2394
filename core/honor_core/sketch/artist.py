"""The bot that draws: it takes a stored picture of the word, and varies it each time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import sin, tau
from operator import ne

from honor_core.chance import Stream
from honor_core.errors import UsageError
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.colouring import BLACK, copied, fills_within, pen_marks
from honor_core.sketch.colouring import PIXELS_A_MARK as PIXELS_A_MARK
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point
from honor_core.sketch.pictures import Picture, PixelPicture, drawable_words, every_picture
from honor_core.sketch.strokes import Stroke, fitted
from honor_core.sketch.vocabulary import known_as

# The canvas is coarse: any more than these, and details run into each other.
_SMALLEST = 0.88
_TILT = 0.04
_STRETCH = 0.07
_WOBBLE = 0.3
_WOBBLE_PIXELS = 34
_WIDER = 2


def draw(word: str, chance: Stream) -> tuple[Mark, ...]:
    """The outline first, then the other lines, then the fills."""
    known = word if word in drawable_words() else known_as(word)
    if known not in drawable_words():
        raise UsageError(
            f"Bots can't draw {word!r}. `honor words --drawable` lists what they know."
        )
    return paint(chance.choice(every_picture(known)), chance)


def paint(picture: Picture | PixelPicture, chance: Stream) -> tuple[Mark, ...]:
    if isinstance(picture, PixelPicture):
        return copied(placed(picture, chance), chance)
    # A filled picture's outline is black, and so is any line that a fill would hide.
    to_black = (picture.inks[0], *picture.fills) if any(picture.fills) else ()
    inks = tuple(BLACK if ink in to_black else ink for ink in picture.inks)
    lines = trace(replace(picture, inks=inks), chance)
    return (*lines, *fills_within(Canvas(lines).pixels, *picture.fills))


def placed(picture: PixelPicture, chance: Stream) -> dict[Point, int]:
    """The inked pixels of one version: widened a little, facing either way, and off centre."""
    columns = list(zip(*chance.choice(picture.versions), strict=True))
    for _ in range(min(chance.below(_WIDER + 1), WIDTH - len(columns))):
        # Doubling a column that is like the next thickens no line.
        unlike = [sum(map(ne, one, other)) for one, other in pairwise(columns)]
        at = chance.choice(sorted(range(len(unlike)), key=unlike.__getitem__)[:4])
        columns.insert(at, columns[at])
    if picture.may_mirror and chance.below(2):
        columns.reverse()
    spare = WIDTH - len(columns)
    left, top = spare // 4 + chance.below(spare // 2 + 1), (HEIGHT - len(columns[0])) // 2
    return {
        (x, y): ink
        for x, column in enumerate(columns, left)
        for y, ink in enumerate(column, top)
        if ink
    }


def trace(picture: Picture, chance: Stream) -> tuple[Mark, ...]:
    tilt = chance.uniform(-_TILT, _TILT)
    stretch = chance.uniform(1 - _STRETCH, 1 + _STRETCH)
    turned = [[(x * stretch - y * tilt, y + x * tilt) for x, y in s] for s in picture.strokes]
    size = chance.uniform(_SMALLEST, 0.98)
    shift = chance.uniform(-0.5, 0.5) * (1 - size) * WIDTH
    phases = chance.uniform(0, tau), chance.uniform(0, tau)

    marks: list[Mark] = []
    for stroke, ink in zip(fitted(turned, size), picture.inks, strict=True):
        marks += pen_marks(_thinned(list(_walk(stroke, shift, phases))), ink)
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
