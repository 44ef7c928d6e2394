"""What the parts of a room's peer share: its key, the state, the time, and its unsent output."""

import logging
from typing import Protocol, Self

from honor_core.errors import Problem
from honor_net.peer.endpoint import Endpoint
from honor_net.updates import Noticed
from honor_net.wire.channel import Channel
from honor_net.wire.room import ROOM, Body, Person, RoomMessage, State, sign_room_message
from honor_net.wire.signing import NOTHING, Identity, digest

_logger = logging.getLogger(__name__)

_BEATS_TO_LOSE = 2.5


class Topic(Protocol):
    """The part of an `Invite` that is not an address."""

    @property
    def name(self) -> bytes | str: ...
    @property
    def topic(self) -> str: ...
    @property
    def box_key(self) -> bytes | None: ...
    def named(self, name: bytes | str) -> Self: ...
    def following(self, salt: bytes) -> Self: ...


class RoomContext(Endpoint):
    def __init__(self, identity: Identity, topic: Topic, incarnation: int, now: float) -> None:
        super().__init__(identity, incarnation, now)
        self._topic = topic
        self._channels: dict[bytes | str, Channel] = {}
        self.signed: RoomMessage | None = None
        """The latest state, as its host signed it."""
        self.hash = NOTHING
        self.room_id = NOTHING
        self._state: State | None = None
        self.closed: Problem | None = None
        self.leaving = False
        self.arrived_as = ""
        """Our name until the host lists us, which may be after a table has opened."""
        self.came_to_watch = False

    @property
    def has_state(self) -> bool:
        return self._state is not None

    @property
    def state(self) -> State:
        """At the host, it may have changes that are not signed yet."""
        assert self._state
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self.wake(self.now)

    def hold(self, message: RoomMessage) -> None:
        """Make this signed state ours."""
        assert isinstance(message.body, State)
        self.signed, self.room_id, self._state = message, message.room, message.body
        self.hash = digest(b"honor room", message.raw)
        self.wake(self.now)

    @property
    def hosting(self) -> bool:
        return self._state is not None and self._state.host == self.me

    @property
    def person(self) -> Person | None:
        return self._state.person(self.me) if self._state else None

    @property
    def away_after(self) -> float:
        return self._state.terms.away_after / 1000 if self._state else super().away_after

    @property
    def fresh_seconds(self) -> float:
        return _BEATS_TO_LOSE * self.beat_seconds

    @property
    def topic_name(self) -> bytes | str:
        return self._state.topic if self._state else self._topic.name

    def following(self, name: bytes | str, table_id: bytes) -> bytes | str:
        """Where release 1.0 looks for the rematch of a table that it played on that topic."""
        return self._topic.named(name).following(table_id).name

    def channel(self, name: bytes | str | None = None) -> Channel:
        name = name or self.topic_name
        if name not in self._channels:
            if len(self._channels) > 64:
                self._channels.clear()
            topic = self._topic.named(name)
            self._channels[name] = Channel(topic.topic, topic.box_key)
        return self._channels[name]

    def sign(self, body: Body) -> RoomMessage:
        return sign_room_message(self.identity, self.room_id, body)

    def post(self, message: RoomMessage, place: str = ROOM, via: bytes | str | None = None) -> None:
        channel = self.channel(via)
        self.outbox.append((channel.topic(place), channel.seal(message.raw)))

    def send(self, body: Body, place: str = ROOM, via: bytes | str | None = None) -> None:
        self.post(self.sign(body), place, via)

    def notify(self, text: str, urgent: bool = False) -> None:
        self.updates.append(Noticed(text, urgent))

    def close(self, problem: Problem) -> None:
        if self.closed is None:
            _logger.info("The room has closed: %s", problem.cause)
            self.closed = problem
            self.wake(self.now)
