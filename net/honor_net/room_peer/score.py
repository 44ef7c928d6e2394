"""What the end of a game changes in a room: a point for each winner, and who has had a turn."""

from msgspec.structs import replace

from honor_net.log.state import TableState
from honor_net.room_peer import people, seating
from honor_net.room_status import LateRequest, Role
from honor_net.wire.room import Contact, State


def after_game(state: State, table: TableState | None) -> State:
    """With no table, the game was given up and nobody has won."""
    state = replace(state, games=state.games + 1)
    for seat in table.winners if table else ():
        # Someone who gave up a seat that no bot took has given up its win too.
        if table and not table.occupants[seat].vacated:
            state = _with_point(state, seat)
    for person in state.people:
        if person.late is not LateRequest.NONE:
            state = state.with_person(person.key, late=LateRequest.NONE)
        if person.key in state.sitters:
            streak = person.streak + 1 if person.last_game == state.games - 1 else 1
            turns = {"played": person.played + 1, "last_game": state.games, "streak": streak}
            state = state.with_person(person.key, **turns)
        if person.role is Role.TABLE_ONLY:
            state = state.with_person(person.key, contact=Contact.GONE)
        if not person.stays or person.removal_waits:
            state = state.with_person(person.key, wants_seat=False)
        leaves = not person.stays or person.role is Role.TABLE_ONLY
        if leaves or person.removal_waits or person.contact is Contact.GONE:
            state = seating.stand(state, person.key)
    return people.tidy(state)


def _with_point(state: State, seat: int) -> State:
    """The point is the seat's owner's, even if a bot was standing in for them."""
    winner = state.person(state.sitters[seat]) if seat < len(state.sitters) else None
    if winner is None:
        return replace(state, bot_points=state.bot_points + 1)
    place = state.seats_of(winner.key).index(seat)
    points = [*winner.points, *[0] * (place + 1 - len(winner.points))]
    points[place] += 1
    return state.with_person(winner.key, points=tuple(points))
