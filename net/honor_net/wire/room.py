"""A room's state, and the messages that carry it. Each names its room, and is signed."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from honor_core.frozen import frozen
from honor_core.sketch.scoring import MOST_POINTS
from honor_net.errors import MalformedError
from honor_net.room_status import Late, LateRequest, Role, Stage
from honor_net.wire.codec import Count, Hash, Key, Label, pack, unpack
from honor_net.wire.entries import Millis
from honor_net.wire.limits import MAX_SEATS
from honor_net.wire.messages import MAX_ALONG, Chat, JoiningPlayer, OtherProtocolError, Stamp
from honor_net.wire.signing import SIGNATURE, Identity, check_signature

VERSION = 1
ROOM = "room"
"""Everyone in the room listens here."""
PAST = "past"
"""Where the last game's peers speak, once the room has gone on to the next."""

GATEWAY_NAME = "(gateway)"

MAX_PEOPLE = 220
"""Those who are in the room, and the latest to have left it."""
MAX_REMOVED = 256
MAX_OLD_CODES = 8
MAX_REPLACED = 8
MAX_ALIASES = 4
MAX_THEN = 100

CODE_BYTES = 10
Code = Annotated[bytes, Meta(min_length=CODE_BYTES, max_length=CODE_BYTES)]
if TYPE_CHECKING:
    TopicName = bytes | str
    """A private room's code, or a public room's name."""
else:
    # msgspec reads no union of bytes and text, so `State` checks these itself.
    TopicName = Any
Players = Annotated[tuple[JoiningPlayer, ...], Meta(min_length=1, max_length=MAX_SEATS)]
Version = tuple[Count, Count]
"""A state's term and number."""

_PURPOSE = b"honor room"
_PUBLIC_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,23}")


def room_inbox(key: bytes) -> str:
    return f"{ROOM}/{key[:8].hex()}"


def _is_topic_name(name: object) -> bool:
    if isinstance(name, bytes):
        return len(name) == CODE_BYTES
    return isinstance(name, str) and _PUBLIC_NAME.fullmatch(name) is not None


class Contact(StrEnum):
    HERE = "here"
    QUIET = "quiet"
    GONE = "gone"


class Person(Struct, frozen=True, omit_defaults=True):
    key: Key
    players: Players
    role: Role
    since: Count
    """The lowest has been present longest."""
    contact: Contact = Contact.HERE
    points: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)] = ()
    wish: Stamp = (0, 0)
    """The last of their wishes that the host has dealt with."""
    wants_seat: bool = False
    seat: Count | None = None
    """The seat that they had last, or are to take in a game that has begun."""
    played: Count = 0
    last_game: Count = 0
    streak: Count = 0
    """How many games in a row they had played by `last_game`."""
    late: LateRequest = LateRequest.NONE
    muted: bool = False
    removal_waits: bool = False
    attended: bool = True
    stays: bool = True
    entrance: Label = ""
    machine: Key | None = None
    side_points: Count = 0
    """From guessing along and from drawing, all evening."""
    game_side_points: Count = 0
    """The part of them from the game that `State.side_round` names."""


class Terms(Struct, frozen=True):
    game: Label
    rules: Annotated[dict[Label, int | Label], Meta(max_length=32)]
    kinds: Annotated[tuple[Label, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    """For each seat, "open" or the bot that has it while no person does."""
    seed: int | None
    words: Count
    """How many of its own words the table has. They are in its log."""
    away_after: Millis
    turn_clock: Millis | None


class _Body(Struct, frozen=True, tag=str.lower):
    pass


class State(_Body, frozen=True):
    term: Count
    """Grows with each change of host."""
    number: Count
    host: Key
    topic: TopicName
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_PEOPLE)]
    terms: Terms
    sitters: Annotated[tuple[Key | None, ...], Meta(max_length=MAX_SEATS)]
    stage: Stage = Stage.LOBBY
    table: Hash | None = None
    last_table: Hash | None = None
    planned: bool = True
    """This game was asked for in advance, so a host with no screen starts it."""
    then: Annotated[tuple[Label, ...], Meta(max_length=MAX_THEN)] = ()
    games: Count = 0
    bot_points: Count = 0
    late: Late = Late.ASK
    nearby: bool = True
    short_code: Annotated[str, Meta(pattern=r"\A[0-9]{4}\Z")] | None = None
    replaced: Annotated[tuple[Key, ...], Meta(max_length=MAX_REPLACED)] = ()
    """The hosts who were taken for gone, and have yet to give way."""
    removed: Annotated[tuple[Key, ...], Meta(max_length=MAX_REMOVED)] = ()
    removals: Count = 0
    old_codes: Annotated[tuple[Code, ...], Meta(max_length=MAX_OLD_CODES)] = ()
    aliases: Annotated[tuple[TopicName, ...], Meta(max_length=MAX_ALIASES)] = ()
    """Other topics on which the table is offered, for the Rematch key of release 1.0."""
    side_round: tuple[Hash, Count] | None = None
    """The table and the entry of the last round whose side points have been counted."""
    chosen_seats: Count | None = None
    """How many seats the host chose, while the game needs more."""

    def __post_init__(self) -> None:
        keys = {person.key for person in self.people}
        if len(keys) < len(self.people) or not keys >= {self.host, *filter(None, self.sitters)}:
            raise ValueError("it names someone who is not listed once")
        if len(self.sitters) != len(self.terms.kinds) or self.stage is Stage.CLOSED:
            raise ValueError("its seats or its stage can't be")
        if not all(map(_is_topic_name, (self.topic, *self.aliases))):
            raise ValueError("it names no topic")

    @property
    def version(self) -> tuple[int, int]:
        return self.term, self.number

    def person(self, key: bytes | None) -> Person | None:
        return next((person for person in self.people if person.key == key), None)

    def seats_of(self, key: bytes) -> tuple[int, ...]:
        return tuple(seat for seat, sitter in enumerate(self.sitters) if sitter == key)

    def with_people(self, changed: Iterable[Person]) -> "State":
        """The state with these people updated or added."""
        people = {each.key: each for each in (*self.people, *changed)}
        return replace(self, people=tuple(sorted(people.values(), key=lambda each: each.since)))

    def with_person(self, key: bytes, **changes: object) -> "State":
        person = self.person(key)
        return self.with_people([replace(person, **changes)]) if person else self


