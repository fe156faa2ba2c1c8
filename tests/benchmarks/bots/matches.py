"""One player against a table of another, with the seats rotated."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from raider_tui.engine import make_rules, new_game
from raider_tui.engine.bots import BOT_NAMES
from raider_tui.engine.bots.arena import play

Z = 1.96
CUP_ROUNDS = 4  # Pass the Cup has no set end. In this many, each of 2 or 4 seats deals as often.


def _games(rules, player, rival, seats, games, seed, hands=None):
    rng, names = Random(seed), BOT_NAMES[:seats]
    for game in range(games):
        seat = names[game % seats]
        players = {name: player if name == seat else rival for name in names}
        yield seat, play(new_game(rules, names), players, rng, hands)


def wins(player, rival, seats, games, seed, preset="standard"):
    """The share of games of Raider Dice won, and its 95% Wilson interval."""
    ends = _games(make_rules("raider", preset), player, rival, seats, games, seed)
    share = sum(end.winner == seat for seat, end in ends) / games
    pull = Z * Z / games
    middle = (share + pull / 2) / (1 + pull)
    half = Z * sqrt((share * (1 - share) + pull / 4) / games) / (1 + pull)
    return share, middle - half, middle + half


def coins(player, rival, seats, games, seed, preset="standard"):
    """The coins gained a round at Pass the Cup, and its 95% interval."""
    rules = make_rules("cup", preset)
    ends = _games(rules, player, rival, seats, games, seed, CUP_ROUNDS)
    gains = [(end.purses[seat] - rules.purse) / end.hand for seat, end in ends]
    mean, half = fmean(gains), Z * stdev(gains) / sqrt(games)
    return mean, mean - half, mean + half
