"""Bots for every game. Each is given a `Sight`: the public position and its own dice, no more."""

from .bot import Bot, choose, thinking_time
from .levels import BOT_NAMES, LEVELS, Level

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "Level", "choose", "thinking_time"]
