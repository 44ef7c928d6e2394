"""Where a guest is: as the roster tells the other guests, and as their own bookmark keeps it."""

from typing import TYPE_CHECKING

from honor_core.game import AnyGame
from honor_core.house_rules import Rules
from honor_net.invite import Invite
from honor_net.room_status import MAX_PLAYERS, Role, Stage
from honor_net.status import Phase, SeatInfo
from honor_net.table import Table
from honor_tui.serve.roster import GuestRecord, TableRecord

if TYPE_CHECKING:
    from honor_net.room import Room


def code_of(invite: Invite | str) -> str:
    return str(invite).rpartition("/")[2]


def bookmark_of(place: "Table | Room | None") -> dict[str, str]:
    if isinstance(place, Table):
        return _table_bookmark(place)
    if place is None or place.status.stage is Stage.CLOSED:
        return {}
    me = place.status.me
    return {
        "room": place.id,
        "seated": "yes" if me and me.role is Role.PLAYER else "",
        "save": str(place.file or ""),
    }


def record_of(name: str, place: "Table | Room | None") -> GuestRecord:
    if isinstance(place, Table):
        if place.status.phase is Phase.CLOSED:
            return GuestRecord(name, "")
        if not (place.status.my_seats or place.status.hosting):
            return GuestRecord(name, "watching")
        return GuestRecord(name, place.game.title, listing_of(place))
    if place is None or place.status.stage is Stage.CLOSED:
        return GuestRecord(name, "")
    me = place.status.me
    playing = me and (me.seats or me.is_host)
    return GuestRecord(name, place.status.game.title if playing else "watching", listing_of(place))


def listing_of(place: "Table | Room") -> TableRecord | None:
    if isinstance(place, Table):
        return _table_listing(place)
    status = place.status
    here = [person for person in status.people if not person.gone]
    return TableRecord(
        code=code_of(place.invite),
        game=status.game.title,
        phase=Phase.PLAYING if status.stage is Stage.PLAYING else Phase.LOBBY,
        seats=_seats(status.seats),
        watchers=sum(not person.seats and not person.wants_seat for person in here),
        rules=_changed_rules(status.game, status.rules),
        room=place.id,
        removed=tuple(key.hex() for key in status.removed),
        seated=tuple(person.key.hex() for person in status.people if person.seats),
        removals=status.removals,
        waiting=len(status.line),
        full=sum(person.role is Role.PLAYER for person in here) >= MAX_PLAYERS,
    )


def _table_bookmark(table: Table) -> dict[str, str]:
    status = table.status
    if status.phase in (Phase.OVER, Phase.CLOSED):
        return {}
    seated = bool(status.my_seats) or status.hosting
    resumable = seated and (status.hosting or status.phase is not Phase.LOBBY)
    return {
        "code": code_of(table.invite) if table.invite else "",
        "seated": "yes" if seated else "",
        "save": str(table.save) if table.save and resumable else "",
    }


def _table_listing(table: Table) -> TableRecord | None:
    status = table.status
    if table.invite is None or status.phase is Phase.OVER:
        return None
    return TableRecord(
        code=code_of(table.invite),
        game=table.game.title,
        phase=status.phase,
        seats=_seats(status.seats),
        watchers=status.watchers,
        reserved=table.reserved,
        rules=_changed_rules(table.game, status.rules),
    )


def _seats(seats: tuple[SeatInfo, ...]) -> tuple[tuple[str, str, int], ...]:
    return tuple((seat.name, seat.presence, seat.piece) for seat in seats)


def _changed_rules(game: AnyGame, rules: Rules) -> str:
    changed = (rule for rule in game.house_rules if rules[rule.key] != rule.default)
    return ", ".join(f"{rule.title}: {rules[rule.key]}" for rule in changed)
