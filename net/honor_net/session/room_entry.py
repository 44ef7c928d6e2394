"""The ways into a room: opening one, coming by its invite, and coming back to it."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from honor_core.own_bots import load_bot
from honor_core.registry import find_game
from honor_net.errors import BrokerError, JoinError, SaveError, SeatInUseError
from honor_net.plan import Pilot, Plan
from honor_net.room_peer.peer import Arrival
from honor_net.room_status import Role, RoomOptions, Stage
from honor_net.session.finding import SEARCH_SECONDS, STALL_SECONDS, no_table, other_protocol
from honor_net.session.joining import NO_ANSWER, SEAT_IN_USE, SEATING_SECONDS, keys_for_code
from honor_net.session.resuming import NewRoute, broker_gone, changed_route, next_incarnation
from honor_net.session.room_session import RoomSession
from honor_net.session.room_tables import discard_unannounced_lobby
from honor_net.session.route import BrokerRoute
from honor_net.session.ticker import clock
from honor_net.status import Player
from honor_net.storage.folders import ROOM_SUFFIX
from honor_net.storage.key_file import Keys, find_keys, plays_in
from honor_net.storage.past_games import latest_to_resume
from honor_net.storage.room_file import RoomFile, StoredRoom, find_rooms, read_room, room_files
from honor_net.storage.saved_game import load_game
from honor_net.wire.channel import DOOR
from honor_net.wire.messages import Hello, sign_message
from honor_net.wire.room import GATEWAY_NAME, VERSION
from honor_net.wire.signing import NOTHING, Identity

PLAIN_TABLE_SECONDS = 1.5
"""A table is in no room if, in this long, none has answered and no player has spoken of one."""
_READY_SECONDS = 2.0
_GUEST_SEATING_SECONDS = 3 * SEATING_SECONDS
"""When a whole party scans one code, the gateway is slow to hear the host's answers."""
_HOST_WITHOUT_BROKER = (
    "Ask whoever ran the room's broker to resume first, "
    "or run honor resume --host and share its new invite."
)


async def open_room(
    route: BrokerRoute, plan: Plan, pilot: Pilot, options: RoomOptions, attended: bool
) -> RoomSession:
    stays = attended or bool(options.then)
    arrival = Arrival(plan.players[:1] or (Player(""),), Role.PLAYER, attended, stays)
    session = RoomSession(os.urandom(32), route, arrival, pilot)
    try:
        session.act(lambda peer: peer.found(plan, options))
        await session.connect()
        table = session.session_of(session.peer.table)
        assert table
        await table.driver.first_echo()
        session.keep_file()
        await session.until(lambda: _is_announced(session), _READY_SECONDS)
    except BaseException:
        await session.close()
        raise
    return session


def _is_announced(session: RoomSession) -> bool:
    nearby, status = session.nearby, session.status
    return bool(
        status and session.peer.connected and nearby.settled and status.short_code == nearby.code
    )


async def enter_room(route: BrokerRoute, arrival: Arrival, pilot: Pilot) -> RoomSession | None:
    """None if the invite leads to a table that is in no room."""
    name, playing = arrival.players[0].name, arrival.role is Role.PLAYER
    rooms = find_rooms() if playing else []
    code = route.invite.code
    # A private code belongs to one room, so we can go back to it with nobody else there.
    ours = (
        r for r in rooms if r.record.name == name and code in (r.state.topic, *r.state.old_codes)
    )
    for stored in ours:
        with suppress(SeatInUseError):
            return await reopen_room(stored.path, route, arrival, pilot)
    has_seat = playing and any(keys.name == name for _, keys in keys_for_code(route))
    session = RoomSession(os.urandom(32), route, arrival, pilot)
    try:
        # It says nothing of itself until we know that it is to be this key.
        session.peer.listening_only = True
        await session.connect()
        if not await _find(session, PLAIN_TABLE_SECONDS if has_seat else None):
            await session.close()
            return None
        earlier = _earlier_place(session, rooms, name) if playing else None
        if earlier is None:
            session.peer.listening_only = False
            await _await_admission(session)
            return session
    except BaseException as error:
        await session.close()
        if isinstance(error, BrokerError) and has_seat:
            # The seat's key may know how to bring its broker back.
            return None
        raise
    state = session.peer.state
    await session.close()
    if isinstance(earlier, StoredRoom):
        return await reopen_room(earlier.path, route, arrival, pilot)
    person = state.person(Identity(earlier.seed).key)
    if person is None or person.role is Role.TABLE_ONLY:
        return None
    session = RoomSession(earlier.seed, route, arrival, pilot, incarnation=next_incarnation(0))
    return await _enter_with_key(session, must_be_admitted=False)


