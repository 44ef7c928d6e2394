"""Seats that change hands during a game: given up, taken by a late arrival, or taken away.

No other seat's name or piece changes with them.
"""

from collections.abc import Mapping
from dataclasses import replace

from honor_core.game import Seat, Sketch
from honor_core.seats import OPEN
from honor_net.errors import IllegalEntryError
from honor_net.log.lobby import unique_name
from honor_net.log.orders import obey
from honor_net.log.seating import pieces_of
from honor_net.log.state import PERSON, Member, Outcome, Pledge, SeatState, TableState
from honor_net.log.upgrades import declared_language, with_feature
from honor_net.news import Change, GaveUpSeat, RoundRestarted, TookSeat
from honor_net.plan import STAND_IN
from honor_net.wire.entries import Admitted, Order, Resigned
from honor_net.wire.limits import FEWEST_MACHINES
from honor_net.wire.messages import Admit, Expel, Late, Resign, read_enclosed
from honor_net.wire.versions import REMOVAL


def late_place(epoch: bytes, seat: Seat, changes: int) -> bytes:
    # Every fork has an `Away`, and so a new epoch: this secret can reach only one branch.
    return b"late" + epoch + seat.to_bytes(4) + changes.to_bytes(4)


def is_free(state: TableState, seat: Seat, changes: int) -> bool:
    return seat in state.free_seats and state.changes_of(seat) == changes


def apply_resigned(state: TableState, body: Resigned) -> Outcome:
    key, asked = read_enclosed(body.request, Resign, state.table_id)
    seats, name = state.seats_of(key), state.who(key)
    holds = asked.seat in seats and state.occupants[asked.seat].changes == asked.changes
    if not (holds and state.is_present(key)):
        raise IllegalEntryError("it frees a seat that its player has not given up")
    after = replace(
        state, former=state.former | {key: name}, host_left=state.host_left or key == state.host
    )
    after = _reseat(after, {seat: _left_behind(state, seat) for seat in seats})
    bots = " and ".join(after.names[s] for s in seats if not after.occupants[s].vacated)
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
        if len(state.members) > max(FEWEST_MACHINES, state.game.seat_counts[-1]):
            raise IllegalEntryError("the table has too many machines")
        # The rollers stay as they are: the newcomer may have seen their reveals already.
        pledge = Pledge(late.commitment, late_place(late.epoch, seat, late.changes))
        after = replace(
            after, members=state.members | {key: member}, pledges=state.pledges | {key: pledge}
        )
    speaking = replace(member, language=declared_language(late.language))
    after = replace(after, members=after.members | {key: speaking})
    after = replace(after, former={k: name for k, name in state.former.items() if k != key})
    free = late.player.piece in set(range(state.game.pieces)) - set(pieces_of(state))
    person = SeatState(PERSON, key, late.player.name, late.player.piece if free else None)
    after = _with_new_seat(after) if seat == len(state.occupants) else after
    replaced, after = after.names[seat], _reseat(after, {seat: person})
    return _announce(state, after, (seat,), TookSeat(after.names[seat], seat, replaced))


def _with_new_seat(state: TableState) -> TableState:
    play = state.game.add_seat(state.play)
    # The pieces are fixed first, so that the new seat takes none that a bot has.
    occupants = (*_reseat(state, {}).occupants, SeatState(OPEN))
    names = (*state.names, "")
    return replace(state, play=play, need=state.game.need(play), occupants=occupants, names=names)


def _left_behind(state: TableState, seat: Seat, removed: bool = False) -> SeatState:
    """The seat once its player has gone for good."""
    if state.game.drop_in:
        return SeatState(PERSON, name=state.names[seat], removed=removed)
    return SeatState(STAND_IN, removed=removed)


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
    return _reseat(after, {s: _left_behind(state, s, removed=True) for s in state.seats_of(key)})


def _reseat(state: TableState, changed: Mapping[Seat, SeatState]) -> TableState:
    pairs = zip(state.occupants, pieces_of(state), strict=True)
    occupants = [replace(occupant, piece=piece) for occupant, piece in pairs]
    names = list(state.names)
    for seat, new in changed.items():
        old = occupants[seat]
        piece = old.piece if new.piece is None else new.piece
        occupants[seat] = replace(new, piece=piece, answer=old.answer, changes=old.changes + 1)
        if not (new.removed or new.vacated):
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
    sides = {need.drawer, need.guesser} if isinstance(need, Sketch) else {after.acting_seat}
    if after.round and sides.intersection(seats):
        after = after.afresh()
    restarted = [RoundRestarted()] if after.restarts_round_of(before) else []
    return after, after.step(change, *restarted)
