"""Seats that change hands during a game: given up, taken by a late arrival, or taken away.

No other seat's name or piece changes with them.
"""

from collections.abc import Mapping
from dataclasses import replace

from honor_core.game import Seat, Sketch
from honor_core.seats import PIECES
from honor_net.errors import IllegalEntryError
from honor_net.log.lobby import unique_name
from honor_net.log.orders import obey
from honor_net.log.seating import pieces_of
from honor_net.log.state import PERSON, Member, Outcome, Pledge, SeatState, TableState
from honor_net.log.upgrades import with_feature
from honor_net.news import Change, GaveUpSeat, RoundRestarted, TookSeat
from honor_net.plan import STAND_IN
from honor_net.wire.entries import Admitted, Order, Resigned
from honor_net.wire.limits import MAX_SEATS
from honor_net.wire.messages import Admit, Expel, Late, Resign, read_enclosed
from honor_net.wire.versions import REMOVAL


def late_place(epoch: bytes, seat: Seat, changes: int) -> bytes:
    # Every fork has an `Away`, and so a new epoch: this secret can reach only one branch.
    return b"late" + epoch + seat.to_bytes(4) + changes.to_bytes(4)


def is_free(state: TableState, seat: Seat, changes: int) -> bool:
    return seat in state.free_seats and state.occupants[seat].changes == changes


def apply_resigned(state: TableState, body: Resigned) -> Outcome:
    key, asked = read_enclosed(body.request, Resign, state.table_id)
    seats, name = state.seats_of(key), state.who(key)
    holds = asked.seat in seats and state.occupants[asked.seat].changes == asked.changes
    if not (holds and state.is_present(key)):
        raise IllegalEntryError("it frees a seat that its player has not given up")
    after = replace(
        state, former=state.former | {key: name}, host_left=state.host_left or key == state.host
    )
    after = _reseat(after, dict.fromkeys(seats, SeatState(STAND_IN)))
    bots = " and ".join(after.names[seat] for seat in seats)
    return _announce(state, after, seats, GaveUpSeat(name, seats, bots))


def apply_admitted(state: TableState, number: int, body: Admitted) -> Outcome:
    key, late = read_enclosed(body.request, Late, state.table_id)
    host, admit = read_enclosed(body.order.message, Admit, state.table_id)
    seat, member = late.seat, state.members.get(key)
    if admit != Admit(seat, late.changes, key):
        raise IllegalEntryError("it seats someone whom the host did not admit to that seat")
    if not is_free(state, seat, late.changes) or late.epoch != state.epoch:
        raise IllegalEntryError("it seats a player whose request no longer stands")
    if state.removed.get(key, 0) is None or (member and (member.seats or member.away)):
        raise IllegalEntryError("it seats someone who can have no late seat")
    after = obey(state, host, body.order)
    if member is None:
        member = Member(key, since=number, supports=late.supports)
        if not member.declares(state.features or ()):
            raise IllegalEntryError("it seats a player who lacks a feature that the table uses")
        if len(state.members) > MAX_SEATS:
            raise IllegalEntryError("the table has too many machines")
        # The rollers stay as they are: the newcomer may have seen their reveals already.
        pledge = Pledge(late.commitment, late_place(late.epoch, seat, late.changes))
        after = replace(
            after, members=state.members | {key: member}, pledges=state.pledges | {key: pledge}
        )
    after = replace(after, former={k: name for k, name in state.former.items() if k != key})
    free = late.player.piece in set(range(PIECES)) - set(pieces_of(state))
    person = SeatState(PERSON, key, late.player.name, late.player.piece if free else None)
    after = _reseat(after, {seat: person})
    return _announce(state, after, (seat,), TookSeat(after.names[seat], seat, state.names[seat]))


def check_removal(state: TableState, key: bytes, order: Order) -> TableState:
    """The state with that order accepted, but not yet carried out.

    It turns its own feature on, since the author of an `Upgrade` might be the one who is to go.
    """
    host, expel = read_enclosed(order.message, Expel, state.table_id)
    if expel.key != key or key == host or key not in state.members:
        raise IllegalEntryError("it removes someone whom the host did not name")
    return with_feature(obey(state, host, order, target=key), REMOVAL)


def remove(state: TableState, key: bytes) -> TableState:
    """Give a member's seats to bots, under the names that they had, and bar its key."""
    after = replace(
        state, former=state.former | {key: state.who(key)}, removed=state.removed | {key: None}
    )
    return _reseat(after, dict.fromkeys(state.seats_of(key), SeatState(STAND_IN, removed=True)))


def _reseat(state: TableState, changed: Mapping[Seat, SeatState]) -> TableState:
    pairs = zip(state.occupants, pieces_of(state), strict=True)
    occupants = [replace(occupant, piece=piece) for occupant, piece in pairs]
    names = list(state.names)
    for seat, new in changed.items():
        old = occupants[seat]
        piece = old.piece if new.piece is None else new.piece
        occupants[seat] = replace(new, piece=piece, answer=old.answer, changes=old.changes + 1)
        if not new.removed:
            names[seat] = unique_name(new, names[:seat] + names[seat + 1 :])
    members = [
        replace(member, seats=tuple(s for s, each in enumerate(occupants) if each.key == key))
        for key, member in state.members.items()
    ]
    # Someone who has given up comes last, and so is the steward only if nobody else is present.
    members.sort(key=lambda member: (member.key in state.former, member.seats))
    by_key = {member.key: member for member in members}
    return replace(state, occupants=tuple(occupants), names=tuple(names), members=by_key)


def _announce(
    before: TableState, after: TableState, seats: tuple[Seat, ...], change: Change
) -> Outcome:
    after, need = after.with_members(), after.need
    # On one machine too, a person can't take over a bot's picture, nor a bot a person's.
    if after.round and isinstance(need, Sketch) and {need.drawer, need.guesser} & set(seats):
        after = after.afresh()
    restarted = [RoundRestarted()] if before.round and not after.round else []
    return after, after.step(change, *restarted)
