"""`easy` and `normal` at Pass the Cup."""

from random import Random

from ..game import Sight
from ..games.cup import Cup
from ..moves import Bid, Call, Move, Reroll, Take
from .cup_reading import Reading, reroll_for


def easy(game: Cup, sight: Sight, rng: Random) -> Move | None:
    """A beginner: forgets the dice that it passed on, and often forgets to reroll."""
    legal = game.legal_moves(sight.seat)
    if game.phase == "offered":
        assert game.bid
        doubt = game.bid.count / game.rules.dice + rng.gauss(0, 0.2)
        if sight.seat != game.turn:
            return Call() if doubt > 0.95 else None
        return Call() if doubt > 0.6 or Take() not in legal else Take()
    cup = sight.cup or ()
    bids = [move for move in legal if isinstance(move, Bid)]
    true = [bid for bid in bids if game.chance(bid, cup) == 1]
    if true and rng.random() < 0.85:
        return rng.choice(true)
    places = reroll_for(cup, bids[0].face, wild=False)
    if Reroll() in legal and places and rng.random() < 0.7:
        return Reroll(places)
    return rng.choice(bids[:2])


def normal(game: Cup, sight: Sight, rng: Random) -> Move | None:
    """Remembers the cup, reads the rerolls and plays for the pot, with a bluff now and then."""
    reading = Reading(game, sight)
    worth = {move: reading.worth(move) + rng.gauss(0, 0.04) for move in reading.options()}
    move = max(worth, key=worth.__getitem__)
    if not isinstance(move, Bid):
        return move
    if not game.bid and rng.random() < 0.6:  # C11: the custom is to open low
        low = [bid for bid in worth if isinstance(bid, Bid) and reading.chance(bid) == 1]
        move = rng.choice(low[:2]) if low else move
    bolder = Bid(move.count + 1, move.face)
    return bolder if bolder in worth and move.count < 3 and rng.random() < 0.08 else move
