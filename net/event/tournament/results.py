"""Reading a table's result from its confirmed log."""

from collections.abc import Sequence

from raider_tui.engine.tournament.events import Ending, Result
from raider_tui.engine.tournament.state import Match

from ...codec import unpack
from ...history.verify import FINGERPRINT
from ...protocol.log import Entry, Log
from ...table import acts


def result_of(match: Match, log: Log, entries: Sequence[Entry]) -> Result:
    """P1, P7 and P8, for a table whose game is over. `entries` are all those of that game."""
    table, done = log.confirmed.table, [(e.signed.author, _act_of(e)) for e in entries]
    moved = {author for author, act in done if isinstance(act, acts.Play)}
    ending: Ending = "played"
    if table.begun and (not entries or entries[-1].index < log.confirmed.seq):
        moved, ending = set(table.members), "reopened"  # the file was lost under a running table
    if not table.game or not moved:
        return Result(match.id, {}, "no result")
    places = {
        seat.entrant: table.game.places[seat.name]
        for seat in match.seats
        if seat.name in table.game.places
        and (seat.name in moved or seat.entrant in (match.present or ()))
    }
    stood_up = any(isinstance(act, acts.StandUp) for _, act in done)
    if stood_up or len(moved) < 2 or all(table.members[name].away for name in table.game.winners):
        ending = "defaulted"
    return Result(match.id, places, "stopped" if table.closed else ending, _fingerprint(log))


def _act_of(entry: Entry) -> acts.Act | None:
    return unpack(entry.signed.act, acts.Act) if entry.signed.author else None


def _fingerprint(log: Log) -> str:
    """What `verify` prints for the game that has just ended: the log's hash at its last entry."""
    record = log.confirmed
    while before := log.get(record.seq - 1):
        if before.table.running:
            return record.chain[:FINGERPRINT].hex()
        record = before
    return ""
