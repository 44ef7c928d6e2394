"""Takes a seat at a table on a broker, or a place to watch from."""

import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from honor_core.errors import Problem
from honor_core.own_bots import load_bot
from honor_core.sketch.languages import ENGLISH
from honor_net.errors import InviteError, JoinError, SaveError, SeatInUseError
from honor_net.invite import parse_invite
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.session.driver import Driver, clock
from honor_net.session.finding import find_table
from honor_net.session.resuming import first_free, reopen
from honor_net.session.route import BrokerRoute
from honor_net.session.session import Session
from honor_net.status import Player
from honor_net.storage.key_file import KeyFile, Keys, find_keys
from honor_net.storage.table_files import TableFiles
from honor_net.wire.signing import Identity

_logger = logging.getLogger(__name__)

SEATING_SECONDS = 7.0
SEAT_IN_USE = Problem(
    "Your seat at this table is already open in another window.",
    "Play there or close it. To sit down as someone else, add --name.",
    needs_shell=True,
)
NO_ANSWER = Problem(
    "The table is there, but its host did not answer.", "Check with them, and try again."
)

KeyFiles = list[tuple[Path, Keys]]


async def watch_at(route: BrokerRoute, name: str, language: str = ENGLISH) -> Session:
    identity, pilot = Identity(os.urandom(32)), Pilot(language=language)
    peer = Peer(identity, clock(), channel=route.channel, pilot=pilot, name=name, watching=True)
    driver, files = Driver(peer), TableFiles()
    try:
        await find_table(driver, route, playing=False)
    except BaseException:
        await driver.stop()
        raise
    try:
        files = TableFiles.create(peer, None)
    except SaveError as error:
        _logger.info("Watching without a save: %s", error.cause)
    return Session(driver, files, pilot, route)


async def join_at(route: BrokerRoute, players: Sequence[Player], pilot: Pilot) -> Session:
    name = players[0].name
    # A private code belongs to one table, so our own seat can be taken back with nobody else there.
    if key := first_free([item for item in keys_for_code(route) if item[1].name == name]):
        return await _take_back(key, route, players, pilot)

    seed = os.urandom(32)
    peer = Peer(Identity(seed), clock(), channel=route.channel, pilot=pilot, name=name)
    driver, files = Driver(peer), TableFiles()
    try:
        await find_table(driver, route, playing=True)
        state = peer.state
        if pilot.autopilot:
            load_bot(state.game, pilot.autopilot)
        peer.introduce(players)
        if (key := _earlier_seat(peer, name)) is None:
            files = TableFiles.create(peer, route.noted_in(Keys(state.table_id, seed, name, "")))
            await _await_seat(driver)
            return Session(driver, files, pilot, route)
    except BaseException:
        await driver.stop()
        files.discard()
        raise
    await driver.stop()
    return await _take_back(key, route, players, pilot)


def _earlier_seat(peer: Peer, name: str) -> KeyFile | None:
    """A seat that this machine has had at the table, if that is the one to take."""
    state, refusal = peer.state, peer.refusal
    known = find_keys(state.table_id)
    named = [item for item in known if item[1].name == name]
    seated = [item for item in known if Identity(item[1].seed).key in state.members]
    if key := first_free(named) or (first_free(seated) if refusal else None):
        return key
    # Someone trying things out may join their own lobby from a second window.
    guests = [keys for _, keys in named if Identity(keys.seed).key != state.host]
    if guests or (named and refusal):
        raise SeatInUseError.of(SEAT_IN_USE)
    if refusal:
        raise JoinError.of(refusal)
    return None


async def _await_seat(driver: Driver) -> None:
    peer = driver.peer
    driver.poke()
    await driver.until(lambda: peer.seated or peer.refusal, SEATING_SECONDS)
    await driver.caught_up()
    if refusal := peer.refusal:
        raise JoinError.of(refusal)
    if not peer.seated:
        raise JoinError.of(NO_ANSWER)


async def _take_back(
    key: KeyFile, route: BrokerRoute, players: Sequence[Player], pilot: Pilot
) -> Session:
    session = await reopen(key, Path(key.keys.save), pilot, route, players)
    try:
        await _await_seat(session.driver)
    except BaseException:
        await session.close()
        raise
    return session


def keys_for_code(route: BrokerRoute) -> KeyFiles:
    found = []
    for path, keys in find_keys() if route.invite.code else ():
        with suppress(InviteError):
            if keys.invite and parse_invite(keys.invite).code == route.invite.code:
                found.append((path, keys))
    return found
