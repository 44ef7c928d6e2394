"""One player's place in one room: their key, the room's signed state and its chat."""

import json
import logging
from dataclasses import field
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

import msgspec

from honor_core.frozen import frozen
from honor_net.errors import DamagedFileError, MalformedError, SaveError
from honor_net.room_peer.peer import Memory
from honor_net.room_peer.status import build_status
from honor_net.room_status import RoomStatus
from honor_net.storage.folders import ROOM_SUFFIX, rooms_dir
from honor_net.storage.key_file import in_this_home
from honor_net.storage.private_file import PrivateFile, lock_beside
from honor_net.wire.room import State, read_room_message
from honor_net.wire.signing import Identity

_logger = logging.getLogger(__name__)

VERSION = 1
_MAX_FILE = 64 << 20


@frozen
class RoomRecord:
    seed: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)] = field(repr=False)
    """The private signing key, which also serves at each of the room's tables."""
    name: str
    memory: Memory = field(repr=False)
    invite: str | None = field(default=None, repr=False)
    broker: str | None = None
    cafile: str | None = None
    hosts_broker: bool = False
    sittings: int = 0


@frozen
class StoredRoom:
    path: Path
    record: RoomRecord
    room_id: bytes
    state: State = field(repr=False)
    modified: float

    @property
    def status(self) -> RoomStatus:
        """As it was last stored. Raises a `UsageError` if this release lacks its game."""
        return build_status(self.state, Identity(self.record.seed).key, False, False, False, None)


class RoomFile(PrivateFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path, lock_beside(path))

    @classmethod
    def create(cls, seed: bytes) -> "RoomFile":
        player = blake2b(seed, digest_size=8, person=b"honor room file").hexdigest()
        return cls(rooms_dir() / f"{player}{ROOM_SUFFIX}")

    def update(self, record: RoomRecord) -> None:
        self._write(VERSION, record)


def read_room(path: Path) -> StoredRoom:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(_MAX_FILE))
        if fields["version"] > VERSION:
            raise SaveError(
                f"The room file {path} is from a newer Honor System.",
                advice="Please upgrade to use it.",
            )
        if fields.get("cafile"):
            fields["cafile"] = in_this_home(fields["cafile"], path)
        record = msgspec.convert(fields, RoomRecord)
        message = read_room_message(record.memory.state)
        if not (isinstance(message.body, State) and record.invite):
            raise MalformedError("it is not a room's state")
        return StoredRoom(path, record, message.room, message.body, path.stat().st_mtime)
    except OSError as error:
        raise SaveError(
            f"Can't read the room file {path} ({error.strerror}).",
            advice="Check that it is there and belongs to you.",
        ) from None
    except (msgspec.MsgspecError, MalformedError, ValueError, KeyError, TypeError, RecursionError):
        raise DamagedFileError(
            f"The room file {path} is damaged, so its score can't be brought back from here.",
            advice="Move it away. Its games can still be resumed, and its invite still works.",
        ) from None


def room_files() -> list[Path]:
    """The last written first."""
    found = []
    for path in rooms_dir().glob(f"*{ROOM_SUFFIX}"):
        try:
            found.append((path.stat().st_mtime_ns, path))
        except OSError:
            continue
    return [path for _, path in sorted(found, reverse=True)]


def find_rooms() -> list[StoredRoom]:
    """The rooms that can be read, the last written first."""
    rooms = []
    for path in room_files():
        try:
            rooms.append(read_room(path))
        except SaveError as error:
            _logger.info("Skipped a room file: %s", error.cause)
    return rooms
