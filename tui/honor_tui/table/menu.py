"""The menu behind Esc at a table."""

from functools import partial
from typing import Protocol

from honor_net.status import Phase
from honor_net.table import Table
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.form import Row
from honor_tui.pages.rules import RulesPage
from honor_tui.pages.settings import SettingsPage, setting_row
from honor_tui.shell import Shell
from honor_tui.table.context import TableContext
from honor_tui.table.seat_menu import SeatMenu, succession


class MenuPage(Protocol):
    """What the menu needs of the page that it opens over."""

    table: Table
    context: TableContext

    @property
    def honor(self) -> Shell: ...
    @property
    def networked(self) -> bool: ...
    @property
    def invitation(self) -> str: ...
    @property
    def can_give_up(self) -> bool: ...
    def copy_invite(self, line: str = "") -> None: ...
    def open_log(self) -> None: ...
    def open_people(self) -> None: ...
    def toggle_pause(self) -> None: ...


def table_menu(page: MenuPage) -> Dialog:
    app, table = page.honor, page.table
    seat_menu = SeatMenu(app, page.context)

    def invite() -> None:
        from honor_tui.table.invite_dialog import InviteDialog

        page.copy_invite()
        use = "Friends can watch, or take their seat back:"
        others = app.user.invite_lines(room)[1:] if (room := page.context.room) else []
        lines = [use, page.invitation, page.context.notice, *(other.line for other in others)]
        choices = [Row("OK", run=lambda: None, verb="close")]
        for label, line in others:
            copy = partial(page.copy_invite, line)
            choices.append(Row(f"Copy the line {label.lower()}", run=copy, verb="copy"))
        if link := room.status.link if room else None:
            lines.append(f"Phones: {link}")
            choices.append(Row("Copy the link", run=partial(page.copy_invite, link), verb="copy"))
        app.push_screen(InviteDialog("\n".join(lines), lambda: choices, link))

    def settings() -> None:
        app.push_screen(SettingsPage())

    def rows() -> list[Row]:
        status = table.status
        if not status.my_seats or status.phase is Phase.OVER or page.context.guide:
            leaving = ""
        elif page.networked and table.game.drop_in:
            leaving = "The game goes on without you. You can come back."
        elif page.networked:
            leaving = "A bot plays for you until you resume the game."
        else:
            leaving = "The game is saved. Resume it whenever you like."
        leaving = f"{succession(page.context.room)} {leaving}".strip()
        waits = "The game goes on meanwhile." if page.networked else "The bots wait for you."
        waits = waits if status.paused_by is None else "The game stays paused."
        give_up = partial(page.context.attempt, table.give_up)
        rules = partial(RulesPage, table.game, status.rules)
        cost = "The round stops waiting for you." if table.game.drop_in else "It is a loss."
        offered = [
            Row("Back to the game", help=waits, run=lambda: None),
            page.can_give_up and Row("Give up this round", help=cost, run=give_up),
            *seat_menu.pause_rows(page.toggle_pause),
            page.context.room
            and Row("People", "Ctrl-O", "Everyone in the room, and the score.", page.open_people),
            *seat_menu.rows(),
            setting_row(app, "speed"),
            status.my_seats and not table.game.drop_in and setting_row(app, "auto_roll"),
            Row(
                "Rules", help="With this table's house rules.", run=lambda: app.push_screen(rules())
            ),
            Row("Log", help="All that has happened so far.", run=page.open_log),
            page.networked and Row("Invite", help="Show it and copy it.", run=invite),
            Row("Settings", help="Colours, animations and the bell.", run=settings),
            Row("Leave the table", help=leaving, run=app.go_home, section=""),
            Row("Quit", help=leaving, run=app.exit),
        ]
        return [row for row in offered if row]

    return Dialog("Menu", rows=rows)
