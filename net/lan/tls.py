"""TLS 1.3. A machine's certificate holds its signing key, so the handshake proves who answers."""

import datetime
import os
import ssl
import tempfile
from asyncio import sslproto
from functools import cache
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ..errors import BadData
from ..keys import Identity
from ..storage.paths import data_folder, explained
from .link import Link

sslproto.SSLProtocol.max_size = 1 << 15  # asyncio's own buffer is 256 KiB for every connection


def answering_context(identity: Identity) -> ssl.SSLContext:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "raider-tui")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(identity.private.public_key())
        .serial_number(1)
        .not_valid_before(datetime.datetime(2020, 1, 1))
        .not_valid_after(datetime.datetime(2120, 1, 1))
        .sign(identity.private, None)
    )
    # The ssl module reads keys only from files, so this one is written under a passing password.
    password, pem = os.urandom(24).hex().encode(), serialization.Encoding.PEM
    private = identity.private.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    home = data_folder()
    with explained("write in", home), tempfile.TemporaryDirectory(dir=home) as folder:
        path = Path(folder, "certificate.pem")
        path.write_bytes(private + certificate.public_bytes(pem))
        context.load_cert_chain(path, password=password)
    return context


@cache
def calling_context() -> ssl.SSLContext:
    """No authority vouches for a table: the caller checks `key_of` instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def key_of(link: Link) -> bytes:
    """The key that the machine we called has proved to hold."""
    try:
        certificate = link.info("ssl_object").getpeercert(binary_form=True)
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, TypeError, AttributeError, UnsupportedAlgorithm, x509.InvalidVersion):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise BadData("a certificate that is no player's")
    return key.public_bytes_raw()
