"""Where files live, and writing one so that a crash leaves the old or the new."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import StorageError

_APP = "raider-tui"
BINARY: int = getattr(os, "O_BINARY", 0)


def config_folder() -> Path:
    if home := os.environ.get("RAIDER_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    if home := os.environ.get("RAIDER_HOME"):
        return Path(home)
    import platformdirs

    return platformdirs.user_data_path(_APP, appauthor=False)


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turn a failure to `doing` a file into a sentence."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cause = "the disk is full" if full else (error.strerror or str(error)).lower()
        way = "free some space" if full else "set RAIDER_HOME to a folder that you can write in"
        raise StorageError(f"Cannot {doing} {path} ({cause}): {way}, and try again.") from None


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
                os.fsync(file.fileno())
            os.replace(draft, path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def too_new(path: Path) -> StorageError:
    return StorageError(f"{path} was written by a newer raider-tui: upgrade this one to open it.")
