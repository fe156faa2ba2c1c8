"""Signatures, and the library that is loaded for them."""

import subprocess
import sys

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from raider_tui.net.keys import Identity, signed_by

ANN = Identity("Ann", b"a" * 32)
NEUTRAL = (1).to_bytes(32, "little")  # as a key, some libraries take any message as signed by it


def test_a_signature_is_the_one_that_openssl_makes():
    assert ANN.sign(b"bid") == Ed25519PrivateKey.from_private_bytes(ANN.seed).sign(b"bid")
    assert signed_by(ANN.key, ANN.sign(b"bid"), b"bid")


@pytest.mark.parametrize(
    ("key", "signature"),
    [
        (ANN.key, ANN.sign(b"call")),
        (ANN.key, b""),
        (ANN.key, ANN.sign(b"bid") + b"x"),
        (b"", ANN.sign(b"bid")),
        (NEUTRAL, NEUTRAL + bytes(32)),
    ],
)
def test_anything_else_is_not_signed(key, signature):
    assert not signed_by(key, signature, b"bid")


def test_a_game_alone_loads_no_cryptography():
    code = "import sys, raider_tui.net.session.connect\nprint(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    ).stdout.split()
    assert "nacl" in loaded and "cryptography" not in loaded
