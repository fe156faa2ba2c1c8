"""Reading a table's result from its confirmed log."""

from collections.abc import Sequence

from msgspec import structs

from raider_tui.engine.awards import feats_in
from raider_tui.engine.game import Game
from raider_tui.engine.tournament.events import Ending, Result, WentOut
from raider_tui.engine.tournament.night import night_places
from raider_tui.engine.tournament.state import Match

from ...codec import unpack
from ...history.positions import positions_in
from ...history.verify import FINGERPRINT
from ...protocol.log import Entry, Log
from ...table import acts
from ...table.state import Table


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


def night_result_of(match: Match, log: Log, entries: Sequence[Entry]) -> Result:
    """With what a night also needs: who was away (N5), and the feats for its awards."""
    result, positions = result_of(match, log, entries), positions_in(entries)
    feats = feats_in(positions)
    places = _night_places(match, positions) if positions and positions[-1].over else {}
    return structs.replace(
        result,
        places={entrant: places.get(entrant, at) for entrant, at in result.places.items()},
        away=_away(match, log.confirmed.table),
        feats={seat.entrant: feats[seat.name] for seat in match.seats if seat.name in feats},
    )


def night_out(match: Match, event: WentOut, entries: Sequence[Entry]) -> WentOut:
    """For seats that are out together, of which one may have resigned."""
    positions = positions_in(entries)
    places = _night_places(match, positions) if positions and not positions[-1].open_seats else {}
    return structs.replace(event, places={n: places.get(n, at) for n, at in event.places.items()})


def _night_places(match: Match, positions: Sequence[Game]) -> dict[int, int]:
    places = night_places(positions)
    return {seat.entrant: places[seat.name] for seat in match.seats if seat.name in places}


def newly_out(match: Match, table: Table) -> WentOut | None:
    """Seats that have no more part in a running game, not even a cup to show."""
    game = table.game
    if not game or table.lot:
        return None

    def is_out(name: str) -> bool:
        has_cup = table.in_hand and (name in table.hand.cups or name in game.leaving)
        return not (game.in_game(name) or has_cup)

    seats = [seat for seat in match.seats if seat.entrant not in match.out and is_out(seat.name)]
    if not seats:
        return None
    places = {} if game.open_seats else game.places  # coins place those who left only at the end
    out = {seat.entrant: places.get(seat.name, len(match.seats)) for seat in seats}
    return WentOut(match.id, out, tuple(each for each in _away(match, table) if each in out))


def _away(match: Match, table: Table) -> tuple[int, ...]:
    members = ((seat.entrant, table.members.get(seat.name)) for seat in match.seats)
    return tuple(entrant for entrant, member in members if member and member.away)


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
