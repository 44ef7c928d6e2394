"""Who is in, and at which table: each guest's process keeps one small file up to date.

So the lobby needs no connection, and the tables stay private ones on a broker that others share.
A card is replaced whole, and the server takes it away when its process ends.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from honor_core._moved import keep_old_names


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class GuestRecord:
    name: str
    doing: str
    table: TableRecord | None = None
    """Only from a guest with a seat at a table that others can come to."""


def post(folder: Path, card: GuestRecord) -> None:
    draft = folder / f"{os.getpid()}.new"
    # A lobby that is out of date is no reason to stop a game.
    with suppress(OSError):
        draft.write_text(json.dumps(asdict(card)))
        draft.replace(draft.with_suffix(".json"))


def withdraw(folder: Path, pid: int) -> None:
    for suffix in ("json", "new"):
        (folder / f"{pid}.{suffix}").unlink(missing_ok=True)


def read_roster(folder: Path) -> list[GuestRecord]:
    cards = []
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError):
            fields = json.loads(path.read_bytes())
            if table := fields["table"]:
                fields["table"] = TableRecord(
                    **table | {"seats": tuple(map(tuple, table["seats"]))}
                )
            cards.append(GuestRecord(**fields))
    return sorted(cards, key=lambda card: (card.name.casefold(), card.doing))


def tables_of(cards: Iterable[GuestRecord]) -> list[TableRecord]:
    """Each table once, those with a seat free first."""
    tables = {card.table.code: card.table for card in cards if card.table}
    return sorted(tables.values(), key=lambda table: (not table.open_seats, table.code))


keep_old_names(__name__, read_cards="honor_tui.serve.roster.read_roster")
