"""What the laptop stores of the crowd's game: one file for each table, tournament or big screen."""

import asyncio
import hashlib
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from raider_tui.net.errors import StorageError
from raider_tui.net.storage.paths import data_folder, patiently, read_whole, too_new, write_whole
from raider_tui.net.table.state import Count
from raider_tui.net.tasks import Owner

VERSION = 1
_KEPT = 30 * 24 * 3600  # seconds
_EVENING = 12 * 3600  # seconds without a guess, after which a big screen's crowd is a new one


class _Heading(Struct):
    version: int


class Score(Struct):
    """One person's guesses so far. With no name, they are on no list."""

    name: str = ""
    right: Count = 0
    guesses: Count = 0
    address: str = ""  # of a watcher


class OpenHand(Struct):
    number: Count
    guesses: dict[int, dict[str, bool]] = {}  # by the bid's move, and then by who guessed


class CrowdFile(Struct):
    version: int = VERSION
    scores: dict[str, Score] = {}  # by a seat's key or the SHA-256 of a watcher's token, in hex
    hands: dict[str, OpenHand] = {}  # by table


def folder() -> Path:
    return data_folder() / "crowds"


def read(path: Path) -> CrowdFile:
    try:
        data = read_whole(path)
        if msgspec.json.decode(data, type=_Heading).version > VERSION:
            raise too_new(path)
        return msgspec.json.decode(data, type=CrowdFile)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        raise StorageError(f"The crowd's scores in {path} cannot be read: move it away.") from None


class CrowdStore(Owner):
    """Writes in a thread, so that a crowd's guesses slow no move."""

    def __init__(self, laptop: str, places: list[str]) -> None:
        """It opens the first of `places` that is stored. A big screen's place is empty."""
        super().__init__()
        self.file = CrowdFile()
        self.problem: str | None = None
        self._laptop, self._unreadable = laptop, False
        self._writing: asyncio.Task[None] | None = None
        for path in folder().glob("*.json"):
            _delete_after(_KEPT if places[0] or path != self._path("") else _EVENING, path)
        if stored := next((path for path in map(self._path, places) if path.exists()), None):
            try:
                self.file = read(stored)
            except StorageError as error:
                self.problem, self._unreadable = str(error), True

    def save(self, place: str) -> bool:
        """False if the last write is still going on."""
        if self._writing and not self._writing.done():
            return False
        if not self._unreadable:
            data = msgspec.json.encode(self.file) + b"\n"
            self._writing = self.spawn(self._write(self._path(place), data), finish=True)
        return True

    async def finish(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])

    async def _write(self, path: Path, data: bytes) -> None:
        try:
            await asyncio.to_thread(write_whole, path, data)
            self.problem = None
        except StorageError as error:
            self.problem = str(error)

    def _path(self, place: str) -> Path:
        name = hashlib.sha256(f"{self._laptop}\n{place}".encode()).hexdigest()[:20]
        return folder() / f"{name}.json"


def _delete_after(seconds: float, path: Path) -> None:
    with suppress(OSError, StorageError):
        if time.time() - path.stat().st_mtime > seconds:
            read(path)  # one that cannot be read is left alone
            patiently(path.unlink)
