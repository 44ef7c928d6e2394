"""The lobby's panels that are only read: the next game, and the score with who is waiting."""

from collections.abc import Sequence

from textual.geometry import Region

from honor_core.seats import is_bot
from honor_net.room_status import PersonInfo, RoomStatus
from honor_tui.kit.landscape import panel
from honor_tui.kit.lines import Line, Span, cut, width_of
from honor_tui.kit.look import Look
from honor_tui.kit.palette import FRAME, PLAIN, QUIET, STRONG, Ink
from honor_tui.kit.surface import Surface
from honor_tui.room.wording import players_of, terms, tile_of
from honor_tui.table.standings import (
    Standing,
    paint_standings,
    paint_standings_in_columns,
    standings,
)


def paint_game(inside: Surface, status: RoomStatus, picture_rows: int, look: Look) -> None:
    tile, listed, width = tile_of(status), terms(status), inside.width - 2
    tile.paint(inside.window(Region(0, 0, inside.width, picture_rows)), look)
    y = picture_rows + (inside.height - picture_rows - len(listed) > 5)
    inside.put(1, y, tile.title, Ink(tile.colour, bold=True))
    y += 1
    if inside.height - y - len(listed) > 2:
        y = inside.paragraph(1, y, tile.blurb, width, QUIET)
    inside.put(1, y, "─" * width, FRAME)
    for row, (title, value, unusual) in enumerate(listed, y + 1):
        inside.put(1, row, title, QUIET)
        inside.right(width + 1, row, value, STRONG if unusual else PLAIN)


def paint_terms(surface: Surface, status: RoomStatus) -> None:
    """The rules as running text, where there is no room for a list."""
    rows: list[list[Span]] = [[]]
    for title, value, unusual in terms(status):
        rule = [(f"{title} ", QUIET), (value, STRONG if unusual else PLAIN)]
        if rows[-1]:
            fits = width_of([*rows[-1], *rule]) + 3 <= surface.width
            if fits or len(rows) == surface.height:
                rows[-1].append((" · ", FRAME))
            else:
                rows.append([])
        rows[-1] += rule
    for y, row in enumerate(rows):
        surface.put(0, y, row, width=surface.width)


def _names(label: str, people: Sequence[PersonInfo], width: int) -> Line:
    """As many names as fit, and a count of the rest."""
    line: list[Span] = [(f"{label}: ", QUIET)]
    for count, person in enumerate(people):
        rest = len(people) - count - 1
        room = width - width_of(line) - (len(f" +{rest}") if rest else 0)
        name = "you" if person.me else cut(person.name, 14 if count else room)
        if count and width_of(name) + 2 > room:
            return [*line, (f" +{rest + 1}", QUIET)]
        line += [(", " * bool(count), QUIET), (name, STRONG if person.me else PLAIN)]
    return line


def _unseated(status: RoomStatus, width: int) -> list[Line]:
    by_key = {person.key: person for person in status.people}
    watching = [p for p in status.people if not (p.seats or p.wants_seat or p.gone)]
    groups = {"In line": [by_key[key] for key in status.line], "Watching": watching}
    return [_names(label, people, width) for label, people in groups.items() if people]


def _listed(status: RoomStatus) -> list[Standing]:
    """Where the menu lists no seats, the bots are here too."""
    if not status.game.drop_in:
        return standings(status)
    bots = (seat for seat in status.seats if is_bot(seat.kind))
    return [*standings(status), *map(Standing.of_bot, bots)]


def people_height(status: RoomStatus) -> int:
    """The rows that `paint_people` would like."""
    return max(1, len(_listed(status))) + len(_unseated(status, 80)) + 2


def paint_people(area: Surface, region: Region, status: RoomStatus) -> None:
    played = status.games_played
    title = f"Score after {played} game{'s' * (played > 1)}" if played else "Score: a point a win"
    if status.game.drop_in:
        title = f"{players_of(status)} of {status.game.seat_counts[-1]} players"
        title += f", after {played} game{'s' * (played > 1)}" * bool(played)
    inside = panel(area, region, title)
    inside = inside.window(inside.region.shrink((0, 1, 0, 1)))
    lines = _unseated(status, inside.width)
    top = inside.height - len(lines)
    paint = paint_standings_in_columns if status.game.drop_in else paint_standings
    paint(inside.window(Region(0, 0, inside.width, top)), _listed(status))
    for y, line in enumerate(lines, top):
        inside.put(0, y, line, width=inside.width)
