"""Who plays and coaches each game. A game that is not named here gets the fallback."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from ..game import Game, Sight
from ..games.cup import Cup
from ..games.dudo import Dudo
from ..games.raider import Raider
from ..moves import Move
from .levels import Level
from .mind import Mind
from .reading import Reading, by_the_odds


class Policy(NamedTuple):
    """Each callable is given the game first, so that it can name the class that it plays."""

    players: Mapping[Level, Callable[[Any, Sight, Mind], Move | None]]
    reading: Callable[[Any, Sight], Reading]


# A game's players are imported when it is first played, which keeps that decision quick.
@cache
def _dice() -> Policy:
    from .dice_hard import hard
    from .dice_players import easy, normal
    from .dice_reading import DiceReading

    return Policy({"easy": easy, "normal": normal, "hard": hard}, DiceReading)


@cache
def _cup() -> Policy:
    from .cup_hard import hard
    from .cup_players import easy, normal
    from .cup_reading import CupReading

    return Policy({"easy": easy, "normal": normal, "hard": hard}, CupReading)


FALLBACK = Policy(
    {
        "easy": partial(by_the_odds, 0.3),
        "normal": partial(by_the_odds, 0.1),
        "hard": partial(by_the_odds, 0.04),
    },
    Reading,
)
POLICIES = {Raider.key: _dice, Dudo.key: _dice, Cup.key: _cup}


def policy_of(game: Game) -> Policy:
    return POLICIES[game.key]() if game.key in POLICIES else FALLBACK
