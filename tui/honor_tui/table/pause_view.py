"""What stands in for the board or the picture while a game is paused."""

from math import ceil

from textual.geometry import Region

from honor_net.status import Connection, Status
from honor_tui.kit.journal import with_names
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, Span, spans, wrap
from honor_tui.kit.look import Look
from honor_tui.kit.palette import ACCENT, BLUE, QUIET, STRONG, VIOLET
from honor_tui.kit.surface import Surface
from honor_tui.sketch.countdown_painter import paint_bar
from honor_tui.table.context import TableContext

_TITLE = "PAUSED"
_WIDTH = 68
_CHAT_ROWS = 8


def pause_lines(context: TableContext) -> tuple[Line, Line]:
    """Who paused, and who can go on."""
    status, room = context.table.status, context.room
    name, key = status.paused_by or "", ("Ctrl-P", ACCENT)
    if status.connection is Connection.LOCAL:
        return [("The game is paused.", STRONG)], [key, ": go on."]
    me = room.status.me if room else None
    ours = {status.names[seat] for seat in status.my_seats} | ({me.name} if me else set())
    host = room.status.host.name if room else None
    if name in ours:
        who: Line = [("You paused the game.", STRONG)]
    else:
        who = list(spans(with_names(f"{name} paused the game.", status.seats), STRONG))
    if not status.can_unpause:
        others = "" if name == host else f" or the host, {host}," if host else " or the host"
        return who, f"{name}{others} can end the pause."
    hosting = room.status.hosting if room else status.hosting
    if hosting and name not in ours:
        return who, [key, f": overrule {name} and go on, as the host."]
    return who, [key, ": go on."]


def paint_pause(
    surface: Surface, context: TableContext, look: Look, turn_left: float | None
) -> Surface | None:
    """Returns the inside of the chat's box. `turn_left` is the time on our turn clock."""
    status = context.table.status
    paint_landscape(surface, look)
    scale = fitting_scale(_TITLE, surface.width, max(5, surface.height // 4)) or 1
    title = lettering_height(scale)
    who, how = pause_lines(context)
    clock = _stopped_clock(status)
    rows: list[list[Span]] = [
        *wrap(who, _WIDTH - 4),
        *wrap(how, _WIDTH - 4),
        [],
        *wrap(_what_waits(status, turn_left), _WIDTH - 4, QUIET),
    ]
    card = len(rows) + 2 + bool(clock)
    chat = 0 if status.connection is Connection.LOCAL else _CHAT_ROWS
    y = max(0, (surface.height - title - card - chat - 1) // 2)
    paint_lettering(surface, y, _TITLE, scale, look, BLUE, VIOLET)
    x, y = (surface.width - _WIDTH) // 2, y + title + 1
    inside = panel(surface, Region(x, y, _WIDTH, card))
    for down, row in enumerate(rows):
        inside.centre(down, row)
    if clock:
        left, total = clock
        bar = inside.window(Region(8, len(rows), inside.width - 16, 1))
        paint_bar(bar, bar.width - 6, left / total, ACCENT, thin=True)
        bar.right(bar.width, 0, f"{left} s", STRONG)
    below = Region(x, y + card, _WIDTH, min(chat, surface.height - y - card))
    return panel(surface, below, "Chat (T)") if chat else None


def _stopped_clock(status: Status) -> tuple[int, int] | None:
    """The seconds that a round has left, and the seconds that it began with."""
    view = status.round
    if view is None or view.paused_left is None:
        return None
    return min(view.seconds, ceil(view.paused_left)), view.seconds


def _what_waits(status: Status, turn_left: float | None) -> str:
    if status.round:
        started = status.round.started
        return (
            "The picture is covered, and the clock stands still." if started else "The round waits."
        )
    if turn_left is not None:
        return f"Your turn clock stands still at {ceil(turn_left)} s."
    return "Every clock stands still, and the bots wait."
