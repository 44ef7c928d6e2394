"""The progress file: its format, and reading and writing it.

It is replaced only whole, so a reader needs no lock. A writer holds the lock from before it reads
until it has written.
"""

import time
from collections.abc import Iterator
from dataclasses import field
from pathlib import Path

import msgspec

from honor_core.frozen import frozen
from honor_net.errors import DamagedFileError, SaveError, SeatInUseError
from honor_net.storage.private_file import PrivateFile, lock_beside
from honor_tui.progress.dailies import Dailies
from honor_tui.progress.opponents import Opponents
from honor_tui.progress.practice import Practice
from honor_tui.progress.puzzles import Puzzles

VERSION = 1
"""A release that adds a field raises it, since an unknown field is damage."""
LARGEST_FILE = 4_000_000
"""More than all the parts at their limits. No more than this is read."""
LOCK_SECONDS = 2.0


@frozen
class Progress:
    dailies: Dailies = field(default_factory=Dailies)
    puzzles: Puzzles = field(default_factory=Puzzles)
    opponents: Opponents = field(default_factory=Opponents)
    practice: Practice = field(default_factory=Practice)


@frozen
class _Header:
    version: int


class NewerProgressError(SaveError):
    """A later release wrote the file."""


def read_progress(path: Path) -> Progress:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE)
    except (FileNotFoundError, NotADirectoryError):
        return Progress()
    except OSError as error:
        cause = f"Can't read {path} ({error.strerror})."
        raise SaveError(cause, advice="Check its access.") from None
    try:
        if len(data) == LARGEST_FILE:
            cause = f"{path} is larger than this version can read."
            raise NewerProgressError(cause, advice="Please upgrade, or move it away.")
        version = msgspec.json.decode(data, type=_Header).version
        if version > VERSION:
            cause = f"The progress in {path} is from a newer version."
            raise NewerProgressError(cause, advice="Please upgrade.")
        if version == VERSION:
            return _decode(data)
        reason = f"there is no version {version}"
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = str(error)
    raise DamagedFileError(
        f"The progress file {path} is damaged ({reason}).",
        advice="It is kept as it is. Mend it, or move it away to start again.",
    )


def _decode(data: bytes) -> Progress:
    """A misspelt name would read as an empty part, and the next change would erase what it held."""
    progress = msgspec.json.decode(data, type=Progress)
    kept = {"version": VERSION, **msgspec.to_builtins(progress)}
    if unknown := next(_unknown_fields(msgspec.json.decode(data), kept, "$"), None):
        raise msgspec.ValidationError(f"it has an unknown field, {unknown[:80]!r}")
    return progress


def _unknown_fields(stored: object, kept: object, path: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(kept, dict):
        for name, value in stored.items():
            if name in kept:
                yield from _unknown_fields(value, kept[name], f"{path}.{name}")
            else:
                yield f"{path}.{name}"
    elif isinstance(stored, list) and isinstance(kept, list | tuple):
        for index, value in enumerate(stored):
            if isinstance(value, dict):
                yield from _unknown_fields(value, kept[index], f"{path}[{index}]")


class ProgressFile(PrivateFile):
    @classmethod
    def lock(cls, path: Path) -> "ProgressFile":
        """Waits for another window, which needs only a moment."""
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                return cls(path, lock_beside(path))
            except SeatInUseError:
                if time.monotonic() >= deadline:
                    cause = f"Another window has kept {path} locked."
                    raise SaveError(cause, advice="Close it, or let it run again.") from None
                time.sleep(0.005)

    def write(self, progress: Progress) -> None:
        # A value of the wrong type must fail here, and not make a file that reads as damaged.
        msgspec.json.decode(msgspec.json.encode(progress), type=Progress)
        self._write(VERSION, progress)
