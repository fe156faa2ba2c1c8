"""A certificate proves the key that TLS used, and older releases can still read it."""

import datetime
import hashlib
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding

from raider_tui.net.errors import BadData
from raider_tui.net.keys import Identity
from raider_tui.net.lan.tls import certificate, key_of

ANN, BO = Identity("Ann", b"a" * 32), Identity("Bo", b"b" * 32)
ANNS = certificate(Ed25519PrivateKey.from_private_bytes(ANN.seed)).public_bytes(Encoding.DER)
ANNS_IN_1_1 = "14781c387852e6793fe19b2960564823cc56749d6da88724ab4969365ac967f9"


def holding_anns(private, hashing=None):
    name, day = x509.Name([]), datetime.datetime(2020, 1, 1)
    inside = x509.UnrecognizedExtension(x509.ObjectIdentifier("1.2.3"), ANNS)
    builder = x509.CertificateBuilder(name, name, private.public_key(), 1, day, day)
    return builder.add_extension(inside, False).sign(private, hashing).public_bytes(Encoding.DER)


def showing(der):
    tls = SimpleNamespace(getpeercert=lambda binary_form: der)
    return SimpleNamespace(info=lambda _: tls)


def test_it_is_what_older_releases_accept():
    assert hashlib.sha256(ANNS).hexdigest() == ANNS_IN_1_1 and key_of(showing(ANNS)) == ANN.key


def test_a_players_certificate_inside_another_proves_nothing():
    assert key_of(showing(holding_anns(Ed25519PrivateKey.from_private_bytes(BO.seed)))) == BO.key


def test_any_other_kind_is_refused():
    other = holding_anns(ec.derive_private_key(7, ec.SECP256R1()), SHA256())
    for der in (None, b"", ANNS[:-1], other):
        with pytest.raises(BadData, match="no player's"):
            key_of(showing(der))
