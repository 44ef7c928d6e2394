"""The messages that peers exchange. Each names its protocol and table, and is signed.

The one exception lets any MQTT client follow a table: a spectator may ask without a key, since a
stranger's signature proves nothing anyway.
"""

from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from honor_core._moved import keep_old_names
from honor_core.frozen import frozen
from honor_core.sketch.record import MAX_GUESSES, Verdict
from honor_net.errors import IllegalEntryError, MalformedError
from honor_net.wire.codec import Count, Hash, Key, Label, pack, unpack
from honor_net.wire.entries import Features, Language, Proof, Seats, Term
from honor_net.wire.limits import MAX_BATCH, MAX_CHAT, MAX_LANGUAGES, MAX_NAME, MAX_SEATS
from honor_net.wire.signing import SIGNATURE, Identity, check_signature
from honor_net.wire.versions import FIRST, LATEST

Stamp = tuple[Count, Count]
"""The sender's incarnation, which grows with each resume, and a counter within it."""
Name = Annotated[str, Meta(max_length=MAX_NAME)]
MAX_BOXES = 8
MAX_WRONG = 100
MAX_ALONG = 256
CHALLENGE = 8
Challenge = Annotated[bytes, Meta(max_length=CHALLENGE)]

_PURPOSE = b"honor message"
_CACHED_SIZE = 2048
_NO_KEY = bytes(24)
"""The end of a keyless spectator's address. Nobody can find a real key that ends in it."""


class _Body(Struct, frozen=True, tag=str.lower):
    pass


class Beat(_Body, frozen=True):
    stamp: Stamp
    tip: Hash
    number: Count
    able: bool = True
    """The sender hears the broker and can save, so it can play."""
    calling: bool = False
    """The sender has just connected, and wants everyone's heartbeat."""
    waiting: bool = False
    go: bool = False
    auto: bool = False
    leaving: bool = False
    rematch: bool = False
    watchers: Count = 0
    challenge: Challenge | UnsetType = UNSET
    """The sender has resumed, and wants this repeated."""
    answers: Annotated[tuple[Challenge, ...], Meta(max_length=MAX_SEATS + 1)] | UnsetType = UNSET
    """The challenges in the others' latest heartbeats."""
    room: bool | UnsetType = UNSET
    """The sender is in a room, so a newcomer should wait for that to answer."""

    @property
    def from_1_0(self) -> bool:
        return self.answers is UNSET


class Hello(_Body, frozen=True):
    calling: bool = False
    watching: bool = True


class Logged(_Body, frozen=True):
    entry: bytes


class Ask(_Body, frozen=True):
    stamp: Stamp
    have: Annotated[tuple[Hash, ...], Meta(max_length=64)]


class Batch(_Body, frozen=True):
    entries: Annotated[tuple[bytes, ...], Meta(max_length=MAX_BATCH)]
    tip: Hash


class JoiningPlayer(Struct, frozen=True):
    name: Name
    piece: Count | None = None
    answer: Count | None = None


class Join(_Body, frozen=True, omit_defaults=True):
    players: Annotated[tuple[JoiningPlayer, ...], Meta(max_length=MAX_SEATS)]
    after: Count
    """The last entry that the sender has seen, so that an old request can't be replayed."""
    commitment: Hash
    supports: Features | None = None
    """The features that the sender has, beyond those of release 1.0, which omits this field."""
    language: Language | UnsetType = UNSET
    """The sender's, unless it is English."""


class Reveal(_Body, frozen=True):
    anchor: Hash
    secret: Hash
    commitment: Hash


class Vote(_Body, frozen=True):
    parent: Hash
    staying: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MAX_SEATS + 1)]
    commitment: Hash
    stalled: bool | UnsetType = UNSET
    """What the rightful author withheld was the entry for a request, and not a reveal."""


class Back(_Body, frozen=True):
    epoch: Hash
    commitment: Hash


class Enable(_Body, frozen=True):
    features: Features


class Pause(_Body, frozen=True):
    epoch: Hash
    pauses: Count
    """How many the table has had, so that this asks for the next one only."""
    name: Name
    """It counts only for a host with no seat."""


