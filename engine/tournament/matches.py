"""A table's course: seated, begun, decided, and perhaps corrected or replayed."""

from collections.abc import Iterable

from ..errors import IllegalMove
from ..rules import MAX_SEATS, MIN_SEATS
from .draw import check_can_seat
from .events import Began, Corrected, Places, Reopened, Replayed, Result, Seated, Shortened
from .ranking import shared_places
from .state import Correction, Match, Seat, Tournament


def seat_round(tournament: Tournament, event: Seated) -> Tournament:
    check_can_seat(tournament)
    final = not tournament.rounds_left
    seated = sorted(entrant for table in event.tables.values() for entrant in table)
    playing = set(tournament.playing)
    expected = sorted(playing.intersection(seated) if final else playing)
    sizes_fit = all(MIN_SEATS <= len(table) <= MAX_SEATS for table in event.tables.values())
    if seated != expected or not sizes_fit or (final and len(event.tables) != 1):
        raise IllegalMove("That seating does not give everyone one seat.")
    _check_new(tournament, event.tables)
    matches = [
        Match(id_, tournament.round + 1, number, final, _seats(tournament, table), tournament.clock)
        for number, (id_, table) in enumerate(event.tables.items(), 1)
    ]
    # The final's round follows from a shortening, which can then no longer be taken back.
    steps = tuple(step for step in tournament.steps if not isinstance(step.decision, Shortened))
    return tournament.but(matches=(*tournament.matches, *matches), steps=steps)


def reopen(tournament: Tournament, event: Reopened) -> Tournament:
    match = unfinished(tournament, event.table)
    if match.present is not None:
        raise IllegalMove("That table has begun: replay it instead.")
    return _afresh(tournament, match, event.new_table)


def begin(tournament: Tournament, event: Began) -> Tournament:
    match = unfinished(tournament, event.table)
    if match.present is not None or not set(event.present) <= set(match.entrants):
        raise IllegalMove("That table cannot begin with those entrants.")
    return tournament.with_match(match.but(present=event.present))


def finish(tournament: Tournament, event: Result) -> Tournament:
    match = unfinished(tournament, event.table)
    return tournament.with_match(
        match.but(
            places=_checked(match, event.places),
            ended=tournament.clock,
            ending=event.ending,
            fingerprint=event.fingerprint,
        )
    )


def correct(tournament: Tournament, event: Corrected) -> Tournament:
    match = _finished(tournament, event.table)
    places = _checked(match, event.places)
    noted = Correction("corrected", match.round, match.number, match.places, places)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return tournament.with_match(match.but(places=places))


def replay(tournament: Tournament, event: Replayed) -> Tournament:
    match = _finished(tournament, event.table)
    busy = {entrant for other in tournament.running for entrant in other.entrants}
    if busy.intersection(match.entrants):
        raise IllegalMove("Some of that table are at another just now: replay it in the break.")
    noted = Correction("replayed", match.round, match.number, match.places, None)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return _afresh(tournament, match, event.new_table)


def restore(tournament: Tournament, old: Match) -> Tournament:
    """Takes back a correction or a replay."""
    now = tournament.match_at(old.round, old.number)
    noted = Correction("undone", old.round, old.number, now.places, old.places)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return tournament.with_match(old.but(ended=old.ended if now.done else tournament.clock))


def shorten(tournament: Tournament, event: Shortened) -> Tournament:
    plan = tournament.plan
    if not tournament.matches:
        raise IllegalMove("No round has been played: start one first.")
    if tournament.final or not (tournament.rounds_left or (plan.final and not event.final)):
        raise IllegalMove("No more rounds are to be seated, so there is nothing to leave out.")
    final = plan.final if event.final else 0
    return tournament.but(plan=plan.but(rounds=tournament.round, final=final))


def unfinished(tournament: Tournament, table: str) -> Match:
    match = tournament.match(table)
    if match.done:
        raise IllegalMove(f"Table {match.number} of round {match.round} has its result already.")
    return match


def _finished(tournament: Tournament, table: str) -> Match:
    match = tournament.match(table)
    if not match.done:
        raise IllegalMove(f"Table {match.number} of round {match.round} has no result yet.")
    return match


def _afresh(tournament: Tournament, old: Match, table: str) -> Tournament:
    _check_new(tournament, [table])
    seats = _seats(tournament, old.entrants)
    match = Match(table, old.round, old.number, old.final, seats, tournament.clock)
    return tournament.with_match(match.but(left_out=old.left_out))


def _seats(tournament: Tournament, numbers: Iterable[int]) -> tuple[Seat, ...]:
    return tuple(Seat(e.number, e.name, e.key) for e in map(tournament.entrant, numbers))


def _checked(match: Match, places: Places) -> Places:
    if not set(places) <= set(match.entrants):
        raise IllegalMove("Those entrants did not all sit at one table: check the names.")
    return shared_places(places)


def _check_new(tournament: Tournament, tables: Iterable[str]) -> None:
    if {match.id for match in tournament.matches}.intersection(tables):
        raise IllegalMove("That table has been used already.")
