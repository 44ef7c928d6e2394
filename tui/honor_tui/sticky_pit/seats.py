"""The panel of seats: whose turn it is, who is there, where each is going and how far along."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from honor_core.game import Seat
from honor_core.sticky_pit.actions import Ask
from honor_core.sticky_pit.board import DIAMOND_NAMES, GOALS, PAWNS
from honor_core.sticky_pit.state import Phase, View
from honor_net.opponents import opponent_at
from honor_net.status import Presence, SeatInfo
from honor_tui.kit.journal import seat_label
from honor_tui.kit.lines import Span, width_of
from honor_tui.kit.palette import ACCENT, BAD, PAPER, QUIET, VIOLET, Ink
from honor_tui.kit.scene import Scene
from honor_tui.kit.surface import Surface
from honor_tui.sticky_pit.picker import Picker

_ABSENCES = {
    Presence.RECONNECTING: ("lost", "reconnecting"),
    Presence.IDLE: ("idle", "idle"),
    Presence.AWAY: ("away", "away"),
    Presence.EXPELLED: ("out", "expelled"),
    Presence.REMOVED: ("out", "removed"),
}


def arrived(view: View, seat: Seat) -> int:
    claim = view.claims[seat]
    return 0 if claim is None else len(GOALS[view.goal][claim].intersection(view.pawns[seat]))


def paint_seats(
    surface: Surface,
    scene: Scene[View],
    view: View,
    picker: Picker | None,
    clicked: Callable[[Seat], object],
) -> None:
    inside = surface.box(surface.region, "Seats")
    rows = inside.height // len(scene.seats)
    for info in scene.seats:
        seat, piece = info.seat, scene.piece(info.seat)
        strip = inside.window(Region(0, seat * rows, inside.width, rows))
        strip.spot(strip.region, partial(clicked, seat))
        name = Ink(piece.colour, bold=seat == view.seat)
        if picker and Ask(seat) in picker.options:
            strip.put(0, 0, str(picker.numbered.index(Ask(seat)) + 1), ACCENT)
            if picker.current == Ask(seat):
                name = Ink(piece.colour, PAPER, bold=True, reverse=True)
        elif seat == view.seat:
            strip.put(0, 0, "★" if view.phase is Phase.OVER else "▶", ACCENT)
        progress = _progress(scene, view, seat, " " * (strip.width >= 40))
        end = strip.right(strip.width - 1, 0, progress) - 1
        if rows == 1:
            end = strip.right(end, 0, _compass(view, seat), QUIET) - 1
        tag = _tag(info, long=rows > 1)
        label = seat_label(info, end - 4 - width_of([tag]) - bool(tag[0]))
        end = strip.put(2, 0, f"{piece.shape} {label}", name)
        strip.put(end + 1, 0, [tag])
        strip.put(4, 1, _progress_text(scene, view, seat), QUIET, strip.width - 5)


def _tag(info: SeatInfo, long: bool) -> Span:
    if info.presence in _ABSENCES:
        return _ABSENCES[info.presence][long], BAD
    if info.presence is Presence.BOT:
        if opponent_at(info):
            return "", QUIET
        named = long and ":" not in info.kind and info.kind not in info.name.lower()
        return f"{info.kind} bot" if named else "bot", QUIET
    return "you" * info.mine, QUIET


def _progress(scene: Scene[View], view: View, seat: Seat, gap: str) -> list[Span]:
    """A mark for each pawn: arrived, on its way, or in the pit."""
    piece, there, stuck = scene.piece(seat), arrived(view, seat), view.in_pit(seat)
    return [
        (f"{gap}{piece.shape}" * there, piece.ink),
        (f"{gap}·" * (PAWNS - there - stuck), QUIET),
        (f"{gap}≈" * stuck, Ink(VIOLET, bold=True)),
    ]


def _compass(view: View, seat: Seat) -> str:
    claim = view.claims[seat]
    return "  " if claim is None else "".join(w[0].upper() for w in DIAMOND_NAMES[claim].split("-"))


def _progress_text(scene: Scene[View], view: View, seat: Seat) -> str:
    if stuck := view.in_pit(seat):
        return f"{stuck} stuck in the pit"
    if (claim := view.claims[seat]) is None:
        return "no claim yet"
    return f"{arrived(view, seat)} of {PAWNS} in the {DIAMOND_NAMES[claim]}"
