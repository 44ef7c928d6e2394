"""The first state of a new room, and whether this release can play by a state that it is sent."""

from honor_core.errors import Problem, UsageError
from honor_core.house_rules import settle
from honor_core.registry import GAMES, find_game
from honor_core.seats import OPEN, YOU, read_seats
from honor_core.sketch.own_words import own_count
from honor_net.peer.lobby import joining_players
from honor_net.peer.new_table import millis
from honor_net.plan import Plan
from honor_net.room_peer import people, seating
from honor_net.room_status import Role, RoomOptions
from honor_net.status import Player
from honor_net.wire.room import MAX_THEN, Person, State, Terms

TOO_NEW = Problem("This room's game or house rules are not in this version.", "Please upgrade.")


def is_playable(state: State) -> bool:
    terms = state.terms
    if not GAMES.keys() >= {terms.game, *state.then} or YOU in terms.kinds:
        return False
    game = find_game(terms.game)
    try:
        rules = settle(game.house_rules, terms.rules)
        return (read_seats(game, terms.kinds), rules) == (terms.kinds, terms.rules)
    except UsageError:
        return False


def first_state(
    plan: Plan, options: RoomOptions, host: bytes, topic: bytes | str, attended: bool, stays: bool
) -> State:
    if len(options.then) > MAX_THEN:
        raise UsageError(f"At most {MAX_THEN} games can follow the first.")
    seats = read_seats(plan.game, plan.seats)
    count = max(1, seats.count(YOU))
    players = joining_players((*plan.players, *[Player(plan.name)] * count)[:count])
    terms = Terms(
        plan.game.id,
        settle(plan.game.house_rules, plan.rules),
        tuple(OPEN if kind == YOU else kind for kind in seats),
        plan.seed,
        own_count(plan.words),
        millis(plan.away_after, "--away-after"),
        None if plan.turn_clock is None else millis(plan.turn_clock, "--turn-clock"),
    )
    person = Person(
        host, players, Role.PLAYER, 0, wants_seat=YOU in seats, attended=attended, stays=stays
    )
    state = State(
        term=0,
        number=0,
        host=host,
        topic=topic,
        people=(person,),
        terms=terms,
        sitters=tuple(host if kind == YOU else None for kind in seats),
        then=tuple(find_game(name).id for name in options.then),
        late=options.late,
        nearby=options.nearby,
        chosen_seats=len(plan.seats) if 0 < len(plan.seats) < len(seats) else None,
    )
    return seating.with_free_pieces(people.renamed(state, host, players), host)
