"""One season's ratings, built up a game at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from raider_tui.engine.points import point_parts, ranked
from raider_tui.engine.rating import START, Rating, rate

from ..history.evenings import evening_of
from .results import GameResult


class RatingChange(NamedTuple):
    before: int
    after: int

    @property
    def by(self) -> int:
        return self.after - self.before


class RatedGame(NamedTuple):
    """A person's key is their name in folded case."""

    result: GameResult
    evening: date | None
    places: dict[str, int]  # by key, as are the rest
    changes: dict[str, RatingChange]
    winners: tuple[str, ...]


class HeadToHead(NamedTuple):
    rival: str  # a key
    ahead: int  # games in which the person finished ahead of the rival
    behind: int
    level: int


@dataclass
class Career:
    """One person's season."""

    key: str
    name: str  # as it was last written
    rating: Rating = field(default_factory=Rating)
    games: list[RatedGame] = field(default_factory=list)
    wins: int = 0
    evenings: set[date | None] = field(default_factory=set)

    @property
    def form(self) -> list[int]:
        """The rating at the start, and after each game."""
        return [START, *(game.changes[self.key].after for game in self.games)]

    def best_game(self) -> RatedGame | None:
        """A win before any other, and then the one with the strongest field beaten."""

        def merit(game: RatedGame) -> tuple[bool, int]:
            beaten = (who for who, at in game.places.items() if at > game.places[self.key])
            return self.key in game.winners, sum(game.changes[who].before for who in beaten)

        best = max(self.games, key=merit)
        return best if merit(best)[1] else None

    def head_to_head(self) -> list[HeadToHead]:
        """The rival met most often comes first."""
        met: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        for game in self.games:
            own = game.places[self.key]
            for rival, place in game.places.items():
                met[rival][0 if own < place else 1 if own > place else 2] += 1
        del met[self.key]
        rows = (HeadToHead(rival, *counts) for rival, counts in met.items())
        return sorted(rows, key=lambda row: (-row.ahead - row.behind - row.level, row.rival))


class Season:
    """`name_of` gives the one name of a person who has had several."""

    def __init__(self, number: int, title: str, name_of: Callable[[str], str] = str) -> None:
        self.number, self.title = number, title
        self.people: dict[str, Career] = {}
        self.games: dict[tuple[str, int], RatedGame] = {}  # by table and number, oldest first
        self.evenings: dict[date | None, list[RatedGame]] = {}
        self._name_of = name_of

    def key_of(self, name: str) -> str:
        return self._name_of(name).casefold()

    def key_in(self, game: RatedGame, name: str) -> str:
        """Of whoever went by a name at that game's table."""
        chains = game.result.renamed.items()
        usual = (own for own, names in chains if name.casefold() in map(str.casefold, names))
        return self.key_of(next(usual, name))

    def add(self, result: GameResult) -> None:
        """Rates the next game, unless it has been rated or had fewer than two people."""
        # Someone who sat twice, under two names, keeps the better place.
        seats = sorted(result.places.items(), key=lambda seat: -seat[1])
        places = {self.key_of(name): place for name, place in seats}
        if len(places) < 2 or (result.table, result.number) in self.games:
            return
        for name in map(self._name_of, result.places):
            self.people.setdefault(name.casefold(), Career(name.casefold(), name)).name = name
        people, evening = [self.people[key] for key in places], evening_of(result.time)
        ratings = rate([person.rating for person in people], list(places.values()))
        first = tuple(key for key, place in places.items() if place == 1)
        game = RatedGame(result, evening, places, {}, first if len(first) < len(places) else ())
        for person, rating in zip(people, ratings, strict=True):
            game.changes[person.key] = RatingChange(person.rating.points, rating.points)
            person.rating = rating
            person.games.append(game)
            person.wins += person.key in game.winners
            person.evenings.add(evening)
        self.games[result.table, result.number] = game
        self.evenings.setdefault(evening, []).append(game)

    def standings(self) -> list[tuple[int, Career]]:
        """Each person with their place, best first. Equal ratings share a place."""
        people = sorted(self.people.values(), key=lambda p: (-p.rating.points, -p.wins, p.key))
        places = ranked({person.key: (person.rating.points,) for person in people})
        return [(places[person.key], person) for person in people]

    def winners_of(self, evening: date | None) -> list[str]:
        """The keys of who won an evening's event, or else had most wins and then points."""
        games = self.evenings[evening]
        for game in reversed(games):
            if won := {*map(self.key_of, game.result.event_winners)} & self.people.keys():
                return sorted(won)
        wins = Counter(key for game in games for key in game.winners)
        points: Counter[str] = Counter()
        for game in games:
            points.update(point_parts(game.places))
        best = max(((wins[key], points[key]) for key in wins), default=None)
        return sorted(key for key in wins if (wins[key], points[key]) == best)
