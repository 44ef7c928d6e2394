"""Hashes and signatures. Every primitive is libsodium's."""

from nacl.bindings import (
    crypto_box_seal,
    crypto_box_seal_open,
    crypto_generichash_blake2b_salt_personal,
    crypto_sign,
    crypto_sign_ed25519_pk_to_curve25519,
    crypto_sign_ed25519_sk_to_curve25519,
    crypto_sign_open,
)
from nacl.bindings import crypto_sign_seed_keypair as keypair
from nacl.exceptions import BadSignatureError, CryptoError

from honor_net.errors import MalformedError

SIGNATURE = 64
NOTHING = bytes(32)
"""The placeholder for a hash that does not exist yet, such as the first entry's parent."""


def digest(purpose: bytes, *parts: bytes, key: bytes = b"") -> bytes:
    """BLAKE2b-256 of the parts, each behind its length, personalised by the purpose."""
    data = b"".join([len(part).to_bytes(4, "big") + part for part in parts])
    return crypto_generichash_blake2b_salt_personal(data, 32, key, person=purpose)


def check_signature(key: bytes, signature: bytes, data: bytes) -> None:
    try:
        crypto_sign_open(signature + data, key)
    except BadSignatureError:
        raise MalformedError("its signature is wrong") from None


def seal_to(key: bytes, data: bytes) -> bytes | None:
    """A libsodium sealed box that only that key's owner can open. None if it is no real key."""
    try:
        return crypto_box_seal(data, crypto_sign_ed25519_pk_to_curve25519(key))
    except CryptoError:
        return None


class Identity:
    """One player's private key, for one table or for one room and its tables."""

    def __init__(self, seed: bytes) -> None:
        self.key, self._signing = keypair(seed)
        self._secrets = digest(b"honor secrets", key=seed)

    def sign(self, data: bytes) -> bytes:
        return crypto_sign(data, self._signing)[:SIGNATURE]

    def unseal(self, box: bytes) -> bytes:
        public = crypto_sign_ed25519_pk_to_curve25519(self.key)
        private = crypto_sign_ed25519_sk_to_curve25519(self._signing)
        try:
            return crypto_box_seal_open(box, public, private)
        except CryptoError:
            raise MalformedError("it was not sealed to this key") from None

    def secret(self, *place: bytes) -> bytes:
        """A secret for one place in the log. It derives from the key, so no crash can lose it."""
        return digest(b"honor secret", *place, key=self._secrets)
