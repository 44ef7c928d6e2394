"""Who is in the room. Each function that takes the room's state returns another."""

from collections.abc import Sequence

from msgspec.structs import replace

from honor_core.errors import Problem
from honor_core.text import plain
from honor_core.unicode14 import casefold
from honor_net.errors import TO_LOOK_ON
from honor_net.plan import STAND_IN
from honor_net.room_peer import seating
from honor_net.room_status import MAX_PLAYERS, MAX_WATCHERS, LateRequest, Role, Stage
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import JoiningPlayer
from honor_net.wire.room import MAX_PEOPLE, Contact, Person, State, Wish

_LIMITS = {Role.PLAYER: MAX_PLAYERS, Role.WATCHER: MAX_WATCHERS, Role.GATEWAY: 4}
_SITTING = (Role.PLAYER, Role.TABLE_ONLY)


def name_of(person: Person) -> str:
    return " and ".join(plain(player.name, MAX_NAME) for player in person.players)


def has_room(state: State, role: Role, key: bytes) -> bool:
    others = (p for p in state.people if p.key != key and p.contact is not Contact.GONE)
    return sum(person.role is role for person in others) < _LIMITS.get(role, 0)


def full(role: Role) -> Problem:
    if role is Role.PLAYER:
        cause = f"That room is full: it has {MAX_PLAYERS} players."
        return Problem(cause, TO_LOOK_ON, needs_shell=True)
    return Problem(f"That room is full: it has {_LIMITS[role]} {role}s.", "Try again later.")


def add(state: State, key: bytes, players: Sequence[JoiningPlayer], role: Role) -> State:
    """List a newcomer, or someone who had gone, as the latest to arrive."""
    since = max(person.since for person in state.people) + 1
    known = state.person(key)
    if not known and len(state.people) >= MAX_PEOPLE:
        gone = (p for p in state.people if p.contact is Contact.GONE and p.key not in state.sitters)
        state = forget(
            state, min(gone, key=lambda p: (sum(p.points), p.played, p.role is Role.PLAYER)).key
        )
    person = known or Person(key, tuple(players), role, since)
    person = replace(person, since=since, contact=Contact.HERE)
    # Someone who has only watched gives up their name to a player, and gets the number.
    namesakes = _watching_as(state, person.players) if role in _SITTING else []
    state = state.with_people([person])
    for each in (*namesakes, person):
        state = renamed(state, each.key, each.players)
    return state


def _watching_as(state: State, players: Sequence[JoiningPlayer]) -> list[Person]:
    names = {casefold(player.name) for player in players}
    watchers = (p for p in state.people if p.role is Role.WATCHER and not p.played)
    here = (person for person in watchers if person.contact is not Contact.GONE)
    return [p for p in here if any(casefold(player.name) in names for player in p.players)]


def renamed(state: State, key: bytes, players: Sequence[JoiningPlayer]) -> State:
    others = (p for p in state.people if p.key != key and p.contact is not Contact.GONE)
    taken = {casefold(player.name) for person in others for player in person.players}
    unique = []
    for player in players:
        name = base = plain(player.name, MAX_NAME, by_code_point=True) or "Player"
        count = 1
        while casefold(name) in taken:
            count += 1
            name = f"{base[: MAX_NAME - 1 - len(str(count))]} {count}"
        taken.add(casefold(name))
        unique.append(replace(player, name=name))
    return state.with_person(key, players=tuple(unique))


def grant(state: State, key: bytes, wish: Wish) -> State:
    """Do what someone wishes, as far as it can be done."""
    person = state.person(key)
    assert person
    role = wish.role if has_room(state, wish.role, key) else person.role
    wants_seat = wish.wants_seat and role is Role.PLAYER
    state = state.with_person(
        key,
        wish=wish.stamp,
        role=role,
        wants_seat=wants_seat,
        attended=wish.attended,
        stays=wish.stays,
        entrance=plain(wish.entrance) if role is Role.GATEWAY else "",
        machine=wish.machine,
    )
    seats = state.seats_of(key)
    if state.stage is not Stage.LOBBY:
        if seats:
            return state
        late = LateRequest.ASKING if wants_seat and len(wish.players) == 1 else LateRequest.NONE
        return renamed(state, key, wish.players).with_person(key, late=late, seat=wish.seat)
    if not wants_seat or len(wish.players) != len(seats):
        state = seating.stand(state, key)
    state = seating.with_free_pieces(renamed(state, key, wish.players), key)
    if wants_seat and wish.seat in seating.open_seats(state) and (person := state.person(key)):
        free = (*seating.open_seats(state), *state.seats_of(key))
        state = seating.sit(state, replace(person, seat=wish.seat), free)
    return state


def depart(state: State, key: bytes) -> State:
    """Someone has left or fallen silent. In a game, their seat waits for them until it ends."""
    state = state.with_person(key, contact=Contact.GONE, late=LateRequest.NONE)
    return tidy(state if state.stage is Stage.PLAYING else seating.stand(state, key))


def with_stand_in(state: State, key: bytes) -> State:
    """Let a bot have that machine's seats whenever it does not."""
    for seat in state.seats_of(key):
        state = seating.with_kind(state, seat, STAND_IN)
    return state


def forget(state: State, key: bytes) -> State:
    state = seating.stand(state, key)
    return replace(state, people=tuple(person for person in state.people if person.key != key))


def tidy(state: State) -> State:
    """Forget those who knew only a table and have gone, unless they have points to carry over.

    Anyone else who has gone stays listed for as long as there is space, so that they can follow
    the room to a new code.
    """
    for person in state.people:
        gone = person.role is Role.TABLE_ONLY and person.contact is Contact.GONE
        if gone and not (any(person.points) or person.removal_waits or person.key in state.sitters):
            state = forget(state, person.key)
    return state


def heirs(state: State) -> list[bytes]:
    """Who could take over from the host, the longest present first."""
    return [
        person.key
        for person in state.people
        if person.role is Role.PLAYER
        and person.key != state.host
        and person.contact is not Contact.GONE
        and not person.removal_waits
    ]


def successor(state: State) -> Person | None:
    """Who takes over from a host who leaves now."""
    able = (p for p in map(state.person, heirs(state)) if p and can_carry_on(state, p))
    return next((person for person in able if person.contact is Contact.HERE), None)


def can_carry_on(state: State, person: Person) -> bool:
    """Whether that person, as the host, would have anything to do."""
    if state.stage is Stage.PLAYING:
        return True
    more_planned = bool(state.then) or (
        state.stage is Stage.LOBBY and state.planned and state.games
    )
    return person.stays and (person.attended or bool(more_planned))
