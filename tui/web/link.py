"""The token in a private table's link.

It is made from the table's code and a key that never leaves this machine. So it is the same after
a restart, says nothing about the code, and does not open a later table with another code.
"""

import base64
import hmac
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from raider_tui.net.event.shared_file import read_versioned
from raider_tui.net.lan.code import tidy_code
from raider_tui.net.storage.paths import write_whole

KEY_BYTES = 32
_TOKEN_BYTES = 15  # 120 bits: any more, and the QR code grows a size


class _KeyFile(Struct):
    version: Literal[1]
    key: Annotated[bytes, Meta(min_length=KEY_BYTES)]


def token_for(code: str, key: bytes) -> str:
    digest = hmac.digest(key, tidy_code(code).encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:_TOKEN_BYTES]).decode()


def stored_key(path: Path) -> bytes:
    """Made on first use. A file that cannot be read is never replaced."""
    if not (file := read_versioned(path, _KeyFile, 1, "the phones' link")):
        file = _KeyFile(1, secrets.token_bytes(KEY_BYTES))
        write_whole(path, msgspec.json.encode(file) + b"\n")
    return file.key
