"""At the host: makes the seats in a table's lobby match the room's.

A table's log gives each player who sits the lowest free seat, and release 1.0 checks that. So to
put someone in a seat of the room's choosing, bots hold the lower ones for a moment.
"""

from msgspec.structs import replace

from honor_core.seats import OPEN
from honor_net.peer.peer import Peer
from honor_net.plan import STAND_IN
from honor_net.room_peer import people, seating
from honor_net.room_status import Role
from honor_net.wire.messages import Join
from honor_net.wire.room import Contact, State


def take_guests(state: State, table: Peer) -> State:
    """The state with the players who know only the table, such as those with release 1.0."""
    requests = table.in_room.requests
    for guest in seating.table_only_sitters(state):
        if guest.key not in table.state.members and guest.key not in requests:
            state = people.depart(state, guest.key)
    for key, join in requests.items():
        person = state.person(key)
        if (person and person.role is not Role.TABLE_ONLY) or not join.players:
            continue
        if key in state.sitters:
            state = state.with_person(key, players=join.players)
        elif not (key in state.removed or (person and person.removal_waits)):
            state = _seat_guest(state, key, join)
    return state


def _seat_guest(state: State, key: bytes, join: Join) -> State:
    if len(seating.open_seats(state)) < len(join.players):
        return state
    # Such a player has a new key for each game, so only a name can carry their points over.
    names = [player.name for player in join.players]
    earlier = next(
        (
            person
            for person in state.people
            if person.role is Role.TABLE_ONLY and person.contact is Contact.GONE
            if [player.name for player in person.players] == names
        ),
        None,
    )
    if earlier:
        state = people.forget(state, earlier.key).with_people([replace(earlier, key=key)])
    state = people.add(state, key, join.players, Role.TABLE_ONLY)
    person = state.person(key)
    assert person
    return seating.sit(state, person, seating.open_seats(state))


def arrange(state: State, table: Peer) -> None:
    hooks = table.in_room
    for seat in range(len(table.state.occupants), len(state.sitters)):
        table.fill(seat, OPEN)
    for key, member in table.state.members.items():
        if key != table.key and member.seats != state.seats_of(key):
            hooks.unseat(key, barred=key in state.removed)
    for key in sorted(hooks.requests, key=state.seats_of):
        seats = state.seats_of(key)
        if not seats:
            hooks.decline(key)
            continue
        if key not in table.state.members:
            for seat in seats:
                _fill(table, seat, OPEN)
            for seat in range(seats[-1]):
                if seat not in seats and table.state.occupants[seat].kind == OPEN:
                    _fill(table, seat, STAND_IN)
        hooks.grant(key)
    for seat, sitter in enumerate(state.sitters):
        _fill(table, seat, OPEN if sitter else state.terms.kinds[seat])


def is_arranged(state: State, table: Peer) -> bool:
    return tuple(occupant.key for occupant in table.state.occupants) == state.sitters


def _fill(table: Peer, seat: int, kind: str) -> None:
    occupant = table.state.occupants[seat]
    if occupant.key is None and occupant.kind != kind:
        table.fill(seat, kind)
