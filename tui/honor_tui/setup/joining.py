"""Coming to someone else's table, to play or to watch."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from honor_core.errors import HonorError, UsageError
from honor_core.registry import title_of
from honor_net.address import parse_broker
from honor_net.errors import PasswordError
from honor_net.invite import Invite, parse_invite
from honor_net.mqtt.listings import Listing, list_tables
from honor_net.plan import Pilot
from honor_net.room import Room
from honor_net.table import Table
from honor_tui.kit.field import Field
from honor_tui.kit.form import Row
from honor_tui.kit.keys import Key
from honor_tui.kit.lines import Line
from honor_tui.kit.palette import STRONG
from honor_tui.pages.connecting import password_dialog
from honor_tui.pages.form_page import FormPage
from honor_tui.settings import LONGEST_NAME
from honor_tui.shell import Shell
from honor_tui.start import OpenTable

_EXAMPLE = "honor join HOST/XXXX-XXXX-XXXX-XXXX"
_FORGIVING = "Paste it whole. Case, dashes, spaces and quotes make no difference."


def _opening(invite: Invite, go: Callable[[Invite, Pilot], Awaitable[Table | Room]]) -> OpenTable:
    def with_password(password: str, pilot: Pilot) -> Awaitable[Table | Room]:
        return go(replace(invite, address=invite.address.with_password(password)), pilot)

    return OpenTable(partial(go, invite), f"Finding the table at {invite.address}", with_password)


def _join(app: Shell, invite: Invite) -> None:
    app.open(_opening(invite, lambda invite, pilot: app.user.join(invite, app.player(), pilot)))


def _read(field: Field) -> Invite:
    if not field.text.strip():
        raise UsageError("Paste the invite first. The host's lobby shows it.")
    return parse_invite(field.text)


class JoinPage(FormPage):
    verb = "join"
    sign = "JOIN A TABLE"

    def __init__(self, name: str) -> None:
        super().__init__()
        self._invite = Field(limit=1000)
        self._player = Field(name, LONGEST_NAME)

    def heading(self) -> Line:
        return "JOIN A TABLE"

    def above(self) -> Sequence[Line]:
        return [
            [("Paste the invite that the host sent you.", STRONG)],
            "If you had a seat at that table before, you get it back.",
        ]

    def rows(self) -> Sequence[Row]:
        return [
            Row("Invite", _EXAMPLE, _FORGIVING, field=self._invite),
            Row("Your name", help="What the others will see.", field=self._player),
            Row("Join", "Enter", run=self.try_submit, verb=self.verb, section=""),
        ]

    def submit(self) -> None:
        app, invite = self.honor, _read(self._invite)
        app.rename(self._player.text)
        _join(app, invite)


class WatchPage(FormPage):
    verb = "watch"
    sign = "WATCH"

    def __init__(self, broker: str) -> None:
        super().__init__()
        self._invite = Field(limit=1000)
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
            Row("Invite", _EXAMPLE, _FORGIVING, field=self._invite, section="By invite"),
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
            watch = partial(self._watch, invite)
            yield Row(table.name, about, ", ".join(table.players), watch, "watch")

    def keys(self) -> Sequence[Key]:
        listed = list(self._found.items())[self.form.index - 2 :] if self.form.index >= 2 else []
        if not listed or not listed[0][1].open_seats:
            return super().keys()
        return [*super().keys(), Key("j", "take a seat", partial(_join, self.honor, listed[0][0]))]

    def submit(self) -> None:
        self._watch(_read(self._invite))

    def _watch(self, invite: Invite) -> None:
        self.honor.open(_opening(invite, lambda invite, _: self.honor.user.watch(invite)))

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
