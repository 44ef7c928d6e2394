"""Saves and runs the tables of a room, all on the room's one connection."""

import logging
import time
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from honor_core.errors import Problem
from honor_core.own_bots import load_bot
from honor_net.errors import SaveError
from honor_net.log.tree import Log
from honor_net.mqtt.link import Link
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.room_peer.peer import SavedTable
from honor_net.session.driver import Driver
from honor_net.session.resuming import next_incarnation
from honor_net.session.route import BrokerRoute
from honor_net.session.session import Session
from honor_net.session.ticker import Ticker, clock
from honor_net.status import Status
from honor_net.storage.key_file import KeyFile, Keys, find_keys
from honor_net.storage.room_file import StoredRoom
from honor_net.storage.save_file import SaveFile
from honor_net.storage.saved_game import read_log
from honor_net.storage.table_files import TableFiles
from honor_net.updates import Changed, Update
from honor_net.wire.signing import Identity

_logger = logging.getLogger(__name__)

_MOVED_ON = Problem("The room has gone on to another game.")
_ROUND_SECONDS = 1.0
"""The room has nothing to do about a picture or a guess, so it can wait this long to hear."""


def _is_same_round(before: Status, after: Status) -> bool:
    """Only a round's picture or guesses have changed, which happens many times a second."""
    if not (before.round and after.round and before.round.key == after.round.key):
        return False
    return replace(before, round=after.round) == after


def discard_unannounced_lobby(room: StoredRoom) -> None:
    """A host that crashed may have saved a new table that the room's state never came to name."""
    named, seed = (room.state.table, room.state.last_table), room.record.seed
    for path, keys in find_keys():
        if keys.seed != seed or keys.table_id in named:
            continue
        with suppress(SaveError, OSError), closing(TableFiles()) as files:
            if path.stat().st_mtime < room.modified:
                return
            files.key = KeyFile.open(path)
            files.save = SaveFile.open(Path(keys.save))
            log = read_log(files.save.path, files.save.entries)
            if not log.state.started and log.state.host == Identity(seed).key:
                files.discard()


class RoomTables:
    """A `TableKeeper`."""

    def __init__(
        self,
        seed: bytes,
        name: str,
        route: BrokerRoute,
        link: Link,
        pilot: Pilot,
        room: Ticker,
    ) -> None:
        self._seed = seed
        self._name = name
        self._route = route
        self._link = link
        self.pilot = pilot
        self._room = room
        self._last_status: Status | None = None
        self.sessions: dict[Peer, Session] = {}
        self._waiting: TableFiles | None = None
        """The files of the table that is about to be run."""
        self._incarnation = 0
        self.saves_watched = True
        """Off for someone who came for one seat, so that a refusal leaves no file behind."""

    def load(self, table_id: bytes) -> SavedTable | None:
        found = (path for path, keys in find_keys(table_id) if keys.seed == self._seed)
        if (key_path := next(found, None)) is None:
            return None
        files = TableFiles(key=(key := KeyFile.open(key_path)))
        try:
            path = Path(key.keys.save)
            # With the key alone, the log can still be fetched from the other players.
            files.save = SaveFile.open(path) if path.exists() else SaveFile.create(path)
            log = read_log(path, files.save.entries) if files.save.entries else Log()
            self._incarnation = max(self._incarnation, key.keys.sittings)
            key.update(self._route.noted_in(replace(key.keys, sittings=self.incarnation())))
        except BaseException:
            files.close()
            raise
        self._waiting = files
        return SavedTable(log, files.save, key.keys.sittings, key.keys.own_bots)

    def incarnation(self) -> int:
        self._incarnation = next_incarnation(self._incarnation)
        return self._incarnation

    def save(self, peer: Peer, playing: bool, own_bots: Collection[str]) -> None:
        if not (playing or self.saves_watched):
            return
        keys = None
        if playing:
            for kind in filter(None, (*own_bots, self.pilot.autopilot)):
                load_bot(peer.state.game, kind)
            keys = Keys(
                peer.state.table_id,
                self._seed,
                self._name,
                "",
                own_bots=tuple(own_bots),
                sittings=self._incarnation,
            )
        files = TableFiles.create(peer, keys and self._route.noted_in(keys))
        if session := self.sessions.get(peer):
            # A late arrival's save as a spectator.
            session.files.discard()
            session.files = files
        else:
            self._waiting = files

    def run(self, peer: Peer) -> None:
        files, self._waiting = self._waiting or TableFiles(), None
        if self.pilot.machine is not None:
            # A guest's peer is stopped whenever they are cut off, which a terminal's is not.
            from honor_net.storage.round_file import RoundFile

            peer.keep_rounds_in(RoundFile.of(self._seed, time.time() - clock()))
        driver = Driver(peer, shares_machine=self.pilot.machine is not None)
        driver.share(self._link)
        driver.listeners.append(self._hear)
        # The broker is the room's to restart and to release.
        route = BrokerRoute(self._route.invite, self._route.address)
        self.sessions[peer] = Session(driver, files, self.pilot, route)

    def _hear(self, update: Update) -> None:
        if not isinstance(update, Changed):
            return
        last, self._last_status = self._last_status, update.status
        if last and _is_same_round(last, update.status):
            self._room.poke_later(_ROUND_SECONDS)
        else:
            self._room.poke()

    def retire(self, peer: Peer) -> None:
        self.sessions[peer].retire()

    def close(self, peer: Peer, problem: Problem = _MOVED_ON) -> None:
        if session := self.sessions.pop(peer, None):
            session.close_at_once(problem)

    def follow_route(self) -> None:
        """Call it when the room's invite has changed."""
        for session in self.sessions.values():
            assert session.route
            session.route.invite = self._route.invite
            if key := session.files.key:
                # The room's own file has the invite too.
                with suppress(SaveError):
                    key.update(self._route.noted_in(key.keys))
