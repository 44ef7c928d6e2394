"""A guess or a line of chat that only the drawer can read, and an answer only its sender can.

- A box holds a salt and the padded text. Beside it is a commitment to both and to the sender, so a
  box is of no use to someone who copies it, and the log can later show what a signed box held.
- An answer is a hash of the salt and the verdict, so it can go to the whole table.
"""

from enum import StrEnum

from honor_core.sketch.record import MAX_WORD
from honor_net.errors import MalformedError
from honor_net.wire.limits import MAX_CHAT
from honor_net.wire.messages import Box
from honor_net.wire.signing import Identity, digest, seal_to

SALT = 16
TAG = 8
_SIZES = {False: (2 * MAX_WORD, 4 * MAX_WORD), True: (MAX_CHAT, 4 * MAX_CHAT)}
"""The padded sizes of a guess and of a line. The first holds any text in ASCII."""


class Answer(StrEnum):
    WRONG = "wrong"
    """For a line of chat: it gives nothing away."""
    CLOSE = "close"
    RIGHT = "right"
    REFUSED = "refused"
    """It was not counted."""


def text_commitment(round_key: bytes, sender: bytes, salt: bytes, text: str) -> bytes:
    return digest(b"honor guess", round_key, sender, salt, text.encode())


def seal_text(
    round_key: bytes, sender: bytes, drawer: bytes, salt: bytes, text: str, chat: bool
) -> Box:
    data = text.encode()
    size = next(size for size in _SIZES[chat] if size >= len(data))
    sealed = seal_to(drawer, salt + data.ljust(size, b"\0"))
    return Box(text_commitment(round_key, sender, salt, text), sealed or b"")


def open_text(
    identity: Identity, round_key: bytes, sender: bytes, box: Box, chat: bool
) -> tuple[bytes, str]:
    """The salt and the text."""
    data = identity.unseal(box.sealed)
    salt, text = data[:SALT], data[SALT:].rstrip(b"\0").decode(errors="replace")
    if not 0 < len(text) <= (MAX_CHAT if chat else MAX_WORD):
        raise MalformedError("its sealed text is empty or too long")
    if text_commitment(round_key, sender, salt, text) != box.commitment:
        raise MalformedError("its sealed text is not what it commits to")
    return salt, text


def answer_tag(salt: bytes, answer: Answer) -> bytes:
    return digest(b"honor verdict", salt, answer.encode())[:TAG]
