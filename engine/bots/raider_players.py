"""`easy` and `normal` at Raider Dice."""

from random import Random

from ..game import Sight
from ..games.raider import Raider
from ..moves import FACES, Bid, Call, Claim, Fold, Move
from .bets import lead, with_bet
from .chances import held
from .raider_reading import Reading, opening_count


def easy(game: Raider, sight: Sight, rng: Random) -> Move:
    """A beginner: misjudges the odds, forgets wild ones, bids its best face and bets on it."""
    cup = sight.cup or ()
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Claim)]
    if not bids:
        return Call()
    if game.bid and game.chance(game.bid, cup) + rng.gauss(0, 0.2) < 0.3:
        return Fold() if rng.random() < 0.04 else Call()
    favourite = max(FACES, key=lambda face: cup.count(face) + rng.random())
    floor = opening_count(game) - 1
    liked = [b for b in bids if isinstance(b, Bid) and b.face == favourite and b.count >= floor]
    if not liked or rng.random() < 0.15:
        return rng.choice(bids[:3])
    carried_away = rng.random() < 0.15
    bid = liked[min(carried_away, len(liked) - 1)]
    return with_bet(game, sight.seat, bid, 0.5 if cup.count(favourite) >= 3 else 0)


def normal(game: Raider, sight: Sight, rng: Random) -> Move:
    """Reads the bids and takes the least risk, but for a bluff now and then."""
    reading = Reading(game, sight)
    risks = {move: reading.risk(move) + rng.gauss(0, 0.015) for move in reading.options()}
    move = min(risks, key=risks.__getitem__)
    if not isinstance(move, Claim):
        return move
    if rng.random() < 0.2:
        bluffs = [
            bid
            for bid, risk in risks.items()
            if isinstance(bid, Bid)
            and risk < risks[move] + 0.12
            and not held(reading.cup, bid.face, game.rules.wild_ones)
        ]
        move = rng.choice(bluffs) if bluffs else move
    boldness = lead(game, sight.seat) + 0.5 * (reading.chance(move) - 0.8) + rng.gauss(0, 0.1)
    return with_bet(game, sight.seat, move, boldness)
