"""TLS 1.3. No authority vouches for a certificate: whoever answers signs it in their greeting."""

import ssl
from datetime import datetime
from functools import cache
from pathlib import Path

from filelock import FileLock

from ..storage.paths import explained, patiently, read_whole, write_whole
from .link import Link


def answering_context(path: Path) -> tuple[ssl.SSLContext, bytes]:
    """Also gives the certificate that it shows, which is made if `path` has no usable one."""
    with explained("write", path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.parent / "lock"):
            try:
                return _load(path)
            except (OSError, ValueError):
                write_whole(path, _new_certificate())
                return _load(path)


def _load(path: Path) -> tuple[ssl.SSLContext, bytes]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    patiently(lambda: context.load_cert_chain(path))
    certificate, _, _ = read_whole(path).decode().partition("-----BEGIN PRIVATE KEY")
    return context, ssl.PEM_cert_to_DER_cert(certificate)


def _new_certificate() -> bytes:
    """Older releases accept only these very fields, and must get far enough to say "upgrade"."""
    from cryptography import x509  # 9 MB, which only a machine's first table needs
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    private = Ed25519PrivateKey.generate()
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "raider-tui")])
    valid = datetime(2020, 1, 1), datetime(2120, 1, 1)
    made = x509.CertificateBuilder(name, name, private.public_key(), 1, *valid).sign(private, None)
    key = private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return made.public_bytes(Encoding.PEM) + key


@cache
def calling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def certificate_of(link: Link) -> bytes:
    """The certificate whose private key the machine that we called has proved to hold."""
    tls = link.info("ssl_object")
    return (tls and tls.getpeercert(binary_form=True)) or b""
