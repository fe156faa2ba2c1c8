"""Drawing the next round, or the final."""

from itertools import groupby

from ..errors import IllegalMove
from ..rules import MIN_SEATS
from .limits import MIN_ENTRANTS
from .ranking import standings
from .seating import Tables, seat
from .state import Tournament


def check_can_seat(tournament: Tournament) -> None:
    phase, playing = tournament.phase, len(tournament.playing)
    if phase in ("round", "final"):
        raise IllegalMove("Some tables are still playing: wait for them, or call the last hand.")
    if phase == "over":
        raise IllegalMove("The tournament is over: raider-tui results prints how it went.")
    if phase == "signup" and playing < MIN_ENTRANTS:
        raise IllegalMove(
            f"A tournament needs {MIN_ENTRANTS} entrants, and has {playing}: wait for more."
        )
    if playing < MIN_SEATS:
        raise IllegalMove("Too few are left for a table: admit someone, or end the tournament.")


def draw(tournament: Tournament) -> Tables:
    """The tables that come next. Raises `IllegalMove` if none can."""
    check_can_seat(tournament)
    plan, entrants, size = tournament.plan, tournament.playing, tournament.plan.table_size
    if not tournament.rounds_left:
        ranked = (row.entrant for row in standings(tournament))
        entrants, size = [each for each in ranked if each in entrants][: plan.final], plan.final
    earlier = [
        tuple(match.entrants for match in matches)
        for _, matches in groupby(tournament.matches, lambda match: match.round)
    ]
    return seat(entrants, size, earlier, f"{tournament.seed} {tournament.round + 1}")
