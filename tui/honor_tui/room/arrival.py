"""Tells someone who came for a seat, and has none, where they stand."""

from collections.abc import Callable
from contextlib import suppress

from honor_core.errors import HonorError
from honor_net.room import Room
from honor_net.room_status import Late, LateRequest, RoomStatus, Stage
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.shell import Shell


def place_in_line(status: RoomStatus) -> str:
    me = status.me
    ahead = status.line.index(me.key) if me and me.key in status.line else len(status.line)
    return f"number {ahead + 1} in line" if ahead else "first in line"


def greet(app: Shell, room: Room, mention: Callable[[str], None]) -> None:
    status, me = room.status, room.status.me
    if me is None or me.seats or not me.wants_seat:
        return
    if me.late is LateRequest.ASKING:
        mention(f"The game has begun. You watch while {status.host.name} is asked to seat you.")
    elif me.late is LateRequest.ADMITTED:
        mention("The game has begun. You take over a bot's seat in a moment.")
    else:
        app.push_screen(_no_seat(app, room))


def _no_seat(app: Shell, room: Room) -> Dialog:
    def only_watch() -> None:
        with suppress(HonorError):
            room.stand()

    status = room.status
    if status.stage is not Stage.PLAYING:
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
