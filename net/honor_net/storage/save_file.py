"""The save file: a header, then entries that are only ever appended. Entries are opaque bytes.

- A file cut off at any byte opens up to its last whole entry.
- Any changed byte is damage. A record's length has its own checksum, so a changed length can't
  pass for a cut.
- A damaged file is never written to, and a failed append leaves the file as it was.
"""

import errno
import os
import stat
from contextlib import suppress
from io import FileIO
from pathlib import Path
from struct import Struct
from zlib import crc32

from honor_core.frozen import frozen
from honor_net.errors import DamagedFileError, SaveError
from honor_net.storage.folders import sync_folder

VERSION = 2
"""The newest format. It differs from 1 only in that its log may use protocol 2."""
MAX_ENTRY = 1 << 20
MAX_FILE = 1 << 27

# The line endings are there to be mangled by a transfer in text mode, as in PNG.
_MAGIC = b"\x89HONOR\r\n"
_WORD = Struct(">I")
_HEAD = Struct(">II")
_sync = getattr(os, "fdatasync", os.fsync)


def _checked(number: int) -> bytes:
    return _HEAD.pack(number, crc32(_WORD.pack(number)))


_HEADER = _MAGIC + _checked(1)
"""A save starts at the lowest version, so that an older release opens it for as long as it can."""
_HEADERS = [_MAGIC + _checked(version) for version in range(1, VERSION + 1)]


class DamagedSaveError(DamagedFileError):
    """Entry number `index`, counted from 0, is not as it was written."""

    def __init__(self, path: Path, index: int) -> None:
        super().__init__(
            f"The save {path} is damaged at entry {index}, and has been left as it is.",
            advice="Restore it from a backup, or ask another player of that game for their copy.",
        )
        self.index = index


@frozen
class SaveContents:
    entries: list[bytes]
    torn: bool
    """The file ends in part of an entry, as after a crash or an interrupted copy."""
    version: int = 1


def read_save(path: Path) -> SaveContents:
    try:
        data = _read(path)
    except OSError as error:
        raise _unreadable(path, error) from None
    entries, whole = _split(path, data)
    return SaveContents(entries, torn=not whole or whole < len(data), version=_version(data))


