"""One machine in a room. Code outside this package uses only this module.

- Nothing here touches a socket, a clock or asyncio. `at` gives it the time.
- Whatever `receive` is given, it raises nothing and keeps a bounded amount.
- It makes the peers of its tables, and a `TableKeeper` runs them.

After any call, and after any of its tables has ticked, `tick` and then `take_output`.
"""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace as with_fields

from msgspec.structs import replace

from honor_core.errors import Problem
from honor_core.frozen import frozen
from honor_core.game import Seat
from honor_core.seats import is_own_bot
from honor_core.sketch.languages import read_language
from honor_net.errors import MalformedError, NotNowError
from honor_net.peer.lobby import joining_players
from honor_net.peer.new_table import clean_words
from honor_net.peer.peer import Output, Peer
from honor_net.plan import Pilot, Plan
from honor_net.room_peer import people
from honor_net.room_peer.chat import ChatLine as ChatLine
from honor_net.room_peer.commands import HostCommands as HostCommands
from honor_net.room_peer.commands import why_fixed
from honor_net.room_peer.context import RoomContext, Topic
from honor_net.room_peer.forwarding import INBOXES
from honor_net.room_peer.incoming import deliver
from honor_net.room_peer.memory import Memory as Memory
from honor_net.room_peer.memory import Recorder
from honor_net.room_peer.moving import MOVED_ON
from honor_net.room_peer.new_room import first_state
from honor_net.room_peer.parts import RoomParts
from honor_net.room_peer.status import build_status, news
from honor_net.room_peer.succession import CLOSED as CLOSED
from honor_net.room_peer.tables import SavedTable as SavedTable
from honor_net.room_peer.tables import TableKeeper
from honor_net.room_status import REMOVED, Role, RoomOptions, RoomStatus, Stage
from honor_net.status import Player
from honor_net.wire import room as wire
from honor_net.wire.channel import DOOR, TABLE, Channel, inbox
from honor_net.wire.messages import OtherProtocolError
from honor_net.wire.room import PAST, ROOM, State, Wish, room_inbox
from honor_net.wire.signing import Identity

_logger = logging.getLogger(__name__)

_FIRST_ECHO_SECONDS = 1.5


@frozen
class Arrival:
    """Who comes to a room, and for what."""

    players: tuple[Player, ...]
    role: Role = Role.PLAYER
    attended: bool = True
    stays: bool = True


