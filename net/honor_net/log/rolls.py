"""Checks a roll: against the table's open seed, or against everyone's revealed secrets.

- A commitment is bound to its table, its seat's key and its place in the log.
- A roll depends on the secrets and on how many rolls came before. Nothing that an author can
  still choose goes into it.
"""

from collections.abc import Sequence
from itertools import count

from honor_core.chance import seeded_roll
from honor_net.errors import IllegalEntryError
from honor_net.log.state import Pledge, TableState
from honor_net.wire.entries import Rolled
from honor_net.wire.messages import Reveal, read_enclosed
from honor_net.wire.signing import Identity, digest

_SPAN = 1 << 256


def commitment(table_id: bytes, key: bytes, place: bytes, secret: bytes) -> bytes:
    return digest(b"honor commit", table_id, key, place, secret)


def commit(identity: Identity, table_id: bytes, place: bytes) -> bytes:
    """Our own commitment for a place."""
    return commitment(table_id, identity.key, place, identity.secret(table_id, place))


def place_after(anchor: bytes) -> bytes:
    """The place of the commitment that comes with a reveal."""
    return b"roll" + anchor


def opens(state: TableState, key: bytes, reveal: Reveal) -> bool:
    pledge = state.pledges[key]
    return commitment(state.table_id, key, pledge.place, reveal.secret) == pledge.commitment


def joint_roll(table_id: bytes, rolls: int, secrets: Sequence[bytes], sides: int) -> int:
    # Hashes past the last whole multiple of `sides` would favour the low faces.
    limit = _SPAN - _SPAN % sides
    hashes = (
        digest(b"honor roll", table_id, rolls.to_bytes(4), attempt.to_bytes(4), *secrets)
        for attempt in count()
    )
    return next(value for value in map(int.from_bytes, hashes) if value < limit) % sides + 1


def check_roll(state: TableState, body: Rolled, sides: int) -> dict[bytes, Pledge]:
    """The commitments for the next roll, or `IllegalEntryError` if this one is wrong."""
    if state.terms.seed is not None:
        if body.reveals or body.value != seeded_roll(state.terms.seed, state.rolls, sides):
            raise IllegalEntryError("its roll does not match the table's seed")
        return state.pledges
    reveals = [read_enclosed(raw, Reveal, state.table_id) for raw in body.reveals]
    if tuple(key for key, _ in reveals) != state.rollers:
        raise IllegalEntryError("its roll is not made from everyone's reveals")
    if not all(r.anchor == state.anchor and opens(state, key, r) for key, r in reveals):
        raise IllegalEntryError("its roll uses a reveal that does not fit its commitment")
    secrets = [reveal.secret for _, reveal in reveals]
    if body.value != joint_roll(state.table_id, state.rolls, secrets, sides):
        raise IllegalEntryError("its roll does not match its reveals")
    place = place_after(state.anchor)
    return state.pledges | {key: Pledge(reveal.commitment, place) for key, reveal in reveals}
