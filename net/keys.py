"""Signing keys.

A move costs a table of eight about 50 signature checks, which libsodium does in under half of
OpenSSL's time.
"""

from typing import Annotated

from msgspec import Meta
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

KEY_SIZE = 32
Key = Annotated[bytes, Meta(min_length=KEY_SIZE, max_length=KEY_SIZE)]


class Identity:
    """A person at a table: a name, and the key that proves it."""

    def __init__(self, name: str, seed: bytes) -> None:
        self.name, self.seed = name, seed
        self._private = SigningKey(seed)
        self.key = bytes(self._private.verify_key)

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message).signature


def signed_by(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        VerifyKey(key).verify(message, signature)
    except CryptoError:  # also for a wrong length
        return False
    return True
