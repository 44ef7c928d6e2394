"""Release 1.0's marks and colours that the board no longer uses."""

from honor_core.sticky_pit.state import View
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Colour, Piece
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.picker import target_of
from honor_tui.sticky_pit.preview import paint_dice

ZEBRA = Colour("#777b86", "#f6f6f6", 7, 15)
PETAL = Colour("#c9d98a", "#ffffff", 2)


def paint_reach(surface: Surface, grid: Grid, view: View, piece: Piece) -> None:
    """A ring on each square that any pawn can go to."""
    for square in set(map(target_of, view.options)):
        if square is not None:
            x, y = grid.middle(square)
            surface.put(x - 2, y, " ( ) ", piece.ink)


def paint_stops(surface: Surface, grid: Grid, view: View) -> None:
    """For each face of the die, the square where that roll for traffic would end."""
    paint_dice(surface, grid, view, Look())