class Unpause(_Body, frozen=True):
    pause: Hash
    name: Name


class Resign(_Body, frozen=True):
    seat: Count
    changes: Count
    """How often the seat has changed hands, so that an old request can't be replayed."""


class Late(_Body, frozen=True):
    seat: Count
    changes: Count
    epoch: Hash
    player: JoiningPlayer
    commitment: Hash
    supports: Features
    language: Language | UnsetType = UNSET


class Admit(_Body, frozen=True):
    seat: Count
    changes: Count
    key: Key


class End(_Body, frozen=True):
    pass


class Expel(_Body, frozen=True):
    key: Key


class Endorse(_Body, frozen=True):
    order: Hash


class Accuse(_Body, frozen=True):
    proof: Proof


class Ink(_Body, frozen=True):
    round: Hash
    start: Count
    marks: bytes
    replies: Count
    left: Count
    hint: Label
    done: bool
    stops: Count | UnsetType = UNSET
    """How often the table's clock has stopped or started again, if it ever has."""
    resumed: Count | UnsetType = UNSET
    """How often the drawer has taken `done` back, if they ever have."""
    hints: Annotated[dict[Language, Label], Meta(max_length=MAX_LANGUAGES)] | UnsetType = UNSET
    """The hint in each other language that a player has, or a spectator has asked for."""


class Try(_Body, frozen=True):
    round: Hash
    text: Term


class Reply(_Body, frozen=True):
    round: Hash
    index: Count
    text: Term
    verdict: Verdict
    marks: Count


class Concede(_Body, frozen=True):
    round: Hash


class TimeUp(_Body, frozen=True):
    round: Hash
    unanswered: Annotated[tuple[Term, ...], Meta(max_length=MAX_GUESSES)]
    """The guesses that were made in time, and have had no reply."""


class Peek(_Body, frozen=True):
    round: Hash
    marks: Count
    replies: Count
    language: Language | UnsetType = UNSET
    """Asks for hints in it."""


class Box(Struct, frozen=True, array_like=True):
    commitment: Hash
    sealed: Annotated[bytes, Meta(max_length=1024)]


class Sealed(_Body, frozen=True, omit_defaults=True):
    """Guesses, or lines of chat, that only the drawer's machine can read."""

    round: Hash
    boxes: Annotated[tuple[Box, ...], Meta(max_length=MAX_BOXES)]
    chat: bool = False
    name: Name = ""
    """It counts only for a guesser with no seat."""
    language: Language | UnsetType = UNSET
    """So does this."""


class WrongGuess(Struct, frozen=True, array_like=True):
    seat: Count
    text: Term
    marks: Count
    millis: Count


class RightGuess(Struct, frozen=True, array_like=True):
    seat: Count
    millis: Count
    accepted: bool


class SideGuess(Struct, frozen=True, array_like=True):
    """A right guess by someone who guesses along, in a round that is another's."""

    key: Key
    name: Name
    millis: Count


class Verdicts(_Body, frozen=True, omit_defaults=True):
    round: Hash
    tags: Annotated[bytes, Meta(max_length=16_384)] = b""
    """An answer to each box, which only its sender can recognise."""
    start: Count = 0
    wrong: Annotated[tuple[WrongGuess, ...], Meta(max_length=MAX_WRONG)] = ()
    serial: Count = 0
    """Grows when a field below changes. At 0, the message says nothing of them."""
    right: Annotated[tuple[RightGuess, ...], Meta(max_length=MAX_SEATS)] = ()
    out: Seats = ()
    """The seats that sit this round out, or have given up."""
    along: Annotated[tuple[SideGuess, ...], Meta(max_length=MAX_ALONG)] = ()


class Whisper(_Body, frozen=True):
    """A line of chat that is being held back, sealed to someone who knows the word."""

    sealed: Annotated[bytes, Meta(max_length=2048)]
    in_room: bool


class SkipVote(_Body, frozen=True):
    parent: Hash


