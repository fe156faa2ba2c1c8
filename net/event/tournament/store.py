"""The organiser's file: a header line, then checksummed JSON lines that are only ever appended.

The first record holds the plan and the organiser's secrets. Each later one holds the events of
one step, so a crash keeps all of a step or none. A file of version 1 gets today's header when it
is first added to. Its records stay as they are, and each is folded by the rules of its version.
"""

import os
import re
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean
from raider_tui.engine.tournament.events import VERSION, Event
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

_HEADER = b"raider-tui tournament %d\n"
_ANY_HEADER = re.compile(rb"raider-tui tournament (\d{1,6})\n")
_SUFFIX = ".log"
_SAME_EVENING = 12 * 3600  # seconds
_CLOCK_SLACK = 60  # seconds by which a file may be from the future, and still count as recent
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


class _StoredRecord(Record, frozen=True):
    version: int = 1


class Stored(NamedTuple):
    path: Path
    founding: Founding
    tournament: Tournament
    size: int  # bytes that are whole
    torn: bool  # the last record was cut short, as by a crash
    version: int = VERSION  # of its header

    @property
    def unfinished(self) -> bool:
        return bool(self.tournament.entrants) and self.tournament.phase != "over"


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
        record = _decode(path, number, line, _StoredRecord)
        try:
            for event in record.events:
                tournament = apply(tournament, event, record.clock, record.version)
        except RaiderError:
            raise _damaged(path, number) from None
    return Stored(path, founding, tournament, size, torn, int(header[1]))


def paths() -> list[Path]:
    """Every tournament's file, the one last written first.

    One from the future was written while the clock was fast, and comes after the others.
    """

    def recency(path: Path) -> tuple[bool, int, str]:
        with explained("read", path):
            written = int(path.stat().st_mtime)
        return written <= time.time() + _CLOCK_SLACK, written, path.name

    return sorted((data_folder() / "tournaments").glob(f"*{_SUFFIX}"), key=recency, reverse=True)


def readable() -> Iterator[Stored]:
    """In the order of `paths`, passing over any that is damaged."""
    for path in paths():
        with suppress(StorageError):
            yield read(path)


def latest() -> Stored | None:
    """The last to be run that anyone has entered. Raises `StorageError` if that is damaged.

    A sign-up that was opened in place of `--resume` does not hide the tournament that it cut into.
    """
    newest = None
    for path in paths():
        stored = read(path)
        if stored.tournament.matches:
            return stored
        if stored.tournament.entrants:
            return _interrupted_by(stored) or stored
        newest = newest or stored
    return newest


def choose(wanted: str | None) -> Stored | None:
    """The tournament whose id is or starts with `wanted`, or with no id the latest.

    Raises a `RaiderError` for an id that fits none or several.
    """
    if not wanted:
        return latest()
    found = [path for path in paths() if path.stem.startswith(wanted.strip().lower())]
    if len(found) != 1:
        how_many = "More than one tournament" if found else "No tournament"
        raise TableError(
            f'{how_many} on this machine has an id that starts "{clean(wanted, 40)}": '
            "raider-tui results --list prints them."
        )
    return read(found[0])


def left_unfinished() -> Stored | None:
    """The tournament that `--resume` would go on with, if it is unfinished."""
    with suppress(StorageError):
        stored = latest()
        return stored if stored and stored.unfinished else None
    return None


def _interrupted_by(sign_up: Stored) -> Stored | None:
    begun = next((each for each in readable() if each.tournament.matches), None)
    if not begun or not begun.unfinished:
        return None
    return begun if abs(sign_up.founding.time - begun.founding.time) < _SAME_EVENING else None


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
        self._handle: int | None = None
        if stored.version == VERSION:
            with explained("write", self._path):
                self._handle = open_to_append(self._path)

    def append(self, record: Record) -> None:
        """Returns once the record is on the disk. Raises `StorageError`, having kept none of it."""
        line = rest = _line(_StoredRecord(record.clock, record.events, VERSION))
        with explained("write", self._path):
            if self._handle is None:
                self._handle = self._upgrade()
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
        if self._handle is not None:
            os.close(self._handle)

    def _upgrade(self) -> int:
        """Gives the file today's header, so that an older release asks to be upgraded."""
        header, _, records = read_whole(self._path).partition(b"\n")
        records = records[: self._size - len(header) - 1]
        write_whole(self._path, _HEADER % VERSION + records)
        self._size = len(_HEADER % VERSION + records)
        return open_to_append(self._path)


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
