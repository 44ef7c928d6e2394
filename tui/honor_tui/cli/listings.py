"""Rooms nearby and public tables, in columns."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from honor_net.lan import NearbyRoom
    from honor_net.mqtt.listings import Listing

_COLUMNS = ("GAME", "PHASE", "OPEN", "WATCHING", "PLAYERS")


def print_rooms(rooms: "Sequence[NearbyRoom]") -> None:
    rows = [(room.host, room.address, *_cells(room)) for room in rooms]
    _print_columns([("HOST", "ADDRESS", *_COLUMNS), *rows])


def print_tables(tables: "Mapping[str, Listing]") -> None:
    """The keys are their invites."""
    rows = [(invite, *_cells(listing)) for invite, listing in tables.items()]
    _print_columns([("INVITE", *_COLUMNS), *rows])


def _cells(table: "Listing | NearbyRoom") -> tuple[str, ...]:
    counts = str(table.open_seats), str(table.watchers)
    return table.game, table.phase, *counts, ", ".join(table.players)


def _print_columns(rows: "Sequence[tuple[str, ...]]") -> None:
    from honor_tui.kit.lines import width_of

    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        print("  ".join(text + " " * (width - width_of(text)) for text, width in cells).rstrip())
