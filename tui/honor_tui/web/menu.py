"""The menu, and the controls for seats and for the host that other screens share with it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from honor_core.sketch.languages import LANGUAGES
from honor_net.room_status import Late, LateRequest, Stage
from honor_net.status import Phase
from honor_net.steps import drawings_in
from honor_tui.kit.lines import text_of
from honor_tui.settings import SettingsError, store_settings
from honor_tui.setup.terms import late_row
from honor_tui.table.seat_menu import succession
from honor_tui.web.items import Items, Json, group
from honor_tui.web.visit import Visit

_TAKE_A_SEAT = "Take a seat"


def menu_sheet(visit: Visit, items: Items, about: str) -> tuple[str, list[Json | None]]:
    def opener(label: str, sheet: str) -> Json:
        return items.button(label, partial(visit.open, sheet))

    game, room = visit.game, visit.room
    playing = room.status.stage is Stage.PLAYING
    pictures = game and drawings_in(game.table.steps[: game.player.shown])
    buttons = [
        opener("People and score", "people"),
        opener("How to play", "rules"),
        opener("What has happened", "log") if game else None,
        opener("Gallery", "gallery") if pictures else None,
        opener("Invite a friend", "invite"),
        *(_game_buttons(visit, items) if playing else ()),
    ]
    late = late_choice(visit, items) if playing and room.status.hosting else None
    ask = ("Leave this room?", succession(room) or "You can come back by the same link.")
    leave = items.button("Leave the room", visit.leave, style="danger", ask=ask)
    rolls = None if room.status.game.drop_in else roll_choice(visit, items)
    return "Menu", [group(buttons, "list"), rolls, language_choice(visit, items), late, leave]


def _game_buttons(visit: Visit, items: Items) -> Iterator[Json | None]:
    room = visit.room
    yield pause_button(visit, items)
    if (me := room.status.me) and me.seats:
        stays = (
            "It stays empty" if room.status.game.drop_in else "A bot plays on from where you are"
        )
        ask = ("Give up your seat?", f"{stays}, and you watch.")
        yield items.button("Give up my seat", _closing(visit, room.stand), ask=ask)
    else:
        yield (button := seating_button(visit, items, ""))
        if me and me.wants_seat and button and button["id"] == _TAKE_A_SEAT:
            yield items.button("Leave the line", _closing(visit, room.stand))
    if room.status.hosting:
        yield end_button(visit, items)


def _closing(visit: Visit, action: Callable[[], object]) -> Callable[[], None]:
    def run() -> None:
        action()
        visit.close_sheet()

    return run


def pause_button(visit: Visit, items: Items, style: str = "") -> Json | None:
    table = visit.game.table if visit.game else None
    if table and table.status.can_unpause:
        return items.button("End the pause", _closing(visit, table.unpause), style=style)
    if table and table.status.can_pause:
        return items.button("Pause", _closing(visit, table.pause), style=style)
    return None


def end_button(visit: Visit, items: Items) -> Json:
    table = visit.room.table
    end = table.end_game if table and table.status.phase is Phase.PLAYING else visit.room.end_game
    ask = (
        "End the game?",
        "It ends for everyone and can't be resumed. Nobody wins or gets a point.",
    )
    return items.button("End the game", _closing(visit, end), style="danger", ask=ask)


def seating_button(visit: Visit, items: Items, style: str = "primary") -> Json | None:
    """`style` is for a button that leads to a seat."""
    room, status = visit.room, visit.room.status
    stand, sit, me = _closing(visit, room.stand), _closing(visit, room.sit), status.me
    if me is None or status.stage not in (Stage.LOBBY, Stage.PLAYING):
        return None
    if me.seats:
        return items.button("Stand up", stand) if status.stage is Stage.LOBBY else None
    if me.late in (LateRequest.ASKING, LateRequest.ADMITTED):
        return items.button("Stop asking for a seat", stand)
    if status.stage is Stage.PLAYING:
        free = room.table.status.free_seats if room.table and status.late is not Late.WATCH else ()
        if free:
            take = _closing(visit, partial(room.sit, None if status.game.drop_in else free[0]))
            return items.button(_TAKE_A_SEAT, take, style=style)
    if me.wants_seat:
        return items.button("Leave the line", stand)
    grows = status.game.drop_in and len(status.seats) + 1 in status.game.seat_counts
    has_room = status.stage is Stage.LOBBY and (grows or any(not s.name for s in status.seats))
    return items.button("Sit down" if has_room else "Get in line", sit, style=style)


def roll_choice(visit: Visit, items: Items) -> Json:
    def change(on: bool) -> None:
        visit.set_auto_roll(on)
        with suppress(SettingsError):
            store_settings(auto_roll=on)

    options = {False: "off", True: "on"}
    help = "Your turn plays by itself, and stops only at a choice."
    return items.choice("Roll for me", options, visit.auto_roll, change, "auto roll", help)


def language_choice(visit: Visit, items: Items) -> Json:
    def change(language: str) -> None:
        visit.room.set_language(language)
        # The guest's own folder is in use. Without the file, it lasts until they leave.
        with suppress(SettingsError):
            store_settings(language=language)

    help = "Of the words that you draw and guess. In a game, it changes from the next one."
    now = visit.room.pilot.language
    return items.choice("Word language", LANGUAGES, now, change, "language", help)


def late_choice(visit: Visit, items: Items) -> Json:
    room = visit.room
    rows = {late: late_row(late, room.change_late) for late in Late}
    options, now = {late: text_of(row.value) for late, row in rows.items()}, room.status.late
    return items.choice(
        "Late arrivals", options, now, room.change_late, "late", text_of(rows[now].help)
    )