async def enter_as_gateway(route: BrokerRoute, seed: bytes) -> RoomSession:
    arrival = Arrival((Player(GATEWAY_NAME),), Role.GATEWAY, attended=False)
    # A gateway that is started again has the same key.
    session = RoomSession(seed, route, arrival, Pilot(), incarnation=next_incarnation(0))
    return await _enter_with_key(session, must_be_admitted=True)


async def _enter_with_key(session: RoomSession, must_be_admitted: bool) -> RoomSession:
    try:
        await session.connect()
        if not await _find(session, None):
            raise JoinError.of(NO_ANSWER)
        await _await_admission(session, must_be_admitted)
    except BaseException:
        await session.close()
        raise
    return session


async def _find(session: RoomSession, patience: float | None) -> bool:
    """Wait for the room's state. False if there is a table and no room, or patience runs out."""
    peer, route, began = session.peer, session.route, clock()
    # A table answers this at once, and would otherwise be heard only at its next heartbeat.
    hello = sign_message(Identity(os.urandom(32)), NOTHING, Hello(calling=True, watching=False))
    session.link.publish(route.channel.topic(DOOR), route.channel.seal(hello.raw))
    while not await session.until(lambda: session.status or peer.closed, 0.1):
        waited, heard_at = clock() - began, session.table_heard_at
        if peer.other_protocol is not None and waited >= PLAIN_TABLE_SECONDS:
            raise other_protocol(peer.other_protocol, "room", VERSION)
        if peer.refusal and waited >= PLAIN_TABLE_SECONDS:
            raise JoinError.of(peer.refusal)
        grace = STALL_SECONDS if session.table_is_in_room else PLAIN_TABLE_SECONDS
        if heard_at and clock() - heard_at >= grace and not session.link.busy:
            return False
        if patience and waited >= patience and not session.table_is_in_room:
            return False
        if waited >= SEARCH_SECONDS and not heard_at and not session.link.busy:
            raise await session.link.probe(*peer.probe()) or no_table(route)
    if peer.closed:
        raise JoinError.of(peer.closed)
    return True


def _earlier_place(
    session: RoomSession, rooms: list[StoredRoom], name: str
) -> StoredRoom | Keys | None:
    """What this machine has kept of an earlier visit, if that is who has come back."""
    peer, state = session.peer, session.peer.state
    in_game = state.stage is not Stage.LOBBY
    same_room = [room for room in rooms if room.room_id == peer.room_id]
    known: list[tuple[Path, bytes, str, StoredRoom | Keys]] = [
        (room.path, room.record.seed, room.record.name, room) for room in same_room
    ]
    seeds = {room.record.seed for room in same_room}
    tables = find_keys(state.table) if state.table else []
    known += [(path, keys.seed, keys.name, keys) for path, keys in tables if keys.seed not in seeds]
    in_use = False
    for path, seed, known_as, place in sorted(known, key=lambda each: each[2] != name):
        key = Identity(seed).key
        if key in state.removed or not (known_as == name or (in_game and key in state.sitters)):
            continue
        try:
            RoomFile(path).close()
            return place
        except SeatInUseError:
            # Someone trying things out may join their own lobby from a second window.
            in_use |= known_as == name and (key != state.host or in_game)
    if in_use:
        raise SeatInUseError.of(SEAT_IN_USE)
    return None


async def _await_admission(session: RoomSession, required: bool = True) -> None:
    peer = session.peer
    if session.arrival.role is Role.PLAYER and (autopilot := session.tables.pilot.autopilot):
        load_bot(find_game(peer.state.terms.game), autopilot)
    session.keep_file()
    session.poke()
    # A game can be watched while its room is between hosts.
    needed = required and (session.arrival.role is not Role.WATCHER or not peer.state.table)
    patience = _GUEST_SEATING_SECONDS if session.tables.pilot.machine else SEATING_SECONDS
    seconds = patience if needed else _READY_SECONDS
    await session.until(lambda: peer.settled or peer.refusal or peer.closed, seconds)
    await session.caught_up()
    if (
        problem := peer.closed
        or peer.refusal
        or (NO_ANSWER if needed and not peer.settled else None)
    ):
        raise JoinError.of(problem)


