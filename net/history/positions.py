"""Reads every position of a game from its log."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from raider_tui.engine.game import Game

from ..codec import unpack
from ..protocol.log import Entry
from ..table import acts, reducer
from ..table.state import Table
from .reading import MISFIT


def positions_in(entries: Iterable[Entry]) -> list[Game]:
    """`entries` are those of one game, which this machine has already checked."""
    return [table.game for table in _tables_in(entries) if table.game]


def _tables_in(entries: Iterable[Entry]) -> Iterator[Table]:
    table: Table | None = None
    for signed in (entry.signed for entry in entries):
        act: acts.Act = unpack(signed.act, acts.Act)
        if isinstance(act, acts.Checkpoint):
            yield (table := act.table)
        elif table:
            before, table = table, None  # after a gap, only the next checkpoint can be followed
            with suppress(*MISFIT):
                table = reducer.apply(before, signed.author, act)
                if signed.signature:
                    table = table.with_member(signed.author, serial=signed.serial)
            yield table or before
