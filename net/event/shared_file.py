"""Versioned JSON files: reading one, and sharing one between the screens on a machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from filelock import FileLock
from msgspec import Struct

from ..errors import StorageError
from ..storage.paths import read_whole, write_whole

_LOCK_WAIT = 1  # seconds


class Versioned(Struct):
    version: int


_T = TypeVar("_T", bound=Versioned)
_S = TypeVar("_S")


def read_versioned(
    path: Path,
    kind: type[_S],
    version: int,
    what: str,
    migrate: Callable[[bytes], _S] | None = None,
) -> _S | None:
    """None if there is no such file. Raises a `StorageError`, in which `what` names the content."""
    try:
        data = read_whole(path)
        found = msgspec.json.decode(data, type=Versioned).version
        if found > version:
            raise StorageError(f"{path} is from a newer raider-tui: upgrade to keep {what}.")
        return (
            migrate(data) if migrate and found < version else msgspec.json.decode(data, type=kind)
        )
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        raise StorageError(f"{path} cannot be read: move it away to keep {what}.") from None


class SharedFile(Generic[_T]):
    """Trouble with the file is told in `problem`, and `content` lives on in memory.

    `what` names the content in those sentences. `migrate` reads an earlier version's bytes.
    """

    def __init__(
        self, path: Path, what: str, empty: _T, migrate: Callable[[bytes], _T] | None = None
    ) -> None:
        self.path, self.content = path, empty
        self.problem: str | None = None
        self._what, self._migrate = what, migrate
        self._unsaved = False
        self._seen: tuple[int, int] | None = None
        self.reload()

    def reload(self) -> bool:
        """Read the file if it has changed on disk. Returns whether it had."""
        seen, self._seen = self._seen, self._stamp()
        if seen == self._seen or self._unsaved:
            return False
        try:
            self.content, self.problem = self._read(), None
        except StorageError as error:
            self.problem = str(error)
        return True

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Read, change and write under a lock. A file that cannot be read is never replaced."""
        lock = FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_WAIT)
        self.problem = None
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            stored = self._read()
            if not self._unsaved:
                self.content = stored
        except StorageError as error:
            self.problem = str(error)
        except OSError as error:
            self.problem = (
                f"The {self._what} cannot be saved in {self.path.parent} "
                f"({error.strerror or 'it is in use'}): they last until this screen closes."
            )
        try:
            yield
            if not self.problem:
                write_whole(self.path, self.encoded())
                self._seen = self._stamp()
        except StorageError as error:
            self.problem = str(error)
        finally:
            self._unsaved = self.problem is not None
            lock.release()

    @contextmanager
    def changing(self) -> Iterator[_T]:
        """As `editing`, but raises `StorageError` if the change is not kept."""
        with self.editing():
            yield self.content
        if self.problem:
            raise StorageError(self.problem)

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self.content), indent=1) + b"\n"

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_mtime_ns

    def _read(self) -> _T:
        held = self.content
        return (
            read_versioned(self.path, type(held), held.version, self._what, self._migrate) or held
        )
