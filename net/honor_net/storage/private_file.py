"""A file of secrets: readable by its owner alone, replaced only whole, and locked while in use.

The lock is on a file beside it, since replacing a file would lose a lock on it.
"""

import json
import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec

from honor_net.errors import SeatInUseError
from honor_net.storage.folders import sync_folder
from honor_net.storage.save_file import unwritable


class PrivateFile:
    """One that this process has locked. The lock dies with the process."""

    def __init__(self, path: Path, lock: FileIO) -> None:
        self.path = path
        self._lock = lock

    def _write(self, version: int, record: object) -> None:
        fields = msgspec.to_builtins(record)
        draft = self.path.with_suffix(".new")
        try:
            with open(draft, "w", encoding="utf-8", opener=_private) as file:
                file.write(json.dumps({"version": version, **fields}, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, self.path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise unwritable(self.path, error) from None
        sync_folder(self.path.parent)

    def close(self) -> None:
        self._lock.close()

    def delete(self) -> None:
        # The file goes first, so whoever takes the lock next finds no seat to sit in.
        with suppress(OSError):
            self.path.unlink()
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def lock_now(file: FileIO) -> None:
    """Raises `BlockingIOError`, or `PermissionError` on Windows, if another process has it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def lock_beside(path: Path) -> FileIO:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileIO(path.with_suffix(".lock"), "a", opener=_private)
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        lock_now(lock)
    except (BlockingIOError, PermissionError):
        lock.close()
        raise SeatInUseError(
            "Your seat at this table is already open in another window.",
            advice="Play there, or close it and try again.",
        ) from None
    except OSError as error:
        lock.close()
        raise unwritable(path, error) from None
    return lock
