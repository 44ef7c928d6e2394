"""Paints the board itself, layer by layer."""

from collections.abc import Container, Mapping

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sticky_pit.actions import Move
from honor_core.sticky_pit.board import SEATS, Square
from honor_core.sticky_pit.state import Phase, View
from honor_tui.kit.look import Look
from honor_tui.kit.palette import STRONG, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import effects, overlays
from honor_tui.sticky_pit.figures import paint_pawns, paint_traffic
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.picker import Picker
from honor_tui.sticky_pit.scenery import scenery
from honor_tui.sticky_pit.shown import Shown
from honor_tui.sticky_pit.signs import paint_signs


@frozen
class Guidance:
    """What is marked for the person at this keyboard."""

    me: Seat | None
    my_go: bool
    picker: Picker | None
    chances: Mapping[Square, float]
    """Empty unless they asked to see the risk."""


def paint_ground(
    surface: Surface, grid: Grid, view: View, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    claimants = (view.claimant(diamond) for diamond in SEATS)
    pieces = tuple(None if seat is None else scene.piece(seat) for seat in claimants)
    surface.paste(0, 0, scenery(grid, look, view.goal, pieces))
    paint_signs(surface, grid, scene, view, guidance.me)
    overlays.shade_risk(surface, grid, guidance.chances, look)


def paint_town(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    """Paint the pawns, the vehicles and the marks, on top of the ground."""
    paint_move(surface, grid, shown, scene, guidance.picker)
    paint_under_cursor(surface, grid, shown, scene, guidance, look)
    paint_cursor_and_traffic(surface, grid, shown, scene, guidance, look)


def paint_under_cursor(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    """What the traffic left behind, the pawns, and the squares that they can reach."""
    view = shown.view
    for square in shown.splats:
        effects.paint_splat(surface, grid, square)
    if shown.wreck is not None:
        effects.paint_wreck(surface, grid, shown.wreck)
    if view.winner is not None:
        effects.paint_confetti(surface.window(grid.region), shown.party)
    paint_pawns(surface, grid, shown, scene, look)
    if guidance.my_go:
        overlays.paint_reach(surface, grid, view, scene.piece(view.seat))


def paint_cursor_and_traffic(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    view = shown.view
    if guidance.picker:
        overlays.paint_cursor(surface, grid, guidance.picker, scene.piece(view.seat), look)
    overlays.label_risk(surface, grid, guidance.chances)
    paint_traffic(surface, grid, shown, look)
    if guidance.my_go and view.phase is Phase.TRAFFIC:
        overlays.paint_stops(surface, grid, view)
    if shown.wreck is not None and shown.blast:
        effects.paint_blast(surface, grid, shown.wreck, shown.blast, look)
    if view.winner is not None:
        alone = [info.seat for info in scene.seats if info.mine] == [view.winner]
        effects.paint_finish(surface, grid, scene, view.winner, alone, look)


def paint_move(
    surface: Surface,
    grid: Grid,
    shown: Shown,
    scene: Scene[View],
    picker: Picker | None,
    covered: Container[tuple[int, int]] = (),
) -> None:
    """The path of the move being chosen, or else of the last one."""
    if picker and isinstance(move := picker.current, Move):
        overlays.paint_path(surface, grid, move.origin, move.target, STRONG, covered)
    elif trail := shown.trail:
        ink = Ink(scene.piece(trail.seat).colour)
        overlays.paint_path(surface, grid, trail.origin, trail.target, ink, covered)


keep_old_names(__name__)
