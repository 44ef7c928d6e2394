"""Builds a `RoomStatus`, and words the news that a change of state brings."""

from collections.abc import Iterator
from functools import lru_cache

from honor_core.errors import Problem
from honor_core.registry import find_game
from honor_core.seats import OPEN
from honor_core.sketch.own_words import own_count
from honor_core.text import plain
from honor_net.log.lobby import seat_names
from honor_net.log.seating import seat_pieces
from honor_net.log.state import PERSON, SeatState
from honor_net.room_peer.commands import why_fixed
from honor_net.room_peer.people import name_of, successor
from honor_net.room_peer.seating import in_line, usual_count
from honor_net.room_peer.side_points import game_side_points
from honor_net.room_status import LateRequest, PersonInfo, Role, RoomStatus, Stage
from honor_net.status import Connection, Player, Presence, SeatInfo
from honor_net.updates import Noticed
from honor_net.wire.limits import MAX_NAME
from honor_net.wire.messages import JoiningPlayer
from honor_net.wire.room import MAX_PEOPLE, Contact, Person, State

_PRESENCE = {
    Contact.HERE: Presence.HERE,
    Contact.QUIET: Presence.RECONNECTING,
    Contact.GONE: Presence.AWAY,
}


def build_status(
    state: State,
    me: bytes,
    online: bool,
    starting: bool,
    closed: bool,
    trouble: Problem | None,
    words: tuple[str, ...] = (),
) -> RoomStatus:
    terms = state.terms
    listed = [person for person in state.people if _is_listed(person, state, me)]
    gateways = (person for person in state.people if person.contact is Contact.HERE)
    game = find_game(terms.game)
    return RoomStatus(
        stage=Stage.CLOSED if closed else state.stage,
        game=game,
        rules=terms.rules,
        own_words=terms.words,
        turn_clock=terms.turn_clock and terms.turn_clock / 1000,
        seats=_seats(state, me),
        people=tuple(
            _info(
                p,
                state.seats_of(p.key),
                p.key == state.host,
                p.key == me,
                game_side_points(state, p),
                game.pieces,
            )
            for p in listed
        ),
        games_played=state.games,
        bot_points=state.bot_points,
        late=state.late,
        then=state.then,
        nearby=state.nearby,
        short_code=state.short_code if state.nearby else None,
        entrances=tuple(plain(person.entrance) for person in gateways if person.entrance),
        removals=state.removals,
        fixed=why_fixed(state),
        starting=starting,
        connection=Connection.ONLINE if online else Connection.OFFLINE,
        trouble=trouble,
        removed=state.removed,
        line=tuple(person.key for person in in_line(state)),
        heir=heir.key if (heir := successor(state)) else None,
        usual_seats=usual_count(state),
        words=words if own_count(words) == terms.words else (),
    )


def _is_listed(person: Person, state: State, me: bytes) -> bool:
    of_interest = person.played or person.key in (me, state.host, *state.sitters)
    return person.role is not Role.GATEWAY and bool(
        person.contact is not Contact.GONE or of_interest
    )


@lru_cache(maxsize=2 * MAX_PEOPLE)
def _info(
    person: Person, seats: tuple[int, ...], is_host: bool, me: bool, this_game: int, pieces: int
) -> PersonInfo:
    players = tuple(
        Player(plain(p.name, MAX_NAME), _piece(p, pieces), p.answer) for p in person.players
    )
    return PersonInfo(
        key=person.key,
        players=players,
        points=(*person.points, *[0] * len(players))[: len(players)],
        role=person.role,
        seats=seats,
        wants_seat=person.wants_seat,
        here=person.contact is Contact.HERE,
        gone=person.contact is Contact.GONE,
        is_host=is_host,
        me=me,
        muted=person.muted,
        removal_waits=person.removal_waits,
        late=person.late,
        side_points=person.side_points,
        game_side_points=this_game,
    )


def _piece(player: JoiningPlayer, pieces: int) -> int | None:
    return player.piece if player.piece in range(pieces) else None


def _seats(state: State, me: bytes) -> tuple[SeatInfo, ...]:
    occupants, presences, pieces = [], [], find_game(state.terms.game).pieces
    for seat, (key, kind) in enumerate(zip(state.sitters, state.terms.kinds, strict=True)):
        if person := state.person(key):
            place = min(state.seats_of(person.key).index(seat), len(person.players) - 1)
            player = person.players[place]
            occupants.append(
                SeatState(PERSON, key, player.name, _piece(player, pieces), player.answer)
            )
            presences.append(_PRESENCE[person.contact])
        else:
            occupants.append(SeatState(plain(kind)))
            presences.append(Presence.OPEN if kind == OPEN else Presence.BOT)
    about = zip(occupants, seat_names(occupants), seat_pieces(occupants), presences, strict=True)
    return tuple(
        SeatInfo(seat, name, each.kind, piece, each.answer, presence, each.key == me)
        for seat, (each, name, piece, presence) in enumerate(about)
    )


def news(old: State, new: State, me: bytes) -> Iterator[Noticed]:
    before = {person.key: person for person in old.people}
    if new.host != old.host and (host := new.person(new.host)):
        yield Noticed(
            "You are the host now." if new.host == me else f"{name_of(host)} is the host now."
        )
    for key in set(new.removed) - set(old.removed):
        if key in before:
            yield Noticed(f"The host removed {name_of(before[key])}.")
    if new.topic != old.topic:
        yield Noticed("The room has a new invite, and the old one no longer works.")
    for person in new.people:
        was = before.get(person.key)
        if person.key == me:
            if was and was.muted != person.muted:
                yield Noticed(f"The host has {'' if person.muted else 'un'}muted you.")
            seated = new.stage is Stage.LOBBY and me in new.sitters and me not in old.sitters
            if seated and was and was.wish == person.wish:
                yield Noticed("You have a seat in the next game.", urgent=True)
        if was and was.late is person.late:
            continue
        if person.late is LateRequest.ASKING and new.host == me:
            yield Noticed(f"{name_of(person)} asks for a seat in this game.", urgent=True)
        elif person.late is LateRequest.REFUSED and person.key == me:
            yield Noticed("There is no seat for you in this game. You are in line for the next.")
