"""Takes a seat again from its key file and its save."""

import logging
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_core.frozen import frozen
from honor_core.own_bots import load_bot
from honor_net.errors import (
    BrokerError,
    JoinError,
    PasswordError,
    RefusalError,
    SaveError,
    SeatInUseError,
)
from honor_net.log.tree import Log
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.session.driver import Driver, clock
from honor_net.session.session import Session
from honor_net.status import Player
from honor_net.storage.key_file import KeyFile, Keys, find_keys, plays_in
from honor_net.storage.past_games import latest_unfinished
from honor_net.storage.save_file import SaveFile, read_save
from honor_net.storage.saved_game import read_log
from honor_net.storage.table_files import TableFiles
from honor_net.wire.entries import entry_hash
from honor_net.wire.signing import Identity

if TYPE_CHECKING:
    from honor_net.address import Address
    from honor_net.session.route import BrokerRoute, Listen
    from honor_net.storage.room_file import RoomRecord

_logger = logging.getLogger(__name__)

_EPOCH = 1_735_689_600
"""The start of 2025."""
_MAX_INCARNATION = 2**31 - 2**24
"""A stamp holds 31 bits, and a clock that is far ahead must leave room to count on."""


@frozen
class NewRoute:
    """Changes to the broker that a resumed table uses."""

    host: bool = False
    broker: "Address | None" = None
    listen: "Listen | None" = None
    advertise: str | None = None
    password: str | None = None
    alone: bool = False
    """If the game is over, it is only to be looked at, and needs no broker."""


def choose_seat(path: Path | None, any_seat: bool = False) -> tuple[KeyFile, Path]:
    """The locked key for that save, or for the latest unfinished one, and the save to use.

    Several players may share a machine. With `any_seat`, whichever of theirs is free will do.
    """
    any_seat = any_seat or path is None
    path = latest_unfinished() if path is None else path.absolute()
    entries = read_save(path).entries
    candidates = find_keys(entry_hash(entries[0])) if entries else []
    if not candidates:
        advice = "Resume it where it was played, or look at it with honor replay."
        if _is_over(read_log(path, entries)):
            advice = "The game is over. Send the file to a player who missed its end, to resume."
        raise SaveError(f"This machine has no key for a seat in {path}.", advice=advice)
    own = [item for item in candidates if plays_in(item[1], path)]
    others = [item for item in candidates if item not in own]
    choices = own + others if any_seat else own or others
    key = first_free(choices) or KeyFile.open(choices[0][0])
    return key, Path(key.keys.save) if any_seat else path


def take_ending(keys: Keys, copy: Path) -> int | None:
    """Add a finished copy of a game to the seat's own save, and count the entries that were new.

    None if that file is no such copy or our save can't take it, so the file itself is to be used.
    """
    if plays_in(keys, copy):
        return None
    try:
        contents = read_save(copy)
        entries = contents.entries
        if not _is_over(read_log(copy, entries)):
            return None
        with closing(SaveFile.open(Path(keys.save))) as save:
            if save.entries[:1] not in ([], entries[:1]):
                return None
            new = [entry for entry in entries if not save.holds(entry)]
            save.raise_version(contents.version)
            for entry in new:
                save.append(entry, sync=False)
    except SaveError as error:
        _logger.info("Could not merge the finished copy into our save: %s", error.cause)
        return None
    return len(new)


def _is_over(log: Log) -> bool:
    return bool(log.chain) and log.state.over


def next_incarnation(last: int) -> int:
    """The incarnation for a resume.

    The others drop heartbeats from an earlier one. It is taken from the clock, so that it grows
    even if the key file has been restored from an old copy.
    """
    return max(last + 1, min(int(time.time()) - _EPOCH, _MAX_INCARNATION))


def first_free(candidates: Sequence[tuple[Path, Keys]]) -> KeyFile | None:
    for path, _ in candidates:
        with suppress(SeatInUseError):
            return KeyFile.open(path)
    return None


