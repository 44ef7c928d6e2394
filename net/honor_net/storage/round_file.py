"""The journal of the round that a player is drawing: a header, and a line of JSON for each event.

It is never synced to the disk. So it counts only until the machine restarts, and only where it was
written: after a power cut, or in a copy, it might lack its last lines.
"""

import logging
import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from honor_net.peer.round_journal import Began, Event, Timed
from honor_net.storage.folders import keys_dir

_logger = logging.getLogger(__name__)

VERSION = 1
_BOOT_SLACK = 2.0


class _Header(msgspec.Struct):
    version: int
    path: str
    booted: float


class RoundFile:
    """A `RoundJournal`. `booted` is the time of day at which the peer's clock read zero."""

    def __init__(self, path: Path, booted: float) -> None:
        self.path = path
        self._header = _Header(VERSION, path.absolute().as_uri(), booted)
        self._failed = False

    @classmethod
    def of(cls, seed: bytes, booted: float) -> "RoundFile":
        player = blake2b(seed, digest_size=8, person=b"honor round file").hexdigest()
        return cls(keys_dir() / f"{player}.round", booted)

    def read(self) -> list[Timed]:
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            first, *lines = self.path.read_bytes().splitlines()
            found, ours = msgspec.json.decode(first, type=_Header), self._header
            same_boot = abs(found.booted - ours.booted) < _BOOT_SLACK
            if same_boot and (found.version, found.path) == (VERSION, ours.path):
                return list(map(msgspec.json.Decoder(Timed).decode, lines))
        return []

    def add(self, seconds: float, event: Event) -> None:
        first = isinstance(event, Began)
        if self._failed and not first:
            return
        lines = [self._header] * first + [(seconds, event)]
        flags = os.O_WRONLY | (os.O_CREAT | os.O_TRUNC if first else os.O_APPEND)
        try:
            with open(os.open(self.path, flags, 0o600), "ab") as file:
                file.write(msgspec.json.Encoder().encode_lines(lines))
            self._failed = False
        except (OSError, UnicodeError) as error:
            _logger.info("Could not store the round: %s", type(error).__name__)
            self._failed = True
            self.clear()

    def clear(self) -> None:
        with suppress(OSError):
            self.path.unlink()
