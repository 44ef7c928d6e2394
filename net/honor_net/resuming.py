"""Takes a seat again from its key file and its save."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_core.own_bots import load_bot
from honor_net.archive import read_log
from honor_net.driver import Driver, clock
from honor_net.errors import BrokerError, JoinError, SaveError, SeatInUseError
from honor_net.holdings import Holdings
from honor_net.keyfile import KeyFile, Keys, find_keys
from honor_net.log.tree import Log
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.saves import SaveFile, read_save
from honor_net.shelf import latest_unfinished
from honor_net.status import Player
from honor_net.table import Table
from honor_net.wire.entries import entry_hash
from honor_net.wire.signing import Identity

if TYPE_CHECKING:
    from honor_net.address import Address
    from honor_net.venue import Listen, Venue


@dataclass(frozen=True, slots=True)
class Move:
    """Changes to where a resumed table meets."""

    host: bool = False
    broker: "Address | None" = None
    listen: "Listen | None" = None
    advertise: str | None = None
    password: str | None = None


def choose_seat(path: Path | None) -> tuple[KeyFile, Path]:
    """The locked key for that save, or for the latest unfinished one, and the save to use."""
    latest = path is None
    path = latest_unfinished() if path is None else path.absolute()
    entries = read_save(path).entries
    candidates = find_keys(entry_hash(entries[0])) if entries else []
    if not candidates:
        read_log(path, entries)
        raise SaveError(
            f"This machine has no key for a seat in {path}.\n"
            "Resume it where it was played, or look at it with honor replay."
        )
    own = [item for item in candidates if Path(item[1].save) == path]
    others = [item for item in candidates if item not in own]
    # Several players may share a machine. "The latest" is then whichever seat is free.
    choices = own + others if latest else own or others
    key = first_free(choices) or KeyFile.open(choices[0][0])
    return key, Path(key.keys.save) if latest else path


def first_free(candidates: Sequence[tuple[Path, Keys]]) -> KeyFile | None:
    for path, _ in candidates:
        with suppress(SeatInUseError):
            return KeyFile.open(path)
    return None


async def reopen(
    key: KeyFile,
    path: Path,
    pilot: Pilot,
    where: "Move | Venue",
    players: Sequence[Player] = (),
) -> Table:
    holdings, driver, venue = Holdings(key=key), None, None
    try:
        # With the key alone, the log can still be had again from the other players.
        holdings.save = SaveFile.open(path) if path.exists() else SaveFile.create(path)
        entries = holdings.save.entries
        log = read_log(path, entries) if entries else Log()
        for kind in filter(None, (*key.keys.own_bots, pilot.autopilot)) if entries else ():
            load_bot(log.state.game, kind)
        keys = replace(key.keys, save=str(path), sittings=key.keys.sittings + 1)
        key.update(keys)
        venue = await _meeting_place(key, log, where)
        peer = Peer(
            Identity(keys.seed),
            clock(),
            log=log,
            store=holdings.save,
            channel=venue.channel if venue else None,
            pilot=pilot,
            name=keys.name,
            sitting=keys.sittings,
            own_bots=keys.own_bots,
        )
        driver = Driver(peer)
        if venue:
            await _connect(driver, venue, remembered=venue is not where)
            if log.state.table_id != keys.table_id:
                raise JoinError("A different table has that invite now.\nAsk for a new one.")
            key.update(venue.noted_in(keys))
            if not log.state.started and log.state.host != peer.desk.me:
                peer.door.wish(peer.players or players or [Player(keys.name)])
            await driver.first_echo()
        return Table(driver, holdings, pilot, venue)
    except BaseException:
        if driver:
            await driver.stop()
        if venue:
            venue.abandon()
        holdings.close()
        raise


async def _meeting_place(key: KeyFile, log: Log, where: "Move | Venue") -> "Venue | None":
    if not isinstance(where, Move):
        # Joining with the invite that we gave out does not end our job of running its broker.
        ours = key.keys.hosts_broker and key.keys.invite == str(where.invite)
        return await _meeting_place(key, log, Move()) if ours else where
    if key.keys.invite is None:
        if where.host or where.broker:
            raise UsageError(
                "That game is played on this machine alone, so it needs no broker.\n"
                "Use plain honor resume."
            )
        return None
    if log.chain and log.state.started and not log.state.playing:
        return None
    from honor_net.broker import USUAL_PORT
    from honor_net.venue import Venue

    venue = Venue.remembered(key.keys, where.password)
    if where.broker:
        return Venue(replace(venue.invite, address=where.broker), where.broker)
    if where.host:
        # Someone who kept their broker to one interface still means to.
        before = (venue.listen[0], USUAL_PORT) if venue.listen else None
        return await Venue.embedded(venue.invite, where.listen or before, where.advertise)
    return venue


async def _connect(driver: Driver, venue: "Venue", remembered: bool) -> None:
    from honor_net.finding import find_table
    from honor_net.link import PasswordError

    if not driver.peer.desk.log.chain:
        await find_table(driver, venue, playing=True)
        return
    try:
        # Even our own broker is tried first: it outlives us while others are at the table.
        await driver.connect(venue.address, playing=True)
    except BrokerError as error:
        if venue.listen and not venue.broker:
            await venue.revive()
            await driver.connect(venue.address, playing=True)
        elif remembered and not isinstance(error, PasswordError):
            raise BrokerError(
                f"{str(error).splitlines()[0]}\nAsk the host to resume first. Or run "
                "honor resume --host, and give the others its new invite."
            ) from error
        else:
            raise
