"""A table's topics, and the encryption of a private table's messages."""

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from honor_net.errors import MalformedError
from honor_net.wire.limits import MAX_MESSAGE

TABLE = "table"
"""Everyone listens here."""
DOOR = "door"
"""Only players listen here, so spectators don't receive each other's messages."""


def inbox(key: bytes) -> str:
    return f"to/{key[:8].hex()}"


class Channel:
    def __init__(self, topic: str, box_key: bytes | None) -> None:
        self._topic = topic
        self._box = SecretBox(box_key) if box_key else None

    def topic(self, place: str) -> str:
        return f"{self._topic}/{place}"

    def subscriptions(self, key: bytes, playing: bool) -> list[str]:
        return [self.topic(place) for place in (TABLE, inbox(key), *[DOOR] * playing)]

    def seal(self, raw: bytes) -> bytes:
        return bytes(self._box.encrypt(raw)) if self._box else raw

    def unseal(self, payload: bytes) -> bytes:
        if len(payload) > MAX_MESSAGE:
            raise MalformedError("it is too large")
        try:
            return self._box.decrypt(payload) if self._box else payload
        except CryptoError:
            raise MalformedError("it was not sealed with this table's code") from None
