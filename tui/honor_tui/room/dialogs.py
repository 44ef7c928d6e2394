"""The lobby's dialogs: who you are, who has a seat, and the room's options."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from honor_core.game import LEVELS
from honor_core.seats import OPEN
from honor_core.text import plain
from honor_net.room_status import PersonInfo, Role
from honor_net.status import SeatInfo
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row, cycle
from honor_tui.kit.lines import cut, text_of
from honor_tui.kit.palette import QUIET
from honor_tui.pages.settings import language_row, piece_value
from honor_tui.room.context import RoomContext
from honor_tui.settings import LONGEST_NAME
from honor_tui.setup.seats import question_row
from honor_tui.setup.terms import late_row, nearby_row
from honor_tui.shell import Shell

OLDER_RELEASE = "They have an older Honor System, and can only be removed, under People."


def unless(reason: str | None, row: Row, context: RoomContext) -> Row:
    """With a reason, the row is greyed out, and only says why."""
    if not reason:
        return row
    why = partial(setattr, context, "notice", reason)
    return Row([(text_of(row.label), QUIET)], "locked", reason, why, "why", section=row.section)


def you_dialog(app: Shell, context: RoomContext, me: PersonInfo) -> Dialog:
    """For everyone at this keyboard. Enter keeps the changes, and Esc drops them."""
    room, players = context.room, list(me.players)
    names = [Field(player.name, LONGEST_NAME) for player in players]

    def keep() -> None:
        typed = (plain(name.text, LONGEST_NAME).strip() for name in names)
        named = [replace(p, name=name or p.name) for p, name in zip(players, typed, strict=True)]
        if context.attempt(room.introduce, named) and named[0].name != me.players[0].name:
            app.rename(named[0].name)

    def next_piece(place: int, by: int) -> None:
        taken = {s.piece for s in room.status.seats if s.kind == "person" and not s.mine}
        taken = (taken if me.seats else set()) | {player.piece or 0 for player in players}
        own = players[place].piece or 0
        free = [p for p in sorted({*range(room.status.game.pieces), own}) if p not in taken - {own}]
        players[place] = replace(players[place], piece=cycle(free, own, by))

    def answer(place: int, value: int | None) -> None:
        players[place] = replace(players[place], answer=value)

    def rows() -> Iterator[Row]:
        for place, player in enumerate(players):
            if app.user.can_rename:
                yield Row("Name", help="What the others see.", field=names[place])
            piece = "any" if player.piece is None else piece_value(player.piece)
            help = "Any that nobody else at the table has."
            yield Row("Piece", piece, help, change=partial(next_piece, place))
            if question := room.status.game.question:
                given = player.answer if player.answer in question.values else None
                row = question_row(question, given, partial(answer, place))
                yield replace(row, label=question.text)
        yield language_row(app)

    text = "Enter keeps your changes."
    return Dialog("You", text, lambda: [replace(row, run=keep, verb="done") for row in rows()])


def seat_dialog(context: RoomContext, seat: SeatInfo) -> Dialog:
    """The host chooses who has the seat."""
    room, status = context.room, context.room.status
    sitter = next((person for person in status.people if seat.seat in person.seats), None)
    rank = {key: place for place, key in enumerate(status.line)}
    able = [
        person
        for person in status.people
        if person.role is Role.PLAYER and len(person.players) == 1 and person is not sitter
        if not (person.gone or person.removal_waits)
    ]
    people = []
    for person in sorted(able, key=lambda each: rank.get(each.key, len(rank))):
        now = "in line" if person.wants_seat else "watching"
        now = f"seat {person.seats[0] + 1}" if person.seats else now
        other = "moves there" if person.seats else "gets in line"
        help = f"{cut(sitter.name, 20)} {other}." if sitter else ""
        run = context.action(room.seat, person.key, seat.seat)
        row = Row(cut(person.name, 24), now, help, run, "seat")
        people.append(unless(status.fixed if person.me else None, row, context))
    stands = ""
    if sitter:
        stands = "You stand up." if sitter.me else f"{cut(sitter.name, 20)} stands up."
    fill = partial(context.action, room.fill, seat.seat)
    others = [
        *(Row(f"{level.title()} bot", "", stands, fill(level), "seat") for level in LEVELS),
        Row("Open seat", "", f"{stands} The first in line takes it.".strip(), fill(OPEN), "open"),
    ]
    if people:
        others[0] = replace(others[0], section="")
    rows = [Row("Leave it as it is", run=lambda: None, verb="close"), *people, *others]
    if sitter and sitter.me:
        help = "You watch, and are still the host."
        rows.insert(1, Row("Stand up", "", help, context.action(room.stand), "stand up"))
    return Dialog(f"Who has seat {seat.seat + 1}?", rows=lambda: rows)


def options_dialog(
    context: RoomContext,
    open_ssh: Callable[[], object] | None,
    open_web: Callable[[], object] | None,
    can_announce: bool,
) -> Dialog:
    room = context.room

    def rows() -> list[Row]:
        status = room.status
        late = late_row(status.late, partial(context.attempt, room.change_late))
        nearby = nearby_row(status.nearby, partial(context.attempt, room.change_nearby))
        found = [replace(row, run=lambda: None, verb="done") for row in (late, nearby)]
        if not (can_announce or status.short_code):
            return found[:1]
        help = "The old code stops working. Those who are here stay."
        renew = context.action(room.renew_short_code)
        found.append(Row("Renew the code", status.short_code or "", help, renew, "renew"))
        if open_web:
            help = "Friends scan a QR code, and play in a browser, through this machine."
            found.append(Row("Let phones in", "", help, open_web, "let them in"))
        if open_ssh:
            help = "Friends with only ssh come in through this machine."
            found.append(Row("Let ssh guests in", "", help, open_ssh, "let them in"))
        return found

    return Dialog("Room options", rows=rows)
