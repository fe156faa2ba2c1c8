"""TLS 1.3. A machine's certificate holds its signing key, so the handshake proves who answers."""

import base64
import ssl
import tempfile
from asyncio import sslproto
from functools import cache, lru_cache
from pathlib import Path

from ..errors import BadData
from ..keys import KEY_SIZE, Identity
from ..storage.paths import data_folder, explained
from .link import Link

sslproto.SSLProtocol.max_size = 1 << 15  # asyncio's own buffer is 256 KiB for every connection

# Every machine's certificate is the same DER but for its key and signature. Filling those in
# spares each start the 60 ms and 11 MB of `cryptography`. A test compares the bytes with its own.
_START = bytes.fromhex("3081d8")
_ED25519 = bytes.fromhex("300506032b6570")
_NAME = bytes.fromhex("30153113301106035504030c0a") + b"raider-tui"
_BEFORE_KEY = b"".join(
    [
        bytes.fromhex("30818b a003020102 020101"),  # version 3, serial number 1
        _ED25519,
        _NAME,
        b"\x30\x20\x17\x0d200101000000Z\x18\x0f21200101000000Z",  # valid from 2020 to 2120
        _NAME,
        bytes.fromhex("302a") + _ED25519 + bytes.fromhex("032100"),
    ]
)
_BEFORE_SIGNATURE = _ED25519 + bytes.fromhex("034100")
_BEFORE_SEED = bytes.fromhex("302e 020100") + _ED25519 + bytes.fromhex("0422 0420")  # RFC 8410


def certificate(identity: Identity) -> bytes:
    body = _BEFORE_KEY + identity.key
    return _START + body + _BEFORE_SIGNATURE + identity.sign(body)


@lru_cache(1)  # a tournament's tables share one
def answering_context(identity: Identity) -> ssl.SSLContext:
    pem = _pem("PRIVATE KEY", _BEFORE_SEED + identity.seed)
    pem += _pem("CERTIFICATE", certificate(identity))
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
        path.write_bytes(pem.encode())
        context.load_cert_chain(path)
    return context


def _pem(label: str, der: bytes) -> str:
    return f"-----BEGIN {label}-----\n{base64.encodebytes(der).decode()}-----END {label}-----\n"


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
    tls, start = link.info("ssl_object"), _START + _BEFORE_KEY
    shown: bytes = (tls and tls.getpeercert(binary_form=True)) or b""
    if not shown.startswith(start):  # so the key is taken from where TLS took it
        raise BadData("a certificate that is no player's")
    return shown[len(start) :][:KEY_SIZE]
