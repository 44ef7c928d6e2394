"""The signs above and below the board: whose home each diamond is, and whose goal."""

from honor_core.game import Seat
from honor_core.sticky_pit.board import DIAMONDS, SEATS, Diamond
from honor_core.sticky_pit.claims import destinations
from honor_core.sticky_pit.state import View
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.palette import PAPER, QUIET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import Grid


def paint_signs(
    surface: Surface, grid: Grid, scene: Scene[View], view: View, me: Seat | None
) -> None:
    room = grid.region.width // 2
    for diamond in SEATS:
        block = grid.around(DIAMONDS[diamond])
        y = block.y - 1 if block.y == grid.y else block.bottom
        pairs = [
            [goal, (" ", QUIET), home] if goal[0] else [home]
            for goal in _goals(scene, view, diamond, me)
            for home in _homes(scene, diamond, me)
        ]
        sign = next((pair for pair in pairs if width_of(pair) <= room), pairs[-1])
        if block.x == grid.x:
            surface.put(block.x, y, sign)
        else:
            surface.right(block.right, y, sign[::-1])


def _homes(scene: Scene[View], diamond: Diamond, me: Seat | None) -> list[Span]:
    """Each list has the longest wording first."""
    piece, name = scene.piece(diamond), scene.seats[diamond].name
    words = ("Your home",) if diamond == me else (f"{name}'s home", "home")
    return [(f"{piece.shape} {text}", Ink(piece.colour)) for text in words]


def _goals(scene: Scene[View], view: View, diamond: Diamond, me: Seat | None) -> list[Span]:
    claimant = view.claimant(diamond)
    if claimant is None:
        if me is not None and diamond in destinations(view.claims, me):
            return [("★ open", scene.piece(me).ink)]
        return [("", QUIET)]
    piece, name = scene.piece(claimant), scene.seats[claimant].name
    ink = Ink(piece.colour, PAPER, bold=True, reverse=True)
    if claimant == me:
        return [(" ★ YOUR GOAL ", ink)]
    return [(f" {piece.shape} {text} ", ink) for text in (f"{name}'s goal", "goal")]
