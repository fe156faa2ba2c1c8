"""The unfinished games on this machine, under whichever name each was played."""

from typing import TYPE_CHECKING, NamedTuple

from raider_tui.net.storage.catalog import each_unfinished, stored_tables
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table.state import Table

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.store import StoredEvent

_RECENT = 10  # seats looked into, for the player's name and again for all others


class Resumable(NamedTuple):
    name: str
    table: Table


def unfinished_events() -> list["StoredEvent"]:
    """The night and the tournament that `--resume` would go on with, the newer first."""
    if not (data_folder() / "tournaments").exists():
        return []
    from raider_tui.net.event.tournament.store import left_unfinished

    found = filter(None, map(left_unfinished, (True, False)))
    return sorted(found, key=lambda stored: -stored.founding.time)


def resumable(player: str) -> list[Resumable]:
    """The newest first."""
    seats = [seat for seat in stored_tables() if seat.name]
    own = [seat for seat in seats if seat.name == player]
    recent = {*own[:_RECENT], *[seat for seat in seats if seat.name != player][:_RECENT]}
    return [
        Resumable(seat.name or "", table)
        for seat in seats
        if seat in recent
        for table in each_unfinished([seat])
    ]
