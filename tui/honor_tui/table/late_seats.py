"""Asking for a seat in a game that has begun, and the host's answer."""

from collections.abc import Callable
from functools import partial

from honor_net.room import Room
from honor_net.room_status import LateRequest, PersonInfo, RoomStatus, Stage
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.kit.lines import Line, cut
from honor_tui.kit.palette import SELECTED

Attempt = Callable[[Callable[[], object]], object]
"""Runs an action, and shows the reason if it is refused."""


def requests(status: RoomStatus) -> list[PersonInfo]:
    """Those who wait for our answer."""
    asking = [person for person in status.people if person.late is LateRequest.ASKING]
    return asking if status.hosting and status.stage is Stage.PLAYING else []


def request_notice(status: RoomStatus) -> Line:
    """For the host's title row, where it stays until they answer and takes no key from them."""
    if not (asking := requests(status)):
        return ""
    who = f"{cut(asking[0].name, 12)} asks" if len(asking) == 1 else f"{len(asking)} ask"
    return [(f" {who} to play: Ctrl-O ", SELECTED)]


def standing(status: RoomStatus) -> str:
    """Where we stand, if we want a seat in a game that has begun."""
    me = status.me
    if not me or me.seats or not me.wants_seat or status.stage is not Stage.PLAYING:
        return ""
    if me.late is LateRequest.ASKING:
        return f"You have asked {status.host.name} for a seat. You can watch while you wait."
    if me.late is LateRequest.ADMITTED:
        return "The host has let you in. Your seat is yours in a moment."
    if me.late is LateRequest.REFUSED:
        return "There is no seat for you in this game. You are in line for the next."
    return "You are in line for the next game."


def answer_dialog(room: Room, person: PersonInfo, attempt: Attempt) -> Dialog:
    def answer(welcome: bool) -> Callable[[], object]:
        return partial(attempt, partial(room.answer, person.key, welcome))

    adds_seat = room.table and room.table.game.drop_in
    how = "join from the next round" if adds_seat else "take over from a bot, where it stands"
    rows = [
        Row("Let them play", help=f"They {how}.", run=answer(True)),
        Row("Not this game", help="They watch, in line for the next one.", run=answer(False)),
        Row("Decide later", help="They go on waiting.", run=lambda: None),
    ]
    return Dialog(f"{cut(person.name, 24)} asks for a seat", rows=lambda: rows)
