"""The seats of a table, as the log alone describes them."""

from collections.abc import Sequence

from honor_core.seats import OPEN, PIECES
from honor_net.log.state import SeatState, TableState
from honor_net.news import Why
from honor_net.status import Presence, SeatInfo


def pieces_of(state: TableState) -> list[int]:
    return seat_pieces(state.occupants)


def seat_pieces(occupants: Sequence[SeatState]) -> list[int]:
    """People have the pieces that they chose. The others get their seat's own if it is free."""
    pieces = [occupant.piece for occupant in occupants]
    count = max(PIECES, len(pieces))
    for seat in range(len(pieces)):
        if pieces[seat] is None:
            free = (piece for piece in (seat, *range(count)) if piece not in pieces)
            pieces[seat] = next(free) % count
    return [piece or 0 for piece in pieces]


def seat_infos(state: TableState, me: bytes | None) -> tuple[SeatInfo, ...]:
    infos = []
    for seat, (occupant, piece) in enumerate(zip(state.occupants, pieces_of(state), strict=True)):
        if occupant.removed:
            presence = Presence.REMOVED
        elif occupant.vacated:
            presence = Presence.AWAY
        elif occupant.key is None:
            presence = Presence.OPEN if occupant.kind == OPEN else Presence.BOT
        elif (away := state.members[occupant.key].away) is None:
            presence = Presence.HERE
        else:
            presence = Presence.EXPELLED if away == Why.CHEATED else Presence.AWAY
        mine = me is not None and occupant.key == me
        name = state.names[seat]
        infos.append(SeatInfo(seat, name, occupant.kind, piece, occupant.answer, presence, mine))
    return tuple(infos)
