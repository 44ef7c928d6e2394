"""What a host asks of a gateway, and what the gateway keeps on disk for a host who comes back."""

import json
import os
import shutil
import time
from contextlib import suppress
from dataclasses import field
from pathlib import Path

import msgspec

from honor_core.frozen import frozen
from honor_net.address import Address
from honor_net.storage.folders import serve_dir

VERSION = 1
_FILE = "gateway.json"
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


def folder_of(room_id: str) -> Path:
    return serve_dir() / "rooms" / room_id


def is_running(folder: Path) -> bool:
    """Whether a server holds that folder's lock."""
    import fcntl

    try:
        with (folder / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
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


def delete_old_folders(but: Path) -> None:
    """Those of rooms that have had no gateway for a month."""
    for folder in but.parent.iterdir():
        with suppress(OSError):
            old = time.time() - folder.stat().st_mtime > _KEPT_SECONDS
            if old and folder != but and not is_running(folder):
                shutil.rmtree(folder)
