"""P4 and P5: the order of the standings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from ..fair import digest
from ..points import PARTS, point_parts
from .state import Tournament

_Who = TypeVar("_Who")


class Standing(NamedTuple):
    """The figures leave the final out."""

    place: int
    entrant: int
    points: float
    wins: int
    games: int
    rivals: float  # the mean points of the rivals met


def shared_places(order: Mapping[_Who, int]) -> dict[_Who, int]:
    """Numbers places from 1, lowest first. Two who tie for first are followed by a third."""
    return {who: 1 + sum(other < at for other in order.values()) for who, at in order.items()}


def standings(tournament: Tournament) -> list[Standing]:
    """P4, with the finalists on top once the final is seated (P5)."""
    totals: defaultdict[int, int] = defaultdict(int)
    results = [match.places for match in tournament.matches if match.places and not match.final]
    played: defaultdict[int, list[Mapping[int, int]]] = defaultdict(list)
    for places in results:
        for entrant, gained in point_parts(places).items():
            totals[entrant] += gained
            played[entrant].append(places)
    rows = []
    for number in (entrant.number for entrant in tournament.field):
        games = played[number]
        met = [totals[rival] for places in games for rival in places if rival != number]
        wins = sum(places[number] == 1 for places in games)
        mean = 100 * sum(met) / (PARTS * max(len(met), 1))
        rows.append(Standing(0, number, 100 * totals[number] / PARTS, wins, len(games), mean))
    final = _final_order(tournament)
    rows.sort(
        key=lambda row: (
            final.get(row.entrant, len(final) + 2),
            -row.points,
            -row.wins,
            -row.rivals,
            digest("tournament lot", tournament.seed, row.entrant),
        )
    )
    return [row._replace(place=place) for place, row in enumerate(rows, 1)]


def champion(tournament: Tournament, rows: list[Standing] | None = None) -> int | None:
    """Once it is over. P8: there is none if nobody played the games that were to decide it."""
    if tournament.phase != "over":
        return None
    deciding = [tournament.final] if tournament.final else tournament.matches
    if all(match.ending == "no result" for match in deciding):
        return None
    rows = rows or standings(tournament)
    return rows[0].entrant if rows else None


def _final_order(tournament: Tournament) -> dict[int, int]:
    """A finalist who missed the final comes after those who played it."""
    final = tournament.final
    if not final:
        return {}
    places = final.places or {}
    return {entrant: places.get(entrant, len(final.seats) + 1) for entrant in final.entrants}
