"""Bots for both games. Each is given a `Sight`: the public position and its own dice, no more."""

from random import Random
from typing import Literal

from ..cup import Cup
from ..game import Sight
from ..moves import Move
from ..raider import Raider
from . import cup_hard, cup_players, raider_hard, raider_players

__all__ = ["BOT_NAMES", "LEVELS", "Level", "choose", "thinking_time"]

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
BOT_NAMES = (
    *("Barnacle", "Mags", "Old Tam", "Wick", "Nettle", "Flint", "Dob", "Sable", "Pike", "Marl"),
    *("Tansy", "Rook", "Brine", "Hob", "Juniper", "Cinder", "Gull", "Mopsy", "Tallow", "Wren"),
)

_RAIDER = {"easy": raider_players.easy, "normal": raider_players.normal, "hard": raider_hard.hard}
_CUP = {"easy": cup_players.easy, "normal": cup_players.normal, "hard": cup_hard.hard}


def choose(level: Level, sight: Sight, rng: Random) -> Move | None:
    """A legal move for a seat that has one. None lets a bid pass, out of turn in Pass the Cup."""
    game = sight.game
    if isinstance(game, Raider):
        return _RAIDER[level](game, sight, rng)
    assert isinstance(game, Cup)
    return _CUP[level](game, sight, rng)


def thinking_time(sight: Sight, move: Move | None, rng: Random) -> float:
    """Seconds to wait before moving. Neither the cup nor the move counts, so it is no tell."""
    game = sight.game
    mid_turn = isinstance(game, Cup) and game.phase == "holding"
    seconds = rng.triangular(0.7, 1.6, 0.9) if mid_turn else rng.triangular(0.7, 2.5, 1.2)
    return min(seconds, game.rules.clock / 2) if game.rules.clock else seconds
