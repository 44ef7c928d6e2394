"""Tells someone who came for a seat, and has none, where they stand."""

from contextlib import suppress

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import Late, LateRequest, PersonInfo, RoomStatus, Stage
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.room.wording import place_in_line, players_of
from honor_tui.shell import Shell


def greet(app: Shell, room: Room) -> bool:
    """False if it is too soon to say. While the host is being asked, the board itself says so."""
    status, me = room.status, room.status.me
    if me is None or (me.late is LateRequest.ASKING and status.late is not Late.ASK):
        return False
    if me.wants_seat and not me.seats and me.late in (LateRequest.NONE, LateRequest.REFUSED):
        if _seat_is_coming(status, me):
            return False
        app.push_screen(_no_seat(app, room))
    return True


def _is_full(status: RoomStatus) -> bool:
    return status.game.drop_in and players_of(status) == status.game.seat_counts[-1]


def _seat_is_coming(status: RoomStatus, me: PersonInfo) -> bool:
    """The host's machine adds it just after letting the person in."""
    grows = status.game.drop_in and status.stage is Stage.LOBBY and len(me.players) == 1
    return grows and not _is_full(status)


def _no_seat(app: Shell, room: Room) -> Dialog:
    def only_watch() -> None:
        with suppress(HonorError):
            room.stand()

    status = room.status
    if _is_full(status):
        title, why = "The table is full", f"{status.game.title} has {len(status.seats)} seats."
    elif status.stage is not Stage.PLAYING:
        title, why = "The table is full", f"Every seat at {status.game.title} is taken."
    elif status.late is Late.WATCH:
        title, why = "The game has begun", "In this room, late arrivals wait for the next one."
    else:
        title, why = "The game has begun", "There is no seat for you in this one."
    text = f"{why} You are {place_in_line(status)}, and those who sit a game out play the next."
    rows = [
        Row("Watch, in line for the next game", run=lambda: None, verb="watch"),
        Row("Only watch", run=only_watch, verb="watch"),
        Row("Leave", run=app.go_home, verb="leave"),
    ]
    return Dialog(title, text, lambda: rows)
