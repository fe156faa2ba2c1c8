"""The games' rules, and their bots. The names in `__all__` are the stable Python API."""

from .bots import Bot
from .errors import BadSetting, IllegalMove, RaiderError, UnreadableMove
from .events import Cast, Done, Shown
from .game import Game, Outcome
from .games import make_rules, new_game
from .games.cup import Cup, CupRules
from .games.dudo import Dudo, DudoRules
from .games.raider import Raider, RaiderRules
from .moves import Bid, Call, Calza, Fold, Move, Reroll, Take, Total, parse_move
from .odds import bid_odds, total_odds
from .transcript import Verdict, check

__all__ = [
    "BadSetting",
    "Bid",
    "Bot",
    "Call",
    "Calza",
    "Cast",
    "Cup",
    "CupRules",
    "Done",
    "Dudo",
    "DudoRules",
    "Fold",
    "Game",
    "IllegalMove",
    "Move",
    "Outcome",
    "Raider",
    "RaiderError",
    "RaiderRules",
    "Reroll",
    "Shown",
    "Take",
    "Total",
    "UnreadableMove",
    "Verdict",
    "bid_odds",
    "check",
    "make_rules",
    "new_game",
    "parse_move",
    "total_odds",
]
