"""One machine's copy of one table: a folder with the log and, for a member, the seat."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..codec import pack, unpack
from ..errors import BadData, StorageError, TableError
from ..keys import Identity
from ..protocol.log import Entry, Record, follow, start_from
from ..protocol.replica import PrivateState, Store
from ..protocol.statements import Proof
from ..table import acts
from ..table.reducer import HOST
from .journal import Caught, Confirmed, Cut, Journal, JournalWriter, Wrote, read_journal, unbroken
from .paths import data_folder, explained, patiently, write_whole
from .secrets import SEAT_VERSION, SeatFile, read_secrets

WATCHED = "watched"
_LOOK_BACK = 256  # confirmed entries to take up again, for machines that were a little behind


def folder_of(table_id: str, key: bytes | None) -> Path:
    return data_folder() / "tables" / f"{table_id}-{key.hex()[:16] if key else WATCHED}"


def lock_folder(folder: Path, busy: str) -> FileLock:
    """Makes the folder if need be. Raises `TableError(busy)` if it is held, or `StorageError`."""
    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    with explained("write in", folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise TableError(busy) from None
    return lock


class TableStore(Store):
    """With no identity it is a spectator's, whose log nobody relies on."""

    def __init__(
        self, table_id: str, identity: Identity | None, code: str | None = None, solo: bool = False
    ) -> None:
        self.path = folder_of(table_id, identity.key if identity else None)
        self._identity = identity
        self._new = not os.path.exists(self.path)
        busy = "You are at this table in another window: use that one, or another --name."
        self._lock = lock_folder(self.path, busy)
        try:
            kept = self.path / "seat"
            stored = read_secrets(kept, SeatFile) if kept.exists() else None
            self._writer = JournalWriter(self.path / "log")
        except StorageError:
            self._lock.release()
            raise
        self.seat = stored.seat if stored else PrivateState()
        self.code = code or (stored.code if stored else None)
        self.solo = stored.solo if stored else solo
        self.notice = self._writer.notice
        self.proof = self._writer.journal.proof
        self._confirmed = self._writer.journal.confirmed

    def stored(self) -> tuple[list[Record], int]:
        """The records to take up, and how far they are confirmed."""
        journal = self._writer.journal
        self._writer.journal = journal._replace(entries=[])
        return latest_records(journal, self._writer.path, _LOOK_BACK), journal.confirmed

    def append(self, entry: Entry) -> None:
        if entry.index > self._confirmed:  # a spectator may be sent what it saw on another visit
            self._writer.add(Wrote(entry))

    def cut(self, last: int) -> None:
        self._writer.add(Cut(max(last, self._confirmed)))

    def confirm(self, index: int) -> None:
        if index > self._confirmed:
            self._confirmed = index
            self._writer.add(Confirmed(index))

    def save_seat(self, seat: PrivateState) -> None:
        if self._identity:
            kept = SeatFile(SEAT_VERSION, self._identity.name, seat, self.code, self.solo)
            write_whole(self.path / "seat", pack(kept))

    def save_proof(self, proof: Proof) -> None:
        self._writer.add(Caught(proof))

    def history(self) -> list[Entry]:
        try:
            return unbroken(read_journal(self._writer.path).entries)
        except StorageError:
            return []

    def flush(self, durable: bool) -> None:
        self._writer.flush(durable and self._identity is not None)

    def close(self, unused: bool = False) -> None:
        if self._lock.is_locked:
            self._writer.close()
            self._lock.release()
            if unused and self._new:
                with suppress(OSError):
                    patiently(lambda: shutil.rmtree(self.path))


def latest_records(journal: Journal, path: Path, look_back: int = 0) -> list[Record]:
    """The end of a stored log, checked, from a confirmed checkpoint with no dice out."""
    entries = unbroken(journal.entries)
    if not entries or entries[0].index > journal.confirmed:
        return []
    try:
        back = range(journal.confirmed - look_back - entries[0].index, 0, -1)
        start = next((at for at in back if _at_rest(entries[at])), 0)
        records = [start_from(entries[start])]
        for entry in entries[start + 1 :]:
            records.append(follow(records[-1], entry))
    except BadData as error:
        raise StorageError(f"{path} holds {error}: move its folder away, and join again.") from None
    return records


def _at_rest(entry: Entry) -> bool:
    act = unpack(entry.signed.act, acts.Act) if entry.signed.author == HOST else None
    return isinstance(act, acts.Checkpoint) and not act.table.in_hand
