"""The spinner: a round dial, and a needle at any angle. Angles are turns, clockwise from 12."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from textual.geometry import Size

from honor_tui.amulet.scenery import painterly
from honor_tui.amulet.sprites import PAINTS
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, PAPER, QUIET, SELECTED, STRONG, Colour, Ink
from honor_tui.kit.surface import Surface

__all__ = ["angle_of", "paint_spinner", "value_at"]

SPIN_SECONDS = 0.9
_SPIN_FRAMES = 18
"""Each move of the needle costs bytes, so it makes only this many, however slowly it turns."""
_SMALLEST_DIAL = Size(11, 5)
_MOST_ROWS = 30
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_CORNERS = ((0.25, 0.5), (0.75, 0.5), (0.25, 1.5), (0.75, 1.5))
"""The middle of each quarter of a cell, in a measure where a cell is 1 wide and 2 high."""
_WEDGES = (
    Colour("#f7eecb", "#ffe58a"),
    Colour("#f0b45a", "#f5a962"),
    Colour("#9fd0b0", "#9ad0ae"),
    Colour("#f09a8a", "#f2998a"),
)
_RIM = Colour("#8a5a33", "#84532c")
_NEEDLE = PAINTS["k"]


def angle_of(value: int, sides: int) -> float:
    """The middle of a number's wedge."""
    return (value - 1) / sides


def value_at(angle: float, sides: int) -> int:
    return round(angle * sides) % sides + 1


def angle_during_spin(start: float, value: int, sides: int, progress: float) -> float:
    """The needle goes round once and on to the number, slowing evenly as friction would make it."""
    sweep = 1 + (angle_of(value, sides) - start) % 1
    time = int(progress * _SPIN_FRAMES) / _SPIN_FRAMES
    return (start + sweep * (1 - (1 - time) ** 2)) % 1


def paint_spinner(
    surface: Surface,
    sides: int,
    angle: float | None,
    look: Look,
    clicked: Callable[[], object] | None = None,
) -> None:
    """Paint the dial, or just the number where a dial does not fit.

    With no angle, nobody has spun yet: the needle rests between two numbers.
    """
    if clicked:
        surface.spot(surface.region, clicked)
    if surface.width < _SMALLEST_DIAL.width or surface.height < _SMALLEST_DIAL.height:
        number = "-" if angle is None else str(value_at(angle, sides))
        label = "Spin " if surface.width >= 5 + len(number) else ""
        surface.centre((surface.height - 1) // 2, [(label, QUIET), (number, ACCENT)])
        return
    height = min(surface.height, (surface.width + 3) // 2, _MOST_ROWS)
    _paint_dial(surface.window(surface.middle(2 * height + 1, height)), sides, angle, look)


def _paint_dial(surface: Surface, sides: int, angle: float | None, look: Look) -> None:
    size = Size(surface.width, surface.height)
    radius = min(size.width / 2, size.height)
    pointing = -0.5 / sides if angle is None else angle
    if painterly(look):
        surface.paste(0, 0, _dial(size, sides))
        _paint_needle(surface, sides, pointing)
        plain, lit = Ink(_NEEDLE, bold=True), Ink(PAINTS["w"], PAINTS["R"], bold=True)
        reach = radius * (0.66 if 8 <= radius < 12 else 0.72)
    else:
        _draw(surface, radius, pointing)
        plain, lit, reach = STRONG, SELECTED, radius - (1 if radius < 8 else 3)
    for value in range(1, sides + 1):
        x, y = _cell(size, angle_of(value, sides), reach)
        if angle is not None and value == value_at(angle, sides):
            wide = radius >= 8
            surface.put(x - wide, y, f" {value} " if wide else str(value), lit)
        else:
            surface.put(x, y, str(value), plain)


def _cell(size: Size, angle: float, reach: float) -> tuple[int, int]:
    x = size.width / 2 + reach * sin(angle * tau)
    y = size.height - reach * cos(angle * tau)
    return int(round(x, 6)), int(round(y / 2, 6))


def _colour_at(x: float, y: float, radius: float, sides: int) -> Colour:
    distance = hypot(x, y)
    if distance > radius:
        return PAPER
    if radius >= 8 and distance > radius - 1:
        return _RIM
    wedge = value_at(atan2(x, -y) / tau, sides) - 1
    # Neighbours must differ, the last and the first as well.
    return _WEDGES[wedge % (3 if sides in (5, 6, 9) else 4)]


def _quarters(size: Size, column: int, row: int) -> list[tuple[float, float]]:
    return [(column + x - size.width / 2, 2 * row + y - size.height) for x, y in _CORNERS]


def _blend(colours: list[Colour]) -> tuple[str, Ink]:
    """Four quarters as one cell, which can hold only two colours."""
    commonest = [colour for colour, _ in Counter(colours).most_common()]
    if len(commonest) == 1:
        return " ", Ink(bg=commonest[0])
    front = next((c for c in (_NEEDLE, PAPER) if c in commonest), commonest[1])
    back = next(colour for colour in commonest if colour != front)
    glyph = _QUARTERS[sum(1 << bit for bit, colour in enumerate(colours) if colour == front)]
    return glyph, Ink(front, back)


@lru_cache(maxsize=4)
def _dial(size: Size, sides: int) -> Surface:
    dial, radius = Surface(*size), min(size.width / 2, size.height)
    for row in range(size.height):
        for column in range(size.width):
            points = _quarters(size, column, row)
            dial.put(column, row, *_blend([_colour_at(x, y, radius, sides) for x, y in points]))
    return dial


def _paint_needle(surface: Surface, sides: int, angle: float) -> None:
    for column, row, glyph, ink in _needle(Size(surface.width, surface.height), sides, angle):
        surface.put(column, row, glyph, ink)


@lru_cache(maxsize=16)
def _needle(size: Size, sides: int, angle: float) -> list[tuple[int, int, str, Ink]]:
    radius = min(size.width / 2, size.height)
    length, hub = radius * 0.62, 0.4 + radius * 0.08
    east, north = sin(angle * tau), cos(angle * tau)

    def covers(x: float, y: float) -> bool:
        along, aside = x * east - y * north, abs(x * north + y * east)
        tapered = 0 <= along <= length and aside <= 0.3 + (hub - 0.45) * (1 - along / length)
        return tapered or hypot(x, y) <= hub

    cells = []
    for row in range(size.height):
        for column in range(size.width):
            points = _quarters(size, column, row)
            if hypot(*points[0]) < length + 2 and any(covers(*point) for point in points):
                colours = [_NEEDLE if covers(*p) else _colour_at(*p, radius, sides) for p in points]
                cells.append((column, row, *_blend(colours)))
    return cells


def _draw(surface: Surface, radius: float, angle: float) -> None:
    """The dial and the needle in plain characters."""
    size = Size(surface.width, surface.height)
    middle = size.width // 2
    for row in range(size.height):
        rise = (2 * row + 1 - size.height) / size.height
        half = round(radius * (1 - rise**2) ** 0.5)
        if row in (0, size.height - 1):
            ends = "'" if row else "."
            edge = ends + "-" * (2 * half - 3) + ends
        else:
            sides = "||" if half == round(radius) else "\\/" if rise > 0 else "/\\"
            edge = (" " * (2 * half - 1)).join(sides)
        surface.put(middle - len(edge) // 2, row, edge, QUIET)
    for step in range(2, max(4, int(radius) - 3)):
        surface.put(*_cell(size, angle, step), "•", ACCENT)
    surface.put(*_cell(size, 0, 0), "o", ACCENT)
