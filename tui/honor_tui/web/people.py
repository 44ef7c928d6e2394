"""Everyone in the room, their score, and what the host can do about each of them."""

from dataclasses import replace
from functools import partial

from honor_core.errors import UsageError
from honor_core.text import plain
from honor_net.room_status import LateRequest, PersonInfo, Role, RoomStatus
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import ACCENT, ALL_PIECES, QUIET
from honor_tui.settings import LONGEST_NAME
from honor_tui.table.people import HANDING_OVER, removal_text
from honor_tui.table.standings import standings
from honor_tui.web.items import Items, Json, card, group
from honor_tui.web.visit import Visit

Sheet = tuple[str, list[Json | None]]


def score_card(status: RoomStatus, items: Items) -> Json:
    rows = (
        items.row(
            [each.mark, " ", each.name], end=_points(each.points, each.side_points), me=each.me
        )
        for each in standings(status)
    )
    return card("The room's score", rows)


def _points(wins: int, side_points: int) -> Line:
    return [
        (f"+{side_points}  " * bool(side_points), QUIET),
        (f"★ {wins}", ACCENT if wins else QUIET),
    ]


def people_sheet(visit: Visit, items: Items, about: str) -> Sheet:
    status = visit.room.status

    def row(person: PersonInfo) -> Json:
        choose, id = partial(visit.open, "person", person.key.hex()), f"person {person.key.hex()}"
        able = status.hosting and not (person.me or person.removal_waits)
        button = items.button("Manage", choose, id, name=f"Manage {person.name}") if able else None
        points = _points(sum(person.points), person.side_points)
        return items.row(person.name, [(_notes(person), QUIET)], points, button, person.me)

    people = sorted(status.people, key=lambda person: (person.gone, not person.seats, person.seats))
    help = "A star is a win. A plus is points from drawing and guessing along, which break ties."
    return "People", [*map(row, people), items.text([(help, QUIET)])]


def _notes(person: PersonInfo) -> str:
    place = "" if person.seats else "in line" if person.wants_seat else "watching"
    notes = (
        "host" * person.is_host,
        "left" if person.gone else place if person.here else "reconnecting",
        "asks to play" * (person.late is LateRequest.ASKING),
        "muted" * person.muted,
        "out after this game" * person.removal_waits,
    )
    return ", ".join(filter(None, notes))


def answer_buttons(visit: Visit, items: Items, person: PersonInfo) -> list[Json]:
    return [
        items.button(
            label, partial(visit.room.answer, person.key, yes), f"{label} {person.key.hex()}"
        )
        for label, yes in (("Let them play", True), ("Not this game", False))
    ]


def person_sheet(visit: Visit, items: Items, about: str) -> Sheet:
    room = visit.room
    person = next((each for each in room.status.people if each.key.hex() == about), None)
    if person is None or person.removal_waits or not room.status.hosting:
        return people_sheet(visit, items, "")
    key, name = person.key, person.name
    mute = partial(room.mute, key, not person.muted)
    buttons = answer_buttons(visit, items, person) if person.late is LateRequest.ASKING else []
    buttons.append(items.button("Unmute their chat" if person.muted else "Mute their chat", mute))
    if person.role is Role.PLAYER and person.here:
        ask = (f"Make {name} the host?", HANDING_OVER)
        buttons.append(
            items.button("Hand over", partial(room.hand_over, key), f"host {about}", ask=ask)
        )
    ask = (f"Remove {name}?", removal_text(room, person))
    buttons.append(
        items.button("Remove them", partial(room.remove, key), f"remove {about}", "danger", ask)
    )
    buttons.append(items.button("Back to everyone", partial(visit.open, "people")))
    return name, [group(buttons, "list")]


def you_sheet(visit: Visit, items: Items, about: str) -> Sheet:
    room, status = visit.room, visit.room.status
    if status.me is None:
        return "You", []
    player, game = status.me.players[0], status.game

    def rename(typed: str) -> None:
        if not (name := plain(typed, LONGEST_NAME)):
            raise UsageError("Type a name first.")
        room.introduce([replace(player, name=name)])
        visit.close_sheet()

    def set_piece(piece: int | None) -> None:
        room.introduce([replace(player, piece=piece)])

    def set_answer(answer: int | None) -> None:
        room.introduce([replace(player, answer=answer)])

    taken = {seat.piece for seat in status.seats if seat.kind == "person" and not seat.mine}
    free = [(n, piece) for n, piece in enumerate(ALL_PIECES[: game.pieces]) if n not in taken]
    pieces: dict[int | None, str] = {None: "any", **{n: f"{p.shape} {p.name}" for n, p in free}}
    shown: list[Json | None] = [
        items.field("Name", rename, "Save", LONGEST_NAME, player.name),
        items.choice(
            "Piece", pieces, player.piece if player.piece in pieces else None, set_piece, "piece"
        ),
    ]
    if question := game.question:
        answers: dict[int | None, str] = {None: "no answer", **{n: str(n) for n in question.values}}
        given = player.answer if player.answer in answers else None
        help = "It decides who starts."
        shown.append(items.choice(question.text, answers, given, set_answer, "answer", help))
    return "You", shown
