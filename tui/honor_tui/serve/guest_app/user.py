"""The `User` for a guest: a fixed name, the server's broker, and none of the server's files."""

import json
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from honor_core._moved import OldAttribute
from honor_core.errors import Problem, UsageError
from honor_core.seats import is_own_bot
from honor_core.text import plain
from honor_net.address import Address
from honor_net.invite import Invite, parse_invite
from honor_net.plan import Pilot, Plan
from honor_net.status import Phase, Player
from honor_net.storage.folders import saves_dir, settings_path
from honor_net.storage.key_file import find_keys
from honor_net.table import Table
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.guest_folders import BOOKMARK
from honor_tui.serve.roster import GuestRecord, TableRecord, post, read_roster, tables_of

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.room_status import RoomOptions

_UNAVAILABLE = Problem("The server can't get at that game just now.", "Try again in a moment.")
_NO_CHOICE = "A guest's tables are private ones, on the server's own broker."

Opener = Callable[[Pilot], Awaitable["Table"]]


class GuestUser:
    can_rename = can_read_files = can_save_files = can_choose_broker = has_shell = False
    has_lobby = True

    def __init__(self, config: GuestConfig) -> None:
        self.name = config.name
        self.invitation = config.invitation
        self.code = config.code
        self.badge = f"return code {config.code}" if config.code else ""
        self.roster = Path(config.cards)
        self._broker = config.broker
        self._bookmark_path = settings_path().with_name(BOOKMARK)
        self._reported: set[Problem] = set()
        self._record: GuestRecord | None = None
        self._written_bookmark: dict[str, str] | None = None
        self._unsubscribe: Callable[[], object] = lambda: None
        self._old_bookmark: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._old_bookmark = json.loads(self._bookmark_path.read_bytes())
        self.follow(None)

    cards = OldAttribute("roster")

    def explain(self, problem: Problem, instead: Problem | None = None) -> Problem:
        """A private problem goes, once, to whoever runs the server, and never to the guest."""
        if not problem.private:
            return Problem(problem.cause) if problem.needs_shell else problem
        if problem not in self._reported:
            self._reported.add(problem)
            print(f"{self.name}: {plain(problem.line)}", file=sys.__stderr__)
        return instead or _UNAVAILABLE

    def invite_line(self, table: "Table | Room") -> str:
        return self.invitation

    def lobby(self) -> Screen[Any]:
        from honor_tui.serve.guest_app.lobby import ServerLobby

        return ServerLobby(self)

    async def host(
        self,
        plan: Plan,
        pilot: Pilot,
        *,
        broker: Address | None = None,
        listen: tuple[str, int] | None = None,
        public: str | None = None,
        options: "RoomOptions | None" = None,
    ) -> "Table":
        from honor_net import opening

        if broker or listen or public:
            raise UsageError(_NO_CHOICE)
        if any(map(is_own_bot, plan.seats)):
            raise UsageError("Guests can't bring their own bots. Choose easy, medium or hard.")
        return await opening.host(plan, pilot, broker=self._broker)

    async def resume(
        self, path: Path, pilot: Pilot, *, host: bool = False, password: str | None = None
    ) -> "Table":
        from honor_net import opening

        if host or password:
            raise UsageError(_NO_CHOICE)
        # The server's broker has another port after each restart.
        networked = any(keys.invite and Path(keys.save) == path for _, keys in find_keys())
        return await opening.resume(path, pilot, broker=self._broker if networked else None)

    async def join(self, code: Invite | str, player: Player, pilot: Pilot) -> "Table":
        from honor_net import opening

        return await opening.join(self._invite(code), replace(player, name=self.name), pilot)

    async def watch(self, code: Invite | str) -> "Table":
        from honor_net import opening

        return await opening.watch(self._invite(code), self.name)

    def seats_held(self) -> set[str]:
        """The codes of the tables at which this guest has a seat."""
        # If a host refused the guest, a key is left that has no save.
        held = (keys for _, keys in find_keys() if Path(keys.save).exists())
        return {_code(keys.invite) for keys in held if keys.invite}

    def way_back(self, player: Player) -> Opener | None:
        """Opens the table where the guest's last connection dropped. It is returned only once."""
        bookmark, self._old_bookmark = self._old_bookmark, {}
        code, save = bookmark.get("code", ""), bookmark.get("save")
        if any(table.code == code for table in tables_of(read_roster(self.roster))):
            if bookmark.get("seated"):
                return lambda pilot: self.join(code, player, pilot)
            return lambda _: self.watch(code)
        # By its name, since the server's folder may have been copied or moved.
        if save and (path := saves_dir() / Path(save).name).exists():
            return lambda pilot: self.resume(path, pilot)
        return None

    def follow(self, table: "Table | Room | None") -> None:
        """Keep this guest's roster record and bookmark in step with the table where they are."""
        assert table is None or isinstance(table, Table)
        self._unsubscribe()
        self._unsubscribe = (
            table.subscribe(lambda _: self._write_files(table)) if table else lambda: None
        )
        self._write_files(table)

    def _write_files(self, table: "Table | None") -> None:
        record = _record_of(self.name, table)
        if record != self._record:
            self._record = record
            post(self.roster, record)
        bookmark = _bookmark_of(table)
        # Keep the old bookmark until `way_back` has read it, in case the link drops again.
        if bookmark != self._written_bookmark and not self._old_bookmark:
            self._written_bookmark = bookmark
            with suppress(OSError):
                self._bookmark_path.write_text(json.dumps(bookmark))

    def _invite(self, code: Invite | str) -> Invite:
        return parse_invite(f"{self._broker}/{_code(code)}", self._broker)


def _code(invite: Invite | str) -> str:
    return str(invite).rpartition("/")[2]


def _bookmark_of(table: "Table | None") -> dict[str, str]:
    if table is None or table.status.phase in (Phase.OVER, Phase.CLOSED):
        return {}
    status = table.status
    seated = bool(status.my_seats) or status.hosting
    resumable = seated and (status.hosting or status.phase is not Phase.LOBBY)
    return {
        "code": _code(table.invite) if table.invite else "",
        "seated": "yes" if seated else "",
        "save": str(table.save) if table.save and resumable else "",
    }


def _record_of(name: str, table: "Table | None") -> GuestRecord:
    if table is None or table.status.phase is Phase.CLOSED:
        return GuestRecord(name, "")
    status, game = table.status, table.game
    if not (status.my_seats or status.hosting):
        return GuestRecord(name, "watching")
    if table.invite is None or status.phase is Phase.OVER:
        return GuestRecord(name, game.title)
    changed = (rule for rule in game.house_rules if status.rules[rule.key] != rule.default)
    listed = TableRecord(
        code=_code(table.invite),
        game=game.title,
        phase=status.phase,
        seats=tuple((seat.name, seat.presence, seat.piece) for seat in status.seats),
        watchers=status.watchers,
        reserved=table.reserved,
        rules=", ".join(f"{rule.title}: {status.rules[rule.key]}" for rule in changed),
    )
    return GuestRecord(name, game.title, listed)