class RoomPeer:
    def __init__(
        self,
        identity: Identity,
        topic: Topic,
        now: float,
        keeper: TableKeeper,
        store: Callable[[Memory], None],
        arrival: Arrival,
        pilot: Pilot,
        memory: Memory | None = None,
        incarnation: int = 0,
    ) -> None:
        """`store` must not raise. A `memory` that is not sound raises `MalformedError`."""
        self.key = identity.key
        self._context = context = RoomContext(identity, topic, incarnation, now)
        context.arrived_as = arrival.players[0].name if arrival.players else ""
        context.came_to_watch = arrival.role is Role.WATCHER
        self._parts = RoomParts(context, keeper, pilot, memory.chat if memory else ())
        self.commands = self._parts.commands
        self.other_protocol: int | None = None
        self.listening_only = False
        """It fetches the state, and neither tells the host of itself nor opens a table."""
        self._wish = Wish(
            context.stamp(),
            joining_players(arrival.players),
            arrival.role,
            arrival.role is Role.PLAYER,
            attended=arrival.attended,
            stays=arrival.stays,
            machine=pilot.machine,
        )
        self._told: State | None = None
        self._recorder = Recorder(self._parts, store)
        self._status: tuple[tuple[object, ...], RoomStatus] | None = None
        if memory:
            self._recall(memory)

    def _recall(self, memory: Memory) -> None:
        context, message = self._context, wire.read_room_message(memory.state)
        if not isinstance(message.body, State):
            raise MalformedError("it is not a room's state")
        context.hold(message)
        self._parts.games.words, self._parts.games.own_bots = memory.words, memory.own_bots
        if person := context.person:
            wants_seat = person.wants_seat and self._wish.wants_seat
            self._wish = replace(self._wish, players=person.players, wants_seat=wants_seat)

    def found(self, plan: Plan, options: RoomOptions) -> None:
        """Make this a new room, with us as its host and its first table open."""
        context, wish = self._context, self._wish
        context.room_id = context.identity.secret(b"room")
        state = first_state(plan, options, self.key, context.topic_name, wish.attended, wish.stays)
        context.state = state.with_person(self.key, wish=wish.stamp, machine=wish.machine)
        me = state.people[0]
        self._wish = replace(wish, players=me.players, wants_seat=me.wants_seat)
        self._parts.games.words = clean_words(plan.words)
        self._parts.games.own_bots = tuple(filter(is_own_bot, state.terms.kinds))
        self._parts.games.open_table()
        self._parts.roll.publish(self._recorder.store)

    # Running

    def at(self, now: float) -> "RoomPeer":
        self._context.now = now
        self._parts.heartbeats.check()
        return self

    @property
    def subscriptions(self) -> tuple[str, ...]:
        context, mine = self._context, room_inbox(self.key)
        places = [ROOM, mine]
        if self._wish.role is not Role.GATEWAY:
            places += [TABLE, PAST, INBOXES if self._parts.forwarding.aliases else inbox(self.key)]
            places += [DOOR] * (self._wish.role is Role.PLAYER)
        topics = [context.channel().topic(place) for place in places]
        # A filter that ends in # also takes the level above it.
        topics += [
            context.channel(code).topic(f"{ROOM}/#") for code in self._parts.moving.other_codes
        ]
        topics += [context.channel(name).topic("#") for name in self._parts.forwarding.aliases]
        return tuple(topics)

    def receive(self, topic: str, payload: bytes) -> bool:
        """True if the message is for the tables' peers, and should be given to each."""
        context = self._context
        for via in (
            context.topic_name,
            *self._parts.moving.other_codes,
            *self._parts.forwarding.aliases,
        ):
            if topic.startswith(prefix := context.channel(via).topic("")):
                place = topic.removeprefix(prefix)
                break
        else:
            return False
        if place in (ROOM, room_inbox(self.key)):
            if via not in self._parts.forwarding.aliases:
                self._hear(via, payload)
            return False
        self._parts.forwarding.forward(via, place, payload)
        return via == context.topic_name and place in (TABLE, DOOR, PAST, inbox(self.key))

    def link_changed(self, up: bool) -> None:
        self._parts.heartbeats.link(up)

    def tick(self) -> None:
        context, roll = self._context, self._parts.roll
        context.wake_at = None
        if context.closed:
            return
        self._parts.succession.tick()
        if not context.has_state or self.listening_only:
            return
        roll.tick()
        self._parts.side_points.tick(roll.ready)
        if roll.ready and not context.leaving:
            assert roll.hosting_since is not None
            roll.take(self.key, self._wish)
            self._parts.tables.tick()
            self._parts.games.tick(roll.hosting_since)
            self.commands.carry_out_removals()
        self._publish()
        self._parts.moving.tick()
        if not context.leaving:
            self._parts.tables.tick()
        self._parts.games.note_words()
        self._parts.forwarding.on = (
            bool(context.state.aliases) and self._parts.forwarder == self.key
        )
        self._parts.chat.tick()
        self._parts.heartbeats.announce(self._wish, self._parts.succession.gave_way)
        self._tell_news()
        self._recorder.tick()

    @property
    def has_output(self) -> bool:
        return bool(self._context.outbox or self._context.updates)

    def remember(self) -> None:
        """Store everything now."""
        self._recorder.store()

    def take_output(self) -> Output:
        context = self._context
        output = Output(context.outbox, context.updates, context.wake_at)
        context.outbox, context.updates = [], []
        return output

    def probe(self) -> tuple[str, bytes]:
        """A topic that we listen to, and a message for it that needs no reply."""
        channel, ping = self.channel, self._context.sign(wire.Ping((0, 0)))
        return channel.topic(room_inbox(self.key)), channel.seal(ping.raw)

    # The room, as this peer knows it

    @property
    def has_state(self) -> bool:
        return self._context.has_state

    @property
    def state(self) -> State:
        return self._context.state

    @property
    def host(self) -> bytes:
        return self._context.state.host

    @property
    def channel(self) -> Channel:
        return self._context.channel()

    @property
    def topic_name(self) -> bytes | str:
        return self._context.topic_name

    @property
    def table(self) -> Peer | None:
        return self._parts.tables.current

    @property
    def previous_table(self) -> Peer | None:
        return self._parts.tables.previous

    @property
    def chat_history(self) -> Collection[ChatLine]:
        return self._parts.chat.history

    @property
    def connected(self) -> bool:
        return self._parts.heartbeats.hearing_since is not None

    @property
    def settled(self) -> bool:
        """The host has dealt with our latest wish."""
        person = self._context.person
        here = person and person.contact is not wire.Contact.GONE
        return bool(person and here and person.wish >= self._wish.stamp)

    @property
    def closed(self) -> Problem | None:
        return self._context.closed

    @property
    def refusal(self) -> Problem | None:
        """Why the host will not let us in."""
        context, role = self._context, self._wish.role
        if not context.has_state:
            return MOVED_ON if self._parts.moving.left_behind else None
        admitted = context.person or people.has_room(context.state, role, self.key)
        return None if admitted else people.full(role)

    @property
    def room_id(self) -> bytes:
        return self._context.room_id

    @property
    def leaving(self) -> bool:
        return self._context.leaving

    @property
    def has_nothing_to_host(self) -> bool:
        """We are the host, nobody decides for us, and no game is planned."""
        state, person = self.state, self._context.person
        if not (self._context.hosting and person) or (state.stage is Stage.LOBBY and state.planned):
            return False
        return not people.can_carry_on(state, person)

    @property
    def going_on_without_us(self) -> str:
        """ "game" or "room", if others are still at one. Otherwise empty."""
        if not self.has_state or (self.closed and self.closed is not REMOVED):
            return ""
        table = self._parts.tables.table
        if table and table.state.playing and any(other.here for other in table.others.values()):
            return "game"
        return "" if self._context.hosting else "room"

    def status(self) -> RoomStatus:
        context, heartbeats = self._context, self._parts.heartbeats
        dialled = heartbeats.linked_at
        # A banner should not flash up in the moment before a new connection's first echo.
        fresh = dialled is not None and not context.due(dialled + _FIRST_ECHO_SECONDS)
        online = self.connected or fresh
        trouble = context.closed or (
            None if online else Problem("Connection lost. Reconnecting...")
        )
        quiet = max(context.away_after / 3, context.fresh_seconds)
        if not (trouble or context.hosting) and heartbeats.host_silence >= quiet:
            trouble = Problem("The host has gone quiet. Waiting for them to come back...")
        starting = context.hosting and self._parts.games.start_by is not None
        facts = (self.key, online, starting, bool(context.closed), trouble, self._parts.games.words)
        cached = self._status
        if not (cached and cached[0][0] is context.state and cached[0][1:] == facts):
            cached = self._status = (context.state, *facts), build_status(context.state, *facts)
        return cached[1]

    # Actions. Each takes effect, or raises and changes nothing.

    def introduce(self, players: Sequence[Player]) -> None:
        """Change our names, pieces or answers."""
        if len(players) != len(self._wish.players):
            raise NotNowError("Give one player for each person at this keyboard.")
        if self.state.stage is Stage.PLAYING and self.key in self.state.sitters:
            raise NotNowError("That can be changed after this game.")
        self._change_wish(players=joining_players(players))

    def sit(self, seat: Seat | None = None) -> None:
        """Ask for a seat. If there is none to be had, we are in line for the next game."""
        state = self.state
        if not people.has_room(state, Role.PLAYER, self.key):
            raise NotNowError(people.full(Role.PLAYER).cause)
        if seat is not None and seat not in range(len(state.sitters)):
            raise NotNowError("This game has no such seat.")
        self._require_free_to_move()
        self._change_wish(role=Role.PLAYER, wants_seat=True, seat=seat)

    def stand(self) -> None:
        """Leave our seat or the line. In a game, a bot or a late arrival has the seat for good."""
        self._require_free_to_move()
        table = self._parts.tables.table
        if table and table.state.playing and table.players:
            table.give_up_seat()
        self._change_wish(wants_seat=False)

    def offer_entrance(self, line: str) -> None:
        self._change_wish(entrance=line[:200])

    def say(self, text: str) -> None:
        if not self.connected:
            raise NotNowError("The connection is down, so that was not sent.")
        self._parts.chat.say(text)

    def set_pace(self, seconds: float) -> None:
        self._parts.tables.pilot = with_fields(self._parts.tables.pilot, pace=seconds)

    def set_language(self, language: str) -> None:
        tables = self._parts.tables
        tables.pilot = with_fields(tables.pilot, language=read_language(language))
        if tables.current:
            tables.current.set_language(language)

    def leave(self) -> None:
        """Say goodbye from now on. A host hands over first, if anyone can carry on."""
        context = self._context
        if self._parts.roll.ready and not context.leaving:
            state = context.state
            if heir := people.successor(state):
                if not heir.attended:
                    state = people.with_stand_in(state, self.key)
                state = replace(state, host=heir.key, term=state.term + 1)
                context.state = people.depart(state, self.key)
        context.leaving = True
        context.wake(context.now)

    @property
    def goodbye_heard(self) -> bool:
        """We have left, and a host other than ourselves has shown that it knows."""
        person, beat = self._context.person, self._parts.heartbeats.host_beat
        gone = person is None or person.contact is wire.Contact.GONE
        return not self._context.hosting and beat is not None and (gone or beat.leaving)

    def _require_free_to_move(self) -> None:
        in_lobby = self.state.stage is Stage.LOBBY
        if self._context.hosting and in_lobby and (reason := why_fixed(self.state)):
            raise NotNowError(reason)

    def _change_wish(self, **changes: object) -> None:
        context, wish = self._context, self._wish
        if (person := context.person) and self.settled:
            # The host may have moved us, or given us another piece.
            wish = replace(wish, players=person.players, wants_seat=person.wants_seat)
        self._wish = replace(wish, **{"stamp": context.stamp(), "seat": None, **changes})
        context.wake(context.now)

    def _hear(self, via: bytes | str, payload: bytes) -> None:
        try:
            message = wire.read_room_message(self._context.channel(via).unseal(payload))
            if reason := deliver(self._parts, message, via):
                kind, sender = type(message.body).__name__.lower(), message.sender.hex()[:8]
                _logger.info("Dropped a room's %s message from %s: %s", kind, sender, reason)
        except MalformedError as error:
            _logger.info("Dropped a room's message of %d bytes: %s", len(payload), error)
            if isinstance(error, OtherProtocolError):
                self.other_protocol = error.version

    def _publish(self) -> None:
        context, signed = self._context, self._context.signed
        handing_over = not context.hosting and bool(signed and signed.body is not context.state)
        if context.hosting or handing_over:
            self._parts.roll.publish(self._recorder.store, at_once=handing_over)
        if handing_over:
            self._parts.succession.note_hand_over()
            self._parts.heartbeats.check()

    def _tell_news(self) -> None:
        context = self._context
        if self._told and self._told is not context.state:
            context.updates += news(self._told, context.state, self.key)
        self._told = context.state
