"""All the tables stored on this machine."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from raider_tui.engine.text import NAME_LENGTH, clean, same_name

from ..errors import StorageError
from ..table.state import Member, Table
from .journal import read_journal
from .paths import data_folder
from .secrets import SeatFile, read_secrets
from .table_store import WATCHED, latest_records

_LATELY = 10  # tables looked into for the name that stood in for a taken one
_LEAVING = 256  # entries; a machine stores far fewer once its person has left


class StoredTable(NamedTuple):
    id: str
    log: Path
    name: str | None  # the player's; None if it was watched
    modified: float
    solo: bool = False


def stored_tables() -> list[StoredTable]:
    """Newest first. A table is here once for each person on this machine who sat at it."""
    found = []
    with suppress(OSError):
        for log in (data_folder() / "tables").glob("*-*/log"):
            table_id, _, whose = log.parent.name.partition("-")
            name, solo = None, False
            if whose != WATCHED:
                with suppress(StorageError):
                    seat = read_secrets(log.with_name("seat"), SeatFile)
                    name, solo = clean(seat.name, NAME_LENGTH), seat.solo
            with suppress(OSError):
                found.append(StoredTable(table_id, log, name, log.stat().st_mtime, solo))
    return sorted(found, key=lambda stored: -stored.modified)


def log_sizes() -> dict[str, int]:
    """By table, the bytes in all copies of its log. It opens no file, so it is quick."""
    sizes: Counter[str] = Counter()
    with suppress(OSError), os.scandir(data_folder() / "tables") as folders:
        for folder in folders:
            with suppress(OSError):
                sizes[folder.name.partition("-")[0]] += os.stat(f"{folder.path}/log").st_size
    return sizes


def logs_of(table_id: str) -> list[Path]:
    """Every copy of one table's log."""
    with suppress(OSError):
        return sorted((data_folder() / "tables").glob(f"{table_id}-*/log"))
    return []


def seats_of(name: str) -> list[StoredTable]:
    return [each for each in stored_tables() if each.name and same_name(each.name, name)]


def table_in(stored: StoredTable) -> Table | None:
    """The table as it was last confirmed."""
    journal = read_journal(stored.log)
    records = latest_records(journal, stored.log)
    return next((r.table for r in reversed(records) if r.seq <= journal.confirmed), None)


def name_instead_of(taken: str) -> str:
    """What this machine's person was last called at a table where someone else was `taken`."""
    for stored in stored_tables()[:_LATELY]:
        if stored.name and not stored.solo and not same_name(stored.name, taken):
            with suppress(StorageError):
                if (table := table_in(stored)) and _member(table, taken):
                    return stored.name
    return ""


def can_resume(table: Table, name: str) -> bool:
    member = _member(table, name)
    if table.closed or table.reserved or not member:
        return False
    if serves_phones(table, name):
        return True
    if table.is_out(member.name) and (member.quit or table.people == [member]):
        return False
    return bool(table.number) and (member.at_table or table.in_game(member.name))


def serves_phones(table: Table, name: str) -> bool:
    """Whether phones sat through this person's laptop. They have no way back but with it."""
    return any(same_name(m.at, name) and m.role != "removed" for m in table.members.values())


def was_watching(stored: StoredTable) -> bool:
    """Whether its person had no seat when they were last at the table, as at a TV."""
    records = latest_records(read_journal(stored.log), stored.log, _LEAVING)
    members = (_member(record.table, stored.name or "") for record in reversed(records))
    return next((m.role == "watching" for m in members if m and m.at_table), False)


def _member(table: Table, name: str) -> Member | None:
    return next((m for m in table.members.values() if same_name(m.name, name)), None)


def each_unfinished(seats: list[StoredTable]) -> Iterator[Table]:
    for stored in seats:
        with suppress(StorageError):
            if (table := table_in(stored)) and can_resume(table, stored.name or ""):
                yield table
