"""Reading a table's result from its confirmed log."""

from collections.abc import Collection

from raider_tui.engine.events import NeedShow, Resigned
from raider_tui.engine.tournament.events import Places
from raider_tui.engine.tournament.state import Match

from ...history.verify import FINGERPRINT
from ...session.session import Session
from ...table.dealing import end_show
from ...table.game_flow import cut_short, happen
from ...table.state import Table


def places_at(table: Table, match: Match) -> Places:
    """P1, for those who were there when the game began."""
    if not table.game:  # it was stopped before anyone had moved
        return dict.fromkeys(match.present or (), 1)
    places = table.game.places
    return {
        seat.entrant: places[seat.name]
        for seat in match.seats
        if seat.name in places and (match.present is None or seat.entrant in match.present)
    }


def stopped(table: Table, absent: Collection[str]) -> Table:
    """The table with its game ended now. The absent resign first, unless all are absent."""
    if isinstance(table.need, NeedShow):
        table = end_show(table)
    if not table.game or not table.running:
        return table
    playing = [seat for seat in table.game.seats if table.in_game(seat)]
    if table.lot:
        return table
    if not set(playing) <= set(absent):
        for seat in absent:
            if table.in_game(seat) and table.game and seat not in table.game.leaving:
                table = happen(table, Resigned(seat))
    return cut_short(table) if table.running else table


def fingerprint(session: Session) -> str:
    """What `verify` prints for the game that has just ended: the log's hash at its last entry."""
    log = session.runner.node.replica.log
    record = log.confirmed if log else None
    while log and record and (before := log.get(record.seq - 1)):
        if before.table.running:
            return record.chain[:FINGERPRINT].hex()
        record = before
    return ""