class Beat(_Body, frozen=True):
    stamp: Stamp
    version: Version
    state: Hash
    leaving: bool = False


class Call(_Body, frozen=True):
    """Asks for the state."""

    lost: Count | None = None
    """The term of the sender's host, if it has lost that host. It takes no lower one."""


class Wish(Struct, frozen=True):
    stamp: Stamp
    players: Players
    role: Role
    wants_seat: bool
    seat: Count | None = None
    attended: bool = True
    """A person or a program decides for this machine. Otherwise it is on its own."""
    stays: bool = True
    """It will be here for another game."""
    entrance: Label = ""
    machine: Key | None = None
    """Names the machine that it runs on, if that is a gateway's or a server's."""


class Here(_Body, frozen=True):
    stamp: Stamp
    beat: Stamp
    """The host's latest heartbeat, which shows that this is no replay."""
    version: Version
    state: Hash
    wish: Wish
    gave_way: bool = False
    leaving: bool = False


class Ping(_Body, frozen=True):
    stamp: Stamp


class Stand(_Body, frozen=True):
    """The sender has lost the host, and is ready to take over."""

    stamp: Stamp
    version: Version


class Sealed(Struct, frozen=True, array_like=True):
    key: Key
    code: Annotated[bytes, Meta(max_length=64)]


class Moved(_Body, frozen=True):
    version: Version
    codes: Annotated[tuple[Sealed, ...], Meta(max_length=MAX_PEOPLE)]
    removed: Annotated[tuple[Key, ...], Meta(max_length=MAX_REMOVED)]


class SidePoints(_Body, frozen=True):
    """From the drawer of the round that this entry ends."""

    table: Hash
    number: Count
    points: Annotated[
        tuple[tuple[Key, Annotated[int, Meta(ge=0, le=MOST_POINTS)]], ...],
        Meta(max_length=MAX_ALONG + 1),
    ]


Body = State | Beat | Call | Here | Ping | Stand | Moved | Chat | SidePoints


class _Version(Struct):
    v: Count


class _Envelope(Struct):
    v: Count
    room: Hash
    sender: Key
    data: bytes
    signature: Annotated[bytes, Meta(min_length=SIGNATURE, max_length=SIGNATURE)]


class _Data(Struct):
    body: Body


@frozen
class RoomMessage:
    room: bytes
    sender: bytes
    body: Body
    raw: bytes


def sign_room_message(identity: Identity, room: bytes, body: Body) -> RoomMessage:
    data = pack(_Data(body))
    signature = identity.sign(_PURPOSE + room + data)
    raw = pack(_Envelope(VERSION, room, identity.key, data, signature))
    return RoomMessage(room, identity.key, body, raw)


def read_room_message(raw: bytes) -> RoomMessage:
    try:
        envelope = unpack(raw, _Envelope)
    except MalformedError:
        if (version := unpack(raw, _Version).v) == VERSION:
            raise
        raise OtherProtocolError(version) from None
    if envelope.v != VERSION:
        raise OtherProtocolError(envelope.v)
    check_signature(envelope.sender, envelope.signature, _PURPOSE + envelope.room + envelope.data)
    return RoomMessage(envelope.room, envelope.sender, unpack(envelope.data, _Data).body, raw)
