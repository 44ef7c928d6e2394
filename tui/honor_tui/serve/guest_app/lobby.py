"""A guest's first page: the server's rooms, who else is in, and the ways to start a game."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from honor_net.plan import Pilot
from honor_net.room_status import REMOVED
from honor_net.status import Phase, Player, Presence
from honor_tui.home import actions
from honor_tui.kit.dialog import Dialog
from honor_tui.kit.field import Field
from honor_tui.kit.form import Form, Row
from honor_tui.kit.keys import Key
from honor_tui.kit.landscape import paint_landscape, panel
from honor_tui.kit.lettering import fitting_scale, lettering_height, paint_lettering
from honor_tui.kit.lines import Line, Span, width_of
from honor_tui.kit.page import Section
from honor_tui.kit.palette import (
    ACCENT,
    ALL_PIECES,
    BLUE,
    GOLD,
    GOOD,
    PLAIN,
    QUIET,
    RED,
    STRONG,
    Ink,
)
from honor_tui.kit.surface import Surface
from honor_tui.serve.roster import GuestRecord, TableRecord, read_roster, tables_of
from honor_tui.shell import AppPage
from honor_tui.start import OpenTable

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table

_TITLE = "HONOR SYSTEM"
_LOOK_EVERY = 0.5
_PHASES = {Phase.LOBBY: "seats taken", Phase.WAITING: "resuming", Phase.PLAYING: "playing"}


class LobbyGuest(Protocol):
    """What the lobby needs of `GuestUser`."""

    name: str
    badge: str
    code: str
    invitation: str
    roster: Path

    def seats_held(self) -> set[str]: ...
    def was_removed(self, table: TableRecord) -> bool: ...
    def needs_password(self, table: TableRecord) -> bool: ...
    def way_back(self, player: Player) -> "Callable[[Pilot], Awaitable[Table | Room]] | None": ...
    async def join(
        self, code: str, player: Player, pilot: Pilot, password: str = ""
    ) -> "Table | Room": ...
    async def watch(self, code: str, password: str = "") -> "Table | Room": ...


class ServerLobby(AppPage):
    def __init__(self, guest: LobbyGuest) -> None:
        super().__init__()
        self._guest = guest
        self._records: list[GuestRecord] = []
        self._tables: list[TableRecord] = []
        self._held: set[str] = set()
        self._barred: set[str] = set()
        self._form = Form(self._rows)
        self._moved = False
        self._copied = False
        self._look_around()

    def widgets(self) -> Iterable[Widget]:
        return [self._form]

    def on_mount(self) -> None:
        self.set_interval(_LOOK_EVERY, self._look_again)
        if way_back := self._guest.way_back(self.honor.player()):
            self.honor.open(OpenTable(way_back, "Going back to your room"))

    def _look_again(self) -> None:
        if self.is_active:
            self._look_around()

    def _look_around(self) -> None:
        records = read_roster(self._guest.roster)
        if records == self._records:
            return
        index, before = self._form.index, [table.id for table in self._tables]
        self._records, self._held = records, self._guest.seats_held()
        self._tables = sorted(tables_of(records), key=lambda table: table.code not in self._held)
        self._barred = {table.id for table in self._tables if self._guest.was_removed(table)}
        after = [table.id for table in self._tables]
        # Once a guest has moved the cursor, it stays on its row as tables come and go.
        if not self._moved:
            self._form.point_at(0)
        elif index >= len(before):
            self._form.point_at(index - max(1, len(before)) + max(1, len(after)))
        elif before[index] in after:
            self._form.point_at(after.index(before[index]))
        self.repaint()

    def _rows(self) -> list[Row]:
        tables = [self._row_for(table) for table in self._tables]
        return [
            *(tables or [Row([("No tables yet. Open the first!", QUIET)])]),
            Row(
                "Open a table",
                help="Pick a first game. Other guests can then join or watch, and stay for more.",
                run=self._open_table,
                verb="open a table",
                section="",
            ),
            Row(
                "Play bots, learn, practise",
                help="The daily, puzzles, games against bots, guided games and Pictionary.",
                run=self._go_home,
                verb="play bots",
            ),
        ]

    def _row_for(self, table: TableRecord) -> Row:
        free = table.open_seats
        about = ""
        if table.id in self._barred:
            state, verb, run = ("removed", QUIET), "see why", self._join
        elif table.code in self._held:
            state, verb, run = ("your seat", ACCENT), "take your seat", self._join
        elif table.full or not (table.room or free):
            state, verb, run = (_PHASES[Phase(table.phase)], QUIET), "watch", self._watch
        elif free:
            state, verb, run = (f"{free} seat{'s' * (free > 1)} free", GOOD), "join", self._join
        else:
            state, verb, run = (_PHASES[Phase(table.phase)], QUIET), "join", self._join
            about = "Join to get in line for a seat"
        people: list[Span] = [
            (f" {ALL_PIECES[piece].shape} {name}", Ink(ALL_PIECES[piece].colour))
            for name, presence, piece in table.seats
            if presence not in (Presence.OPEN, Presence.BOT)
        ]
        bots = sum(presence == Presence.BOT for _, presence, _ in table.seats)
        details = (
            f"{len(table.seats)} seats" + f", {bots} bot{'s' * (bots > 1)}" * bool(bots),
            f"{table.watchers} watching" * bool(table.watchers),
            f"{table.waiting} in line" * bool(table.waiting),
            table.rules or "The usual rules",
            about,
        )
        label: Line = [f"{table.game:10}", *people]
        return Row(
            label, [state], ". ".join(filter(None, details)) + ".", partial(run, table), verb
        )

    def _join(self, table: TableRecord) -> None:
        join = partial(self._guest.join, table.code, self.honor.player())
        self._enter(table, lambda word: OpenTable(lambda pilot: join(pilot, word), "Joining"))

    def _watch(self, table: TableRecord) -> None:
        watch = partial(self._guest.watch, table.code)
        self._enter(table, lambda word: OpenTable(lambda _: watch(word), "Finding the table"))

    def _enter(self, table: TableRecord, start: Callable[[str], OpenTable]) -> None:
        if table.id in self._barred:
            self.honor.tell("You can't go back in", REMOVED.cause)
        elif self._guest.needs_password(table):
            field = Field(limit=20)
            row = Row(
                "Password",
                run=lambda: self.honor.open(start(field.text)),
                verb="go in",
                field=field,
            )
            why = "Its host has removed someone. Those who are in it have the password."
            self.app.push_screen(Dialog("This room has a password", why, lambda: [row]))
        else:
            self.honor.open(start(""))

    def _open_table(self) -> None:
        actions.host(self.honor)

    def _go_home(self) -> None:
        from honor_tui.home.screen import HomePage

        self.app.push_screen(HomePage())

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._guest.invitation)
        self._copied = True

    def press(self, event: events.Key) -> None:
        index, self._copied = self._form.index, False
        super().press(event)
        self._moved = self._moved or index != self._form.index

    def keys(self) -> Sequence[Key]:
        keys = self._form.keys()
        if self._form.index < len(self._tables):
            table = self._tables[self._form.index]
            keys.append(Key("w", "watch", partial(self._watch, table), "Watch this table"))
        return [
            *keys,
            Key("o", "open", self._open_table, "Open a table for other guests"),
            Key("b", "bots", self._go_home, "Play bots, learn, practise"),
            Key("c", "copy", self._copy, "Copy the line that friends type"),
            Key("q escape", "quit", self.app.exit, "Leave the server", cap="Q"),
        ]

    def help(self) -> Sequence[Section]:
        proof = (
            f"type your return code, {self._guest.code}. Nobody can take your seat without it"
            if self._guest.code
            else "with the same SSH key. Nobody can take your seat without that key"
        )
        return [
            (
                "If your connection drops",
                f"Connect again with the same name, and {proof}. A bot stands in meanwhile.",
            ),
            ("Your name", "It is the part before the @ in your ssh command."),
        ]

    def heading(self) -> Line:
        return [("Lobby", ACCENT), ("  Welcome, ", QUIET), (self._guest.name, STRONG)]

    def corner(self) -> Line:
        return [(self._guest.badge, ACCENT)]

    def paint(self, surface: Surface) -> None:
        paint_landscape(surface, self.look)
        scale = fitting_scale(_TITLE, surface.width, surface.height // 4)
        title = lettering_height(scale) + (scale > 1) * 2
        width = min(surface.width - 2, 78 + 18 * (scale - 1) + (surface.width - 80) // 4)
        height = min(surface.height, 22 + surface.height // 3 + (scale - 1) * 4)
        x, y, _, _ = surface.middle(width, height)
        paint_lettering(surface, y, _TITLE, scale, self.look, GOLD, RED)
        side, top, tall = width // 3, y + title, height - title - 2
        heading = Ink(BLUE, bold=True)
        tables = panel(surface, Region(x, top, width - side - 1, tall), [("Tables", heading)])
        self._form.paint(tables.window(Region(0, 1, tables.width, tables.height - 4)))
        tables.paragraph(3, tables.height - 2, self._form.row.help, tables.width - 4, QUIET)
        here = [(f"Here now: {len(self._records)}", heading)]
        self._paint_guests(panel(surface, Region(x + width - side, top, side, tall), here))
        # A terminal does not say whether it has copied, and some never do.
        line = self._guest.invitation
        leads = (
            (" Copied, if your terminal can:  ", " Copied:  ")
            if self._copied
            else (" Friends type:  ",)
        )
        lead = next((each for each in leads if width_of(each + line) < surface.width), " ")
        surface.centre(top + tall, [(lead, GOOD if self._copied else QUIET), (line, STRONG), " "])
        if self._guest.code:
            note = " If you are cut off, the return code at the top right gets your seat back. "
            surface.centre(top + tall + 1, note, QUIET)

    def _paint_guests(self, box: Surface) -> None:
        room = box.height - 1
        shown = self._records if len(self._records) <= room else self._records[: room - 1]
        for y, record in enumerate(shown, 1):
            box.right(box.width - 1, y, record.doing, QUIET)
            box.put(1, y, record.name, PLAIN, box.width - 3 - width_of(record.doing))
        if rest := len(self._records) - len(shown):
            box.put(1, room, f"and {rest} more", QUIET)
