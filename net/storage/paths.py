"""Where files live, and writing one so that a crash leaves the old or the new."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from ..errors import StorageError

_APP = "raider-tui"
BINARY: int = getattr(os, "O_BINARY", 0)
_PATIENCE, _RETRY = 3, 0.01  # seconds for which another program may hold a file; between tries
_T = TypeVar("_T")


def config_folder() -> Path:
    if home := os.environ.get("RAIDER_HOME"):
        return Path(home)
    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    if home := os.environ.get("RAIDER_HOME"):
        return Path(home)
    return platformdirs.user_data_path(_APP, appauthor=False)


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turn a failure to `doing` a file into a sentence."""
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        way = "set RAIDER_HOME to a folder that you can write in"
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause, way = "the disk is full", "free some space"
        elif _may_be_held(error):
            cause, way = "it is protected, or open in another program", f"close that or {way}"
        raise StorageError(f"Cannot {doing} {path} ({cause}): {way}, and try again.") from None


def patiently(action: Callable[[], _T]) -> _T:
    """Open, replace or delete a file, waiting out a virus scanner or an indexer that holds it."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return action()
        except OSError as error:
            if not _may_be_held(error) or time.monotonic() > deadline:
                raise
        time.sleep(_RETRY)


def _may_be_held(error: OSError) -> bool:
    """Only on Windows can one program's open file stand in another's way."""
    return isinstance(error, PermissionError) and sys.platform == "win32"


def read_whole(path: Path) -> bytes:
    return patiently(path.read_bytes)


def sync(handle: int) -> None:
    """Returns once what was written would survive a power cut."""
    os.fsync(handle)
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl

        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
        except OSError as error:
            # A network share has no such call.
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise


def write_whole(path: Path, data: bytes) -> None:
    """Only the file's owner can read it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    with explained("write", path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | BINARY
            with open(os.open(draft, flags, 0o600), "wb") as file:
                file.write(data)
                file.flush()
                sync(file.fileno())
            patiently(lambda: os.replace(draft, path))
        except OSError:
            with suppress(OSError):
                patiently(draft.unlink)
            raise
    _sync_folder(path.parent)


def open_to_append(path: Path) -> int:
    return patiently(lambda: os.open(path, os.O_WRONLY | os.O_APPEND | BINARY))


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


def too_new(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer raider-tui: upgrade this one to open it.")
