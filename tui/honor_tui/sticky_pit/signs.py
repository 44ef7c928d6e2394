"""One sign for each corner: whose goal it is or, until it is claimed, whether it is open."""

from honor_core.game import Seat
from honor_core.sticky_pit.board import DIAMONDS, SEATS, Diamond
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.state import View
from honor_tui.kit.lines import Span, cut
from honor_tui.kit.palette import PAPER, QUIET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import Grid, Scale


def paint_signs(
    surface: Surface, grid: Grid, scene: Scene[View], view: View, me: Seat | None
) -> None:
    for diamond in SEATS:
        block = grid.around(DIAMONDS[diamond])
        y = block.y - 1 if block.y == grid.y else block.bottom
        sign = [_sign(scene, view, diamond, me, grid)]
        # On the smallest board, this makes the sign of one's goal just as wide as its corner.
        margin = int(grid.scale > Scale.SMALL)
        if block.x == grid.x:
            surface.put(block.x + margin, y, sign)
        else:
            surface.right(block.right - margin, y, sign)


def _sign(scene: Scene[View], view: View, diamond: Diamond, me: Seat | None, grid: Grid) -> Span:
    room, pad = grid.region.width // 2 - 1, " " * (grid.scale > Scale.SMALL)

    def named(seat: Seat, what: str) -> str:
        ending = f"'s {what}"
        return (
            cut(f"{scene.piece(seat).shape} {scene.seats[seat].name}", room - len(ending)) + ending
        )

    if (claimant := view.claimant(diamond)) is not None:
        colour = scene.piece(claimant).colour
        if claimant == me:
            return f"{pad}★ YOUR GOAL ★{pad}", Ink(colour, PAPER, bold=True, reverse=True)
        return named(claimant, "goal"), Ink(colour)
    if me is not None and diamond in destinations(view.claims, me):
        return "★ open to you", scene.piece(me).ink
    return "Your home" if diamond == me else named(diamond, "home"), QUIET
