"""Who plays and coaches each game. A game that is not named here gets the fallback."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ..game import Game, Sight
from ..games.cup import Cup
from ..games.dudo import Dudo
from ..games.raider import Raider
from ..moves import Move
from . import cup_hard, cup_players, dice_hard, dice_players
from .cup_reading import CupReading
from .dice_reading import DiceReading
from .levels import Level
from .mind import Mind
from .reading import Reading, by_the_odds


class Policy(NamedTuple):
    """Each callable is given the game first, so that it can name the class that it plays."""

    players: Mapping[Level, Callable[[Any, Sight, Mind], Move | None]]
    reading: Callable[[Any, Sight], Reading]


_DICE = Policy(
    {"easy": dice_players.easy, "normal": dice_players.normal, "hard": dice_hard.hard}, DiceReading
)
_CUP = Policy(
    {"easy": cup_players.easy, "normal": cup_players.normal, "hard": cup_hard.hard}, CupReading
)
FALLBACK = Policy(
    {
        "easy": partial(by_the_odds, 0.3),
        "normal": partial(by_the_odds, 0.1),
        "hard": partial(by_the_odds, 0.04),
    },
    Reading,
)
POLICIES = {Raider.key: _DICE, Dudo.key: _DICE, Cup.key: _CUP}


def policy_of(game: Game) -> Policy:
    return POLICIES.get(game.key, FALLBACK)
