"""The roster: a folder of small files that say who is connected, and in which room.

Each guest's process writes its own file atomically, and the server deletes it when that process
ends. The lobby reads them all, so it needs no broker, and the tables can stay private ones.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, field
from hashlib import blake2b
from pathlib import Path

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_tui.serve.ssh_line import ALPHABET


@frozen
class TableRecord:
    code: str
    """The secret part of its invite."""
    game: str
    phase: str
    seats: tuple[tuple[str, str, int], ...]
    """Each seat's name, presence and piece."""
    watchers: int
    rules: str = ""
    """The house rules that differ from the usual ones."""
    reserved: bool = False
    """A rematch, whose open seats are for the last game's players."""
    room: str = ""
    """The id of its room. Only a game from an older release has none."""
    removed: tuple[str, ...] = ()
    """The keys of those whom the host has removed, in hexadecimal."""
    seated: tuple[str, ...] = ()
    """The keys of those who have seats."""
    removals: int = 0
    waiting: int = 0
    """People who are in line for a seat."""
    full: bool = False
    """There is room only for watchers."""

    @property
    def id(self) -> str:
        return self.room or self.code

    @property
    def password(self) -> str | None:
        """After a removal, a newcomer needs this too, since anyone can take another name."""
        if not self.removals:
            return None
        digest = blake2b(self.code.encode(), digest_size=6, person=b"honor room word").digest()
        return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest)

    @property
    def open_seats(self) -> int:
        offered = self.phase == "lobby" and not self.reserved
        return sum(presence == "open" for _, presence, _ in self.seats) if offered else 0


@frozen
class GuestRecord:
    name: str
    doing: str
    table: TableRecord | None = None
    """Set only for a guest in a room, or at a table, that others can join or watch."""
    gateway: str = field(default="", repr=False)
    """From a room's host, in hexadecimal: the secret with which the server gives it a link."""


def post(folder: Path, card: GuestRecord) -> None:
    temporary = folder / f"{os.getpid()}.new"
    # A lobby that is out of date is no reason to stop a game.
    with suppress(OSError):
        temporary.write_text(json.dumps(asdict(card)))
        temporary.replace(temporary.with_suffix(".json"))


def withdraw(folder: Path, pid: int) -> None:
    for suffix in ("json", "new"):
        (folder / f"{pid}.{suffix}").unlink(missing_ok=True)


def read_roster(folder: Path) -> list[GuestRecord]:
    records = []
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError):
            fields = json.loads(path.read_bytes())
            if table := fields["table"]:
                keys = {name: tuple(table[name]) for name in ("removed", "seated")}
                seats = tuple(map(tuple, table["seats"]))
                fields["table"] = TableRecord(**table | keys | {"seats": seats})
            records.append(GuestRecord(**fields))
    return sorted(records, key=lambda record: (record.name.casefold(), record.doing))


def tables_of(cards: Iterable[GuestRecord]) -> list[TableRecord]:
    """Each room once, as its latest code has it. Those with a seat free come first."""
    listed = (record.table for record in cards if record.table)
    tables = {table.id: table for table in sorted(listed, key=lambda table: table.removals)}
    return sorted(tables.values(), key=lambda table: (not table.open_seats, table.id))


keep_old_names(__name__, read_cards="honor_tui.serve.roster.read_roster")
