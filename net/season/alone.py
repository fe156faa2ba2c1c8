"""A person's rating at one game against bots, whose own ratings are fixed."""

from collections import Counter

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.bots.strengths import strengths
from raider_tui.engine.bots.tells import Tell, tells
from raider_tui.engine.rating import START, Rating, rate

from ..history.rated import SoloGame
from .season import RatingChange


class SoloCareer:
    def __init__(self, game: str) -> None:
        self.game, self.rating = game, Rating()
        self.changes: dict[tuple[str, int], RatingChange] = {}  # by table and number, oldest first
        self.played: Counter[Level] = Counter()  # by the best bot in the game, as are the wins
        self.won: Counter[Level] = Counter()
        self.sightings: list[tuple[int, float]] = []

    def add(self, table: str, number: int, game: SoloGame) -> None:
        """Rates the next game, unless it has been rated."""
        if (table, number) in self.changes:
            return
        levels, places = zip(*game.bots, strict=True)
        bots = [Rating(strengths(self.game)[level], 0) for level in levels]
        before, self.rating = self.rating, rate([self.rating, *bots], [game.place, *places])[0]
        self.changes[table, number] = RatingChange(before.points, self.rating.points)
        best = max(levels, key=LEVELS.index)
        self.played[best] += 1
        self.won[best] += game.place == 1
        self.sightings += game.sightings

    @property
    def form(self) -> list[int]:
        return [START, *(change.after for change in self.changes.values())]

    @property
    def next_level(self) -> Level:
        """The one that is the closest match."""
        return min(LEVELS, key=lambda level: abs(strengths(self.game)[level] - self.rating.mean))

    def tells(self) -> list[Tell]:
        return tells(self.sightings)
