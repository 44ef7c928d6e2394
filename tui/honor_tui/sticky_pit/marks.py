"""What is chalked on the board: legal moves, the last move, risk, and where traffic may stop."""

from collections.abc import Mapping

from textual.geometry import Region

from honor_core.sticky_pit.board import FACES, Square, king_steps
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import drive
from honor_tui.kit.look import Look
from honor_tui.kit.palette import PAPER, RED, Colour, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.picker import Picker, origin_of, target_of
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
            glyph = "░▒▓"[min(2, int(3 * depth))] if chance else " "
            surface.fill(grid.inside(square), glyph, Ink(RED))


def label_risk(surface: Surface, grid: Grid, chances: Mapping[Square, float]) -> None:
    for square, chance in chances.items():
        x, y = grid.foot(square)
        label = percent(chance).rjust(3)
        surface.put(x - 1, y - (grid.rows > 3), label, Ink(_CHALK, bold=chance > 0))


def paint_path(surface: Surface, grid: Grid, origin: Square, target: Square, ink: Ink) -> None:
    """A dotted line, to go under whatever stands on it."""
    start, end = grid.middle(origin), grid.middle(target)
    dots = king_steps(origin, target) * (1 + (grid.scale > Scale.SMALL and start.y != end.y))
    for dot in range(dots):
        x, y = (round(a + (b - a) * dot / dots) for a, b in zip(start, end, strict=True))
        surface.put(x, y, "•", ink)


def paint_options(surface: Surface, grid: Grid, picker: Picker, piece: Piece, look: Look) -> None:
    """Every square within reach. The chosen pawn's are numbered, and the cursor is framed."""
    numbered = picker.numbered
    for option in picker.options:
        if option not in numbered and (square := target_of(option)) is not None:
            x, y = grid.middle(square)
            surface.put(x - 1, y, "( )", Ink(piece.colour, bold=True))
    for number, option in enumerate(numbered, 1):
        if (square := target_of(option)) is not None:
            if option == picker.current:
                _chip(surface, grid, square, str(square).center(3), _CHALK, look)
                _frame(surface, grid.inside(square), "┏┓┗┛", Ink(_CHALK, bold=True), look)
            else:
                label = f" {number} " if number < 10 else " · "
                _chip(surface, grid, square, label, piece.colour, look)
    if (pawn := origin_of(picker.current)) is not None:
        _frame(surface, grid.inside(pawn), "╭╮╰╯", Ink(_CHALK, bold=True), look)


def paint_stops(surface: Surface, grid: Grid, view: View) -> None:
    """For each face of the die, the square where that roll for traffic would end."""
    for roll in reversed(FACES):
        run = drive(view.traffic, roll)
        x, y = grid.middle(run.forward.path[-1])
        ink = Ink(PAINT[run.forward.vehicle], c.BLACK, bold=True, reverse=True)
        edge = x - grid.pitch // 2 + 1 if run.forward.path[-1] in view.taken() else x
        surface.put(edge, y, f"{roll}!" if run.backward else str(roll), ink)


def _chip(
    surface: Surface, grid: Grid, square: Square, label: str, colour: Colour, look: Look
) -> None:
    x, y = grid.middle(square)
    left, right = "[]" if look.ascii else "▐▌"
    face = Ink(colour, PAPER, bold=True, reverse=True)
    surface.put(x - 2, y, [(left, Ink(colour)), (label, face), (right, Ink(colour))])


def _frame(surface: Surface, inside: Region, corners: str, ink: Ink, look: Look) -> None:
    left, right = inside.x - 1, inside.right
    places = (
        (left, inside.y),
        (right, inside.y),
        (left, inside.bottom - 1),
        (right, inside.bottom - 1),
    )
    for (x, y), glyph in zip(places, "><><" if look.ascii else corners, strict=True):
        surface.put(x, y, glyph, ink)
