"""Decides which stored games count in a season, and with what places."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..history.library import Library, id_of
from ..history.summary import Summary, game_id
from .events import EventResults


class GameResult(NamedTuple):
    table: str
    number: int
    time: int
    game: str  # as typed after --game
    where: str  # the name of the table or the event
    places: Mapping[str, int]  # by name. Bots and struck entrants leave gaps
    event_winners: tuple[str, ...] = ()  # of the night or tournament that it was part of
    renamed: Mapping[str, tuple[str, ...]] = {}  # all the names of those who changed theirs
    private: bool = False

    @property
    def id(self) -> str:
        return game_id(self.table, self.number)


def sound_games(library: Library) -> tuple[list[Summary], list[str]]:
    """The games that no damage has touched, oldest first, and sentences that name the rest."""
    damaged = {each.table for each in library.damage}
    sound, damage = [], [*map(str, library.damage)]
    for game in reversed(library.games):
        if id_of(game.table) in damaged and (game.partial or not game.over):
            damage.append(f"Game {game.id} is damaged, so its log is left out of the season.")
        else:
            sound.append(game)
    return sound, damage


def results_of(games: Sequence[Summary], events: Sequence[EventResults]) -> list[GameResult]:
    """Oldest first. An event's file overrules the logs of its tables."""
    organisers = {event.organiser for event in events}
    renamed = {game.table: game.renamed for game in games}  # as of each table's latest game
    results = [
        GameResult(
            g.table,
            g.number,
            g.time,
            g.game,
            g.table_name,
            g.places,
            (),
            renamed[g.table],
            g.private,
        )
        for g in games
        if g.places and g.organiser not in organisers
    ]
    results += _matches(events, {game.table: game for game in games if game.organiser})
    return sorted(results, key=lambda result: result.time)


def under_usual_names(
    results: Iterable[GameResult], name_of: Callable[[str], str], moderated: Container[str]
) -> Iterator[GameResult]:
    """A regular's record stays theirs through a change of name, and a newcomer's follows it.

    So a typo that was mended is not a person. A name that is `moderated` stays, and stays hidden.
    """
    known: set[str] = set()

    def usual(names: tuple[str, ...]) -> str:
        hidden = [name for name in names if name.casefold() in moderated]
        return [*hidden, *(n for n in names if name_of(n).casefold() in known), names[-1]][0]

    for result in results:
        if result.renamed:
            new = {name: usual(names) for name, names in result.renamed.items()}
            result = result._replace(
                places={new.get(name, name): place for name, place in result.places.items()},
                event_winners=tuple(new.get(name, name) for name in result.event_winners),
                renamed={new[name]: names for name, names in result.renamed.items()},
            )
        known.update(name_of(name).casefold() for name in result.places)
        yield result


def _matches(events: Iterable[EventResults], logs: Mapping[str, Summary]) -> Iterator[GameResult]:
    for event in events:
        time = 0
        for match in event.matches:
            log = logs.get(match.table)
            time = max(log.time if log else match.time, time)  # rounds stay in their order
            # Release 1.1 stored such a result as played.
            if match.corrected or not (log and log.defaulted):
                yield GameResult(
                    match.table,
                    1,
                    time,
                    match.game,
                    event.title,
                    match.places,
                    event.winners,
                    event.renamed,
                    event.private,
                )