async def reopen_room(
    path: Path, where: NewRoute | BrokerRoute, arrival: Arrival | None, pilot: Pilot
) -> RoomSession:
    """With no players in `arrival`, we come as who we were."""
    file, route = RoomFile(path), None
    try:
        stored = read_room(path)
        discard_unannounced_lobby(stored)
        record, arrival = stored.record, arrival or Arrival(())
        stays = arrival.stays or _has_planned_games(stored)
        arrival = replace(arrival, players=(Player(record.name),), stays=stays)
        if isinstance(where, BrokerRoute):
            # Joining with the invite that we gave out does not end our job of running its broker.
            ours = record.hosts_broker and record.invite == str(where.invite)
            route = BrokerRoute.remembered(record) if ours else where
        else:
            route = await changed_route(record, where)
        incarnation = next_incarnation(record.sittings)
        session = RoomSession(record.seed, route, arrival, pilot, file, record.memory, incarnation)
    except BaseException:
        file.close()
        if route:
            route.abandon()
        raise
    try:
        try:
            # Even our own broker is tried first: it outlives us while others are in the room.
            await session.connect()
        except BrokerError as error:
            if not route.listen or route.broker:
                advice = _HOST_WITHOUT_BROKER if session.peer.host == session.peer.key else None
                raise error if route is where else broker_gone(error, advice) from None
            await route.revive()
            await session.connect()
        session.tables.follow_route()
        await session.until(lambda: session.peer.connected or session.peer.closed, _READY_SECONDS)
        await session.until(lambda: session.nearby.settled, _READY_SECONDS)
        await session.caught_up()
        if problem := session.peer.closed:
            raise JoinError.of(problem)
        if not session.peer.connected and (no := await session.link.probe(*session.peer.probe())):
            raise no
    except BaseException:
        await session.close(cut_off=True)
        route.abandon()
        raise
    return session


def _has_planned_games(room: StoredRoom) -> bool:
    """We are its host, and it is not down to the game that it was opened or left with."""
    state = room.state
    between = state.stage is Stage.LOBBY and state.planned and state.games
    return state.host == Identity(room.record.seed).key and bool(state.then or between)


async def room_to_resume(path: Path | None, staying: bool = True) -> Path | None:
    """The room that `honor resume` means, unless it means a game that is in no stored room.

    Someone who is not `staying` has no use for a room in which no game is planned.
    """
    if path:
        return path if path.suffix == ROOM_SUFFIX else next(iter(_rooms_playing(path)), None)
    files = [path for path in room_files() if _is_worth_resuming(path, staying)]
    try:
        save = await latest_to_resume() if room_files() else None
    except SaveError:
        save = None
    if save and (rooms := _rooms_playing(save, any_seat=True)):
        files = rooms
    elif save and (rooms := [each for each in _rooms_that_opened(save) if each in files]):
        # After a crash, a room's newest table may not be in its file yet.
        files = rooms
    elif not files or (save and save.stat().st_mtime > files[0].stat().st_mtime):
        return None
    for each in files:
        with suppress(SeatInUseError):
            RoomFile(each).close()
            return each
    return files[0]


async def means_finished_game(path: Path | None, room: Path) -> bool:
    """Whether what is being resumed is that room's current game, and it is over."""
    if path == room:
        return False
    with suppress(SaveError):
        save = path or await latest_to_resume()
        return room in _rooms_playing(save, any_seat=True) and load_game(save).finished
    return False


def _is_worth_resuming(path: Path, staying: bool) -> bool:
    """Whether the room has more to offer than the game that it is playing."""
    try:
        room = read_room(path)
    except SaveError:
        # Opening it says what is wrong.
        return True
    state, me = room.state, room.state.person(Identity(room.record.seed).key)
    if _has_planned_games(room) or (state.stage is Stage.LOBBY and state.planned):
        return True
    return staying and (me is None or me.stays)


def _rooms_that_opened(save: Path) -> list[Path]:
    """A player has one key for all of a room's tables."""
    seeds = {keys.seed for _, keys in find_keys() if plays_in(keys, save)}
    return [room.path for room in find_rooms() if room.record.seed in seeds]


def _rooms_playing(save: Path, any_seat: bool = False) -> list[Path]:
    """The files of the room whose current game that is. Several players may share a machine."""
    found = []
    for room in find_rooms():
        for _, keys in find_keys(room.state.table) if room.state.table else ():
            if plays_in(keys, save) and (any_seat or keys.seed == room.record.seed):
                found.append(room.path)
    return found
