"""The games on offer. A new game is added here and nowhere else outside the screens."""

from collections.abc import Mapping, Sequence

from .cup import Cup, CupRules
from .errors import BadSetting, suggest
from .raider import Raider, RaiderRules
from .text import clean, keyword

AnyGame = Raider | Cup
AnyRules = RaiderRules | CupRules
GAMES: dict[str, type[AnyGame]] = {Raider.key: Raider, Cup.key: Cup}


def game_of(rules: AnyRules) -> type[AnyGame]:
    return next(game for game in GAMES.values() if isinstance(rules, game.rules_type))


def make_rules(
    game: str = "raider", preset: str = "standard", changes: Mapping[str, object] | None = None
) -> AnyRules:
    """A game's rules: a preset, with changes. Raises `BadSetting`."""
    key = keyword(game)
    if key not in GAMES:
        raise BadSetting(f'There is no game "{clean(game)}": {suggest(key, GAMES)}')
    rules = GAMES[key].rules_type.make(preset, changes)
    assert isinstance(rules, AnyRules)
    return rules


def new_game(rules: AnyRules, seats: Sequence[str], purses: Sequence[int] | None = None) -> AnyGame:
    """The game that these rules are for, before its first cast. The first seat opens."""
    return game_of(rules).start(seats, rules, purses)
