"""The roster: a folder of small files that say who is connected, and at which table.

Each guest's process writes its own file atomically, and the server deletes it when that process
ends. The lobby reads them all, so it needs no broker, and the tables can stay private ones.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen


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

    @property
    def open_seats(self) -> int:
        offered = self.phase == "lobby" and not self.reserved
        return sum(presence == "open" for _, presence, _ in self.seats) if offered else 0


@frozen
class GuestRecord:
    name: str
    doing: str
    table: TableRecord | None = None
    """Set only for a guest with a seat at a table that others can join or watch."""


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
                fields["table"] = TableRecord(
                    **table | {"seats": tuple(map(tuple, table["seats"]))}
                )
            records.append(GuestRecord(**fields))
    return sorted(records, key=lambda record: (record.name.casefold(), record.doing))


def tables_of(cards: Iterable[GuestRecord]) -> list[TableRecord]:
    """Each table once, those with a seat free first."""
    tables = {record.table.code: record.table for record in cards if record.table}
    return sorted(tables.values(), key=lambda table: (not table.open_seats, table.code))


keep_old_names(__name__, read_cards="honor_tui.serve.roster.read_roster")
