"""The entries of a table's log.

An entry's bytes are a signature followed by the msgpack that it signs. A field that holds a
message holds its exact bytes, so that everyone can check the signature again.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from honor_core.frozen import frozen
from honor_core.game import Skip
from honor_core.sketch.record import MAX_ALTERNATIVES, MAX_GUESSES, MAX_WORD
from honor_net.errors import MalformedError, NeedsUpgradeError
from honor_net.news import Why
from honor_net.wire.codec import Count, Hash, Key, Label, pack, unpack
from honor_net.wire.limits import MAX_ENTRY, MAX_FEATURES, MAX_LANGUAGES, MAX_PROOF, MAX_SEATS
from honor_net.wire.signing import SIGNATURE, Identity, check_signature, digest

Term = Annotated[str, Meta(min_length=1, max_length=MAX_WORD)]
Terms = Annotated[tuple[Term, ...], Meta(max_length=MAX_ALTERNATIVES)]
Language = Annotated[str, Meta(max_length=16)]
_Names = Annotated[tuple[Term, ...], Meta(min_length=1, max_length=MAX_ALTERNATIVES)]
Translations = Annotated[dict[Language, _Names], Meta(min_length=1, max_length=MAX_LANGUAGES)]
Messages = Annotated[tuple[bytes, ...], Meta(max_length=MAX_SEATS + 1)]
Seats = Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)]
Features = Annotated[tuple[Label, ...], Meta(max_length=MAX_FEATURES)]
Millis = Annotated[int, Meta(ge=1000, le=86_400_000)]

_PURPOSE = b"honor entry"


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Body(_Part, frozen=True, tag=str.lower):
    pass


class Open(_Body, frozen=True):
    nonce: Hash
    game: Label
    rules: Annotated[dict[Label, int | Label], Meta(max_length=32)]
    seats: Annotated[tuple[Label, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    seed: int | None
    away_after: Millis
    turn_clock: Millis | None
    features: Features | UnsetType = UNSET
    """Left out at a version 1 table."""


class Words(_Body, frozen=True):
    words: Annotated[tuple[Term, ...], Meta(max_length=1000)]


class Sit(_Body, frozen=True):
    request: bytes


class Remove(_Body, frozen=True):
    key: Key
    barred: bool


class Fill(_Body, frozen=True):
    seat: Count
    kind: Label


class Start(_Body, frozen=True):
    keys: Annotated[tuple[Key | None, ...], Meta(max_length=MAX_SEATS)]


class Chose(_Body, frozen=True):
    action: Label


class Rolled(_Body, frozen=True):
    value: Count
    reveals: Messages


class Word(_Body, frozen=True):
    commitment: Hash


class Afresh(_Body, frozen=True):
    pass


class Heard(_Part, frozen=True):
    guess: bytes
    marks: Count


class Drawn(_Body, frozen=True):
    round: Hash
    word: Term
    alternatives: Terms
    salt: Hash
    offered: Terms
    picture: bytes
    guesses: Annotated[tuple[Heard, ...], Meta(max_length=MAX_GUESSES)]
    gave_up: bytes | None
    spoken: bool
    millis: Count
    live: bool
    accepted: Count | UnsetType = UNSET
    """Which of the guesses the drawer took as right."""
    translations: Translations | UnsetType = UNSET
    """Of a built-in word, at a table with languages."""


class Scoring(_Part, frozen=True):
    seat: Count
    text: Term
    millis: Count
    marks: Count
    accepted: bool
    sealed: bytes | None = None
    """The guesser's `Sealed` message. None for a seat that the drawer's own machine plays."""
    salt: Annotated[bytes, Meta(max_length=32)] = b""


class Scored(_Body, frozen=True):
    """Ends a round with several guessers."""

    round: Hash
    word: Term
    alternatives: Terms
    salt: Hash
    offered: Terms
    picture: bytes
    guesses: Annotated[tuple[Scoring, ...], Meta(max_length=MAX_SEATS)]
    left_out: Seats
    """Guessers who do not count as misses: bots that sat out, and people who had gone silent."""
    millis: Count
    live: bool
    translations: Translations | UnsetType = UNSET


class Skipped(_Body, frozen=True):
    why: Skip
    votes: Messages = ()
    """With these it may be written out of turn."""


class Proof(_Part, frozen=True):
    """Signed bytes that no honest peer would have signed."""

    entries: Annotated[tuple[bytes, ...], Meta(max_length=2)] = ()
    message: bytes | None = None

    @property
    def portable(self) -> bool:
        return sum(map(len, self.entries)) + len(self.message or b"") <= MAX_PROOF


class Order(_Part, frozen=True):
    """A message that only the host may send."""

    message: bytes
    endorsements: Messages = ()
    """Needed if the log does not yet know its sender as the host."""


class Gone(_Part, frozen=True):
    key: Key
    why: Why
    proof: Proof | None = None
    order: Order | UnsetType = UNSET
    """Only for someone whom the host has removed."""


class Away(_Body, frozen=True):
    gone: Annotated[tuple[Gone, ...], Meta(min_length=1, max_length=MAX_SEATS + 1)]
    votes: Messages


class Return(_Body, frozen=True):
    request: bytes


class Upgrade(_Body, frozen=True):
    features: Features


class Paused(_Body, frozen=True):
    request: Order


class Unpaused(_Body, frozen=True):
    request: Order


class Resigned(_Body, frozen=True):
    request: bytes


class Admitted(_Body, frozen=True):
    request: bytes
    order: Order


class Ended(_Body, frozen=True):
    order: Order


RequestedBody = Paused | Unpaused | Resigned | Admitted | Ended
LobbyBody = Words | Sit | Remove | Fill | Start
MoveBody = Chose | Rolled | Word | Afresh | Drawn | Scored | Skipped
Body = Open | LobbyBody | MoveBody | Away | Return | Upgrade | RequestedBody


class _Signed(_Part, frozen=True):
    number: Count
    parent: Hash
    author: Key
    body: Body


class _LaterOpen(Struct):
    features: Annotated[tuple[Label, ...], Meta(min_length=1)]


class _LaterFirstEntry(Struct):
    """As much of a later release's first entry as every release can read."""

    number: Literal[0]
    body: _LaterOpen


@frozen
class Entry:
    number: int
    parent: bytes
    author: bytes
    body: Body
    raw: bytes
    hash: bytes


def entry_hash(raw: bytes) -> bytes:
    return digest(_PURPOSE, raw)


def sign_entry(identity: Identity, number: int, parent: bytes, body: Body) -> Entry:
    data = pack(_Signed(number, parent, identity.key, body))
    raw = identity.sign(_PURPOSE + data) + data
    # Read back as others will read it, so that we never send what they would drop.
    return _decode(raw)


def read_entry(raw: bytes, hashed: bytes | None = None) -> Entry:
    """`hashed` is its `entry_hash`, if the caller has that already."""
    entry = _decode(raw, hashed)
    check_signature(entry.author, raw[:SIGNATURE], _PURPOSE + raw[SIGNATURE:])
    return entry


def _decode(raw: bytes, hashed: bytes | None = None) -> Entry:
    if len(raw) > MAX_ENTRY:
        raise MalformedError("it is too large")
    try:
        signed = unpack(raw[SIGNATURE:], _Signed)
    except MalformedError:
        unpack(raw[SIGNATURE:], _LaterFirstEntry)
        raise NeedsUpgradeError("its terms are not in this version") from None
    hashed = hashed or entry_hash(raw)
    return Entry(signed.number, signed.parent, signed.author, signed.body, raw, hashed)
