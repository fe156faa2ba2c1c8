"""TLS 1.3. A machine's certificate holds its signing key, so the handshake proves who answers."""

import ssl
import tempfile
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ..errors import BadData
from ..keys import Identity
from ..storage.paths import data_folder, explained
from .link import Link


def certificate(private: Ed25519PrivateKey) -> x509.Certificate:
    """Older releases accept only these very fields, and must get far enough to say "upgrade"."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "raider-tui")])
    valid = datetime(2020, 1, 1), datetime(2120, 1, 1)
    return x509.CertificateBuilder(name, name, private.public_key(), 1, *valid).sign(private, None)


@lru_cache(1)
def answering_context(identity: Identity) -> ssl.SSLContext:
    private = Ed25519PrivateKey.from_private_bytes(identity.seed)
    pem = private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # The ssl module reads keys only from files. This folder is as private as the key's own.
    home = data_folder()
    with (
        explained("write in", home),
        # On Windows a virus scanner may still hold the file.
        tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as folder,
    ):
        path = Path(folder, "certificate.pem")
        path.write_bytes(pem + certificate(private).public_bytes(Encoding.PEM))
        context.load_cert_chain(path)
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
    tls = link.info("ssl_object")
    shown: bytes = (tls and tls.getpeercert(binary_form=True)) or b""
    try:
        key = x509.load_der_x509_certificate(shown).public_key()
    except (ValueError, x509.InvalidVersion, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise BadData("a certificate that is no player's")
    return key.public_bytes_raw()
