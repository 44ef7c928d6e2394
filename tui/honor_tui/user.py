"""Who is at the screen: what they may do and see, and how they open rooms.

Pages ask the app's `User`, and never test which kind it is. `LocalUser` runs the program on their
own machine. A guest of `honor serve` is a `GuestUser`.
"""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from honor_core.errors import Problem, UsageError
from honor_net.plan import Pilot, Plan
from honor_net.status import Player

if TYPE_CHECKING:
    from textual.screen import Screen

    from honor_net.address import Address
    from honor_net.invite import Invite
    from honor_net.room import Room
    from honor_net.room_status import RoomOptions
    from honor_net.table import Table


SshOpener = Callable[["Room"], Awaitable[str]]
"""Opens a room to `ssh` guests, and returns the line that they type."""


class PhoneGateway(Protocol):
    async def open(self, room: "Room") -> str:
        """Open a room to phones, and return its link."""

    def keep(self, room: "Room") -> None:
        """If this person has ever opened that room to phones, keep it open to them."""


class InviteLine(NamedTuple):
    label: str
    """Whom it is for, such as "With ssh"."""
    line: str


class User(Protocol):
    can_rename: bool
    can_read_files: bool
    """They may name this machine's files, and see their paths."""
    can_save_files: bool
    can_choose_broker: bool
    """They may say where a table is hosted, and join one by its invite."""
    has_shell: bool
    """They can type `honor` commands on this machine."""
    has_lobby: bool
    """Their first page is `lobby`, and the home screen opens over it."""
    has_home: bool
    """They have somewhere to go from a room. Otherwise leaving it ends the program."""
    can_open_ssh: bool
    """They may let `ssh` guests into a room, through this machine."""
    can_open_web: bool
    """The same, for phones."""
    badge: str
    """Shown at the top right of a table's pages."""

    @property
    def name(self) -> str: ...

    def lobby(self) -> "Screen[Any] | None": ...

    def invite_line(self, table: "Table | Room") -> str:
        """What a friend types to come to this table or room."""

    def invite_lines(self, room: "Room") -> list[InviteLine]:
        """Each way into the room that they may pass on, with `invite_line` first."""

    async def open_ssh(self, room: "Room") -> str:
        """Let `ssh` guests in, if this machine does not already. Returns what they type."""

    async def open_web(self, room: "Room") -> str:
        """The same, for phones. Returns the link."""

    def explain(self, problem: Problem, instead: Problem | None = None) -> Problem:
        """The parts of a problem that they may see. If they may see none of it, `instead`."""

    def follow(self, table: "Table | Room | None") -> None:
        """Called when they come to a table or a room, and with None when they leave it."""

    async def host(
        self,
        plan: Plan,
        pilot: Pilot,
        *,
        broker: "Address | None" = None,
        listen: tuple[str, int] | None = None,
        public: str | None = None,
        options: "RoomOptions | None" = None,
    ) -> "Table | Room": ...

    async def join(self, invite: "Invite", player: Player, pilot: Pilot, /) -> "Table | Room": ...

    async def watch(self, invite: "Invite", /) -> "Table | Room": ...

    async def resume(
        self, path: Path, pilot: Pilot, *, host: bool = False, password: str | None = None
    ) -> "Table | Room": ...


class LocalUser:
    """Someone on their own machine, who may do and see everything."""

    can_rename = can_read_files = can_save_files = can_choose_broker = has_shell = True
    has_lobby = False
    has_home = True
    badge = ""

    def __init__(
        self,
        current_name: Callable[[], str],
        ssh: SshOpener | None = None,
        phones: PhoneGateway | None = None,
    ) -> None:
        self._current_name = current_name
        self._ssh = ssh
        self.can_open_ssh = ssh is not None and sys.platform != "win32"
        self._phones = phones
        self.can_open_web = phones is not None

    @property
    def name(self) -> str:
        return self._current_name()

    def lobby(self) -> None:
        return None

    def invite_line(self, table: "Table | Room") -> str:
        return f"honor join {table.invite}"

    def invite_lines(self, room: "Room") -> list[InviteLine]:
        lines = (line for line in room.status.entrances if line.startswith("ssh "))
        entrances = (InviteLine("With ssh", line) for line in lines)
        return [InviteLine("With honor", self.invite_line(room)), *entrances]

    async def open_ssh(self, room: "Room") -> str:
        if self._ssh is None:
            raise UsageError("This program has no SSH server.")
        return await self._ssh(room)

    async def open_web(self, room: "Room") -> str:
        if self._phones is None:
            raise UsageError("This program has no server for phones.")
        return await self._phones.open(room)

    def explain(self, problem: Problem, instead: Problem | None = None) -> Problem:
        return problem

    def follow(self, table: "Table | Room | None") -> None:
        if not (self._phones and table):
            return
        from honor_net.table import Table

        if not isinstance(table, Table):
            self._phones.keep(table)

    async def host(
        self,
        plan: Plan,
        pilot: Pilot,
        *,
        broker: "Address | None" = None,
        listen: tuple[str, int] | None = None,
        public: str | None = None,
        options: "RoomOptions | None" = None,
    ) -> "Table | Room":
        from honor_net import opening

        return await opening.host_room(
            plan, pilot, options, broker=broker, listen=listen, public=public
        )

    async def join(self, invite: "Invite", player: Player, pilot: Pilot) -> "Table | Room":
        from honor_net import opening

        return await opening.join_room(invite, player, pilot)

    async def watch(self, invite: "Invite") -> "Table | Room":
        from honor_net import opening

        return await opening.watch_room(invite, self.name)

    async def resume(
        self, path: Path, pilot: Pilot, *, host: bool = False, password: str | None = None
    ) -> "Table | Room":
        from honor_net import opening

        return await opening.resume_room(path, pilot, host=host, password=password)
