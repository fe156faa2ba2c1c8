"""The organiser's file: a header line, then checksummed JSON lines that are only ever appended.

The first record holds the plan and the organiser's secrets. Each later one holds the events of
one step, so a crash keeps all of a step or none.
"""

import os
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament.events import Event
from raider_tui.engine.tournament.plan import Plan
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.state import Tournament

from ...errors import StorageError, TableError
from ...keys import Key
from ...storage.paths import (
    data_folder,
    explained,
    open_to_append,
    read_whole,
    sync,
    too_new,
    write_whole,
)
from ...table.state import TableId

VERSION = 1
_HEADER = b"raider-tui tournament %d\n"
_ANY_HEADER = re.compile(rb"raider-tui tournament (\d{1,6})\n")
_SUFFIX = ".log"
_T = TypeVar("_T")


class Founding(Struct, frozen=True):
    id: TableId
    time: int  # by the calendar, in seconds
    plan: Plan
    seed: str  # of the draw
    secret: Key  # of the organiser's key
    code: str | None = None

    def __repr__(self) -> str:
        return f"Founding({self.id})"


class Record(Struct, frozen=True):
    clock: float
    events: Sequence[Event]


class Stored(NamedTuple):
    path: Path
    founding: Founding
    tournament: Tournament
    size: int  # bytes that are whole
    torn: bool  # the last record was cut short, as by a crash


def create(founding: Founding) -> Path:
    path = data_folder() / "tournaments" / f"{founding.id}{_SUFFIX}"
    write_whole(path, _HEADER % VERSION + _line(founding))
    return path


def read(path: Path) -> Stored:
    with explained("read", path):
        data = read_whole(path)
    header = _ANY_HEADER.match(data)
    if not header:
        raise StorageError(f"{path} is not a raider-tui tournament: move the file away.")
    if int(header[1]) > VERSION:
        raise too_new(path)
    first, *rest = data[header.end() :].splitlines(keepends=True) or [b""]
    torn = bool(rest) and not _is_whole(rest[-1])
    size = len(data) - (len(rest.pop()) if torn else 0)
    founding = _decode(path, 2, first, Founding)
    tournament = Tournament(founding.plan, founding.seed)
    for number, line in enumerate(rest, 3):
        record = _decode(path, number, line, Record)
        try:
            for event in record.events:
                tournament = apply(tournament, event, record.clock)
        except RaiderError:
            raise _damaged(path, number) from None
    return Stored(path, founding, tournament, size, torn)


def latest() -> Stored | None:
    """The newest that anyone has entered, so that a false start does not hide the real one."""
    newest = None
    for path in sorted((data_folder() / "tournaments").glob(f"*{_SUFFIX}"), reverse=True):
        stored = read(path)
        if stored.tournament.entrants:
            return stored
        newest = newest or stored
    return newest


class OrganiserLock:
    """One tournament runs from a folder at a time."""

    def __init__(self) -> None:
        folder = data_folder() / "tournaments"
        self._lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
        with explained("write in", folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                raise TableError(
                    "A tournament is already being run in another window on this machine: "
                    "use that one, or quit it first."
                ) from None

    def release(self) -> None:
        self._lock.release()


class Writer:
    def __init__(self, stored: Stored) -> None:
        self._path, self._size = stored.path, stored.size
        with explained("write", self._path):
            self._handle = open_to_append(self._path)

    def append(self, record: Record) -> None:
        """Returns once the record is on the disk. Raises `StorageError`, having kept none of it."""
        line = rest = _line(record)
        with explained("write", self._path):
            try:
                os.ftruncate(self._handle, self._size)  # a torn record would hide those after it
                while rest:
                    rest = rest[os.write(self._handle, rest) :]
                sync(self._handle)
            except OSError:
                with suppress(OSError):
                    os.ftruncate(self._handle, self._size)
                raise
        self._size += len(line)

    def close(self) -> None:
        os.close(self._handle)


def _line(record: Founding | Record) -> bytes:
    return _with_checksum(msgspec.json.encode(record))


def _with_checksum(body: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(body), body)


def _is_whole(line: bytes) -> bool:
    return line == _with_checksum(line[9:-1])


def _decode(path: Path, number: int, line: bytes, kind: type[_T]) -> _T:
    with suppress(msgspec.DecodeError):
        if _is_whole(line):
            return msgspec.json.decode(line[9:], type=kind)
    raise _damaged(path, number)


def _damaged(path: Path, line: int) -> StorageError:
    return StorageError(
        f"Line {line} of {path} is damaged: keep a copy, then delete that line and all after it "
        "to go on from before it, or move the file away."
    )
