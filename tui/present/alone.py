"""A person's progress against the bots, in words."""

from msgspec import Struct

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.bots.strengths import strengths
from raider_tui.engine.games import GAMES
from raider_tui.net.season.alone import SoloCareer
from raider_tui.net.season.ratings import Ratings

_MOST_HABITS = 3


class LevelRow(Struct, frozen=True):
    level: Level
    rating: int
    games: int  # in which it was the best bot
    wins: int


class SoloModel(Struct, frozen=True):
    game: str  # as typed after --game
    title: str
    rating: int
    form: tuple[int, ...]
    levels: tuple[LevelRow, ...]
    next_level: Level
    advice: str
    habits: tuple[str, ...]  # sentences, the surest first
    has_habits: bool  # whether any were measured: Pass the Cup has none


def solo_models(ratings: Ratings, name: str) -> tuple[SoloModel, ...]:
    """One for each game that the person has played alone."""
    return tuple(map(solo_model, ratings.alone(name).values()))


def solo_model(career: SoloCareer) -> SoloModel:
    fixed, level = strengths(career.game), career.next_level
    return SoloModel(
        career.game,
        GAMES[career.game].title,
        career.rating.points,
        tuple(career.form),
        tuple(LevelRow(n, fixed[n], career.played[n], career.won[n]) for n in LEVELS),
        level,
        f"Play {level} ({fixed[level]}) next.",
        tuple(
            f"You {tell.words} ({tell.times} of {tell.chances})."
            for tell in career.tells()[:_MOST_HABITS]
        ),
        bool(career.sightings),
    )


def wins_text(model: SoloModel) -> str:
    """`easy (800) won 2 of 3 · normal (1000) not played · ...`"""
    return " · ".join(
        f"{row.level} ({row.rating}) "
        + (f"won {row.wins} of {row.games}" if row.games else "not played")
        for row in model.levels
    )
