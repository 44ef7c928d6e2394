"""At the host, during a game: who may take a free seat, and the orders that the table needs."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from honor_core.seats import OPEN
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.room_status import Late, LateRequest
from honor_net.wire.room import Person, State


def mirror(state: State, table: Peer) -> State:
    """The state with the seats as the game's log has them."""
    free, listed = table.state.free_seats, {person.key for person in state.people}
    sitters = tuple(
        occupant.key if occupant.key in listed and seat not in free else None
        for seat, occupant in enumerate(table.state.occupants)
    )
    if table.state.game.drop_in and len(sitters) != len(state.sitters):
        # A seat has been added, or a better log has taken one back.
        kinds = (*state.terms.kinds, *[OPEN] * len(sitters))[: len(sitters)]
        before = (*state.sitters, *[None] * len(sitters))[: len(sitters)]
        state = replace(state, terms=replace(state.terms, kinds=kinds), sitters=before)
    if sitters == state.sitters or len(sitters) != len(state.sitters):
        return state
    before, state = state.sitters, replace(state, sitters=sitters)
    for key in filter(None, set(before) ^ set(sitters)):
        seated = key in sitters
        state = state.with_person(key, late=LateRequest.NONE, wants_seat=seated)
    return state


def seat_for(state: State, table: Peer, person: Person) -> int | None:
    """A free seat that is not promised to anyone else, and the one that they asked for if it is."""
    if table.lacks_room_features or person.removal_waits:
        return None
    if table.state.game.drop_in:
        # Whoever is first gets the seat that is added, and the others are then offered the next.
        return next(iter(table.state.free_seats), None)
    promised = {p.seat for p in state.people if p.late is LateRequest.ADMITTED and p is not person}
    free = [seat for seat in table.state.free_seats if seat not in promised]
    return person.seat if person.seat in free else next(iter(free), None)


def answered(state: State, key: bytes, seat: int | None) -> State:
    if seat is None:
        return state.with_person(key, late=LateRequest.REFUSED)
    return state.with_person(key, late=LateRequest.ADMITTED, seat=seat)


def decide(state: State, table: Peer) -> State:
    """Answer each request for a seat that needs no word from the host in person."""
    host = state.person(state.host)
    waiting = (LateRequest.ASKING, LateRequest.ADMITTED)
    for key in [person.key for person in state.people if person.late in waiting]:
        person = state.person(key)
        assert person and host
        seat = seat_for(state, table, person)
        # A seat that is added costs nobody theirs, so a host with no screen need not refuse it.
        unasked = table.state.game.drop_in and state.late is Late.ASK and not host.attended
        if person.late is LateRequest.ADMITTED or state.late is Late.WELCOME or unasked:
            state = answered(state, key, seat)
        elif seat is None or state.late is Late.WATCH or not host.attended:
            state = answered(state, key, None)
    return state


def give_orders(state: State, table: Peer, given: set[object]) -> None:
    """Tell the table of each admission and removal. `given` holds the orders that it has taken."""
    orders: dict[object, Callable[[], None]] = {
        (key, person.wish, person.seat): partial(table.admit, key, person.seat)
        for person in state.people
        if person.late is LateRequest.ADMITTED and person.seat is not None
        for key in [person.key]
    }
    orders |= {
        key: partial(table.expel, key) for key in table.state.members if key in state.removed
    }
    for name, order in orders.items():
        if name not in given:
            with suppress(NotNowError):
                order()
                given.add(name)
