"""What a server's logins and sessions share: its limits, its folders, and who is connected."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import asyncssh

from honor_core.errors import HonorError
from honor_net.address import Address
from honor_tui.serve import guest_folders
from honor_tui.serve.access import Access
from honor_tui.serve.data_folder import DataFolder
from honor_tui.serve.guest_config import GuestConfig
from honor_tui.serve.limits import Limits
from honor_tui.serve.lockouts import Lockouts

PASSWORD_CHANGED = "That password has been changed. Ask someone in the room for the new one."


class TurnedAwayError(HonorError):
    """A guest is refused. They are told all of it, and the cause is logged."""


class Login(Protocol):
    connection: asyncssh.SSHServerConnection
    admitted: bool


class Session(Protocol):
    ended: asyncio.Event

    async def run(self) -> None: ...
    def end(self, farewell: str = "") -> None: ...


class ServerState:
    broker: Address
    """Set when the server opens."""

    def __init__(
        self,
        access: Access,
        limits: Limits,
        note: Callable[[str], None],
        folder: Path | None = None,
    ) -> None:
        self.access = access
        self.limits = limits
        self.note = note
        """Writes a line for whoever runs the server."""
        self.data_folder = DataFolder(folder)
        self.lockouts = Lockouts(limits)
        self.logins: set[Login] = set()
        self.present: dict[Path, Session] = {}
        """The guests whose games are running, by their folders."""
        self.closing = False
        self.invitation = ""
        self.outside: Address | None = None
        """How installed players reach the broker, if they can."""
        self.machine = os.urandom(32)
        """For its guests' `Pilot.machine`."""
        self.web = False
        """Each room gets a link for phones."""
        self._sessions: set[asyncio.Task[None]] = set()

    def receive(self, session: Session) -> asyncio.Task[None]:
        task = asyncio.create_task(session.run())
        self._sessions.add(task)
        task.add_done_callback(self._sessions.discard)
        return task

    def config(self, name: str, code: str) -> GuestConfig:
        roster = str(self.data_folder.roster)
        return GuestConfig(
            name,
            self.broker,
            roster,
            self.invitation,
            self.limits.disk_per_guest,
            code,
            self.access.password,
            self.outside,
            machine=self.machine.hex(),
            web=self.web,
        )

    def why_not(self, home: Path, password_is_old: bool = False) -> str | None:
        """Why that guest may not come in, though they have logged in."""
        return None

    async def make_room(self, home: Path) -> None:
        await asyncio.to_thread(guest_folders.trim, home, self.limits.disk_per_guest)
        make_room = self.data_folder.guest_folders.make_room
        if not await asyncio.to_thread(make_room, self.limits.disk, self.present):
            raise TurnedAwayError(
                "The server has no room for more saved games.", advice="Try again later."
            )
