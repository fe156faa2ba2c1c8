"""Reads every position of a game from its log."""

from collections.abc import Iterable

from raider_tui.engine.game import Game

from ..codec import unpack
from ..errors import MISFIT
from ..protocol.log import Entry
from ..table import acts, reducer
from ..table.state import Table


def positions_in(entries: Iterable[Entry]) -> list[Game]:
    """`entries` are those of one game, which this machine has already checked."""
    positions: list[Game] = []
    table: Table | None = None
    for signed in (entry.signed for entry in entries):
        act: acts.Act = unpack(signed.act, acts.Act)
        if isinstance(act, acts.Checkpoint):
            table = act.table
        elif table:
            try:
                table = reducer.apply(table, signed.author, act)
            except MISFIT:  # after a gap, only the next checkpoint can be followed
                table = None
        if table and table.game:
            positions.append(table.game)
    return positions
