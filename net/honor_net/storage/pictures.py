"""A picture as bytes, for a file that keeps one outside a save. They are as on the wire."""

from collections.abc import Iterable

from honor_core.sketch.marks import Mark
from honor_net.errors import DamagedFileError, MalformedError
from honor_net.wire.picture import fit, pack_marks, unpack_marks


def pack_picture(marks: Iterable[Mark]) -> bytes:
    return pack_marks(map(fit, marks))


def unpack_picture(packed: bytes) -> tuple[Mark, ...]:
    try:
        return unpack_marks(packed)
    except MalformedError:
        raise DamagedFileError("A stored picture is damaged.") from None
