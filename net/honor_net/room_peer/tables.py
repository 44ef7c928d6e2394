"""This machine's peers for the room's tables: the current one, and the one before.

The one before is retired. It signs nothing, and speaks only where no newcomer listens, so that
the invite leads to the current game. It stays while anyone may still need its end, or is a guest
whose Rematch key must find it.
"""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, Protocol

from honor_net.errors import NotNowError, SaveError
from honor_net.log.tree import Log
from honor_net.peer.in_room import InRoom
from honor_net.peer.log_writer import Store
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.room_peer.context import RoomContext
from honor_net.room_status import LateRequest, Role, Stage
from honor_net.status import Player
from honor_net.wire.channel import inbox
from honor_net.wire.room import PAST, Person

_LINGER_SECONDS = 20.0


class SavedTable(NamedTuple):
    log: Log
    store: Store
    incarnation: int
    own_bots: Collection[str] = ()


class TableKeeper(Protocol):
    """Saves and runs the tables' peers. Whatever reads or writes a file may raise `SaveError`."""

    def load(self, table_id: bytes) -> SavedTable | None: ...

    def incarnation(self) -> int:
        """One that is greater than any that this key has used."""

    def run(self, peer: Peer) -> None: ...

    def save(self, peer: Peer, playing: bool, own_bots: Collection[str]) -> None:
        """Save its log from now on and, if it is `playing`, its key."""

    def retire(self, peer: Peer) -> None: ...

    def close(self, peer: Peer) -> None: ...


def players_of(person: Person) -> tuple[Player, ...]:
    return tuple(Player(each.name, each.piece, each.answer) for each in person.players)


