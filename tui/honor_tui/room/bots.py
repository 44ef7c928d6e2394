"""Adding and dropping bots in the lobby of a game whose seats grow as people come."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from honor_core.errors import UsageError
from honor_core.seats import OPEN, is_bot
from honor_net.opponents import Opponent
from honor_net.room import Room
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.room.context import RoomContext
from honor_tui.setup.bots import bot_rows

_FIRST_LEVEL = "easy"


def _bots(room: Room) -> list[str]:
    return [seat.kind for seat in room.status.seats if is_bot(seat.kind)]


def add_bot(room: Room, level: str) -> None:
    status = room.status
    kinds = [seat.kind for seat in status.seats]
    if OPEN not in kinds:
        if len(kinds) == status.game.seat_counts[-1]:
            raise UsageError(f"All {len(kinds)} seats are taken.")
        kinds.append(OPEN)
        room.change_seat_count(len(kinds))
    room.fill(kinds.index(OPEN), level)


def drop_bot(room: Room, kind: str) -> None:
    """Its seat goes too, unless someone is in line for it."""
    status = room.status
    if seats := [seat.seat for seat in status.seats if seat.kind == kind]:
        room.fill(seats[-1], OPEN)
        if not status.line and len(status.seats) - 1 in status.game.seat_counts:
            room.change_seat_count(len(status.seats) - 1)


def _change(context: RoomContext, kind: str, by: int) -> None:
    context.attempt(add_bot if by > 0 else drop_bot, context.room, kind)


def bots_row(
    context: RoomContext, show: Callable[[Dialog], object], record: Callable[[Opponent], str]
) -> Row:
    bots = _bots(context.room)

    def rows() -> list[Row]:
        counts = bot_rows(_bots(context.room), partial(_change, context), record)
        return [replace(row, run=lambda: None, verb="done") for row in counts]

    def change(by: int) -> None:
        _change(context, (_bots(context.room) or [_FIRST_LEVEL])[-1], by)

    help = "Right adds a bot, and left drops one. Enter chooses their levels."
    value = str(len(bots) or "none")
    return Row("Bots", value, help, lambda: show(Dialog("Bots", rows=rows)), "levels", change)