async def reopen(
    key: KeyFile,
    path: Path,
    pilot: Pilot,
    where: "NewRoute | BrokerRoute",
    players: Sequence[Player] = (),
) -> Session:
    files, driver, route = TableFiles(key=key), None, None
    try:
        # With the key alone, the log can still be fetched from the other players.
        files.save = SaveFile.open(path) if path.exists() else SaveFile.create(path)
        entries = files.save.entries
        log = read_log(path, entries) if entries else Log()
        for kind in filter(None, (*key.keys.own_bots, pilot.autopilot)) if entries else ():
            load_bot(log.state.game, kind)
        keys = replace(key.keys, save=str(path), sittings=next_incarnation(key.keys.sittings))
        key.update(keys)

        def new_driver(route: "BrokerRoute | None") -> Driver:
            peer = Peer(
                Identity(keys.seed),
                clock(),
                log=log,
                store=files.save,
                channel=route.channel if route else None,
                pilot=pilot,
                name=keys.name,
                incarnation=keys.sittings,
                own_bots=keys.own_bots,
            )
            return Driver(peer)

        route = await _choose_route(key, log, where)
        driver = new_driver(route)
        if route and not await _connect(driver, route, where, keys):
            await driver.stop()
            route.abandon()
            driver, route = new_driver(None), None
        if route:
            peer = driver.peer
            if log.state.table_id != keys.table_id:
                raise JoinError(
                    "A different table has that invite now.", advice="Ask for a new one."
                )
            key.update(route.noted_in(keys))
            if not log.state.started and log.state.host != peer.key:
                peer.introduce(peer.players or players or [Player(keys.name)])
            await driver.first_echo()
        return Session(driver, files, pilot, route)
    except BaseException:
        if driver:
            await driver.stop()
        if route:
            route.abandon()
        files.close()
        raise


async def _choose_route(
    key: KeyFile, log: Log, where: "NewRoute | BrokerRoute"
) -> "BrokerRoute | None":
    if not isinstance(where, NewRoute):
        # Joining with the invite that we gave out does not end our job of running its broker.
        ours = key.keys.hosts_broker and key.keys.invite == str(where.invite)
        return await _choose_route(key, log, NewRoute()) if ours else where
    if key.keys.invite is None:
        if where.host or where.broker:
            raise UsageError(
                "That game is played on this machine alone, so it needs no broker.",
                advice="Use plain honor resume.",
                needs_shell=True,
                private=True,
            )
        return None
    moved = where.host or where.broker
    if _is_over(log) and not moved and (where.alone or len(log.state.members) == 1):
        return None
    return await changed_route(key.keys, where)


async def changed_route(keys: "Keys | RoomRecord", where: NewRoute) -> "BrokerRoute":
    from honor_net.broker import USUAL_PORT
    from honor_net.session.route import BrokerRoute

    route = BrokerRoute.remembered(keys, where.password)
    if where.broker:
        return BrokerRoute(replace(route.invite, address=where.broker), where.broker)
    if where.host:
        # Someone who kept their broker to one interface still means to.
        before = (route.listen[0], USUAL_PORT) if route.listen else None
        return await BrokerRoute.embedded(route.invite, where.listen or before, where.advertise)
    return route


async def _connect(
    driver: Driver, route: "BrokerRoute", where: "NewRoute | BrokerRoute", keys: Keys
) -> bool:
    """False if the broker is out of reach and the game is over, and so can be opened without."""
    from honor_net.session.finding import find_table

    if not driver.peer.has_log:
        await find_table(driver, route, playing=True)
        return True
    over = driver.peer.state.over
    try:
        # Even our own broker is tried first: it outlives us while others are at the table.
        await driver.connect(route.address, playing=True)
    except BrokerError as error:
        locked_out = isinstance(error, PasswordError)
        named = not isinstance(where, NewRoute) or where.host or where.broker
        if route.listen and not route.broker:
            await route.revive()
            await driver.connect(route.address, playing=True)
        elif over and not named and not (locked_out and keys.missed_end != ()):
            return False
        elif route is not where and not over:
            raise broker_gone(error) from None
        else:
            raise
    return True


def broker_gone(error: BrokerError, advice: str | None = None) -> BrokerError:
    """The error, with advice for someone who resumes, unless the broker is there and refuses."""
    if isinstance(error, RefusalError):
        return error
    return BrokerError(
        error.cause,
        advice=advice
        or "Ask the host to resume first, even if the game has "
        "ended: anyone who has its end can hand it over with honor resume. "
        "If nobody has played on, run honor resume --host and share its new invite.",
    )
