"""P4, P5 and N4: the order of the standings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from ..awards import ranked, winners
from ..fair import digest
from ..points import PARTS, point_parts
from . import night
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
    certain: float = 0  # the points that a game in play is already sure to add


TieBreak = Literal["points", "wins", "rivals", "lot"]


class CutLine(NamedTuple):
    """Where the standings divide into finalists and the rest."""

    place: int  # the line is under this row
    last_in: int
    first_out: int
    by: TieBreak  # what put the one above the other


def shared_places(order: Mapping[_Who, int]) -> dict[_Who, int]:
    """Numbers places from 1, lowest first. Two who tie for first are followed by a third."""
    return {who: 1 + sum(other < at for other in order.values()) for who, at in order.items()}


def standings(tournament: Tournament) -> list[Standing]:
    """P4, with the finalists on top once the final is seated (P5)."""
    if tournament.plan.night:
        tallies = {who: score.tally for who, score in night.scores(tournament).items()}
        order = ((place, who, tallies[who]) for who, place in ranked(tallies).items())
        return [Standing(at, who, float(t.points), t.wins, t.games, 0.0) for at, who, t in order]
    return _by_rounds(tournament, _final_order(tournament))


def cut(tournament: Tournament, rows: list[Standing]) -> CutLine | None:
    """P5, once there are points to divide by, if there is a final and not all would play it."""
    plan, final = tournament.plan, tournament.final
    if plan.night or not plan.final or not any(row.games or row.certain for row in rows):
        return None
    playing = set(tournament.playing)
    inside = final.entrants if final else [r.entrant for r in rows if r.entrant in playing]
    inside = inside if final else inside[: plan.final]
    order = _by_rounds(tournament, {}) if final else rows
    above = [row for row in order if row.entrant in inside]
    below = next((r for r in order if r.entrant in playing and r.entrant not in inside), None)
    if not above or not below:
        return None
    last = above[-1]
    differences: dict[TieBreak, float] = {
        "points": last.points + last.certain - below.points - below.certain,
        "wins": last.wins - below.wins,
        "rivals": last.rivals - below.rivals,
        "lot": 1,
    }
    by = next(what for what, difference in differences.items() if abs(difference) > 1e-9)
    return CutLine(len(above) if final else last.place, last.entrant, below.entrant, by)


def _by_rounds(tournament: Tournament, final: dict[int, int]) -> list[Standing]:
    certain = {
        who: PARTS * match.beaten_by(who) // (len(match.seats) - 1)
        for match in tournament.running
        for who in (() if match.final else match.entrants)
    }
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
        points, sure = (100 * parts / PARTS for parts in (totals[number], certain.get(number, 0)))
        rows.append(Standing(0, number, points, wins, len(games), mean, sure))
    rows.sort(
        key=lambda row: (
            final.get(row.entrant, len(final) + 2),
            -totals[row.entrant] - certain.get(row.entrant, 0),
            -row.wins,
            -row.rivals,
            digest("tournament lot", tournament.seed, row.entrant),
        )
    )
    return [row._replace(place=place) for place, row in enumerate(rows, 1)]


def champion(tournament: Tournament, rows: list[Standing] | None = None) -> int | None:
    """Once it is over. P8: there is none if nobody played the games that were to decide it."""
    if tournament.phase != "over" or tournament.plan.night:
        return None
    deciding = [tournament.final] if tournament.final else tournament.matches
    if all(match.ending == "no result" for match in deciding):
        return None
    rows = rows or standings(tournament)
    return rows[0].entrant if rows else None


def night_winners(tournament: Tournament) -> list[int]:
    """N6, once it is over."""
    if tournament.phase != "over":
        return []
    return winners({who: score.tally for who, score in night.scores(tournament).items()})


def _final_order(tournament: Tournament) -> dict[int, int]:
    """A finalist who missed the final comes after those who played it."""
    final = tournament.final
    if not final:
        return {}
    places = final.places or {}
    return {entrant: places.get(entrant, len(final.seats) + 1) for entrant in final.entrants}