class Tables:
    def __init__(self, context: RoomContext, room: InRoom, keeper: TableKeeper, pilot: Pilot):
        self._context = context
        self._room = room
        self._keeper = keeper
        self.pilot = pilot
        self.current: Peer | None = None
        self.previous: Peer | None = None
        self._table_id: bytes | None = None
        self._retired_at = context.now
        self._has_guests = False
        self._seen: deque[bytes] = deque(maxlen=64)
        self._first_since_resume = context.incarnation > 0
        self._saved_as: bool | None = None
        """Whether the current table is saved as a player's, once it is saved at all."""
        self._asked: object = None

    @property
    def table(self) -> Peer | None:
        """The current table's peer, once it has the log, and with its clock set."""
        peer = self.current
        return peer.at(self._context.now) if peer and peer.has_log else None

    @property
    def guests(self) -> list[bytes]:
        """The current table's players who know nothing of the room."""
        return self._guests_at(table) if (table := self.table) else []

    def open(self, log: Log, own_bots: Collection[str]) -> None:
        """At the host, make this new log the current table."""
        peer = self._new_peer(log.state.table_id, log, None, 0, own_bots)
        self._keeper.save(peer, True, own_bots)
        self._replace(peer, log.state.table_id)
        self._saved_as = True

    def tick(self) -> None:
        context, state = self._context, self._context.state
        person = context.person
        if self._first_since_resume and state.last_table not in (None, state.table, *self._seen):
            self._recall(state.last_table)
        if state.table and state.table != self._table_id and not self._is_done(person):
            self._follow(state.table)
        for peer in (self.current, self.previous):
            if peer:
                peer.channel = context.channel()
        if (table := self.table) and state.table == self._table_id:
            if person:
                self._take_part(table, person)
            elif context.came_to_watch:
                # The game may end before the host has listed us.
                self._save(table, playing=False)
        if self.previous and not self._previous_is_needed(self.previous):
            self._keeper.close(self.previous)
            self.previous = None

    def _is_done(self, person: Person | None) -> bool:
        """This machine came for one game and has had it, or is here only to let guests in."""
        if person is None:
            return False
        table = self.table
        had_its_game = bool(table and table.state.started and not person.stays)
        return had_its_game or person.role is Role.GATEWAY

    def _recall(self, table_id: bytes | None) -> None:
        """Offer the last game's end to whoever missed it."""
        assert table_id
        self._seen.append(table_id)
        with suppress(SaveError):
            if saved := self._keeper.load(table_id):
                peer = self._new_peer(table_id, *saved)
                self._keeper.run(peer)
                self._retire(peer)

    def _retire(self, peer: Peer) -> None:
        # A very short game may be over before we have heard that it began.
        if not (peer.has_log and peer.state.started):
            self._keeper.close(peer)
            return
        guests = self._guests_at(peer)
        peer.in_room.retire([PAST, *map(inbox, guests)])
        if self.previous:
            self._keeper.close(self.previous)
        self.previous, self._retired_at, self._has_guests = peer, self._context.now, bool(guests)
        self._keeper.retire(peer)

    def _guests_at(self, peer: Peer) -> list[bytes]:
        state = self._context.state
        people = {p.key for p in state.people if p.role is not Role.TABLE_ONLY}
        return [key for key in peer.state.members if key not in people and key not in state.removed]

    def _follow(self, table_id: bytes) -> None:
        if self.previous and self.previous.state.table_id == table_id:
            # Two halves of the room have met, and the other's game stands.
            self._keeper.close(self.previous)
            self.previous = None
        try:
            saved = self._keeper.load(table_id)
        except SaveError as error:
            self._context.close(error.problem)
            return
        if saved:
            peer = self._new_peer(table_id, *saved)
        else:
            # We may have spoken at this table before, and the others drop lower stamps.
            again = self._first_since_resume or table_id in self._seen
            peer = self._new_peer(table_id, Log(), None, self._keeper.incarnation() * again, ())
        self._replace(peer, table_id)
        self._saved_as = True if saved else None

    def _new_peer(
        self,
        table_id: bytes,
        log: Log,
        store: Store | None,
        incarnation: int,
        own_bots: Collection[str],
    ) -> Peer:
        context, person = self._context, self._context.person
        peer = Peer(
            context.identity,
            context.now,
            log=log,
            store=store,
            channel=context.channel(),
            pilot=self.pilot,
            name=person.players[0].name if person else context.arrived_as,
            watching=context.me not in context.state.sitters,
            incarnation=incarnation,
            own_bots=own_bots,
        )
        peer.in_room.attach(self._room, table_id)
        return peer

    def _replace(self, peer: Peer, table_id: bytes) -> None:
        if self.current:
            self._retire(self.current)
        self.current, self._table_id, self._asked = peer, table_id, None
        self._seen.append(table_id)
        self._first_since_resume = False
        self._keeper.run(peer)

    def _save(self, table: Peer, playing: bool) -> bool:
        """Start saving, if it is time to. False if a player can't, which closes the room."""
        if (playing and not self._saved_as) or (table.state.started and self._saved_as is None):
            try:
                self._keeper.save(table, playing, ())
            except SaveError as error:
                if playing:
                    self._context.close(error.problem)
                    return False
            self._saved_as = playing
        return True

    def _take_part(self, table: Peer, person: Person) -> None:
        context, state = self._context, self._context.state
        started = table.state.started
        admitted = person.late is LateRequest.ADMITTED and state.stage is Stage.PLAYING
        playing = table.seated or admitted or (not started and context.me in state.sitters)
        if not self._save(table, playing):
            return
        players = players_of(person)
        table.in_room.count_as_watcher(not playing)
        if not started:
            wanted = players if context.me in state.sitters else ()
            pieces = [seat.piece for seat in table.state.occupants if seat.key != context.me]
            if (about := (wanted, table.players, pieces)) != self._asked:
                self._asked = about
                table.in_room.ask_for_seats(wanted if wanted and wanted != table.players else None)
            return
        table.in_room.ask_for_seats(None)
        if table.seated and self.guests:
            # Release 1.0 then joins the next game, and does not open one of its own.
            table.ask_rematch()
        seat = person.seat if admitted and not table.players else None
        if seat != self._asked and (seat is not None or isinstance(self._asked, int)):
            with suppress(NotNowError):
                table.ask_for_late_seat(seat, players[0])
                self._asked = seat

    def _previous_is_needed(self, peer: Peer) -> bool:
        context = self._context
        if not context.due(self._retired_at + _LINGER_SECONDS):
            return True
        if peer.state.playing:
            return not context.due(self._retired_at + _LINGER_SECONDS + context.away_after)
        others = peer.at(context.now).others
        lacking = (
            key
            for key in peer.state.members
            if key != context.me and not (key in others and others[key].has_our_tip)
        )
        return peer.seated and (self._has_guests or any(map(context.state.person, lacking)))
