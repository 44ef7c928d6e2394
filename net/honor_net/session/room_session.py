"""A running room: its peer on the event loop, its connection, its broker and its file."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from honor_core.errors import Problem
from honor_core.text import plain
from honor_net.errors import SaveError
from honor_net.mqtt.link import Link
from honor_net.opponents import named_seats
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.room_peer.peer import Arrival, Memory, RoomPeer
from honor_net.room_status import REMOVED, Role, RoomChanged, RoomStatus, RoomUpdate, Stage
from honor_net.session.finding import is_from_a_room
from honor_net.session.room_nearby import RoomNearby
from honor_net.session.room_tables import RoomTables
from honor_net.session.route import BrokerRoute
from honor_net.session.session import Session
from honor_net.session.ticker import Ticker, clock
from honor_net.storage.room_file import RoomFile, RoomRecord
from honor_net.updates import Noticed, Said
from honor_net.wire.channel import DOOR
from honor_net.wire.signing import Identity

_logger = logging.getLogger(__name__)

T = TypeVar("T")

GOODBYE_SECONDS = 1.0
_SCORING_SECONDS = 5.0
_LAST_WORD_SECONDS = 0.25


class RoomSession(Ticker):
    """`status` changes just before the listeners hear of it."""

    def __init__(
        self,
        seed: bytes,
        route: BrokerRoute,
        arrival: Arrival,
        pilot: Pilot,
        file: RoomFile | None = None,
        memory: Memory | None = None,
        incarnation: int = 0,
    ) -> None:
        super().__init__()
        self.route = route
        self.file = file
        self.arrival = arrival
        self.keeps_file = file is not None
        """Off until it is known that this key is the one to stay with."""
        self.listeners: list[Callable[[RoomUpdate], None]] = []
        self.status: RoomStatus | None = None
        self._names_opponents = False
        self._unnamed: RoomStatus | None = None
        """The status as the peer gave it."""
        self.table_heard_at: float | None = None
        self.table_is_in_room = False
        self._record = RoomRecord(seed, arrival.players[0].name, Memory(b""), sittings=incarnation)
        self._unstored = False
        self._pending: list[RoomUpdate] = []
        self._shown: object = None
        self._topics: tuple[str, ...] = ()
        self._tasks: list[asyncio.Task[None]] = []
        self.link = Link(route.address, (), self._on_message, self._on_state, self.poke)
        self.tables = RoomTables(seed, self._record.name, route, self.link, pilot, self)
        self.tables.saves_watched = arrival.stays or arrival.role is Role.WATCHER
        self.peer = RoomPeer(
            Identity(seed),
            route.invite,
            clock(),
            self.tables,
            self._store,
            arrival,
            pilot,
            memory,
            incarnation,
        )
        self.nearby = RoomNearby(self.peer, route, self.poke)

    async def connect(self) -> None:
        self.link.address = self.route.address
        self._publish()
        await self.link.open()
        self._tasks.append(asyncio.create_task(self.route.keep_broker(self.link)))

    def session_of(self, peer: Peer | None) -> Session | None:
        """That table's session, once it has something to show."""
        session = self.tables.sessions.get(peer) if peer else None
        return session if session and session.driver.status else None

    def act(self, action: Callable[[RoomPeer], T]) -> T:
        try:
            return action(self.peer.at(clock()))
        finally:
            self._publish()
            self.poke()

    def name_opponents(self) -> None:
        self._names_opponents = True
        self.status = self.status and self._named(self.status)

    def _named(self, status: RoomStatus) -> RoomStatus:
        return replace(status, seats=named_seats(status.seats)) if self._names_opponents else status

    def set_pace(self, seconds: float) -> None:
        self.tables.pilot = replace(self.tables.pilot, pace=seconds)
        self.peer.set_pace(seconds)
        for session in self.tables.sessions.values():
            session.pilot = self.tables.pilot
            session.driver.act(lambda peer: peer.set_pace(seconds))

    def set_language(self, language: str) -> None:
        self.peer.set_language(language)
        self.tables.pilot = replace(self.tables.pilot, language=language)
        for session in self.tables.sessions.values():
            session.pilot = self.tables.pilot
            session.driver.poke()

    def keep_file(self) -> None:
        self.keeps_file = True
        if self._record.memory.state:
            self._store(self._record.memory)

    async def close(self, cut_off: bool = False) -> str | None:
        """Returns a sentence for the player, if they need to know something.

        Someone who is `cut_off` says no goodbye, so their seat or their lobby waits for them.
        """
        peer = self.peer
        partings: list[str | None] = []
        was_host = peer.has_state and peer.host == peer.key
        try:
            if peer.has_state and not (cut_off or self._stopped):
                await self.until(self._last_game_is_scored, _SCORING_SECONDS)
                self.act(RoomPeer.leave)
            else:
                self._halt()
            sessions = list(self.tables.sessions.values())
            closing = asyncio.gather(*(session.close(cut_off) for session in sessions))
            partings, _ = await asyncio.gather(closing, self._await_goodbye())
        finally:
            self._halt()
            for task in self._tasks:
                task.cancel()
            for table in list(self.tables.sessions):
                self.tables.close(table)
            await asyncio.gather(self.nearby.close(), self.link.close())
            self._close_file(cut_off, was_host)
        partings.append(self.route.release_to(peer.going_on_without_us))
        return "\n".join(filter(None, partings)) or None

    def _last_game_is_scored(self) -> bool:
        peer, table = self.peer, self.peer.table
        ended = table and table.has_log and table.state.over
        due = peer.host == peer.key and peer.state.stage is Stage.PLAYING and peer.connected
        return not (ended and due)

    async def _await_goodbye(self) -> None:
        peer = self.peer
        if self._stopped or peer.closed or not peer.connected or len(peer.state.people) == 1:
            return
        await self.caught_up()
        # Nobody answers a host that closes the room, so it just says so a few times.
        seconds = _LAST_WORD_SECONDS if peer.host == peer.key else GOODBYE_SECONDS
        await self.until(lambda: peer.goodbye_heard, seconds)

    def _close_file(self, cut_off: bool, was_host: bool) -> None:
        if self.file is None:
            return
        peer = self.peer
        state, arrival = peer.state, self.arrival
        table = peer.table if peer.table and peer.table.has_log else None
        in_game = table.state.playing if table else state.stage is Stage.PLAYING
        # Someone who was refused a seat has nothing to resume.
        in_game &= peer.key in (state.host, *state.sitters) or bool(table and table.seated)
        more_to_come = arrival.stays and (arrival.attended or state.stage is not Stage.OVER)
        # A host who leaves the first lobby to others may have no other copy of the invite.
        begun = state.games or (was_host and state.host != peer.key)
        worth_it = in_game or (more_to_come and begun) or (cut_off and not peer.closed)
        if worth_it and (not peer.closed or (arrival.attended and peer.closed is not REMOVED)):
            peer.remember()
            self.file.close()
        else:
            self.file.delete()

    def _store(self, memory: Memory) -> None:
        peer = self.peer
        self._follow_topic()
        self._record = self.route.noted_in(replace(self._record, memory=memory))
        person = peer.state.person(peer.key)
        if not (self.keeps_file and (self.file or (person and person.role is Role.PLAYER))):
            return
        try:
            self.file = self.file or RoomFile.create(self._record.seed)
            self.file.update(self._record)
            self._unstored = False
        except SaveError as error:
            _logger.info("Could not store the room: %s", error.cause)
            if not self._unstored:
                self._pending.append(Noticed("The room's score can't be saved on this machine."))
            self._unstored = True

    def _follow_topic(self) -> None:
        if self.peer.topic_name != self.route.invite.name:
            self.route.invite = self.route.invite.named(self.peer.topic_name)
            self.tables.follow_route()
            if self.peer.host == self.peer.key:
                self.nearby.renew()

    def _on_message(self, topic: str, payload: bytes) -> None:
        if self._stopped and not self.tables.sessions:
            return
        peer = self.peer
        if peer.at(clock()).receive(topic, payload):
            if not (peer.has_state or topic.endswith(DOOR)):
                self.table_heard_at = self.table_heard_at or clock()
                self.table_is_in_room |= is_from_a_room(peer.channel, payload)
            for session in list(self.tables.sessions.values()):
                session.driver.receive(payload)
            # The room hears of most of a table's changes from its status.
            # Only its host answers requests for seats, which change no status.
            knocked = topic.endswith(DOOR) and peer.has_state and peer.host == peer.key
            if peer.has_state and not (knocked or peer.has_output):
                return
        self._publish()
        self.poke()

    def _on_state(self, up: bool) -> None:
        self.act(lambda peer: peer.link_changed(up))
        for session in list(self.tables.sessions.values()):
            session.driver.link_changed(up)

    def _tick(self) -> None:
        self._soon = None
        peer = self.peer
        try:
            peer.at(clock())
            self.nearby.review()
            peer.tick()
            if peer.closed:
                self._close_tables(peer.closed)
            self._publish()
            self._notify(peer.status() if peer.has_state else None)
        except Exception as fault:
            self._fail(fault)
            return
        self._end_tick(self._publish())

    def _close_tables(self, problem: Problem) -> None:
        """A game whose end is still on its way is left to get it, unless we were removed."""
        for table in list(self.tables.sessions):
            if problem is REMOVED or not (table.has_log and table.state.started):
                self.tables.close(table, problem)

    def _fail(self, fault: Exception) -> None:
        """After a bug of our own, end every wait and report it, so that the room never hangs."""
        _logger.info("A fault stopped the room: %s", type(fault).__name__)
        self._fault = fault
        self._halt()
        cause = plain(f"{type(fault).__name__}: {fault}", 120)
        advice = "It is saved: try honor resume."
        problem = Problem(f"A fault stopped this room ({cause}).", advice, private=True)
        with suppress(Exception):
            for table in list(self.tables.sessions):
                self.tables.close(table, problem)
            if self.status:
                self._notify(replace(self.status, stage=Stage.CLOSED, trouble=problem))

    def _publish(self) -> float | None:
        peer = self.peer
        if (topics := peer.subscriptions) != self._topics:
            self._topics = topics
            self.link.subscribe(topics)
        messages, updates, wake_at = peer.take_output()
        self._pending += [update for update in updates if isinstance(update, Said | Noticed)]
        for topic, payload in messages:
            self.link.publish(topic, payload)
        for session in self.tables.sessions.values():
            if session.peer.has_output:
                session.driver.flush()
        return wake_at

    def _notify(self, status: RoomStatus | None) -> None:
        self._follow_topic()
        updates, self._pending = self._pending, []
        session, announcer = self.session_of(self.peer.table), self.nearby.announcer
        # The table's status may be a tick behind its peer, and it is what the listeners see.
        phase = session and session.driver.status and session.driver.status.phase
        problem = announcer and announcer.problem
        shown = (self.route.invite, session, phase, self.nearby.code, problem)
        changed = status is not self._unnamed and status != self._unnamed
        if status and (changed or shown != self._shown):
            self.status, self._unnamed, self._shown = self._named(status), status, shown
            updates.insert(0, RoomChanged(self.status))
        for update in updates:
            for listener in tuple(self.listeners):
                listener(update)
