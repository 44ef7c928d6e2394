"""Marks on the board: the cursor, the last moves, and the risk on every road."""

from collections.abc import Container, Mapping

from honor_core._moved import keep_old_names
from honor_core.sticky_pit.board import Square
from honor_core.sticky_pit.risk import hit_chances
from honor_core.sticky_pit.state import View
from honor_tui.kit.look import Look
from honor_tui.kit.palette import QUIET, RED, SELECTED, STRONG, Colour, Ink, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import colours as c
from honor_tui.sticky_pit.layout import Grid, Scale
from honor_tui.sticky_pit.picker import Picker, target_of
from honor_tui.sticky_pit.scenery import paint_coordinates
from honor_tui.sticky_pit.targets import paint_targets

_DANGER = Colour("#d92b20", "#ff5a48")
_KERBS = ("▂", "▁", "_", "=")
"""What the kerbs and fences that run along a row are drawn with."""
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


def label_risk(
    surface: Surface,
    grid: Grid,
    chances: Mapping[Square, float],
    taken: Container[Square | None] = (),
) -> None:
    """On a square that is `taken`, the label goes beside the pawn's head."""
    for square, chance in chances.items():
        x, y = grid.foot(square)
        label, ink = percent(chance), Ink(c.CHALK, bold=chance > 0)
        if square in taken:
            surface.put(x + max(1, grid.scale), grid.inside(square).y, label, ink)
        else:
            surface.put(x - 1, y, label.rjust(3), ink)


def paint_path(surface: Surface, grid: Grid, origin: Square, target: Square, ink: Ink) -> None:
    """A dotted line from a small ring, to go under whatever stands on it. It cuts no kerb."""
    start, end = grid.middle(origin), grid.middle(target)
    dots = abs(end.y - start.y) or abs(end.x - start.x) // 3
    for dot in range(dots):
        x, y = (round(a + (b - a) * dot / dots) for a, b in zip(start, end, strict=True))
        # A dot on the edge between two squares moves aside, and one on a kerb is left out.
        x += (x - grid.x) % grid.pitch == 0
        if not dot or surface.glyph_at(x, y) not in _KERBS:
            surface.put(x, y, "·" if dot else "∘", ink._replace(bold=True))


def paint_path_key(surface: Surface) -> None:
    """What the dotted lines are, for the lower edge of the log's box."""
    surface.centre(surface.height - 1, [(" ∘·· ", STRONG), ("rivals' last moves ", QUIET)])


def paint_cursor(
    surface: Surface, grid: Grid, picker: Picker, piece: Piece, look: Look, view: View | None = None
) -> None:
    """Frame the chosen pawn, and mark its targets. Their risk is that in `view`."""
    if picker.pawn is not None:
        _frame(surface, grid, picker.pawn, "[][]" if look.ascii else "┏┓┗┛")
    paint_targets(surface, grid, picker, hit_chances(view, view.seat) if view else {}, look)
    if (target := target_of(picker.current)) is not None:
        paint_coordinates(surface, grid, target, SELECTED)


def _frame(surface: Surface, grid: Grid, square: Square, corners: str) -> None:
    inside, ink = grid.inside(square), Ink(c.CHALK, bold=True)
    arm = "━" * (grid.scale >= Scale.LARGE and corners[0] == "┏")
    for y, pair in ((inside.y, corners[:2]), (inside.bottom - 1, corners[2:])):
        surface.put(inside.x - 1, y, pair[0] + arm, ink)
        surface.right(inside.right + 1, y, arm + pair[1], ink)


keep_old_names(
    __name__,
    paint_reach="honor_tui.sticky_pit._deprecated.paint_reach",
    paint_stops="honor_tui.sticky_pit._deprecated.paint_stops",
)
