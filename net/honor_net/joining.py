"""Takes a seat at a table on a broker, or a place to watch from."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from honor_core.own_bots import load_bot
from honor_net.driver import Driver, clock
from honor_net.errors import InviteError, JoinError, SaveError, SeatInUseError
from honor_net.finding import NAME_CHECK_SECONDS as NAME_CHECK_SECONDS
from honor_net.finding import SEARCH_SECONDS as SEARCH_SECONDS
from honor_net.finding import find_table as find_table
from honor_net.finding import refuse_live_name as refuse_live_name
from honor_net.holdings import Holdings
from honor_net.invite import parse_invite
from honor_net.keyfile import KeyFile, Keys, find_keys
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.resuming import first_free, reopen
from honor_net.status import Player
from honor_net.table import Table
from honor_net.venue import Venue
from honor_net.wire.signing import Identity

SEATING_SECONDS = 7.0

KeyFiles = list[tuple[Path, Keys]]


async def watch_at(venue: Venue, name: str) -> Table:
    peer = Peer(Identity(os.urandom(32)), clock(), channel=venue.channel, name=name, watching=True)
    driver, holdings = Driver(peer), Holdings()
    try:
        await find_table(driver, venue, playing=False)
    except BaseException:
        await driver.stop()
        raise
    # A spectator with no room for a save can still watch.
    with suppress(SaveError):
        holdings = Holdings.create(peer, None)
    return Table(driver, holdings, Pilot(), venue)


async def join_at(venue: Venue, players: Sequence[Player], pilot: Pilot) -> Table:
    name = players[0].name
    # A private code belongs to one table, so our own seat can be had with nobody else there.
    if key := first_free([item for item in _keys_for_code(venue) if item[1].name == name]):
        return await _take_back(key, venue, players, pilot)

    seed = os.urandom(32)
    peer = Peer(Identity(seed), clock(), channel=venue.channel, pilot=pilot, name=name)
    driver, holdings = Driver(peer), Holdings()
    try:
        await find_table(driver, venue, playing=True)
        state = peer.desk.state
        if pilot.autopilot:
            load_bot(state.game, pilot.autopilot)
        peer.door.wish(players)
        if (key := _earlier_seat(peer, name)) is None:
            holdings = Holdings.create(peer, venue.noted_in(Keys(state.table_id, seed, name, "")))
            await _await_seat(driver)
            return Table(driver, holdings, pilot, venue)
    except BaseException:
        await driver.stop()
        holdings.discard()
        raise
    await driver.stop()
    return await _take_back(key, venue, players, pilot)


def _earlier_seat(peer: Peer, name: str) -> KeyFile | None:
    """A seat that this machine has had at the table, if that is the one to take."""
    state, refusal = peer.desk.state, peer.door.refusal
    known = find_keys(state.table_id)
    named = [item for item in known if item[1].name == name]
    seated = [item for item in known if Identity(item[1].seed).key in state.members]
    if key := first_free(named) or (first_free(seated) if refusal else None):
        return key
    # Someone trying things out may join their own lobby from a second window.
    guests = [keys for _, keys in named if Identity(keys.seed).key != state.host]
    if guests or (named and refusal):
        raise SeatInUseError(
            "Your seat at this table is already open in another window.\n"
            "Play there or close it. To sit down as someone else, add --name."
        )
    if refusal:
        raise JoinError(refusal)
    return None


async def _await_seat(driver: Driver) -> None:
    peer = driver.peer
    driver.poke()
    await driver.until(lambda: peer.seated or peer.door.refusal, SEATING_SECONDS)
    await driver.caught_up()
    if refusal := peer.door.refusal:
        raise JoinError(refusal)
    if not peer.seated:
        raise JoinError(
            "The table is there, but its host did not answer.\nCheck with them, and try again."
        )


async def _take_back(key: KeyFile, venue: Venue, players: Sequence[Player], pilot: Pilot) -> Table:
    table = await reopen(key, Path(key.keys.save), pilot, venue, players)
    try:
        await _await_seat(table.driver)
    except BaseException:
        await table.close()
        raise
    return table


def _keys_for_code(venue: Venue) -> KeyFiles:
    found = []
    for path, keys in find_keys() if venue.invite.code else ():
        with suppress(InviteError):
            if keys.invite and parse_invite(keys.invite).code == venue.invite.code:
                found.append((path, keys))
    return found