class Chat(_Body, frozen=True):
    stamp: Stamp
    name: Name
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    outdated: bool | UnsetType = UNSET
    """It is meant only for release 1.0, which does not know this field."""


class Nudge(_Body, frozen=True):
    stamp: Stamp
    anchor: Hash


RoundBody = Ink | Try | Reply | Concede | TimeUp | Peek | Sealed | Verdicts
LogBody = Logged | Ask | Batch
Request = Join | Reveal | Vote | Back | Enable | Accuse
TableRequest = Pause | Unpause | Resign | Late | Admit | End | Expel | Endorse
Body = (
    Beat | Hello | LogBody | Request | TableRequest | RoundBody | SkipVote | Whisper | Chat | Nudge
)
B = TypeVar("B", bound=_Body)


class _Version(Struct):
    v: Count


class _Envelope(Struct):
    v: Count
    table: Hash
    sender: Key
    data: bytes
    signature: Annotated[bytes, Meta(min_length=SIGNATURE, max_length=SIGNATURE)]


class _Data(Struct):
    body: Body


@frozen
class Message:
    table: bytes
    sender: bytes
    body: Body
    raw: bytes
    """Always in version 1's envelope, which is how an entry or a proof must hold it."""


class OtherProtocolError(MalformedError):
    def __init__(self, version: int) -> None:
        super().__init__(f"it is in protocol {version}")
        self.version = version


def sign_message(identity: Identity, table: bytes, body: Body) -> Message:
    data = pack(_Data(body))
    signature = identity.sign(_PURPOSE + table + data)
    raw = pack(_Envelope(FIRST, table, identity.key, data, signature))
    return Message(table, identity.key, body, raw)


def read_message(raw: bytes) -> Message:
    # Small messages come again, with each heartbeat and then inside an entry.
    return _read_cached(raw) if len(raw) <= _CACHED_SIZE else _read(raw)


def to_send(message: Message, version: int) -> bytes:
    """The message in that version's envelope. The signature does not cover the version."""
    return message.raw if version == FIRST else _in_version(message.raw, version)


def read_received(raw: bytes) -> Message:
    """A message from the broker, in any version that this release speaks."""
    # On a gateway, each guest's peer gets the same one.
    return _read_received_cached(raw) if len(raw) <= _CACHED_SIZE else _read_received(raw)


def _read_received(raw: bytes) -> Message:
    try:
        return read_message(raw)
    except OtherProtocolError as error:
        if not FIRST <= error.version <= LATEST:
            raise
    return read_message(_in_version(raw, FIRST))


def _in_version(raw: bytes, version: int) -> bytes:
    return pack(replace(unpack(raw, _Envelope), v=version))


def read_enclosed(raw: bytes, kind: type[B], table: bytes) -> tuple[bytes, B]:
    """The sender and body of a message that an entry carries."""
    what = f'it carries a "{kind.__name__.lower()}" message that'
    try:
        message = read_message(raw)
    except MalformedError as error:
        raise IllegalEntryError(f"{what} is forged or damaged") from error
    if message.table != table or not isinstance(message.body, kind):
        raise IllegalEntryError(f"{what} was made for something else")
    return message.sender, message.body


def _read(raw: bytes) -> Message:
    try:
        envelope = unpack(raw, _Envelope)
        version = envelope.v
    except MalformedError:
        # Another version may have any envelope, so long as it has a "v".
        if (version := unpack(raw, _Version).v) == FIRST:
            raise
    if version != FIRST:
        raise OtherProtocolError(version)
    unsigned = envelope.sender.endswith(_NO_KEY) and not any(envelope.signature)
    if not unsigned:
        signed = _PURPOSE + envelope.table + envelope.data
        check_signature(envelope.sender, envelope.signature, signed)
    body = unpack(envelope.data, _Data).body
    if unsigned and not isinstance(body, Hello | Ask | Peek):
        raise MalformedError("it is not signed")
    return Message(envelope.table, envelope.sender, body, raw)


_read_cached = lru_cache(maxsize=256)(_read)
_read_received_cached = lru_cache(maxsize=64)(_read_received)


keep_old_names(__name__)
