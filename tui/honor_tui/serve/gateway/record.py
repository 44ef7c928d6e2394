"""What a host asks of a gateway, and what the gateway keeps on disk for a host who comes back."""

import json
import logging
import os
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import field, replace
from io import FileIO
from pathlib import Path

import msgspec

from honor_core.frozen import frozen
from honor_net.address import Address
from honor_net.storage.folders import serve_dir
from honor_net.storage.private_file import lock_now

_logger = logging.getLogger(__name__)

VERSION = 1
_FILE = "gateway.json"
_FORMER_PASSWORDS = 64
_KEPT_SECONDS = 30 * 24 * 3600


@frozen
class Request:
    room_id: str
    invite: str = field(repr=False)
    broker: Address
    """How this machine reaches it."""
    listen: tuple[str, int]
    advertise: str | None
    owner: bytes
    """The room's key for whoever opened the gateway."""
    secret: bytes = field(default=b"", repr=False)
    """From `Room.add_gateway`."""
    removals: int = 0
    """How many the room has had."""
    public_url: str | None = None
    """For phones, the address of a tunnel or a proxy."""


@frozen
class Record:
    password: str = field(repr=False)
    former_passwords: tuple[str, ...] = field(repr=False)
    removals: int
    """How many the room had had when the password was made."""
    host: str
    port: int
    broker: str
    line: str = field(repr=False)
    fingerprint: str
    pid: int
    """Zero unless it is letting guests in."""
    public_url: str | None = None
    owner: bytes = b""
    secret: bytes = field(default=b"", repr=False)
    """These three are the request's. The gateway for phones keeps them, to be started again."""
    code: str = field(default="", repr=False)
    """For a room of `honor serve`, the secret part of its latest invite, until it closes."""

    def after(self, removals: int, password: str) -> "Record":
        """With that new password, if the room has had a removal since this one was made."""
        if removals <= self.removals:
            return self
        former = (*self.former_passwords, self.password)[-_FORMER_PASSWORDS:]
        return replace(self, password=password, former_passwords=former, removals=removals)


def folder_of(room_id: str) -> Path:
    return serve_dir() / "rooms" / room_id


def is_running(folder: Path) -> bool:
    """Whether a server holds that folder's lock."""
    try:
        lock = FileIO(folder / "lock")
    except OSError:
        return False
    with lock:
        try:
            if sys.platform == "win32":
                lock_now(lock)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return True
    return False


def read_record(folder: Path) -> Record | None:
    """None if it can't be read, which costs only a new password."""
    with suppress(OSError, ValueError, KeyError, TypeError, msgspec.MsgspecError):
        fields = json.loads((folder / _FILE).read_bytes())
        if fields["version"] <= VERSION:
            return msgspec.convert(fields, Record)
    return None


def write_record(folder: Path, record: Record) -> None:
    draft = folder / "gateway.new"
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        json.dump({"version": VERSION, **msgspec.to_builtins(record)}, file, indent=2)
    draft.replace(folder / _FILE)


def store_record(folder: Path, record: Record) -> None:
    """A gateway that is running goes on without it."""
    try:
        write_record(folder, record)
    except OSError as error:
        _logger.info("Could not store the gateway's record: %s", error.strerror)


def delete_old_folders(but: Path) -> None:
    """Those of rooms that have had no gateway for a month."""
    for folder in but.parent.iterdir():
        with suppress(OSError):
            old = time.time() - folder.stat().st_mtime > _KEPT_SECONDS
            if old and folder != but and not is_running(folder):
                shutil.rmtree(folder)
