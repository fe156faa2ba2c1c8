"""What the organiser's laptop has stored of a table, and whether play can go on from it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from raider_tui.engine.tournament.state import Match

from ...errors import StorageError
from ...protocol.log import Entry
from ...storage.journal import Journal
from ...storage.table_store import latest_records
from ...table.state import Table


class KeptLog(NamedTuple):
    entries: Sequence[Entry] = ()
    table: Table | None = None  # as last confirmed
    whole: bool = False  # nothing is known to be missing, and no other machine could add to it

    def fits(self, match: Match) -> bool:
        """Whether it holds all that the match's entrants may have seen."""
        return self.whole and self.entries[-1].index >= match.reached


def kept_in(journal: Journal, has_seat: bool) -> KeptLog:
    """`has_seat`: whether the file with the phones' cups is there too."""
    try:
        records = latest_records(journal, Path())
    except StorageError:
        return KeptLog()
    table = next((r.table for r in reversed(records) if r.seq <= journal.confirmed), None)
    if not table:
        return KeptLog()
    # Release 1.1 let entrants vote and host, and seated only those who had come.
    alone = all(each.voters == (each.owner,) for each in (table, records[-1].table))
    usable = alone and (table.keeps_seats or table.game is not None)
    damaged = journal.damage or journal.lost or journal.proof or not has_seat
    return KeptLog(journal.entries, table, usable and not damaged)
