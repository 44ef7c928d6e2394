"""The `User` for a guest: a fixed name, the server's broker, and none of the server's files."""

import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from honor_core._moved import OldAttribute
from honor_core.errors import Problem, UsageError
from honor_core.seats import is_own_bot
from honor_core.text import plain
from honor_net.address import Address
from honor_net.errors import JoinError
from honor_net.invite import Invite, parse_invite
from honor_net.plan import Pilot, Plan
from honor_net.room_status import REMOVED, RoomOptions
from honor_net.status import Player
from honor_net.storage.folders import ROOM_SUFFIX, rooms_dir, saves_dir, settings_path
from honor_net.storage.key_file import find_keys
from honor_net.table import Table
from honor_tui.serve.guest_app.whereabouts import bookmark_of, code_of, listing_of, record_of
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.guest_folders import keys_in, note_visit, read_bookmark, write_bookmark
from honor_tui.serve.roster import GuestRecord, TableRecord, post, read_roster, tables_of
from honor_tui.serve.ssh_line import with_password
from honor_tui.user import InviteLine

if TYPE_CHECKING:
    from honor_net.room import Room

_UNAVAILABLE = Problem("The server can't get at that game just now.", "Try again in a moment.")
_NO_CHOICE = "A guest's tables are private ones, on the server's own broker."

Opener = Callable[[Pilot], Awaitable["Table | Room"]]


