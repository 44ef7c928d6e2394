"""Coming to someone else's room or table, to play or to watch."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual import events

from honor_core.errors import HonorError, UsageError
from honor_core.registry import title_of
from honor_core.text import plain
from honor_net.address import parse_broker
from honor_net.errors import PasswordError
from honor_net.invite import Invite, parse_invite
from honor_net.lan import NearbyRoom, fetch_invite, is_short_code
from honor_net.mqtt.listings import Listing, list_tables
from honor_net.plan import Pilot
from honor_net.room import Room
from honor_net.status import Player
from honor_net.table import Table
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import STRONG
from honor_tui.pages.connecting import password_dialog
from honor_tui.pages.form_page import FormPage
from honor_tui.settings import LONGEST_NAME
from honor_tui.setup.nearby import NearbyRooms, room_name
from honor_tui.shell import Shell
from honor_tui.start import OpenTable, ShowPage, Start

_EXAMPLE = "0000, or honor join HOST/XXXX-XXXX-XXXX-XXXX"
_FORGIVING = "Paste an invite whole. Case, dashes, spaces and quotes make no difference."


Way = Invite | tuple[NearbyRoom, str, Path | None]
"""An invite, or a room nearby with its code and the authority file for its broker."""
Enter = Callable[[Invite, Pilot], Awaitable[Table | Room]]


def _opening(way: Way, enter: Enter) -> OpenTable:
    async def with_password(password: str | None, pilot: Pilot) -> Table | Room:
        invite = way if isinstance(way, Invite) else await fetch_invite(*way)
        if password is not None:
            invite = replace(invite, address=invite.address.with_password(password))
        return await enter(invite, pilot)

    place = f"the table at {way.address}" if isinstance(way, Invite) else room_name(way[0])
    return OpenTable(partial(with_password, None), f"Finding {place}", with_password)


def _watching(app: Shell, way: Way) -> OpenTable:
    return _opening(way, lambda invite, _: app.user.watch(invite))


def _join(app: Shell, way: Way, player: Player | None = None) -> None:
    player = player or app.player()
    joining = _opening(way, lambda invite, pilot: app.user.join(invite, player, pilot))
    app.open(replace(joining, watch=_watching(app, way)))


def _read(field: Field, cafile: Path | None) -> Invite:
    if not field.text.strip():
        raise UsageError("Paste the invite first, or type the code. The host's lobby shows both.")
    return parse_invite(field.text, cafile=cafile)


def join_nearby(
    code: str, name: str | None = None, cafile: Path | None = None, pace: float | None = None
) -> Start:
    """Looks for the room nearby that has this code, and joins it. With several, it asks which."""
    return ShowPage(partial(JoinPage, name, code, cafile), pace)


def watch_nearby(code: str, cafile: Path | None = None) -> Start:
    return ShowPage(partial(WatchPage, "", code, cafile))


class _InvitePage(FormPage):
    """A form whose first field takes an invite, or the code of a room nearby."""

    def __init__(self, code: str, cafile: Path | None) -> None:
        super().__init__()
        self._cafile = cafile
        self._invite = Field(code, 1000)
        self._nearby = NearbyRooms(self, lambda room, code: self.go((room, code, cafile)))

    def go(self, way: Way) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        if self._invite.text:
            self.try_submit()

    def press(self, event: events.Key) -> None:
        self._nearby.forget_code()
        super().press(event)

    def note(self) -> Line:
        return self._nearby.note or super().note()

    def submit(self) -> None:
        if is_short_code(self._invite.text):
            self._nearby.use_code(self._invite.text)
        else:
            self.go(_read(self._invite, self._cafile))


class JoinPage(_InvitePage):
    verb = "join"
    sign = "JOIN A ROOM"

    def __init__(self, name: str | None = None, code: str = "", cafile: Path | None = None) -> None:
        super().__init__(code, cafile)
        self._given_name = name or self.honor.player().name
        self._player = Field(self._given_name, LONGEST_NAME)

    def on_mount(self) -> None:
        self._nearby.look()

    def heading(self) -> Line:
        return "JOIN A ROOM"

    def above(self) -> Sequence[Line]:
        return [
            [("Type the room's four-digit code, or paste its invite.", STRONG)],
            "If you had a seat there before, you get it back.",
        ]

    def rows(self) -> Sequence[Row]:
        first, *others = self._nearby.rows()
        help = self._nearby.why_none or _FORGIVING
        return [
            Row("Invite or code", _EXAMPLE, help, field=self._invite),
            Row("Your name", help="What the others will see.", field=self._player),
            Row("Join", "Enter", run=self.try_submit, verb=self.verb),
            replace(first, section="Rooms nearby"),
            *others,
        ]

    def go(self, way: Way) -> None:
        app, name = self.honor, plain(self._player.text, LONGEST_NAME)
        if name != self._given_name:
            app.rename(name)
        _join(app, way, replace(app.player(), name=name or app.user.name))


class WatchPage(_InvitePage):
    verb = "watch"
    sign = "WATCH"

    def __init__(self, broker: str, code: str = "", cafile: Path | None = None) -> None:
        super().__init__(code, cafile)
        self._broker = Field(broker, 500)
        self._found: dict[Invite, Listing] = {}
        self._report = "Name a broker to list its tables."

    def heading(self) -> Line:
        return "WATCH A TABLE"

    def above(self) -> Sequence[Line]:
        return ["A spectator sees the board and the drawings, but no hand or secret word."]

    def rows(self) -> Sequence[Row]:
        help = "Enter lists the tables that were opened there with a public name."
        return [
            Row("Invite or code", _EXAMPLE, _FORGIVING, field=self._invite, section="By invite"),
            Row(
                "Broker",
                "HOST[:PORT]",
                help,
                self._search,
                "list tables",
                field=self._broker,
                section="Public tables",
            ),
            *self._table_rows(),
        ]

    def _table_rows(self) -> Iterator[Row]:
        if not self._found:
            yield Row("", self._report)
        for invite, table in self._found.items():
            seats = f"{table.open_seats} open" if table.open_seats else table.phase
            about = f"{title_of(table.game)}, {seats}, {table.watchers} watching"
            watch = partial(self.go, invite)
            yield Row(table.name, about, ", ".join(table.players), watch, "watch")

    def keys(self) -> Sequence[Key]:
        listed = list(self._found.items())[self.form.index - 2 :] if self.form.index >= 2 else []
        if not listed or not listed[0][1].open_seats:
            return super().keys()
        return [*super().keys(), Key("j", "take a seat", partial(_join, self.honor, listed[0][0]))]

    def go(self, way: Way) -> None:
        self.honor.open(_watching(self.honor, way))

    def _search(self, password: str | None = None) -> None:
        self._found, self._report = {}, "Listening for tables…"
        self.run_worker(self._list(password), exclusive=True)

    async def _list(self, password: str | None) -> None:
        self._report = await self._listen(password)
        if self._found:
            self.form.point_at(2)
        self.repaint()

    async def _listen(self, password: str | None) -> str:
        try:
            broker = parse_broker(self._broker.text).with_password(password)
            tables = await list_tables(broker)
        except PasswordError as error:
            self.app.push_screen(password_dialog(error.cause, self._search))
            return "That broker wants a password."
        except HonorError as error:
            self.error = self.honor.user.explain(error.problem).line
            return "No answer."
        self.honor.change_settings(broker=str(broker))
        self._found = {Invite.new(broker, table.name): table for table in tables}
        return "No public table is open there now."
