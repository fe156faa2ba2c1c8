"""The organiser's file: a header line, then checksummed JSON lines that are only ever appended.

The first record holds the plan and the organiser's secrets. Each later one holds the events of
one step, so a crash keeps all of a step or none. A file of version 1 gets today's header when it
is first added to. Its records stay as they are, and each is folded by the rules of its version.
"""

import os
import re
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from filelock import FileLock
from msgspec import Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean
from raider_tui.engine.tournament.events import VERSION, Event
from raider_tui.engine.tournament.plan import Plan
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.state import Match, Tournament

from ...errors import StorageError, TableError
from ...keys import KEY_SIZE, Key
from ...storage.paths import (
    data_folder,
    explained,
    open_to_append,
    read_whole,
    sync,
    too_new,
    write_whole,
)
from ...storage.table_store import lock_folder
from ...table.state import TableId
from . import snapshot

_HEADER = b"raider-tui tournament %d\n"
_ANY_HEADER = re.compile(rb"raider-tui tournament (\d{1,6})\n")
_SUFFIX = ".log"
_SAME_EVENING = 12 * 3600  # seconds
_CLOCK_SLACK = 60  # seconds by which a file may be from the future, and still count as recent
_SNAPSHOT_EVERY = 100  # records of a night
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


class LedgerRecord(Struct, frozen=True):
    clock: float
    events: Sequence[Event]


class _StoredRecord(LedgerRecord, frozen=True):
    version: int = 1


class StoredEvent(NamedTuple):
    path: Path
    founding: Founding
    tournament: Tournament
    size: int  # bytes that are whole
    torn: bool  # the last record was cut short, as by a crash
    version: int = VERSION  # of its header
    checksum: int = 0  # of the bytes that are whole
    folded: int = 0  # records that no snapshot covers

    @property
    def unfinished(self) -> bool:
        return bool(self.tournament.entrants) and self.tournament.phase != "over"


def create(founding: Founding) -> Path:
    path = data_folder() / "tournaments" / f"{founding.id}{_SUFFIX}"
    write_whole(path, _HEADER % VERSION + _line(founding))
    return path


def create_new(id: str, plan: Plan, code: str | None) -> StoredEvent:
    """Stores a new event, with secrets of its own."""
    seed, secret = os.urandom(16).hex(), os.urandom(KEY_SIZE)
    return read(create(Founding(id, int(time.time()), plan, seed, secret, code)))


def read(path: Path, hear: Callable[[Tournament], None] | None = None) -> StoredEvent:
    """`hear` is given the state after every record."""
    with explained("read", path):
        data = read_whole(path)
    header = _ANY_HEADER.match(data)
    if not header:
        raise StorageError(f"{path} is not a raider-tui tournament: move the file away.")
    if int(header[1]) > VERSION:
        raise too_new(path)
    start = data.find(b"\n", header.end()) + 1 or len(data)
    founding = _decode(path, 2, data[header.end() : start], Founding)
    tournament = Tournament(founding.plan, founding.seed)
    if founding.plan.night and not hear and (cached := snapshot.load(path, data)):
        tournament, start = cached.state, cached.size
    rest = data[start:].splitlines(keepends=True)
    torn = bool(rest) and not _is_whole(rest[-1])
    size = len(data) - (len(rest.pop()) if torn else 0)
    for number, line in enumerate(rest, data.count(b"\n", 0, start) + 1):
        record = _decode(path, number, line, _StoredRecord)
        try:
            for event in record.events:
                tournament = apply(tournament, event, record.clock, record.version)
        except RaiderError:
            raise _damaged(path, number) from None
        if hear:
            hear(tournament)
    checksum = zlib.crc32(memoryview(data)[:size])
    return StoredEvent(path, founding, tournament, size, torn, int(header[1]), checksum, len(rest))


def every_game(stored: StoredEvent) -> list[Match]:
    """In the order of their opening. A night's state keeps only the latest."""
    if len(stored.tournament.matches) >= stored.tournament.night.tables:
        return list(stored.tournament.matches)
    games: dict[int, Match] = {}
    read(stored.path, lambda state: games.update((match.number, match) for match in state.matches))
    return list(games.values())