class GuestUser:
    can_rename = can_read_files = can_save_files = can_choose_broker = has_shell = False
    can_open_ssh = can_open_web = False
    has_lobby = has_home = True

    def __init__(self, config: GuestConfig) -> None:
        self.name = config.name
        self.invitation = with_password(config.invitation, config.password)
        self._config = config
        self.code = config.code
        self.badge = f"return code {config.code}" if config.code else ""
        self.roster = Path(config.cards)
        self._broker = config.broker
        self._home = settings_path().parent
        self._visit: tuple[str, bytes] | None = None
        self._room: Room | None = None
        self._gateway = b""
        self._reported: set[Problem] = set()
        self._record: GuestRecord | None = None
        self._written_bookmark: dict[str, str] | None = None
        self._unsubscribe: Callable[[], object] = lambda: None
        self._old_bookmark = read_bookmark(self._home)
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
        listing = listing_of(self._room or table)
        config = self._config
        return with_password(
            config.invitation, config.password, listing.password if listing else None
        )

    def invite_lines(self, room: "Room") -> list[InviteLine]:
        lines = [InviteLine("With ssh", self.invite_line(room))]
        if outside := self._config.outside:
            invite = replace(room.invite, address=outside)
            lines.append(InviteLine("With honor", f"honor join {invite}"))
        return lines

    async def open_ssh(self, room: "Room") -> str:
        raise UsageError("Only someone who runs the game on their own machine can do that.")

    open_web = open_ssh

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
    ) -> "Table | Room":
        from honor_net import opening

        if broker or listen or public:
            raise UsageError(_NO_CHOICE)
        if any(map(is_own_bot, plan.seats)):
            raise UsageError("Guests can't bring their own bots. Choose easy, medium or hard.")
        options = replace(options or RoomOptions(), nearby=False)
        return await opening.host_room(plan, self._here(pilot), options, broker=self._broker)

    async def resume(
        self, path: Path, pilot: Pilot, *, host: bool = False, password: str | None = None
    ) -> "Table | Room":
        from honor_net import opening

        if host or password:
            raise UsageError(_NO_CHOICE)
        # The server's broker has another port after each restart.
        networked = path.suffix == ROOM_SUFFIX or any(
            keys.invite and Path(keys.save) == path for _, keys in find_keys()
        )
        return await opening.resume_room(
            path, self._here(pilot), broker=self._broker if networked else None
        )

    async def join(
        self, code: Invite | str, player: Player, pilot: Pilot, password: str = ""
    ) -> "Table | Room":
        from honor_net import opening

        invite = self._invite(code, password)
        return await opening.join_room(invite, replace(player, name=self.name), self._here(pilot))

    async def watch(self, code: Invite | str, password: str = "") -> "Table | Room":
        from honor_net import opening

        return await opening.watch_room(
            self._invite(code, password), self.name, pilot=self._here(Pilot())
        )

    def _here(self, pilot: Pilot) -> Pilot:
        return replace(pilot, machine=bytes.fromhex(self._config.machine) or None)

    def seats_held(self) -> set[str]:
        """The codes of the tables at which this guest has a seat."""
        # If a host refused the guest, a key is left that has no save.
        held = (keys for _, keys in find_keys() if Path(keys.save).exists())
        codes = {code_of(keys.invite) for keys in held if keys.invite}
        # A room keeps its code from game to game, so an old key proves nothing there.
        rooms = [table for table in tables_of(read_roster(self.roster)) if table.room]
        seated = {room.code for room in rooms if self._is_among(room.seated, room)}
        return (codes - {room.code for room in rooms}) | seated

    def was_removed(self, table: TableRecord) -> bool:
        return self._is_among(table.removed, table)

    def _is_among(self, keys: tuple[str, ...], table: TableRecord) -> bool:
        return any(key.hex() in keys for key in keys_in(self._home, table.room))

    def needs_password(self, table: TableRecord) -> bool:
        """Those who were in a room before its password was made, or have given it, need none."""
        return bool(table.password) and not keys_in(self._home, table.room)

    def way_back(self, player: Player) -> Opener | None:
        """Opens the room where the guest's last connection dropped. It is returned only once."""
        bookmark, self._old_bookmark = self._old_bookmark, {}
        wanted = bookmark.get("room") or bookmark.get("code")
        for table in tables_of(read_roster(self.roster)):
            if table.id == wanted:
                if bookmark.get("seated"):
                    return partial(self.join, table.code, player)
                return partial(self._watch_again, table.code)
        # By its name, since the server's folder may have been copied or moved.
        folder, save = rooms_dir() if bookmark.get("room") else saves_dir(), bookmark.get("save")
        if save and (path := folder / Path(save).name).exists():
            return partial(self.resume, path)
        return None

    async def _watch_again(self, code: str, pilot: Pilot) -> "Table | Room":
        return await self.watch(code)

    def follow(self, table: "Table | Room | None") -> None:
        """Keep this guest's roster record and bookmark in step with where they are."""
        self._unsubscribe()
        self._room = None if isinstance(table, Table) else table
        room = self._room
        offers = self._config.web and room and room.is_open and room.status.hosting
        self._gateway = room.add_gateway() if room and offers else b""
        self._unsubscribe = (
            table.subscribe(lambda _: self._write_files(table)) if table else lambda: None
        )
        self._write_files(table)

    def _write_files(self, place: "Table | Room | None") -> None:
        record = replace(record_of(self.name, place), gateway=self._gateway.hex())
        if record != self._record:
            self._record = record
            post(self.roster, record)
        bookmark, room = bookmark_of(place), self._room
        with suppress(OSError):
            if room and (me := room.status.me) and self._visit != (room.id, me.key):
                note_visit(self._home, room.id, me.key)
                self._visit = room.id, me.key
            # Keep the old bookmark until `way_back` has read it, in case the link drops again.
            if bookmark != self._written_bookmark and not self._old_bookmark:
                self._written_bookmark = bookmark
                write_bookmark(self._home, bookmark)

    def _invite(self, code: Invite | str, password: str) -> Invite:
        for table in tables_of(read_roster(self.roster)):
            if table.code != code_of(code):
                continue
            if self.was_removed(table):
                raise JoinError.of(REMOVED)
            if self.needs_password(table) and password.strip().lower() != table.password:
                raise JoinError("That is not the room's password.", advice="Ask someone in it.")
        return parse_invite(f"{self._broker}/{code_of(code)}", self._broker)
