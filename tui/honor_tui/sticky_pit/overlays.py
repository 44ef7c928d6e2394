"""Marks on the board: legal moves, the last move, risk, and where traffic may stop."""

from collections import defaultdict
from collections.abc import Container, Mapping

from textual.geometry import Region

from honor_core.sticky_pit.board import FACES, Square
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import drive
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, RED, SELECTED, Colour, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.picker import Picker, origin_of, target_of
from honor_tui.sticky_pit.scenery import paint_coordinates
from honor_tui.sticky_pit.vehicles import PAINT

_DANGER = Colour("#d92b20", "#ff5a48")
_CHALK = Colour("#ffffff", "#14161f", 15, 0)
_SURE = 0.75
"""From this chance up, a square has the deepest shade."""


def percent(chance: float) -> str:
    """Never 0% or 100% unless that is exact."""
    return f"{round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))}%"


def shade_risk(surface: Surface, grid: Grid, chances: Mapping[Square, float], look: Look) -> None:
    for square, chance in chances.items():
        depth = min(1.0, chance / _SURE)
        if look.shades:
            colour = c.ASPHALT.towards(_DANGER, 0.15 + 0.85 * depth if chance else 0)
            surface.fill(grid.inside(square), " ", Ink(bg=colour))
        else:
            grade, inside = min(2, int(3 * depth)), grid.inside(square)
            # ASCII has no shades, and its densest characters are the shapes of pawns.
            shade = "!" * (grade + 1) if look.ascii else "░▒▓"[grade] * inside.width
            for y in inside.line_range:
                shown = shade if chance and (y == inside.y or not look.ascii) else ""
                surface.put(inside.x, y, shown.center(inside.width), Ink(RED))


def label_risk(surface: Surface, grid: Grid, chances: Mapping[Square, float]) -> None:
    for square, chance in chances.items():
        x, y = grid.foot(square)
        label = percent(chance).rjust(3)
        surface.put(x - 1, y, label, Ink(_CHALK, bold=chance > 0))


def paint_path(
    surface: Surface,
    grid: Grid,
    origin: Square,
    target: Square,
    ink: Ink,
    covered: Container[tuple[int, int]] = (),
) -> None:
    """A dotted line, to go under whatever stands on it. It leaves out the `covered` cells."""
    start, end = grid.middle(origin), grid.middle(target)
    dots = abs(end.y - start.y) or abs(end.x - start.x) // 2
    for dot in range(dots):
        x, y = (round(a + (b - a) * dot / dots) for a, b in zip(start, end, strict=True))
        if (x, y) not in covered:
            surface.put(x, y, "•", ink)


def paint_reach(surface: Surface, grid: Grid, view: View, piece: Piece) -> None:
    """A ring on each square that any pawn can go to."""
    for square in set(map(target_of, view.options)):
        if square is not None:
            x, y = grid.middle(square)
            if grid.rows > 2:
                surface.box(Region(x - 2, y - 1, 5, 3), ink=piece.ink)
                surface.put(x - 1, y, "   ")
            else:
                surface.put(x - 2, y, " ( ) ", piece.ink)


def paint_cursor(surface: Surface, grid: Grid, picker: Picker, piece: Piece, look: Look) -> None:
    """Number the chosen pawn's squares, and frame it and the one that it would go to."""
    for number, option in enumerate(picker.numbered, 1):
        if (square := target_of(option)) is not None:
            x, y = grid.middle(square)
            colour = _CHALK if option == picker.current else piece.colour
            label = f" {number} " if number < 10 else " · "
            surface.put(x - 1, y, label, Ink(colour, PAPER, bold=True, reverse=True))
    if (pawn := origin_of(picker.current)) is not None:
        _frame(surface, grid, pawn, "[][]" if look.ascii else "╭╮╰╯")
    if (target := target_of(picker.current)) is not None:
        _frame(surface, grid, target, "><><" if look.ascii else "┏┓┗┛")
        paint_coordinates(surface, grid, target, SELECTED)


def paint_stops(surface: Surface, grid: Grid, view: View) -> None:
    """For each face of the die, the square where that roll for traffic would end."""
    stops: dict[Square, list[Span]] = defaultdict(list)
    for roll in FACES:
        run = drive(view.traffic, roll)
        ink = Ink(PAINT[run.forward.vehicle], c.BLACK, bold=True, reverse=True)
        stops[run.forward.path[-1]].append((f" {roll}{'!' if run.backward else ' '}", ink))
    for square, rolls in stops.items():
        x, y = grid.foot(square) if square in view.taken() else grid.middle(square)
        surface.put(x - width_of(rolls) // 2, y, rolls)


def _frame(surface: Surface, grid: Grid, square: Square, corners: str) -> None:
    inside, ink = grid.inside(square), Ink(_CHALK, bold=True)
    arm = {"╭": "─", "┏": "━"}.get(corners[0], "") * (grid.scale >= Scale.LARGE)
    for y, pair in ((inside.y, corners[:2]), (inside.bottom - 1, corners[2:])):
        surface.put(inside.x - 1, y, pair[0] + arm, ink)
        surface.right(inside.right + 1, y, arm + pair[1], ink)
