"""Reads every rating on this machine, and keeps them current as games end."""

import time
from collections.abc import Callable, Iterable, Mapping
from copy import copy

from raider_tui.engine.errors import BadSetting, suggest
from raider_tui.engine.text import NAME_LENGTH, clean

from ..event.moderation import stored_moderation
from ..history.library import Library, read_library, read_table
from ..history.summary import Summary
from ..storage.catalog import log_sizes
from .alone import SoloCareer
from .choices import SeasonStart, choices_file
from .events import NightsGames, read_events
from .results import GameResult, results_of, sound_games, under_usual_names
from .season import Season


class Ratings:
    """Making one reads the disk, as `refresh` does: call those in a thread.

    `progress` and `cores` are as for `read_library`.
    """

    def __init__(self, progress: Callable[[int, int], None] | None = None, cores: int = 1) -> None:
        self.damage: list[str] = []  # sentences
        self._choices = choices_file().content
        self._sizes = log_sizes()  # first, so that a log which grows meanwhile is read again
        self._settled: set[str] = set()  # tables whose results come from an organiser's file
        self._unnamed: set[str] = set()  # keys
        self._night = NightsGames()
        self._games: dict[tuple[str, int], Summary] = {}  # by table and number, as are the results
        self._results: dict[tuple[str, int], GameResult] = {}
        self._seasons: dict[int, Season] = {}
        self._alone: dict[str, dict[str, SoloCareer]] = {}  # by person, then by game
        self._names: dict[str, str] = {}  # all that have been played under, by folded case
        self._add(read_library(progress, cores))

    @property
    def titles(self) -> list[str]:
        return ["Season 1", *(start.title for start in self._choices.starts)]

    def season(self, number: int | None = None) -> Season:
        """The present one, or an earlier one. It is rated when it is first asked for."""
        number = number or len(self.titles)
        if number not in self._seasons:
            season = Season(number, clean(self.titles[number - 1]), self._choices.name_of)
            for result in self._results.values():
                if self._choices.season_of(result.id, result.time) == number:
                    season.add(result)
            self._seasons[number] = season
        return self._seasons[number]

    def alone(self, name: str) -> dict[str, SoloCareer]:
        """By game. These ratings go on from season to season."""
        return self._alone.get(self._choices.name_of(name).casefold(), {})

    @property
    def soloists(self) -> list[str]:
        """Those who have a rating against bots."""
        return [self._choices.name_of(self._names.get(key, key)) for key in self._alone]

    def shown(self, name: str) -> str:
        """A name as the big screen's moderation has it."""
        if name.casefold() in self._unnamed:
            return "Someone"
        return clean(self._moderation.shown(name), NAME_LENGTH)

    def for_anyone(self) -> "Ratings":
        """As an open table may show them: it names nobody who has played only in private."""
        people, shown = self.season().people.items(), copy(self)
        shown._unnamed = {k for k, each in people if all(g.result.private for g in each.games)}
        return shown

    def find_name(self, typed: str) -> str | None:
        """The name under which rated games were played, in any letter case or as it is shown."""
        names = {name.casefold(): name for name in self._choices.same.values()} | self._names
        typed = clean(typed)
        return names.get(typed.casefold()) or names.get(self._moderation.own_name(typed))

    def known_name(self, typed: str) -> str:
        """As `find_name`, but raises `BadSetting`."""
        if name := self.find_name(typed):
            return name
        names, typed = self._names, clean(typed, 40)
        if not names:
            raise BadSetting(f'"{typed}" has no rated game here, nor has anyone: play one first.')
        people = sorted(map(self.shown, names.values()))
        raise BadSetting(f'"{typed}" has no rated game here: {suggest(typed, people)}')

    def own_name(self, shown: str) -> str:
        """Undoes `shown`, in folded case."""
        return self._moderation.own_name(shown)

    def refresh(self, shown: Mapping[str, int]) -> None:
        """Takes in what has been stored since. `shown` is, by table, an entry that is confirmed."""
        before, self._sizes = self._sizes, log_sizes()
        grown = {table for table, size in self._sizes.items() if before.get(table) != size}
        tables = (grown | shown.keys()) - self._settled
        read = [read_table(table, shown.get(table, 0)) for table in sorted(tables)]
        games = [game for each in read for game in each.games if not self._knows_more(game)]
        self._add(Library(games, [damage for each in read for damage in each.damage]))

    def _knows_more(self, game: Summary) -> bool:
        """Whether more is known of a game than its log now says is confirmed."""
        known = self._games.get((game.table, game.number))
        return bool(known and known.last > game.last)

    def start_season(self, title: str | None = None) -> str:
        """Returns its title. Raises `StorageError`."""
        now = int(time.time())
        later = tuple(result.id for result in self._results.values() if result.time >= now)
        with choices_file().changing() as choices:
            title = title or f"Season {len(choices.starts) + 2}"
            choices.starts.append(SeasonStart(title, now, later))
        self._choices.starts, self._seasons = choices.starts, {}
        return title

    def _add(self, library: Library) -> None:
        games, damage = sound_games(library)
        events, unread = read_events(self._night)
        file, self._moderation = choices_file(), stored_moderation()
        problems = [*self.damage, *filter(None, [file.problem]), *damage, *unread]
        self.damage = [*dict.fromkeys(problems)]
        self._games |= {(game.table, game.number): game for game in games}
        if file.content != self._choices:
            self._choices, self._seasons, self._alone = file.content, {}, {}
            games = [*self._games.values()]
        organisers = {event.organiser for event in events}
        self._settled |= {game.table for game in games if game.organiser in organisers}
        results = results_of([*self._games.values()], events)
        results = [each for each in results if each.table not in self._moderation.left_out]
        named = under_usual_names(results, self._choices.name_of, self._moderation.names)
        known, self._results = self._results, {(each.table, each.number): each for each in named}
        if [*known.values()] != [*self._results.values()][: len(known)]:
            known, self._seasons = {}, {}  # a correction changes every rating after it
        for key, result in self._results.items():
            if key not in known:
                self._meet(result.places)
                if season := self._seasons.get(self._choices.season_of(result.id, result.time)):
                    season.add(result)
        for game in games:
            if game.alone:
                name = self._choices.name_of(game.alone.name)
                self._meet([game.alone.name, name])
                careers = self._alone.setdefault(name.casefold(), {})
                career = careers.setdefault(game.game, SoloCareer(game.game))
                career.add(game.table, game.number, game.alone)

    def _meet(self, names: Iterable[str]) -> None:
        self._names.update((name.casefold(), name) for name in names)
