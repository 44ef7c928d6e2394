"""Turns a picture's pixels into the marks that a person would make: lines, and then fills."""

from collections.abc import Iterator, Mapping, Sequence

from honor_core.chance import Stream
from honor_core.sketch.marks import HEIGHT, WIDTH, Mark, Point, Tool

PIXELS_A_MARK = 4
BLACK = 1
_DAB = 3
"""A patch of up to this many pixels is coloured with the pen."""
_LARGE = 0.4
"""A patch is large if it is this fraction of the largest."""
_SIDES = (1, 0), (0, 1), (-1, 0), (0, -1)
_STEPS = (*_SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1))
_CANVAS = frozenset((x, y) for x in range(WIDTH) for y in range(HEIGHT))


def pen_marks(pixels: Sequence[Point], ink: int) -> Iterator[Mark]:
    """One stroke in marks of equal length, so that an even rate of them looks like a hand."""
    for start in range(0, len(pixels), PIXELS_A_MARK):
        points = tuple(pixels[start : start + PIXELS_A_MARK])
        yield Mark(Tool.MORE if start else Tool.PEN, points, ink)


def copied(inks: Mapping[Point, int], chance: Stream) -> tuple[Mark, ...]:
    """Marks that give exactly these pixels: the outline, the other lines, then the fills."""
    by_ink = {ink: {at for at in inks if inks[at] == ink} for ink in sorted(set(inks.values()))}
    black = by_ink.pop(BLACK, set())
    coloured = [(patch, ink) for ink, pixels in by_ink.items() for patch in _patches(pixels)]
    penned: set[Point] = set()
    lines: dict[int, set[Point]] = {}
    fills = []
    # A patch needs the pen only where no line holds its fill in yet, so the small ones go first.
    for patch, ink in (black, BLACK), *sorted(coloured, key=lambda item: len(item[0])):
        rim = {at for at in patch if any(p not in patch and p not in penned for p in _beside(at))}
        for inside in _patches(patch - rim):
            if len(inside) <= _DAB:
                rim |= inside
            else:
                fills.append((inside, ink))
        penned |= rim
        lines.setdefault(ink, set()).update(rim)

    around = set().union(*filter(_is_open, _patches(set(_CANVAS.difference(inks)))))
    edge = {at for at in inks if _is_open({at}) or not around.isdisjoint(_beside(at))}
    outline = lines[BLACK] & edge
    lines[BLACK] -= outline
    marks: list[Mark] = []
    for ink, pixels in (BLACK, outline), *lines.items():
        for stroke in sorted(_strokes(pixels, chance), key=lambda stroke: len(stroke) < 8):
            marks += pen_marks(stroke, ink)
    fills.sort(key=lambda item: -len(item[0]))
    return (*marks, *(_fill(patch, ink) for patch, ink in fills))


def fills_within(pixels: bytes | bytearray, large: int, small: int) -> Iterator[Mark]:
    """Fills for the paper that a drawing's lines enclose. An ink of 0 leaves those patches."""
    paper = {(x, y) for x, y in _CANVAS if not pixels[y * WIDTH + x]}
    closed = sorted((p for p in _patches(paper) if not _is_open(p)), key=len, reverse=True)
    for patch in closed:
        if ink := large if len(patch) >= _LARGE * len(closed[0]) else small:
            yield _fill(patch, ink)


def _fill(patch: set[Point], ink: int) -> Mark:
    return Mark(Tool.FILL, (sorted(patch)[len(patch) // 2],), ink)


def _beside(at: Point) -> list[Point]:
    return [(at[0] + dx, at[1] + dy) for dx, dy in _SIDES]


def _is_open(patch: set[Point]) -> bool:
    return any(x in (0, WIDTH - 1) or y in (0, HEIGHT - 1) for x, y in patch)


def _patches(pixels: set[Point]) -> Iterator[set[Point]]:
    """The parts that one fill each would cover, from left to right."""
    left = set(pixels)
    while left:
        patch = [min(left)]
        left.remove(patch[0])
        for at in patch:
            found = left.intersection(_beside(at))
            left -= found
            patch += found
        yield set(patch)


def _strokes(pixels: set[Point], chance: Stream) -> Iterator[list[Point]]:
    """Paths that cover the pixels. Each begins near the end of the one before."""
    left = set(pixels)
    x, y = chance.below(WIDTH), chance.below(HEIGHT)
    while left:
        _, start = min((abs(at[0] - x) + abs(at[1] - y), at) for at in left)
        left.remove(start)
        stroke = [start]
        for _ in range(2):
            stroke.reverse()
            _extend(stroke, left)
        x, y = stroke[-1]
        yield stroke


def _extend(stroke: list[Point], left: set[Point]) -> None:
    """Follows a line to its end, taking its pixels out of `left`."""
    steps: Sequence[Point] = _STEPS
    while True:
        x, y = stroke[-1]
        step = next(((dx, dy) for dx, dy in steps if (x + dx, y + dy) in left), None)
        if step is None:
            return
        stroke.append((x + step[0], y + step[1]))
        left.remove(stroke[-1])
        steps = (step, *_STEPS) if step in _SIDES else _STEPS
