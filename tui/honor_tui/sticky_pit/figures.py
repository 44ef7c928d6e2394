"""Paints the pawns and the vehicles at the places that `Shown` gives them."""

from textual.geometry import Offset

from honor_core._moved import keep_old_names
from honor_core.game import Seat
from honor_core.sticky_pit.board import GOALS, SEATS, Square
from honor_core.sticky_pit.state import View
from honor_core.sticky_pit.traffic import Vehicle, heading
from honor_tui.kit.look import Look
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.layout import Grid, Layout
from honor_tui.sticky_pit.pawns import Mood, paint_pawn, pawn_rows
from honor_tui.sticky_pit.pit import berth
from honor_tui.sticky_pit.shown import Flight, Run, Shown
from honor_tui.sticky_pit.vehicles import paint_vehicle


def paint_pawns(
    surface: Surface,
    grid: Grid,
    shown: Shown,
    scene: Scene[View],
    look: Look,
    me: Seat | None = None,
) -> None:
    """A pawn that stands on its own goal has a tick beside its head."""
    view, scale = shown.view, grid.scale
    for seat in SEATS:
        piece, claim = scene.piece(seat), view.claims[seat]
        mood = Mood.GLAD if seat == view.winner else Mood.CALM
        outline = not look.colour and me not in (seat, None)
        for square in shown.standing(seat):
            if square is None:
                continue
            x, y = foot = grid.foot(square)
            paint_pawn(surface, foot, piece, scale, look, mood, mine=seat == me, outline=outline)
            if claim is not None and square in GOALS[view.goal][claim]:
                tick, top = "+" if look.ascii else "✓", y + 1 - len(pawn_rows(scale))
                surface.put(x + 2 + scale // 2 * (scale - 1), top, tick, piece.ink)


def paint_traffic(surface: Surface, grid: Grid, shown: Shown, look: Look) -> None:
    for vehicle in Vehicle:
        parked = shown.view.traffic.where(vehicle)
        run = shown.runs.get(vehicle, Run(parked, parked, 0))
        foot = _between(grid.foot(run.origin), grid.foot(run.target), run.progress)
        paint_vehicle(surface, foot, vehicle, heading(vehicle, run.origin), grid.scale, look)


def paint_flight(
    surface: Surface, layout: Layout, flight: Flight, scene: Scene[View], look: Look
) -> None:
    def place(square: Square | None) -> Offset:
        return berth(layout.pit, flight.seat) if square is None else layout.grid.foot(square)

    t = flight.progress
    x, y = _between(place(flight.origin), place(flight.target), t)
    apex = layout.grid.rows * (2 if None in (flight.origin, flight.target) else 0.7)
    foot = Offset(x, max(layout.grid.rows - 1, y - round(4 * t * (1 - t) * apex)))
    mood = Mood.DAZED if flight.target is None else Mood.GLAD
    piece, mine = scene.piece(flight.seat), flight.seat == scene.me
    outline = not look.colour and not mine and scene.me is not None
    paint_pawn(surface, foot, piece, layout.grid.scale, look, mood, mine=mine, outline=outline)


def _between(start: Offset, end: Offset, progress: float) -> Offset:
    return Offset(*(round(a + (b - a) * progress) for a, b in zip(start, end, strict=True)))


keep_old_names(__name__)
