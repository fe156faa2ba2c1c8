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
    if not tournament.rounds_left:
        return _draw(tournament, finalists(tournament), tournament.plan.final)
    return _draw(tournament, tournament.playing, tournament.plan.table_size)


def finalists(tournament: Tournament) -> list[int]:
    """P5: who would play the final if it were seated now, best first."""
    ranked, playing = standings(_before_the_final(tournament)), set(tournament.playing)
    return [row.entrant for row in ranked if row.entrant in playing][: tournament.plan.final]


def redraw_final(tournament: Tournament) -> tuple[int, ...]:
    """The seats of a final that is played again, by the standings as they are now."""
    chosen = finalists(tournament)
    if len(chosen) < MIN_SEATS:
        raise IllegalMove("Too few are left for a final: admit someone first.")
    return _draw(_before_the_final(tournament), chosen, tournament.plan.final)[0]


def _before_the_final(tournament: Tournament) -> Tournament:
    return tournament.but(matches=tuple(match for match in tournament.matches if not match.final))


def _draw(tournament: Tournament, entrants: list[int], size: int) -> Tables:
    earlier = [
        tuple(match.entrants for match in matches)
        for _, matches in groupby(tournament.matches, lambda match: match.round)
    ]
    return seat(entrants, size, earlier, f"{tournament.seed} {tournament.round + 1}")
