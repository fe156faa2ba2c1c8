"""A table's course: seated, begun, decided, and perhaps corrected or replayed."""

from ..errors import IllegalMove
from ..rules import MAX_SEATS, MIN_SEATS
from . import night
from .events import (
    Began,
    Corrected,
    Places,
    Reopened,
    Replayed,
    Result,
    RoundAdded,
    Seated,
    Shortened,
    Swapped,
    WentOut,
)
from .ranking import shared_places
from .seat_round import check_can_seat
from .state import Correction, Exit, Match, Tournament, UndoStep


def seat_round(tournament: Tournament, event: Seated) -> Tournament:
    check_can_seat(tournament)
    final = not tournament.rounds_left
    seated = sorted(entrant for table in event.tables.values() for entrant in table)
    playing = set(tournament.playing)
    expected = sorted(playing.intersection(seated) if final else playing)
    sizes_fit = all(MIN_SEATS <= len(table) <= MAX_SEATS for table in event.tables.values())
    if seated != expected or not sizes_fit or (final and len(event.tables) != 1):
        raise IllegalMove("That seating does not give everyone one seat.")
    tournament.check_new(event.tables)
    plan, round_, opens = (
        tournament.plan,
        tournament.round + 1,
        tournament.clock + tournament.plan.wait,
    )
    matches = [
        Match(id_, round_, number, final, tournament.seats(table), opens, plan.rules, plan.limit)
        for number, (id_, table) in enumerate(event.tables.items(), 1)
    ]
    # The final's round follows from a shortening, which can then no longer be taken back. Nor can
    # a result, whose entrants are now at other tables: it can be replayed in a break.
    spent = Shortened | Result if tournament.rounds_left > 1 else Shortened | Result | RoundAdded
    steps = tuple(s for s in tournament.steps if not isinstance(s.decision, spent))
    return tournament.but(matches=(*tournament.matches, *matches), steps=steps, longer_break=0)


def end_wait(tournament: Tournament) -> Tournament:
    """The games begin without waiting any longer for people to find their tables."""
    now = tournament.clock
    if not any(match.opened > now for match in tournament.running):
        raise IllegalMove("No table is waiting for people to sit down.")
    return tournament.but(
        matches=tuple(m.but(opened=min(m.opened, now)) for m in tournament.matches)
    )


def swap(tournament: Tournament, event: Swapped) -> Tournament:
    if tournament.plan.night:
        raise IllegalMove("A night seats people as they come free, so seats are not swapped.")
    pair = {event.entrant: event.other, event.other: event.entrant}
    tables = [match for match in tournament.running if pair.keys() & match.entrants]
    if len(tables) != 2 or tables[0].round != tables[1].round:
        raise IllegalMove("Name two entrants who are at different tables of this round.")
    for match, new_id in zip(tables, event.new_tables, strict=True):
        seats = tournament.seats(pair.get(each, each) for each in match.entrants)
        tournament = _afresh(tournament, match.but(seats=seats), new_id)
    return tournament


def reopen(tournament: Tournament, event: Reopened) -> Tournament:
    match = unfinished(tournament, event.table)
    if match.present is None or event.starts_over:
        marked = match.reopened or match.present is not None
        return _afresh(tournament, match, event.new_table, reopened=marked)
    tournament.check_new([event.new_table])
    out = match.out if tournament.plan.night else {}  # the log may go back to before they were
    return tournament.with_match(
        match.but(id=event.new_table, reopened=True, source=event.source, reached=0, out=out)
    )


def note_lengths(tournament: Tournament, reached: dict[str, int]) -> Tournament:
    noted = (m.but(reached=reached[m.id]) if m.id in reached else m for m in tournament.matches)
    return tournament.but(matches=tuple(noted))


def begin(tournament: Tournament, event: Began) -> Tournament:
    match = unfinished(tournament, event.table)
    if match.present is not None or not set(event.present) <= set(match.entrants):
        raise IllegalMove("That table cannot begin with those entrants.")
    return tournament.with_match(match.but(present=(*match.out, *event.present)))


def go_out(tournament: Tournament, event: WentOut) -> Tournament:
    match = unfinished(tournament, event.table)
    if not set(event.places) <= set(match.entrants) - set(match.out):
        raise IllegalMove("Those entrants are not in that game.")
    out = {who: Exit(place, tournament.clock) for who, place in event.places.items()}
    tournament = tournament.with_match(match.but(out=match.out | out))
    return night.rest_the_away(tournament, event.away) if tournament.plan.night else tournament


