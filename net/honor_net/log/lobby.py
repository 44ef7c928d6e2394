"""The entries from `Open` to `Start`, all of which the host writes."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import UNSET, structs

from honor_core.errors import UsageError
from honor_core.game import Setup
from honor_core.house_rules import settle
from honor_core.registry import GAMES, find_game
from honor_core.seats import OPEN, YOU, is_bot, read_seats
from honor_core.text import plain
from honor_core.unicode14 import casefold
from honor_net.errors import IllegalEntryError, NeedsUpgradeError
from honor_net.log.state import PERSON, Member, Outcome, Pledge, SeatState, TableState
from honor_net.log.upgrades import declared_language
from honor_net.wire.entries import Entry, Fill, LobbyBody, Open, Remove, Sit, Start, Words
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import Join, read_enclosed
from honor_net.wire.signing import NOTHING
from honor_net.wire.versions import GROUP_ROUNDS, require_supported

FIRST_PLACE = b"join"
"""The place of each machine's first commitment."""


class UnknownGameError(NeedsUpgradeError):
    """The table's game or house rules come from a later release."""


def open_table(entry: Entry) -> TableState:
    terms = entry.body
    if not isinstance(terms, Open) or entry.number != 0 or entry.parent != NOTHING:
        raise IllegalEntryError("it does not open a table")
    if terms.game not in GAMES:
        raise UnknownGameError(f"its game, {plain(terms.game, 40)!r}, is not in this version")
    game = find_game(terms.game)
    features = None if terms.features is UNSET else frozenset(terms.features)
    require_supported(game, features or ())
    try:
        agreed = read_seats(game, terms.seats) == terms.seats
        rules = settle(game.house_rules, terms.rules)
    except UsageError:
        agreed = False
    if not agreed:
        raise UnknownGameError("its seats or house rules are not in this version")
    if game.drop_in and GROUP_ROUNDS not in (features or ()):
        raise IllegalEntryError("its game needs a feature that it does not name")
    # A rule that a later release adds is not in older logs, and takes its default.
    terms = structs.replace(terms, rules=rules)
    occupants = tuple(SeatState(OPEN if kind == YOU else kind) for kind in terms.seats)
    state = TableState(entry.hash, terms, game, entry.author, (), {}, features=features)
    return _seat(state, occupants)


def apply_in_lobby(state: TableState, entry: Entry, body: LobbyBody) -> Outcome:
    match body:
        case Words():
            return replace(state, words=state.words + body.words), None
        case Sit():
            return sit(state, body.request, entry.number), None
        case Remove():
            return _remove(state, body, entry.number), None
        case Fill():
            return _fill(state, body), None
        case Start():
            started = _start(state, entry, body)
            return started, started.step()


def sit(state: TableState, request: bytes, number: int) -> TableState:
    """Seat the sender of a request to join, or update the seats that it has."""
    key, join = read_enclosed(request, Join, state.table_id)
    member = state.members.get(key)
    since = member.since if member else state.removed.get(key, 0)
    if since is None or not since <= join.after < number:
        raise IllegalEntryError("it seats a player whose request no longer stands")
    language = declared_language(join.language)
    joiner = Member(key, since=number, supports=join.supports, language=language)
    if state.features is not None and not joiner.declares(state.features):
        raise IllegalEntryError("it seats a player who lacks a feature that the table uses")
    if member and member.seats:
        seats = member.seats
    else:
        seats = free_seats(state, key)[: len(join.players) if key != state.host else None]
    occupants = list(state.occupants)
    if not seats and key != state.host and state.can_grow:
        seats, occupants = (len(occupants),), [*occupants, SeatState(OPEN)]
    if state.game.drop_in and len(join.players) > 1:
        raise IllegalEntryError("this game is for one person at each keyboard")
    if len(seats) != len(join.players) or not (seats or key == state.host):
        raise IllegalEntryError("there is no seat for that player")
    question, pieces = state.game.question, range(state.game.pieces)
    for seat, player in zip(seats, join.players, strict=True):
        taken = {occupant.piece for other, occupant in enumerate(occupants) if other != seat}
        preferred = (player.piece, seat, *pieces)
        free = (piece for piece in preferred if piece in pieces and piece not in taken)
        answer = player.answer if question and player.answer in question.values else None
        occupants[seat] = SeatState(PERSON, key, player.name, next(free, None), answer)
    members = state.members | {key: joiner}
    pledges = state.pledges | {key: Pledge(join.commitment, FIRST_PLACE)}
    return _seat(replace(state, members=members, pledges=pledges), tuple(occupants))


