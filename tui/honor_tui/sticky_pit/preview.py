"""Where the next roll for traffic may take each vehicle: its way, with a small die at each stop."""

from honor_core.sticky_pit.board import FACES, Square
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Drive, Vehicle, drive, heading
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.look import Depth, Look
from honor_tui.kit.palette import Colour, Ink
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.vehicles import ARROWS, PAINT

_BRAILLE = ("", "⠠⠀", "⡀⠂", "⡠⠂", "⡂⡂", "⡢⡂", "⡆⡆")
_DOTS = ("", ".", ":", ":.", "::", "::.", ":::")
"""By face: its pips. They are not digits, which on the board are keys."""
_DIE_COLOURS = {
    Vehicle.BUS: (Colour("#ffe066", "#5c4600", 0), Colour("#5f5a1c", "#f3dd8a", 3)),
    Vehicle.CAR: (Colour("#ffb4ad", "#8f1510", 15), Colour("#782a28", "#f5b8b2", 1)),
}
"""The pips and the face: paler than the vehicle, so as not to compete with the pawns."""


def small_die(roll: int, vehicle: Vehicle, look: Look) -> Span:
    if look.pixels:
        pips, face = _DIE_COLOURS[vehicle]
        return _BRAILLE[roll], Ink(pips, face, bold=True)
    # With 16 colours the road is a grey on which red is lost.
    backing = c.BLACK if look.depth is Depth.BASIC and not look.light else None
    return f"[{_DOTS[roll]}]", Ink(PAINT[vehicle], backing)


def drives(view: View, vehicle: Vehicle) -> dict[int, Drive]:
    """By roll. Of several rolls that end in the same crash, only the lowest is given."""
    found: dict[Square, tuple[int, Drive]] = {}
    for roll in FACES:
        if (run := drive(view.traffic, roll)).forward.vehicle is vehicle:
            found.setdefault(run.forward.path[-1], (roll, run))
    return dict(found.values())


def paint_ways(surface: Surface, grid: Grid, view: View, look: Look) -> None:
    """Light the arrow of each square that a vehicle may enter. It goes under the vehicles."""
    for vehicle in Vehicle:
        *_, longest = drives(view, vehicle).values()
        for square in longest.forward.path:
            arrow = ARROWS[heading(vehicle, square)]
            surface.put(*grid.middle(square), arrow, Ink(PAINT[vehicle], bold=True))


def paint_dice(surface: Surface, grid: Grid, view: View, look: Look) -> None:
    """A roll that ends in a crash has its die on the other vehicle, with a spark."""
    stops: dict[Square, list[Span]] = {}
    for vehicle in Vehicle:
        for roll, run in drives(view, vehicle).items():
            marks = stops.setdefault(run.forward.path[-1], [])
            marks.append(small_die(roll, vehicle, look))
            if run.backward:
                marks.append(("✶", Ink(c.FIRE, c.BLACK, bold=True)))
    for square, marks in stops.items():
        if view.owner(square) is None:
            x, y = grid.foot(square)
            surface.put(x - (width_of(marks) - 1) // 2, y, marks)
        else:
            x, y, gap = grid.middle(square).x, grid.inside(square).y, 1 + grid.scale
            # Beside a pawn's head, the brackets of a wide die would reach into the next square.
            bare = [(text.strip("[]") if len(text) > 3 else text, ink) for text, ink in marks]
            surface.right(x - gap + 1, y, bare[:1])
            surface.put(x + gap, y, bare[1:])
