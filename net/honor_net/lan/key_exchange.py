"""SPAKE2 turns the short code into a strong key. A listener learns nothing to guess against."""

import hmac

from honor_net.errors import MalformedError


class KeyExchange:
    """One side of one try. Send `element`, and give the other side's to `finish`."""

    def __init__(self, digits: str, room: str, *, guest: bool) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B

        side = SPAKE2_A if guest else SPAKE2_B
        self._spake = side(digits.encode(), idA=b"honor guest", idB=f"honor room {room}".encode())
        self.element: bytes = self._spake.start()

    def finish(self, element: bytes) -> "SharedKey":
        try:
            return SharedKey(self._spake.finish(element))
        except Exception:
            # For a bad point, spake2 raises errors that have no narrower base in common.
            raise MalformedError("The key exchange is malformed.") from None


class SharedKey:
    """Both sides have the same one only if they had the same code."""

    def __init__(self, key: bytes) -> None:
        from nacl.hashlib import blake2b
        from nacl.secret import SecretBox

        self.proof: bytes = blake2b(digest_size=32, key=key, person=b"honor proof").digest()
        self._box = SecretBox(blake2b(digest_size=32, key=key, person=b"honor invite").digest())

    def is_proved_by(self, proof: bytes) -> bool:
        return hmac.compare_digest(proof, self.proof)

    def seal(self, text: str) -> bytes:
        return bytes(self._box.encrypt(text.encode()))

    def open(self, sealed: bytes) -> str:
        from nacl.exceptions import CryptoError

        try:
            return self._box.decrypt(sealed).decode()
        except (CryptoError, UnicodeDecodeError):
            raise MalformedError("The invite does not open.") from None
