"""Reading a table's result from its confirmed log."""

from collections.abc import Collection

from raider_tui.engine.events import NeedShow
from raider_tui.engine.tournament.events import Places
from raider_tui.engine.tournament.ranking import shared_places
from raider_tui.engine.tournament.state import Match

from ...history.verify import FINGERPRINT
from ...session.session import Session
from ...table.dealing import end_show, unshown
from ...table.game_flow import cut_short
from ...table.state import Table
from ...view import Cheat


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


def places_when_stopped(
    table: Table, match: Match, absent: Collection[str], stalled: bool
) -> Places:
    """P1 for a game that is ended now. The `absent` come after all who were still in it."""
    before = places_at(table, match)
    still_in = [seat for seat in match.seats if not table.game or table.in_game(seat.name)]
    if isinstance(table.need, NeedShow):
        # At a stalled table nobody could show a cup, so only the absent are blamed for that.
        excused = [seat for seat in unshown(table) if stalled and seat not in absent]
        table = end_show(table.but(hand=table.hand.but(excused=(*table.hand.excused, *excused))))
    places = places_at(cut_short(table) if table.running and not table.lot else table, match)
    gone = {seat.entrant for seat in still_in if seat.name in absent}
    last = max((places.get(s.entrant, 0) for s in still_in if s.entrant not in gone), default=0)
    order = {n: (last, before[n]) if n in gone else (at, 0) for n, at in places.items()}
    return {n: 1 + sum(other < own for other in order.values()) for n, own in order.items()}


def with_cheat_last(places: Places, match: Match, cheat: Cheat | None) -> Places:
    """Even after those who went out earlier."""
    cheats = {seat.entrant for seat in match.seats if cheat and seat.name == cheat.name}
    return shared_places(
        {n: len(match.seats) + 1 if n in cheats else at for n, at in places.items()}
    )


def fingerprint(session: Session) -> str:
    """What `verify` prints for the game that has just ended: the log's hash at its last entry."""
    log = session.runner.node.replica.log
    record = log.confirmed if log else None
    while log and record and (before := log.get(record.seq - 1)):
        if before.table.running:
            return record.chain[:FINGERPRINT].hex()
        record = before
    return ""
