"""The registry of games. Each game is a module of this package, and is named once below."""

from collections.abc import Mapping, Sequence
from typing import get_args

from ..errors import BadSetting, suggest
from ..text import clean, keyword
from .cup import Cup, CupRules
from .dudo import Dudo, DudoRules
from .raider import Raider, RaiderRules

AnyGame = Raider | Cup | Dudo
AnyRules = RaiderRules | CupRules | DudoRules
GAMES: dict[str, type[AnyGame]] = {game.key: game for game in get_args(AnyGame)}


def game_of(rules: AnyRules) -> type[AnyGame]:
    return next(game for game in GAMES.values() if isinstance(rules, game.rules_type))


def game_key(typed: str) -> str:
    """The key of the game that a name or one of its aliases means. Raises `BadSetting`."""
    word = keyword(typed)
    for game in GAMES.values():
        if word in (game.key, *game.aliases):
            return game.key
    raise BadSetting(f'There is no game "{clean(typed)}": {suggest(word, GAMES)}')


def make_rules(
    game: str = "raider", preset: str = "standard", changes: Mapping[str, object] | None = None
) -> AnyRules:
    """A game's rules: a preset, with changes. Raises `BadSetting`."""
    rules = GAMES[game_key(game)].rules_type.make(preset, changes)
    assert isinstance(rules, AnyRules)
    return rules


def new_game(rules: AnyRules, seats: Sequence[str], purses: Sequence[int] | None = None) -> AnyGame:
    """The game that these rules are for, before its first cast. The first seat opens."""
    return game_of(rules).start(seats, rules, purses)