def paths() -> list[Path]:
    """Every tournament's file, the one last written first.

    One from the future was written while the clock was fast, and comes after the others.
    """

    def recency(path: Path) -> tuple[bool, int, str]:
        with explained("read", path):
            written = int(path.stat().st_mtime)
        return written <= time.time() + _CLOCK_SLACK, written, path.name

    return sorted((data_folder() / "tournaments").glob(f"*{_SUFFIX}"), key=recency, reverse=True)


def readable() -> Iterator[StoredEvent]:
    """In the order of `paths`, passing over any that is damaged."""
    for path in paths():
        with suppress(StorageError):
            yield read(path)


def latest(night: bool | None = None) -> StoredEvent | None:
    """The last to be run that anyone has entered. Raises `StorageError` if that is damaged.

    A sign-up that was opened in place of `--resume` does not hide the tournament that it cut into.
    With `night`, only nights count, or only tournaments.
    """
    newest = None
    for path in paths():
        stored = read(path)
        if night not in (None, stored.founding.plan.night):
            continue
        if stored.tournament.phase != "signup":
            return stored
        if stored.tournament.entrants:
            return _interrupted_by(stored) or stored
        newest = newest or stored
    return newest


def choose(wanted: str | None, night: bool | None = None) -> StoredEvent | None:
    """The tournament whose id is or starts with `wanted`, or with no id the latest.

    Raises a `RaiderError` for an id that fits none or several.
    """
    if not wanted:
        return latest(night)
    found = [path for path in paths() if path.stem.startswith(wanted.strip().lower())]
    if len(found) != 1:
        how_many = f"{'More than one' if found else 'No'} {'night' if night else 'tournament'}"
        raise TableError(
            f'{how_many} on this machine has an id that starts "{clean(wanted, 40)}": '
            "raider-tui results --list prints them."
        )
    return read(found[0])


def left_unfinished(night: bool = False) -> StoredEvent | None:
    """The tournament that `--resume` would go on with, if it is unfinished."""
    with suppress(StorageError):
        stored = latest(night)
        return stored if stored and stored.unfinished else None
    return None


def _interrupted_by(sign_up: StoredEvent) -> StoredEvent | None:
    alike = (each for each in readable() if each.founding.plan.night == sign_up.founding.plan.night)
    begun = next((each for each in alike if each.tournament.phase != "signup"), None)
    if not begun or not begun.unfinished:
        return None
    return begun if abs(sign_up.founding.time - begun.founding.time) < _SAME_EVENING else None


def organiser_lock() -> FileLock:
    """One tournament runs from a folder at a time."""
    return lock_folder(
        data_folder() / "tournaments",
        "A tournament or a night is already being run in another window on this "
        "machine: use that one, or quit it first.",
    )


class Writer:
    def __init__(self, stored: StoredEvent) -> None:
        self._path, self._size = stored.path, stored.size
        self._handle: int | None = None
        self._night = stored.tournament if stored.founding.plan.night else None
        self._checksum, self._unsaved = stored.checksum, stored.folded
        if stored.version == VERSION:
            with explained("write", self._path):
                self._handle = open_to_append(self._path)

    def append(self, record: LedgerRecord) -> None:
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
        self._checksum = zlib.crc32(line, self._checksum)
        self._keep_snapshot(record)

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)

    def _keep_snapshot(self, record: LedgerRecord) -> None:
        if not self._night:
            return
        for event in record.events:
            self._night = apply(self._night, event, record.clock)
        self._unsaved += 1
        if self._unsaved >= _SNAPSHOT_EVERY:
            self._unsaved = 0
            snapshot.save(self._path, snapshot.Snapshot(self._size, self._checksum, self._night))

    def _upgrade(self) -> int:
        """Gives the file today's header, so that an older release asks to be upgraded."""
        header, _, records = read_whole(self._path).partition(b"\n")
        records = records[: self._size - len(header) - 1]
        write_whole(self._path, _HEADER % VERSION + records)
        self._size = len(_HEADER % VERSION + records)
        return open_to_append(self._path)


def _line(record: Founding | LedgerRecord) -> bytes:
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
