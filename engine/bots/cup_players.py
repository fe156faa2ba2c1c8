"""`easy` and `normal` at Pass the Cup."""

from ..game import Sight
from ..games.cup import Cup
from ..moves import Bid, Call, Move, Reroll, Take
from .cup_reading import CupReading, reroll_for
from .mind import Mind


def easy(game: Cup, sight: Sight, mind: Mind) -> Move | None:
    """A beginner: forgets the dice that it passed on, and often forgets to reroll."""
    rng, leaning, legal = mind.rng, mind.character, game.legal_moves(sight.seat)
    if game.phase == "offered":
        assert game.bid
        doubt = game.bid.count / game.rules.dice + rng.gauss(0, 0.2) + leaning.doubt
        if sight.seat != game.turn:
            return Call() if doubt > 0.95 else None
        return Call() if doubt > 0.6 or Take() not in legal else Take()
    cup = sight.cup or ()
    bids = [move for move in legal if isinstance(move, Bid)]
    true = [bid for bid in bids if game.chance(bid, cup) == 1]
    if true and rng.random() < 1 - 0.15 * leaning.bluffs:
        dares = leaning.daring and rng.random() < leaning.daring
        return true[-1] if dares else rng.choice(true)
    places = reroll_for(cup, bids[0].face, wild=False)
    if Reroll() in legal and places and rng.random() < 0.7:
        return Reroll(places)
    return rng.choice(bids[:2])


def normal(game: Cup, sight: Sight, mind: Mind) -> Move | None:
    """Remembers the cup, reads the rerolls and plays for the pot, with a bluff now and then."""
    rng, leaning, reading = mind.rng, mind.character, CupReading(game, sight)
    worth = {move: reading.worth(move) + rng.gauss(0, 0.04) for move in reading.options()}
    if Call() in worth and 0 < reading.worth(Call()) < 1:
        worth[Call()] += leaning.doubt
    move = max(worth, key=worth.__getitem__)
    if not isinstance(move, Bid):
        return move
    if not game.bid and rng.random() < 0.6 - leaning.daring:  # C11: the custom is to open low
        low = [bid for bid in worth if isinstance(bid, Bid) and reading.chance(bid) == 1]
        move = rng.choice(low[:2]) if low else move
    bolder = Bid(move.count + 1, move.face)
    bluffs = bolder in worth and move.count < 3 and rng.random() < 0.08 * leaning.bluffs
    return bolder if bluffs else move
