"""The two kinds of file that hold secrets: a person's key, and their seat at one table."""

import os
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from msgspec import Struct

from raider_tui.engine.fair import digest

from ..codec import pack, unpack
from ..errors import BadData, StorageError
from ..keys import KEY_SIZE, Identity, Key
from ..protocol.replica import PrivateState
from .paths import data_folder, explained, read_whole, too_new, write_whole

KEY_VERSION, SEAT_VERSION = 1, 2


class _Versioned(Struct, frozen=True):
    version: int

    def __repr__(self) -> str:
        return type(self).__name__


class KeyFile(_Versioned, frozen=True):
    name: str
    seed: Key


class SeatFile(_Versioned, frozen=True):
    name: str
    seat: PrivateState
    code: str | None = None
    solo: bool = False


T = TypeVar("T", bound=_Versioned)


def read_secrets(path: Path, kind: type[T]) -> T:
    with explained("read", path):
        data = read_whole(path)
    try:
        if unpack(data, _Versioned).version > (KEY_VERSION if kind is KeyFile else SEAT_VERSION):
            raise too_new(path)
        return unpack(data, kind)
    except BadData:
        raise StorageError(f"{path} is damaged: move it away, and try again.") from None


def key_path(name: str) -> Path:
    # A hash, since a name may hold anything that a file's name may not.
    return data_folder() / "keys" / f"{digest('name', name.casefold()).hex()[:20]}.key"


def identity_of(name: str) -> Identity:
    """Made on first use. Each name on a machine is a player of its own."""
    path = key_path(name)
    if not os.path.exists(path):
        with explained("write", path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.parent / "lock"):
                if not path.exists():
                    write_whole(path, pack(KeyFile(KEY_VERSION, name, os.urandom(KEY_SIZE))))
    return Identity(name, read_secrets(path, KeyFile).seed)


def machine_id() -> bytes:
    """Tells a table that two names are used on one machine. It comes from a key with no name."""
    return identity_of("").key[:8]
