"""Paints the board itself, layer by layer. Nothing is painted over a pawn."""

from collections.abc import Mapping

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.sticky_pit.board import GOALS, SEATS, Square
from honor_core.sticky_pit.events import Moved
from honor_core.sticky_pit.state import Phase, View
from honor_tui.kit.look import Look
from honor_tui.kit.palette import Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit import effects, overlays, preview
from honor_tui.sticky_pit.figures import paint_pawns, paint_traffic
from honor_tui.sticky_pit.layout import Grid
from honor_tui.sticky_pit.picker import Picker
from honor_tui.sticky_pit.recap import rivals_moves
from honor_tui.sticky_pit.scenery import paint_goal, scenery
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

    def choosing(self, view: View) -> bool:
        """They are picking a square."""
        return self.picker is not None and view.phase is not Phase.ASK

    def previews(self, view: View) -> bool:
        """The next roll for traffic is shown, unless the risk on every road takes its place."""
        rolling = self.my_go and view.phase is Phase.TRAFFIC
        return (rolling or self.choosing(view)) and not self.chances


def paint_ground(
    surface: Surface, grid: Grid, view: View, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    claimants = (view.claimant(diamond) for diamond in SEATS)
    pieces = tuple(None if seat is None else scene.piece(seat) for seat in claimants)
    surface.paste(0, 0, scenery(grid, look, view.goal, pieces))
    if (me := guidance.me) is not None and (claim := view.claims[me]) is not None:
        paint_goal(surface, grid, GOALS[view.goal][claim], view.taken(), scene.piece(me), look)
    paint_signs(surface, grid, scene, view, guidance.me)
    overlays.shade_risk(surface, grid, guidance.chances, look)


def paint_town(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    """Paint the pawns, the vehicles and the marks, on top of the ground."""
    paint_under_cursor(surface, grid, shown, scene, guidance, look)
    if picker := guidance.picker:
        overlays.paint_cursor(surface, grid, picker, scene.piece(shown.view.seat), look, shown.view)


def paint_under_cursor(
    surface: Surface, grid: Grid, shown: Shown, scene: Scene[View], guidance: Guidance, look: Look
) -> None:
    """All of the town that stays as it is while a move is picked."""
    view = shown.view
    previewing = guidance.previews(view)
    for move in last_moves(shown, scene, guidance.me):
        ink = Ink(scene.piece(move.seat).colour)
        overlays.paint_path(surface, grid, move.origin, move.target, ink)
    if previewing:
        preview.paint_ways(surface, grid, view, look)
    if not guidance.choosing(view):
        for square in shown.splats:
            effects.paint_splat(surface, grid, square)
        if shown.wreck is not None:
            effects.paint_wreck(surface, grid, shown.wreck)
    if view.winner is not None:
        effects.paint_confetti(surface.window(grid.region), shown.party)
    paint_traffic(surface, grid, shown, look)
    overlays.label_risk(surface, grid, guidance.chances, view.taken())
    if previewing:
        preview.paint_dice(surface, grid, view, look)
    if shown.wreck is not None and shown.blast:
        effects.paint_blast(surface, grid, shown.wreck, shown.blast, look)
    paint_pawns(surface, grid, shown, scene, look, guidance.me)
    if view.winner is not None:
        alone = [info.seat for info in scene.seats if info.mine] == [view.winner]
        effects.paint_finish(surface, grid, scene, view.winner, alone, look)


def last_moves(shown: Shown, scene: Scene[View], me: Seat | None) -> list[Moved]:
    """The moves since the person's own or, for a spectator, since that of the seat in turn."""
    events = scene.recent
    if shown.trail and shown.trail not in events:
        events = (*events, shown.trail)
    return rivals_moves(events, shown.view.seat if me is None else me)


keep_old_names(__name__)
