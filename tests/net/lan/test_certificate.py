"""The certificate is filled into fixed bytes, and only those bytes are taken for one."""

import datetime
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding

from raider_tui.net.errors import BadData
from raider_tui.net.keys import Identity
from raider_tui.net.lan.tls import certificate, key_of

ANN, BO = Identity("Ann", b"a" * 32), Identity("Bo", b"b" * 32)


def built(identity, common_name="raider-tui", extension=None):
    """As release 1.0.0 made it."""
    private = Ed25519PrivateKey.from_private_bytes(identity.seed)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, common_name)])
    builder = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(private.public_key())
        .serial_number(1)
        .not_valid_before(datetime.datetime(2020, 1, 1))
        .not_valid_after(datetime.datetime(2120, 1, 1))
    )
    if extension:
        unknown = x509.UnrecognizedExtension(x509.ObjectIdentifier("1.2.3"), extension)
        builder = builder.add_extension(unknown, critical=False)
    return builder.sign(private, None).public_bytes(Encoding.DER)


def showing(der):
    tls = SimpleNamespace(getpeercert=lambda binary_form: der)
    return SimpleNamespace(info=lambda _: tls)


@pytest.mark.parametrize("identity", [ANN, BO])
def test_it_is_what_the_library_builds(identity):
    assert certificate(identity) == built(identity)
    assert key_of(showing(built(identity))) == identity.key


@pytest.mark.parametrize(
    "der", [None, b"", built(BO, "raider-tux"), built(BO, extension=certificate(ANN))]
)
def test_any_other_is_refused_even_with_a_players_inside_it(der):
    with pytest.raises(BadData, match="no player's"):
        key_of(showing(der))
