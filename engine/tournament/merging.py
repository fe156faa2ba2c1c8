"""Makes one entrant of a person who entered twice.

The entry that stays takes, in each round, the seat that counts. The other is left with the spare
seats and the spare device, and is struck out. So no table's places change, nor any rival's points.
"""

from ..errors import IllegalMove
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
    merged = _exchange(tournament, event, _rounds_to_take(tournament, event))
    merged = merged.with_entrant(kept.number, status=status)
    return merged.with_entrant(other.number, status="withdrawn", struck=True)


def unmerge(tournament: Tournament, event: Merged, before: Tournament) -> Tournament:
    """Rounds that were seated since the merge stay with the entry that was kept."""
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
        present=match.present and tuple(swap.get(each, each) for each in match.present),
        places=match.places and {swap.get(each, each): at for each, at in match.places.items()},
    )
