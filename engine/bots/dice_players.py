"""`easy` and `normal` at Raider Dice and Dudo."""

from ..game import Sight
from ..games.knockout import Knockout
from ..moves import FACES, Bid, Call, Calza, Claim, Fold, Move
from .bets import lead, with_bet
from .chances import held
from .dice_reading import DiceReading, opening_count, rank
from .mind import Mind


def easy(game: Knockout, sight: Sight, mind: Mind) -> Move | None:
    """A beginner: misjudges the odds, forgets wild ones, bids its best face and bets on it."""
    rng, leaning, cup = mind.rng, mind.character, sight.cup or ()
    legal = game.legal_moves(sight.seat)
    odds = game.chance(game.bid, cup) if game.bid else 1
    if Calza() in legal and 0.35 < odds < 0.65 and rng.random() < 0.1 / len(game.playing):
        return Calza()
    if sight.seat != game.turn:
        return None
    bids = [move for move in legal if isinstance(move, Claim)]
    if not bids:
        return Call()
    if game.bid and odds + rng.gauss(0, 0.2) < 0.3 + leaning.doubt:
        return Fold() if rng.random() < 0.04 and Fold() in legal else Call()
    favourite = max(FACES, key=lambda face: cup.count(face) + rng.random())
    floor = opening_count(game) - 1
    liked = [b for b in bids if isinstance(b, Bid) and b.face == favourite]
    liked = [b for b in liked if floor <= rank(game, b)]
    if not liked or rng.random() < 0.15 * leaning.bluffs:
        return rng.choice(bids[:3])
    carried_away = rng.random() < 0.15 + leaning.daring
    bid = liked[min(carried_away, len(liked) - 1)]
    return with_bet(game, sight.seat, bid, 0.5 if cup.count(favourite) >= 3 else 0)


def normal(game: Knockout, sight: Sight, mind: Mind) -> Move | None:
    """Reads the bids and takes the least risk, but for a bluff now and then."""
    rng, leaning, reading = mind.rng, mind.character, DiceReading(game, sight)
    risks = {move: reading.risk(move) + rng.gauss(0, 0.015) for move in reading.options()}
    if Call() in risks and 0 < reading.risk(Call()) < 1:
        risks[Call()] -= leaning.doubt
    move = min(risks, key=risks.__getitem__)
    if not isinstance(move, Claim):
        return move
    if rng.random() < 0.2 * leaning.bluffs:
        bluffs = [
            bid
            for bid, risk in risks.items()
            if isinstance(bid, Bid)
            and risk < risks[move] + 0.12
            and not held(reading.cup, bid.face, game.wild)
        ]
        move = rng.choice(bluffs) if bluffs else move
    if leaning.daring and isinstance(move, Bid) and rng.random() < leaning.daring:
        higher = Bid(move.count + 1, move.face)
        move = higher if higher in risks and reading.chance(higher) > 0.35 else move
    boldness = lead(game, sight.seat) + 0.5 * (reading.chance(move) - 0.8) + rng.gauss(0, 0.1)
    return with_bet(game, sight.seat, move, boldness)
