"""Decides which stored games count in a season, and with what places."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    champion: str | None = None  # of the event that this game was part of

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
    results = [
        GameResult(game.table, game.number, game.time, game.game, game.table_name, game.places)
        for game in games
        if game.places and game.organiser not in organisers
    ]
    results += _matches(events, {game.table: game for game in games if game.organiser})
    return sorted(results, key=lambda result: result.time)


def _matches(events: Iterable[EventResults], logs: Mapping[str, Summary]) -> Iterator[GameResult]:
    for event in events:
        time = 0
        for match in event.matches:
            log = logs.get(match.table)
            time = max(log.time if log else match.time, time)  # rounds stay in their order
            # Release 1.1 stored such a result as played.
            if match.corrected or not (log and log.defaulted):
                yield GameResult(
                    match.table, 1, time, match.game, event.title, match.places, event.champion
                )