def free_seats(state: TableState, key: bytes) -> tuple[int, ...]:
    """The empty seats that this machine may take: the host has its own."""
    hosts = {seat for seat, kind in enumerate(state.terms.seats) if kind == YOU}
    return tuple(
        seat
        for seat, occupant in enumerate(state.occupants)
        if occupant.kind == OPEN and (seat in hosts) == (key == state.host)
    )


def _remove(state: TableState, body: Remove, number: int) -> TableState:
    if body.key == state.host or body.key not in state.members:
        raise IllegalEntryError("it removes someone who is not a guest")
    members = {key: member for key, member in state.members.items() if key != body.key}
    removed = state.removed | {body.key: None if body.barred else number}
    occupants = tuple(
        SeatState(OPEN) if occupant.key == body.key else occupant for occupant in state.occupants
    )
    return _seat(replace(state, members=members, removed=removed), occupants)


def _fill(state: TableState, body: Fill) -> TableState:
    occupants = list(state.occupants)
    if body.seat == len(occupants) and state.can_grow:
        occupants.append(SeatState(OPEN))
    if body.seat >= len(occupants) or occupants[body.seat].key is not None:
        raise IllegalEntryError("only a seat with no person in it can be changed")
    if body.kind != OPEN and not is_bot(body.kind):
        raise IllegalEntryError("a seat can be opened or given to a bot, and nothing else")
    occupants[body.seat] = SeatState(body.kind)
    return _seat(state, tuple(occupants))


def _start(state: TableState, entry: Entry, body: Start) -> TableState:
    if (
        any(occupant.kind == OPEN for occupant in state.occupants)
        or state.host not in state.pledges
    ):
        raise IllegalEntryError("every seat must be filled before the game starts")
    if body.keys != tuple(occupant.key for occupant in state.occupants):
        raise IllegalEntryError("it binds a seat to the wrong key")
    play = state.game.start(Setup(state.terms.rules, tuple(c.answer for c in state.occupants)))
    need = state.game.need(play)
    return replace(state, play=play, need=need, anchor=entry.hash, rollers=state.present)


def _seat(state: TableState, occupants: tuple[SeatState, ...]) -> TableState:
    """The state with these occupants, and the members and names that follow from them."""
    members = [
        replace(member, seats=tuple(s for s, c in enumerate(occupants) if c.key == member.key))
        for member in ({state.host: Member(state.host)} | state.members).values()
    ]
    members.sort(key=lambda member: member.seats)
    by_key = {member.key: member for member in members}
    return replace(state, occupants=occupants, members=by_key, names=seat_names(occupants))


def seat_names(occupants: Sequence[SeatState]) -> tuple[str, ...]:
    names: list[str] = []
    for occupant in occupants:
        names.append(unique_name(occupant, names))
    return tuple(names)


def unique_name(occupant: SeatState, taken: Sequence[str]) -> str:
    if occupant.kind == PERSON:
        base = plain(occupant.name, MAX_NAME, by_code_point=True) or "Player"
    else:
        base = "" if occupant.kind == OPEN else occupant.kind.rpartition(":")[2][:MAX_NAME]
        base = base[:1].upper() + base[1:]
    name, count = base, 1
    while name and casefold(name) in map(casefold, taken):
        count += 1
        name = f"{base} {count}"
    return name
