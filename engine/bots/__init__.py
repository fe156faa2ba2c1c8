"""Bots for both games. Each is given a `Sight`: the public position and its own dice, no more."""

from random import Random
from typing import Literal

from ..game import Sight
from ..games.cup import Cup
from ..games.raider import Raider
from ..moves import Move

__all__ = ["BOT_NAMES", "LEVELS", "Level", "choose", "thinking_time"]

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
BOT_NAMES = (
    *("Barnacle", "Mags", "Old Tam", "Wick", "Nettle", "Flint", "Dob", "Sable", "Pike", "Marl"),
    *("Tansy", "Rook", "Brine", "Hob", "Juniper", "Cinder", "Gull", "Mopsy", "Tallow", "Wren"),
)


def choose(level: Level, sight: Sight, rng: Random) -> Move | None:
    """A legal move for a seat that has one. None lets a bid pass, out of turn in Pass the Cup."""
    # Imported on first use, because this package is on the app's start-up path.
    from .levels import AT_CUP, AT_RAIDER

    game = sight.game
    if isinstance(game, Raider):
        return AT_RAIDER[level](game, sight, rng)
    assert isinstance(game, Cup)
    return AT_CUP[level](game, sight, rng)


def thinking_time(sight: Sight, move: Move | None, rng: Random) -> float:
    """Seconds to wait before moving. Neither the cup nor the move counts, so it is no tell."""
    game = sight.game
    mid_turn = isinstance(game, Cup) and game.phase == "holding"
    seconds = rng.triangular(0.7, 1.6, 0.9) if mid_turn else rng.triangular(0.7, 2.5, 1.2)
    if isinstance(game, Cup) and sight.seat != game.turn and game.rules.window:
        seconds = min(seconds, 0.8 * game.rules.window)  # C12: before the cup can be taken
    return min(seconds, game.rules.clock / 2) if game.rules.clock else seconds
