"""Who sits where in the next game. Each function takes the room's state and returns another."""

from collections.abc import Sequence

from msgspec.structs import replace

from honor_core.game import AnyGame
from honor_core.registry import find_game
from honor_core.seats import OPEN, nearest_count
from honor_net.plan import STAND_IN
from honor_net.room_status import Role
from honor_net.wire.room import Contact, Person, State


def open_seats(state: State) -> list[int]:
    kinds = state.terms.kinds
    return [seat for seat, key in enumerate(state.sitters) if key is None and kinds[seat] == OPEN]


def with_kind(state: State, seat: int, kind: str) -> State:
    kinds = tuple(kind if each == seat else old for each, old in enumerate(state.terms.kinds))
    return replace(state, terms=replace(state.terms, kinds=kinds))


def stand(state: State, key: bytes) -> State:
    if not (seats := state.seats_of(key)):
        return state
    sitters = tuple(None if sitter == key else sitter for sitter in state.sitters)
    return replace(state, sitters=sitters).with_person(key, seat=seats[0])


def may_play(state: State, person: Person) -> bool:
    return len(person.players) == 1 or not find_game(state.terms.game).drop_in


def sit(state: State, person: Person, free: Sequence[int]) -> State:
    """Seat everyone at that keyboard, in the seat that they last had if it is among the free."""
    ranked = sorted(free, key=lambda seat: seat != person.seat)
    seats = sorted(ranked[: len(person.players)])
    if len(seats) < len(person.players) or not may_play(state, person):
        return state
    state = stand(state, person.key)
    sitters = tuple(person.key if s in seats else key for s, key in enumerate(state.sitters))
    return with_free_pieces(replace(state, sitters=sitters), person.key)


def with_free_pieces(state: State, key: bytes) -> State:
    """Give that machine's seats the pieces that they asked for, or others if those are taken."""
    person, seats = state.person(key), state.seats_of(key)
    if person is None or len(seats) != len(person.players):
        return state
    others = (state.person(other) for other in set(state.sitters) - {None, key})
    taken = {player.piece for other in others if other for player in other.players}
    players, pieces = [], range(find_game(state.terms.game).pieces)
    for seat, player in zip(seats, person.players, strict=True):
        choices = (player.piece, seat, *pieces)
        piece = next((p for p in choices if p in pieces and p not in taken), None)
        players.append(replace(player, piece=piece))
        taken.add(piece)
    return state.with_person(key, players=tuple(players), seat=seats[0])


def in_line(state: State) -> list[Person]:
    """Those who wait for a seat. Whoever has gone longest without a game comes first."""
    waiting = (
        person
        for person in state.people
        if person.wants_seat and person.contact is Contact.HERE and person.key not in state.sitters
        if may_play(state, person)
    )
    return sorted(waiting, key=lambda person: (person.last_game, person.since))


def grown(state: State) -> State:
    """In a game that people drop in to, with an open seat for everyone in line, if it has room."""
    game = find_game(state.terms.game)
    short = len(in_line(state)) - len(open_seats(state)) if game.drop_in else 0
    count = min(len(state.sitters) + short, game.seat_counts[-1])
    return resized(state, count) if count > len(state.sitters) else state


def ready_to_start(state: State) -> State:
    """Such a game starts without its open seats or, for someone alone, with its usual bots."""
    game = find_game(state.terms.game)
    if not game.drop_in:
        return state
    if (taken := len(state.sitters) - len(open_seats(state))) >= game.seat_counts[0]:
        return resized(state, taken)
    state = resized(state, len(game.default_seats))
    for seat, kind in zip(open_seats(state), reversed(game.default_seats[1:]), strict=False):
        state = with_kind(state, seat, kind)
    return state


def fill_open_seats(state: State) -> State:
    state = grown(state)
    for person in in_line(state) if open_seats(state) else ():
        state = sit(state, person, open_seats(state))
    return state


def rotate(state: State) -> State:
    """After a game, seat those who sat it out.

    They take open seats, then bots' seats, and then those of whoever has played most in a row.
    """
    state = grown(state)
    for person in in_line(state):
        if person.last_game == state.games:
            continue
        played = [p for p in state.people if p.key in state.sitters and p.last_game == state.games]
        # Among equals the host is last to go, and the latest to arrive is first.
        played.sort(key=lambda p: (-p.streak, -p.played, p.key == state.host, -p.since))
        trial = state
        while trial.sitters.count(None) < len(person.players) and played:
            trial = stand(trial, played.pop(0).key)
        empty = [seat for seat, key in enumerate(trial.sitters) if key is None]
        if len(empty) >= len(person.players):
            free = open_seats(trial)
            state = sit(trial, person, free if len(free) >= len(person.players) else empty)
    return fill_open_seats(state)


def resized(state: State, count: int, new_kind: str = OPEN) -> State:
    """With that many seats. Empty seats go first, and then the last ones."""
    seats = list(zip(state.terms.kinds, state.sitters, strict=True))
    seats += [(new_kind, None)] * (count - len(seats))
    while len(seats) > count:
        last_first = range(len(seats) - 1, -1, -1)
        seat = min(last_first, key=lambda s: (seats[s][1] is not None, seats[s][0] != OPEN))
        _, key = seats.pop(seat)
        # People at one keyboard sit together or not at all.
        seats = [(kind, None if key and sitter == key else sitter) for kind, sitter in seats]
    terms = replace(state.terms, kinds=tuple(kind for kind, _ in seats))
    return replace(state, terms=terms, sitters=tuple(key for _, key in seats))


def usual_count(state: State) -> int:
    """How many seats there are, without those that a game added and no person has."""
    added = state.sitters[state.chosen_seats :] if state.chosen_seats else ()
    return len(state.sitters) - added.count(None)


def fitted(state: State, game: AnyGame) -> State:
    """With as nearly the same seats as that game allows.

    Bots take any that are added. Those go again with the next game, unless a person has one.
    """
    chosen = state.chosen_seats or len(state.sitters)
    count = nearest_count(game, usual_count(state))
    for seat in reversed(range(chosen, len(state.sitters))):
        if len(state.sitters) > count and state.sitters[seat] is None:
            kinds = state.terms.kinds[:seat] + state.terms.kinds[seat + 1 :]
            sitters = state.sitters[:seat] + state.sitters[seat + 1 :]
            state = replace(state, terms=replace(state.terms, kinds=kinds), sitters=sitters)
    state = resized(state, count, STAND_IN)
    state = replace(state, chosen_seats=chosen if count > chosen else None)
    for person in state.people:
        if not may_play(state, person):
            state = stand(state, person.key)
        elif any((player.piece or 0) >= game.pieces for player in person.players):
            state = with_free_pieces(state, person.key)
    return state


def table_only_sitters(state: State) -> list[Person]:
    return [p for p in state.people if p.role is Role.TABLE_ONLY and p.key in state.sitters]
