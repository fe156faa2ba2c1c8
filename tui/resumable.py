"""The unfinished games on this machine, under whichever name each was played."""

from typing import NamedTuple

from raider_tui.net.storage.catalog import each_unfinished, stored_tables
from raider_tui.net.table.state import Table

_RECENT = 10  # seats looked into, for the player's name and again for all others


class Resumable(NamedTuple):
    name: str
    table: Table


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
