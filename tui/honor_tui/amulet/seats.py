"""The row of seats between the farm and the tray."""

from textual.geometry import Region

from honor_core.amulet.state import Phase, View
from honor_net.status import Presence, SeatInfo
from honor_tui.amulet.layout import Layout
from honor_tui.kit.journal import piece_of, seat_label
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.palette import BAD, PANEL, PAPER, PLAIN, QUIET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface

_ABSENCES = {
    Presence.RECONNECTING: "offline",
    Presence.IDLE: "idle",
    Presence.AWAY: "away",
    Presence.EXPELLED: "out",
    Presence.REMOVED: "out",
}


def paint_seats(
    surface: Surface, layout: Layout, scene: Scene[View], positions: tuple[int, ...]
) -> None:
    surface.fill(layout.seats, " ", Ink(bg=PANEL))
    for seat in scene.seats:
        region = layout.seat(seat.seat, len(scene.seats))
        paint_seat(surface, region, seat, scene, positions[seat.seat])


def paint_seat(
    surface: Surface, region: Region, seat: SeatInfo, scene: Scene[View], space: int
) -> None:
    view, piece = scene.view, piece_of(seat)
    in_turn = seat.seat == view.to_move and view.phase is not Phase.DEAL
    alone = sum(other.mine for other in scene.seats) == 1
    notes: list[Span] = []
    if seat.presence in _ABSENCES:
        notes.append((f"{_ABSENCES[seat.presence]} ", BAD))
    elif seat.mine and alone and width_of(seat.name) + 17 <= region.width:
        notes.append(("(you) ", QUIET))
    notes.append((f"{_standing(view, seat.seat, space, roomy=region.width >= 26)}", PLAIN))
    name = seat_label(seat, max(3, region.width - 5 - width_of(notes)))
    ink = Ink(piece.colour, PAPER, bold=True, reverse=True) if in_turn else piece.ink
    surface.window(region).put(
        0, 0, [(f" {piece.shape} {name} ", ink), " ", *notes], width=region.width
    )


def _standing(view: View, seat: int, space: int, roomy: bool) -> str:
    if view.phase is Phase.OPENING and view.opening[seat]:
        return f"spun {view.opening[seat]}"
    if view.phase is Phase.OVER and seat == view.to_move:
        return "wins"
    if not roomy:
        return f"on {space}"
    if obstacle := view.track.obstacle_at(space):
        return f"at {obstacle.label}"
    return {0: "on START", view.track.finish: "on FINISH"}.get(space, f"on {space}")
