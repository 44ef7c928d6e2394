"""A room's running score: a point for each win."""

from collections.abc import Sequence

from honor_core.frozen import frozen
from honor_net.room_status import PersonInfo, Role, RoomStatus
from honor_net.status import SeatInfo
from honor_tui.kit.journal import piece_of
from honor_tui.kit.lines import Line, Span, cut, width_of
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface

_MOST_STARS = 5


@frozen
class Standing:
    name: str
    points: int
    mark: Span
    """Their piece, if they have a seat."""
    person: PersonInfo | None = None
    """None for the bots, who score together."""

    @property
    def me(self) -> bool:
        return bool(self.person and self.person.me)


def standings(status: RoomStatus, seats: Sequence[SeatInfo] = ()) -> list[Standing]:
    """The leader first. Someone who only watches, or has gone, is listed if they have a point.

    The pieces are those of `seats`, or else of the room's next game.
    """
    pieces = {seat.name: piece_of(seat) for seat in seats or status.seats if seat.kind == "person"}
    found = []
    for person in status.people:
        plays = not person.gone and person.role is not Role.WATCHER
        for player, points in zip(person.players, person.points, strict=True):
            piece = None if person.gone else pieces.get(player.name)
            mark = (piece.shape, piece.ink) if piece else ("·", FRAME)
            if points or person.seats or (plays and person.wants_seat):
                found.append(Standing(player.name, points, mark, person))
    if status.bot_points:
        found.append(Standing("The bots", status.bot_points, ("·", FRAME)))
    return sorted(found, key=lambda each: (-each.points, not (each.person and each.person.seats)))


def score_line(status: RoomStatus) -> str:
    scored = (each for each in standings(status) if each.points)
    return ", ".join(f"{cut(each.name, 16)} {each.points}" for each in scored)


def paint_standings(surface: Surface, listed: Sequence[Standing]) -> None:
    """If they don't all fit, the leaders do, with the person at this keyboard."""
    shown = list(listed)
    if len(shown) > surface.height:
        shown = shown[: max(1, surface.height - 1)]
        me = next((each for each in listed if each.me), None)
        if me and me not in shown and len(shown) > 1:
            shown[-1] = me
        surface.put(2, len(shown), f"and {len(listed) - len(shown)} more", QUIET)
    for y, each in enumerate(shown):
        end = surface.right(surface.width, y, _points(each.points, surface.width))
        note = _note(each.person)
        name = cut(each.name, max(6, end - 3 - width_of(note)))
        gone = each.person and not each.person.here
        ink = STRONG if each.me else QUIET if gone else PLAIN
        surface.put(0, y, [each.mark, " ", (name, ink), *note], width=end - 1)


def _note(person: PersonInfo | None) -> list[Span]:
    if person is None:
        return []
    away = "left" if person.gone else "" if person.here else "not here"
    notes = [("host" * person.is_host, GOOD), ("you" * person.me, QUIET), (away, QUIET)]
    return [(f" {text}", ink) for text, ink in notes if text]


def _points(points: int, width: int) -> Line:
    stars = "★" * points if points <= min(_MOST_STARS, width // 8) else "★"
    return [(f"{stars} {points}", ACCENT if points else QUIET)]
