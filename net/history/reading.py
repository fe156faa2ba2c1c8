"""Reading a table's stored logs as one: what a copy lacks or has wrong, another may have."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from raider_tui.engine.errors import RaiderError

from ..codec import unpack
from ..errors import MISFIT, BadData
from ..protocol.log import Entry, Record, chain_of, follow, start_from
from ..storage.journal import read_journal
from ..table import reducer
from ..table.acts import Act
from ..view import Change


class Suspect(Exception):
    """A skim met something that only a full check can place."""


class Copies:
    """The confirmed entries of every copy of one table's log."""

    def __init__(self, table: str, logs: Sequence[Path], confirmed: int = 0) -> None:
        """`confirmed` is an entry that is known to be, whatever the logs say."""
        self._table = table
        self._entries: dict[int, dict[Entry, list[Path]]] = {}
        self.damage: dict[Path, str] = {}  # a sentence on each log's first fault
        for log in logs:
            try:
                journal = read_journal(log, salvage=True)
            except RaiderError as error:
                self.damage[log] = str(error)
                continue
            if journal.damage:
                self.blame(log, "a record fails its checksum")
            for entry in journal.entries:
                if entry.index <= max(journal.confirmed, confirmed):
                    self._entries.setdefault(entry.index, {}).setdefault(entry, []).append(log)

    def check(self, first: int = 0, last: int | None = None) -> Iterator[Change]:
        """The entries that pass every check. After a fault, the next checkpoint is trusted.

        It starts at the latest checkpoint that is not after `first`.
        """
        indices = sorted(index for index in self._entries if last is None or index <= last)
        start = next((i for i in reversed(indices) if i <= first and self._starts(i)), 0)
        held: Record | None = None
        for index in (index for index in indices if index >= start):
            before = held if held and held.seq == index - 1 else None
            for entry, logs in self._entries[index].items():
                record = self._checked(before, entry)
                if record and not (held and held.seq == index):
                    held = record
                    yield record.change_from(before)
                else:
                    for log in logs:
                        self.blame(log, f"entry {index} fails its checks")

    def skim(self) -> Iterator[Change]:
        """What `check` gives for sound logs, several times as fast. Raises `Suspect` otherwise.

        The host's signature on the last entry of a chain vouches for all the acts before it.
        """
        held: Record | None = None
        for index in sorted(self._entries):
            entry, *rivals = self._entries[index]
            before = held if held and held.seq == index - 1 else None
            if before and index + 1 in self._entries:
                held = _folded(before, entry)
            else:
                held = self._checked(before, entry)
            if rivals or not held:
                raise Suspect
            yield held.change_from(before)

    def blame(self, log: Path, problem: str) -> None:
        way = 'run "raider-tui verify" on that path'
        self.damage.setdefault(log, f"{log} is damaged ({problem}): {way}.")

    def _starts(self, index: int) -> bool:
        return any(self._checked(None, entry) for entry in self._entries[index])

    def _checked(self, before: Record | None, entry: Entry) -> Record | None:
        with suppress(BadData):
            record = follow(before, entry) if before else start_from(entry)
            return record if record.table.id == self._table else None
        return None


def _folded(before: Record, entry: Entry) -> Record | None:
    signed = entry.signed
    if entry.previous != before.chain:
        return None
    try:
        act: Act = unpack(signed.act, Act)
        table = reducer.apply(before.table, signed.author, act)
        if signed.signature:
            table = table.with_member(signed.author, serial=signed.serial)
    except MISFIT:
        return None
    return Record(entry, chain_of(before.chain, signed), act, table)
