"""The secrets of one player at one table, kept apart so that the save is safe to share.

Its paths are absolute. One inside its home folder is looked for in the folder that now holds
the key, so that a home can be copied or moved.
"""

import json
import logging
import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import field, replace
from hashlib import blake2b
from io import FileIO
from pathlib import Path, PureWindowsPath
from typing import Annotated

import msgspec

from honor_core.frozen import frozen
from honor_net.errors import DamagedFileError, SaveError
from honor_net.storage.folders import keys_dir
from honor_net.storage.private_file import PrivateFile, lock_beside

_logger = logging.getLogger(__name__)

VERSION = 1
_MAX_FILE = 1 << 16
_KEPT = ("keys", "rooms")


@frozen
class Keys:
    table_id: bytes
    seed: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)] = field(repr=False)
    """The private signing key."""
    name: str
    save: str
    invite: str | None = field(default=None, repr=False)
    broker: str | None = None
    """How this machine reaches the broker, where that is not the invite's address."""
    cafile: str | None = None
    hosts_broker: bool = False
    own_bots: tuple[str, ...] = ()
    """The `module:Class` bots that this machine's owner has agreed to run."""
    sittings: int = 0
    """The seat's incarnation, which grows with each resume."""
    missed_end: tuple[int, ...] | None = None
    """Once a network game is over, the seats whose players were not seen to get its end."""


class KeyFile(PrivateFile):
    def __init__(self, path: Path, lock: FileIO, keys: Keys) -> None:
        super().__init__(path, lock)
        self.keys = keys

    @classmethod
    def create(cls, keys: Keys) -> "KeyFile":
        player = blake2b(keys.seed, digest_size=4, person=b"honor key file").hexdigest()
        path = keys_dir() / f"{_prefix(keys.table_id)}{player}.key"
        file = cls(path, lock_beside(path), keys)
        try:
            file.update(keys)
        except SaveError:
            file.close()
            raise
        return file

    @classmethod
    def open(cls, path: Path) -> "KeyFile":
        lock = lock_beside(path)
        try:
            return cls(path, lock, read_keys(path))
        except SaveError:
            lock.close()
            raise

    def update(self, keys: Keys) -> None:
        self._write(VERSION, keys)
        self.keys = keys


def find_keys(table_id: bytes | None = None) -> list[tuple[Path, Keys]]:
    """This machine's key files, or those for one table, the last written first.

    A list of all leaves out what can't be read. For one table that is an error, since the
    player would otherwise lose their seat without being told why.
    """
    found = []
    for path in keys_dir().glob(f"{_prefix(table_id) if table_id else ''}*.key"):
        try:
            found.append((path.stat().st_mtime_ns, path, read_keys(path)))
        except (OSError, SaveError) as error:
            if table_id and path.exists():
                raise
            _logger.info("Skipped a key file: %s", error)
    found.sort(key=lambda item: item[:2], reverse=True)
    return [(path, keys) for _, path, keys in found if table_id in (None, keys.table_id)]


class KeyIndex:
    """Finds the key for a save without reading the keys of other tables."""

    def __init__(self) -> None:
        self._folder = keys_dir()
        self._names: dict[str, list[str]] = defaultdict(list)
        with suppress(OSError):
            for name in os.listdir(self._folder):
                if name.endswith(".key"):
                    self._names[name[: name.find("-") + 1]].append(name)

    def owner(self, table_id: bytes, save: Path) -> Keys | None:
        """The key that plays in this save. `SaveError` if it may be one that can't be read."""
        problem = None
        for name in self._names.get(_prefix(table_id), ()):
            try:
                keys = read_keys(self._folder / name)
            except SaveError as error:
                problem = error
            else:
                if keys.table_id == table_id and plays_in(keys, save):
                    return keys
        if problem:
            raise problem
        return None


def plays_in(keys: Keys, save: Path) -> bool:
    try:
        return save.samefile(keys.save)
    except (OSError, ValueError):
        return False


def read_keys(path: Path) -> Keys:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(_MAX_FILE))
        if fields["version"] > VERSION:
            raise SaveError(
                f"The key file {path} is from a newer Honor System.",
                advice="Please upgrade to use it.",
            )
        keys = msgspec.convert(fields, Keys)
        cafile = keys.cafile and in_this_home(keys.cafile, path)
        return replace(keys, save=in_this_home(keys.save, path), cafile=cafile)
    except OSError as error:
        raise SaveError(
            f"Can't read the key file {path} ({error.strerror}).",
            advice="Check that it is there and belongs to you.",
        ) from None
    except (msgspec.MsgspecError, ValueError, KeyError, TypeError, RecursionError):
        raise DamagedFileError(
            f"The key file {path} is damaged, so its seat can't be taken back.",
            advice="Restore it from a backup, or move it away. The game can still be replayed.",
        ) from None


def in_this_home(stored: str, key_file: Path) -> str:
    """Where a file that was in the key's home is, now that the home may be a copy or have moved."""
    home = key_file.absolute().parent.parent
    # The home may have come from another system.
    path = PureWindowsPath(stored) if PureWindowsPath(stored).drive else Path(stored)
    if not path.anchor or path.parent == home / "saves" or key_file.parent.name not in _KEPT:
        return stored
    gone = not os.path.exists(stored)
    for old_home in path.parents:
        if old_home == home:
            break
        inside = path.relative_to(old_home).parts
        here = home.joinpath(*inside)
        copied = os.path.exists(os.path.join(old_home, key_file.parent.name, key_file.name))
        usual, found = inside[:-1] == ("saves",), os.path.exists(here)
        if copied or (usual and (gone or found)):
            return str(here)
    if gone:
        # The longest match first, so that another file of the same name is not taken for it.
        for start in range(1, len(path.parts)):
            if os.path.exists(here := home.joinpath(*path.parts[start:])):
                return str(here)
    return stored


def _prefix(table_id: bytes) -> str:
    return f"{table_id.hex()[:16]}-"