class SaveFile:
    """A save that is open for appending."""

    def __init__(
        self, path: Path, file: FileIO, entries: list[bytes], whole: int, version: int = 1
    ) -> None:
        self.path = path
        self.entries = entries
        """What the file held when it was opened."""
        self._held = set(entries)
        self._file = file
        self._whole = whole
        self._version = version
        self._trimmed = False

    @classmethod
    def create(cls, path: Path) -> "SaveFile":
        """Start a new save. An existing file is never replaced."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            save = cls(path, FileIO(path, "x"), [], 0)
        except OSError as error:
            raise unwritable(path, error) from None
        try:
            save._write(b"", sync=False)
        except SaveError:
            save.close()
            path.unlink(missing_ok=True)
            raise
        sync_folder(path.parent)
        return save

    @classmethod
    def open(cls, path: Path) -> "SaveFile":
        try:
            data = _read(path)
            entries, whole = _split(path, data)
        except OSError as error:
            raise _unreadable(path, error) from None
        try:
            return cls(path, FileIO(path, "r+"), entries, whole, _version(data))
        except OSError as error:
            raise unwritable(path, error) from None

    def append(self, entry: bytes, sync: bool) -> None:
        """Add an entry. With `sync`, it is on the disk when this returns."""
        if len(entry) > MAX_ENTRY or self._whole + len(entry) + 2 * len(_HEADER) > MAX_FILE:
            raise SaveError(
                f"The save {self.path} can't grow that large.", advice="Start a new game."
            )
        self._write(_checked(len(entry)) + entry + _WORD.pack(crc32(entry)), sync)
        self._held.add(entry)

    def raise_version(self, version: int) -> None:
        """Put a newer version in the header. It is on the disk when this returns."""
        if version <= self._version:
            return
        self._write(b"", sync=False)
        try:
            self._trimmed = False
            self._file.seek(len(_MAGIC))
            # One write of eight bytes inside one sector, so a crash leaves the old or the new.
            self._file.write(_checked(version))
            _sync(self._file.fileno())
        except OSError as error:
            raise unwritable(self.path, error) from None
        self._version = version

    def holds(self, entry: bytes) -> bool:
        return entry in self._held

    def close(self) -> None:
        if not self._file.closed:
            with suppress(OSError):
                _sync(self._file.fileno())
            self._file.close()

    def _write(self, record: bytes, sync: bool) -> None:
        data = record if self._whole else _HEADER + record
        try:
            if not self._trimmed:
                self._trim()
            written = 0
            while written < len(data):
                written += os.write(self._file.fileno(), data[written:])
            if sync:
                _sync(self._file.fileno())
        except OSError as error:
            self._trimmed = False
            with suppress(OSError):
                self._trim()
            raise unwritable(self.path, error) from None
        self._whole += len(data)

    def _trim(self) -> None:
        self._file.truncate(self._whole)
        self._file.seek(self._whole)
        self._trimmed = True


def unwritable(path: Path, error: OSError) -> SaveError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return SaveError(
            f"The disk is full, so {path} can't be written.",
            advice="Free some space. What was saved before is safe.",
        )
    return SaveError(
        f"Can't write {path} ({_reason(error)}).",
        advice="Check that folder, or set HONOR_HOME to one that you can write to.",
    )


def _unreadable(path: Path, error: OSError) -> SaveError:
    return SaveError(
        f"Can't read {path} ({_reason(error)}).",
        advice="Check the file's name. The home screen lists your saved games.",
    )


def _reason(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()


def _not_a_save(path: Path) -> SaveError:
    return DamagedFileError(
        f"{path} is not a saved game, or its header is damaged.",
        advice="Choose a file that ends in .honor. If it is one, restore it from a backup.",
    )


def _read(path: Path) -> bytes:
    about = path.stat()
    # Opening a pipe would wait for ever, and a device may never end.
    if not stat.S_ISREG(about.st_mode) or about.st_size > MAX_FILE:
        raise _not_a_save(path)
    return path.read_bytes()


def _split(path: Path, data: bytes) -> tuple[list[bytes], int]:
    """The whole entries, and the length of the file up to the end of the last."""
    if len(data) < len(_HEADER) and any(h.startswith(data) for h in _HEADERS):
        return [], 0
    _check_header(path, data[: len(_HEADER)])
    entries: list[bytes] = []
    at = len(_HEADER)
    while at + _HEAD.size <= len(data):
        start = at + _HEAD.size
        (length,) = _WORD.unpack_from(data, at)
        if length > MAX_ENTRY or data[at:start] != _checked(length):
            # After a power cut, some file systems leave zeros where the last write was to go.
            if data.count(0, at) == len(data) - at:
                break
            raise DamagedSaveError(path, len(entries))
        end = start + length
        if end + _WORD.size > len(data):
            break
        entry = data[start:end]
        if _WORD.unpack_from(data, end) != (crc32(entry),):
            raise DamagedSaveError(path, len(entries))
        entries.append(entry)
        at = end + _WORD.size
    return entries, at


def _version(data: bytes) -> int:
    whole_header = len(data) >= len(_HEADER)
    return int(_WORD.unpack_from(data, len(_MAGIC))[0]) if whole_header else 1


def _check_header(path: Path, header: bytes) -> None:
    if header in _HEADERS:
        return
    version = _version(header)
    if version > VERSION and header == _MAGIC + _checked(version):
        raise SaveError(
            f"{path} was saved by a newer Honor System (format {version}).",
            advice="Please upgrade to open it.",
        )
    raise _not_a_save(path)
