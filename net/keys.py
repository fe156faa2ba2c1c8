"""Signing keys, and sealing a cup to its next holder.

A move costs a table of eight about 50 signature checks, which libsodium does in under half of
OpenSSL's time.
"""

from typing import Annotated

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from msgspec import Meta
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

KEY_SIZE = 32
Key = Annotated[bytes, Meta(min_length=KEY_SIZE, max_length=KEY_SIZE)]
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.CHACHA20_POLY1305)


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


def sealing_key(private: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw()


def can_seal_to(key: bytes) -> bool:
    try:
        X25519PrivateKey.generate().exchange(X25519PublicKey.from_public_bytes(key))
    except ValueError:  # the wrong length, or a point of low order
        return False
    return True


def seal(key: bytes, binding: bytes, plain: bytes) -> bytes:
    return _SUITE.encrypt(plain, X25519PublicKey.from_public_bytes(key), info=binding)


def unseal(private: bytes, binding: bytes, sealed: bytes) -> bytes | None:
    try:
        return _SUITE.decrypt(sealed, X25519PrivateKey.from_private_bytes(private), info=binding)
    except (InvalidTag, ValueError):
        return None
