"""Makes one entrant of a person who entered twice.

The entry that stays takes, in each round, the seat that counts. The other is left with the spare
seats and the spare device, and is struck out. So no table's places change, nor any rival's points.
"""

from ..errors import IllegalMove
from . import night
from .events import Merged
from .state import Match, Tournament


def merge(tournament: Tournament, event: Merged) -> Tournament:
    kept, other = tournament.entrant(event.entrant), tournament.entrant(event.other)
    if kept is other:
        raise IllegalMove("Give the two names under which one person has entered.")
    for each in (kept, other):
        if each.struck:
            raise IllegalMove(f"{each.name} has been struck out: admit them first.")
    status = "playing" if other.status == "playing" else kept.status
    if tournament.plan.night:
        merged = night.merged_scores(night.tidy(tournament, 0), event, tournament)
        playing = {each for match in tournament.running for each in match.entrants}
        # If both are in a game, that of the device which is kept counts.
        takes_game = other.number in playing and (event.takes_device or kept.number not in playing)
        merged = _exchange(merged, event, {0} if takes_game else set())
        merged = merged.with_entrant(other.number, merged_into=kept.number)
    else:
        merged = _exchange(tournament, event, _rounds_to_take(tournament, event))
    merged = merged.with_entrant(
        kept.number, status=status, left="" if status == "playing" else kept.left
    )
    return merged.with_entrant(other.number, status="withdrawn", struck=True, left="")


def unmerge(tournament: Tournament, event: Merged, before: Tournament) -> Tournament:
    """Rounds that were seated since the merge stay with the entry that was kept."""
    if tournament.plan.night:
        tournament = night.unmerged_scores(night.tidy(tournament, 0), event, before)
        tournament = tournament.with_entrant(event.other, merged_into=0)
        back = _exchange(tournament, event, set())
        seats = (seat for match in back.running for seat in match.seats)
        pair = {back.entrant(number).key: number for number in (event.entrant, event.other)}
        crossed = any(pair.get(seat.key, seat.entrant) != seat.entrant for seat in seats)
        return _exchange(tournament, event, {0} if crossed else set())
    return _exchange(tournament, event, _rounds_to_take(before, event))


def _rounds_to_take(tournament: Tournament, event: Merged) -> set[int]:
    """Where both entries played a round, that of the device which is kept counts."""
    in_use = event.other if event.takes_device else event.entrant

    def claim(number: int, round_: int) -> tuple[bool, bool, bool]:
        tables = (match for match in tournament.matches if match.round == round_)
        match = next((each for each in tables if number in each.entrants), None)
        plays = match is not None and (match.places is None or number in match.places)
        return plays, match is not None, match is not None and number == in_use

    rounds = range(1, tournament.round + 1)
    return {each for each in rounds if claim(event.other, each) > claim(event.entrant, each)}


def _exchange(tournament: Tournament, event: Merged, rounds: set[int]) -> Tournament:
    kept, other = tournament.entrant(event.entrant), tournament.entrant(event.other)
    if event.takes_device:
        tournament = tournament.with_entrant(kept.number, key=other.key, phone=other.phone)
        tournament = tournament.with_entrant(other.number, key=kept.key, phone=kept.phone)
    swap = {kept.number: other.number, other.number: kept.number}
    matches = (_renumbered(m, swap) if m.round in rounds else m for m in tournament.matches)
    return tournament.but(matches=tuple(matches))


def _renumbered(match: Match, swap: dict[int, int]) -> Match:
    return match.but(
        seats=tuple(s._replace(entrant=swap.get(s.entrant, s.entrant)) for s in match.seats),
        out={swap.get(each, each): how for each, how in match.out.items()},
        present=match.present and tuple(swap.get(each, each) for each in match.present),
        places=match.places and {swap.get(each, each): at for each, at in match.places.items()},
    )
