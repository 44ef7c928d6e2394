"""A room's running score: a point for each win. Points from guessing along break ties."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.frozen import frozen
from honor_net.opponents import opponent_at
from honor_net.room_status import PersonInfo, Role, RoomStatus
from honor_net.status import SeatInfo
from honor_tui.kit.journal import piece_of
from honor_tui.kit.lines import Line, Span, cut, width_of
from honor_tui.kit.palette import ACCENT, FRAME, GOOD, PLAIN, QUIET, STRONG
from honor_tui.kit.surface import Surface

_MOST_STARS = 5
_ROOMY = 21
"""The narrowest column that has room for notes."""
_WITH_FACES = len("● [o_o] Widget medium bot")


@frozen
class Standing:
    name: str
    points: int
    mark: Span
    """Their piece, if they have a seat."""
    person: PersonInfo | None = None
    """None for the bots, who score together."""
    level: str = ""
    """Only for a bot that is listed by itself, which has no points."""
    face: str = ""

    @staticmethod
    def of_bot(seat: SeatInfo) -> "Standing":
        piece = piece_of(seat)
        opponent = opponent_at(seat)
        face = opponent.face if opponent else ""
        return Standing(seat.name, 0, (piece.shape, piece.ink), level=cut(seat.kind, 10), face=face)

    @property
    def side_points(self) -> int:
        return self.person.side_points if self.person else 0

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
            if points or person.side_points or person.seats or (plays and person.wants_seat):
                found.append(Standing(player.name, points, mark, person))
    if status.bot_points:
        found.append(Standing("The bots", status.bot_points, ("·", FRAME)))
    return sorted(
        found,
        key=lambda each: (-each.points, -each.side_points, not (each.person and each.person.seats)),
    )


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
    roomy, sides = surface.width >= _ROOMY, max((each.side_points for each in listed), default=0)
    for y, each in enumerate(shown):
        end = surface.width
        if sides and roomy:
            surface.right(end, y, f"+{each.side_points}" if each.side_points else "", QUIET)
            end -= len(f" +{sides}")
        if each.level:
            end = surface.right(end, y, f"{each.level} bot" if roomy else each.level[:1], QUIET)
        elif each.points or roomy:
            end = surface.right(end, y, _points(each.points, surface.width))
        note = _note(each.person) if roomy else []
        faced = each.face and surface.width >= _WITH_FACES
        name = f"{each.face} {each.name}" if faced else each.name
        name = cut(name, max(6, end - 3 - width_of(note)))
        gone = each.person and not each.person.here
        ink = STRONG if each.me else QUIET if gone else PLAIN
        surface.put(0, y, [each.mark, " ", (name, ink), *note], width=end - 1)


def paint_standings_in_columns(surface: Surface, listed: Sequence[Standing]) -> None:
    """In two, if one is not enough."""
    if len(listed) <= surface.height:
        paint_standings(surface, listed)
        return
    rows, half = min(surface.height, -(-len(listed) // 2)), surface.width // 2
    paint_standings(surface.window(Region(0, 0, half - 1, rows)), listed[:rows])
    paint_standings(surface.window(Region(half + 1, 0, half - 1, rows)), listed[rows:])


def side_points_line(status: RoomStatus, width: int) -> Line:
    """What the last game's guessing along gave: the best, this keyboard, and whoever else fits."""
    scorers = sorted(
        (person for person in status.people if person.game_side_points),
        key=lambda person: -person.game_side_points,
    )
    for count in range(len(scorers), 0, -1):
        shown = [p for place, p in enumerate(scorers) if place < count or p.me]
        parts = [f"{cut(p.name, 16)} +{p.game_side_points}" for p in shown]
        parts += [f"and {len(scorers) - len(shown)} more"] * (len(shown) < len(scorers))
        line: Line = [("Side points: ", QUIET), ", ".join(parts)]
        if width_of(line) <= width or count == 1:
            return line
    return ""


def _note(person: PersonInfo | None) -> list[Span]:
    if person is None:
        return []
    away = "left" if person.gone else "" if person.here else "not here"
    notes = [("host" * person.is_host, GOOD), ("you" * person.me, QUIET), (away, QUIET)]
    return [(f" {text}", ink) for text, ink in notes if text]


def _points(points: int, width: int) -> Line:
    stars = "★" * points if points <= min(_MOST_STARS, width // 8) else "★"
    return [(f"{stars} {points}", ACCENT if points else QUIET)]