def finish(tournament: Tournament, event: Result) -> Tournament:
    """P8: a result that was not played out gets its mark, and can be undone."""
    match = unfinished(tournament, event.table)
    places, ending = event.places, event.ending
    if ending == "walkover" and match.present is not None:
        raise IllegalMove("A game that has begun is never a walkover.")
    if tournament.plan.night and match.reopened and match.out:  # they left before it was reopened
        out = {who: each.place for who, each in match.out.items()}
        places = (places or dict.fromkeys(match.entrants, 1)) | out
        ending = "reopened" if ending == "no result" else ending
    if not places or ending == "no result" or (ending == "walkover" and match.final):
        places, ending = {}, "no result"
    elif ending == "played" and match.reopened:
        ending = "reopened"
    finished = store_result(tournament, Result(match.id, places, ending, event.fingerprint))
    if tournament.plan.night:
        finished = night.after_result(finished, event)
        steps = (night.result_step(finished, event),) if places and ending != "played" else ()
        return finished.but(steps=finished.steps + steps)
    if ending == "played":
        return finished
    return finished.but(steps=(*finished.steps, UndoStep(event, finished.but(steps=()))))


def store_result(tournament: Tournament, event: Result) -> Tournament:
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
    """It ends a game that is still running."""
    match = tournament.match(event.table)
    places = _checked(match, event.places)
    noted = Correction("corrected", match.round, match.number, match.places, places)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    ended = match.ended if match.done else tournament.clock
    return tournament.with_match(match.but(places=places, ending="corrected", ended=ended))


def replay(tournament: Tournament, event: Replayed) -> Tournament:
    """It ends a game that is still running."""
    match = tournament.match(event.table)
    if tournament.plan.night:
        raise IllegalMove("A night's games are not replayed: set that table's result instead.")
    noted = Correction("replayed", match.round, match.number, match.places, None)
    if chosen := event.finalists:
        seats = len(set(chosen) & set(tournament.playing))
        if not match.final or seats != len(chosen) or not MIN_SEATS <= seats <= MAX_SEATS:
            raise IllegalMove("Those entrants cannot be seated for the final.")
        match = match.but(seats=tournament.seats(chosen))
    busy = {each for other in tournament.running if other.id != match.id for each in other.entrants}
    if busy.intersection(match.entrants):
        raise IllegalMove("Some of that table are at another just now: replay it in the break.")
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return _afresh(tournament, match, event.new_table)


def annul(tournament: Tournament, table: str) -> Tournament:
    """P8, at a night: a result is undone by counting it for nobody."""
    match = tournament.match(table)
    noted = Correction("undone", match.round, match.number, match.places, None)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return tournament.with_match(match.but(places={}, ending="no result"))


def restore(tournament: Tournament, old: Match) -> Tournament:
    """Takes back a correction or a replay."""
    if not old.done:
        raise IllegalMove(
            f"That cannot be undone: the game at {table_name(old)} was ended while it was being "
            "played. Set that table's result, or replay it."
        )
    now = tournament.match_at(old.round, old.number)
    noted = Correction("undone", old.round, old.number, now.places, old.places)
    tournament = tournament.but(corrections=(*tournament.corrections, noted))
    return tournament.with_match(old.but(ended=old.ended if now.done else tournament.clock))


def table_name(match: Match) -> str:
    if not match.round:
        return f"table {match.number}"
    return "the final" if match.final else f"round {match.round}, table {match.number}"


def shorten(tournament: Tournament, event: Shortened) -> Tournament:
    plan = tournament.plan
    if plan.night:
        raise IllegalMove("A night has no rounds and no final.")
    if not tournament.matches:
        raise IllegalMove("No round has been played: start one first.")
    if tournament.final or not (tournament.rounds_left or (plan.final and not event.final)):
        raise IllegalMove("No more rounds are to be seated, so there is nothing to leave out.")
    final = plan.final if event.final else 0
    return tournament.but(plan=plan.but(rounds=tournament.round, final=final))


def unfinished(tournament: Tournament, table: str) -> Match:
    match = tournament.match(table)
    if match.done:
        raise IllegalMove(f"{table_name(match).capitalize()} has its result already.")
    return match


def _afresh(tournament: Tournament, old: Match, table: str, reopened: bool = False) -> Tournament:
    tournament.check_new([table])
    seats = tournament.seats(old.entrants)
    opens = max(old.opened, tournament.clock)
    match = Match(table, old.round, old.number, old.final, seats, opens, old.rules, old.limit)
    if tournament.plan.night:  # those who were out are elsewhere by now, and keep their places
        match = match.but(out=old.out, last_hand=old.last_hand)
    return tournament.with_match(match.but(left_out=old.left_out, reopened=reopened))


def _checked(match: Match, places: Places) -> Places:
    if not set(places) <= set(match.entrants):
        raise IllegalMove("Those entrants did not all sit at one table: check the names.")
    return shared_places(places)
