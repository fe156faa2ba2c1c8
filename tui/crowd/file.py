"""What the laptop stores of the crowd's game: one file for each table, tournament or big screen."""

import asyncio
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from raider_tui.engine.text import NAME_LENGTH, clean
from raider_tui.net.errors import StorageError
from raider_tui.net.event.shared_file import read_versioned
from raider_tui.net.storage.paths import data_folder, patiently, write_whole
from raider_tui.net.table.state import Count
from raider_tui.net.tasks import Owner

VERSION = 1
_KEPT = 30 * 24 * 3600  # seconds
_EVENING = 12 * 3600  # seconds without a guess, after which a big screen's crowd is a new one


class GuessScore(Struct):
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
    scores: dict[str, GuessScore] = {}  # by a seat's key or a watcher's token's SHA-256, in hex
    hands: dict[str, OpenHand] = {}  # by table


def folder() -> Path:
    return data_folder() / "crowds"


def read(path: Path) -> CrowdFile:
    return read_versioned(path, CrowdFile, VERSION, "the crowd's scores") or CrowdFile()


def stored_guessers() -> list[str]:
    """Those who have guessed in the last day through this machine, for moderating their names."""
    names = []
    for path in folder().glob("*.json"):
        with suppress(OSError, StorageError):
            if time.time() - path.stat().st_mtime < 24 * 3600:
                names += [clean(score.name, NAME_LENGTH) for score in read(path).scores.values()]
    return list(filter(None, names))


class CrowdStore(Owner):
    """Writes in a thread, so that a crowd's guesses slow no move. Closing waits for it."""

    def __init__(self, laptop: str, places: Callable[[], list[str]]) -> None:
        """It opens the first of `places` that is stored, and writes the first. A TV's is empty."""
        super().__init__()
        self.file = CrowdFile()
        self.problem: str | None = None
        self._laptop, self._places, self._unreadable = laptop, places, False
        self._due: Path | None = None  # where it is to be written next
        self._writing = False
        for path in folder().glob("*.json"):
            _delete_after(_KEPT if places()[0] or path != self._path("") else _EVENING, path)
        if stored := next((path for path in map(self._path, places()) if path.exists()), None):
            try:
                self.file = read(stored)
            except StorageError as error:
                self.problem, self._unreadable = str(error), True

    def save(self) -> None:
        self._due = self._path(self._places()[0])
        if not (self._writing or self._unreadable):
            self._writing = True
            self.spawn(self._write(), finish=True)

    async def _write(self) -> None:
        try:
            while path := self._due:
                self._due = None
                await asyncio.to_thread(write_whole, path, msgspec.json.encode(self.file) + b"\n")
                self.problem = None
        except StorageError as error:
            self.problem = str(error)
        finally:
            self._writing = False

    def _path(self, place: str) -> Path:
        name = hashlib.sha256(f"{self._laptop}\n{place}".encode()).hexdigest()[:20]
        return folder() / f"{name}.json"


def _delete_after(seconds: float, path: Path) -> None:
    with suppress(OSError, StorageError):
        if time.time() - path.stat().st_mtime > seconds:
            read(path)  # one that cannot be read is left alone
            patiently(path.unlink)
