"""A night's state as of some point in its file, so that resuming need not fold all of it.

It is only a cache. One that is missing, damaged or not of this very file is passed over.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament.events import VERSION
from raider_tui.engine.tournament.state import Tournament

from ...errors import StorageError
from ...storage.paths import read_whole, write_whole


class Snapshot(Struct, frozen=True):
    size: int  # the bytes of the file that it stands for
    checksum: int  # of those
    state: Tournament
    version: int = VERSION


def save(log: Path, snapshot: Snapshot) -> None:
    body = msgspec.msgpack.encode(snapshot)
    with suppress(StorageError):
        write_whole(_path(log), _checksum(body) + body)


def load(log: Path, data: bytes) -> Snapshot | None:
    """`data` is all that the night's file holds."""
    with suppress(OSError, msgspec.DecodeError, RaiderError):
        stored = read_whole(_path(log))
        if stored[:4] == _checksum(stored[4:]):
            found = msgspec.msgpack.decode(stored[4:], type=Snapshot)
            same = found.size <= len(data) and found.version == VERSION
            if same and zlib.crc32(memoryview(data)[: found.size]) == found.checksum:
                return found
    return None


def _path(log: Path) -> Path:
    return log.with_suffix(".snapshot")


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4)
