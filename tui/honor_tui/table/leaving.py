"""Asks before someone leaves a room, and says what follows."""

from honor_net.room import Room
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.shell import Shell
from honor_tui.table.seat_menu import succession


def confirm_leaving(app: Shell, room: Room) -> None:
    status, text = room.status, succession(room)
    if status.me and any(status.me.points) and (status.heir or not status.hosting):
        text += " Your points are kept, in case you come back."
    rows = [Row("Leave", run=app.go_home), Row("Stay", run=lambda: None)]
    app.push_screen(Dialog("Leave this room?", text.strip(), lambda: rows))
