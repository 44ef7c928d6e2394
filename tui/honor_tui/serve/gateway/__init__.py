"""Lets `ssh` guests into one room, through a server in a process that outlives the host."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import HonorError
from honor_tui.serve.gateway.launching import Program, launch, request_for, until_offered
from honor_tui.serve.gateway.record import Record, folder_of, read_record
from honor_tui.serve.limits import PORT as PORT

if TYPE_CHECKING:
    from honor_net.room import Room

__all__ = ["PORT", "Gateway", "open_gateway"]

_SSH = Program(__name__, "SSH server")


class Gateway:
    """A running gateway. It needs no holding or closing: it follows the room by itself."""

    def __init__(self, folder: Path, record: Record) -> None:
        self._folder = folder
        self._record = record
        self.fingerprint = record.fingerprint
        self.port = record.port
        self.pid = record.pid

    @property
    def line(self) -> str:
        """What a friend types. It has the password in it, which each removal changes."""
        return self._latest().line

    @property
    def password(self) -> str:
        return self._latest().password

    def _latest(self) -> Record:
        self._record = read_record(self._folder) or self._record
        return self._record


async def open_gateway(room: "Room", listen: tuple[str, int] | None = None) -> Gateway:
    """Start the room's gateway on this machine, or take up the one that is running.

    With no address, it listens where the room's broker does, on the usual port or any free one.
    """
    if sys.platform == "win32":
        raise HonorError(
            "SSH guests each need a pty, and Windows has none.",
            advice="Host under WSL, or on Linux or macOS. Guests can connect from Windows.",
        )
    folder = folder_of(room.id)
    record = await launch(_SSH, room, request_for(room, listen), folder)
    gateway = Gateway(folder, record)
    await until_offered(room, lambda: gateway.line)
    return gateway
