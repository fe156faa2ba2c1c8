"""The rules of Raider Dice and Pass the Cup. The names in `__all__` are the stable Python API."""

from .errors import BadSetting, IllegalMove, RaiderError, UnreadableMove
from .events import Cast, Done, Shown
from .game import Game, Outcome
from .games import make_rules, new_game
from .games.cup import Cup, CupRules
from .games.raider import Raider, RaiderRules
from .moves import Bid, Call, Fold, Move, Reroll, Take, Total, parse_move
from .odds import bid_odds, total_odds
from .transcript import Verdict, check

__all__ = [
    "BadSetting",
    "Bid",
    "Call",
    "Cast",
    "Cup",
    "CupRules",
    "Done",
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
