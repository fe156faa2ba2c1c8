"""Styles of odds player, kept for measuring. No bot is trained against them.

They share no code with the bots, and take their odds from the engine.
"""

from functools import cache, partial

from raider_tui.engine import Bid, Call, Cup, Reroll, Take, Total, bid_odds
from raider_tui.engine.odds import count_matching, matches


@cache
def _chance(short, unseen, two_sides):
    return 1.0 if short <= 0 else float(bid_odds(Bid(short, 2), unseen, (), two_sides))


def chance(bid, dice, known, wild):
    short = bid.count - count_matching(known, bid.face, wild)
    return _chance(short, dice - len(known), wild and bid.face != 1)


def dice_odds(sight, bid):
    game = sight.game
    if isinstance(bid, Total):
        return game.chance(bid, sight.cup)
    return chance(bid, game.dice_in_play, sight.cup, game.wild)


def dice_player(sight, rng, bluffs, eagerness):
    """Makes the likeliest raise, or calls when the standing bid is likelier to be false."""
    game, odds = sight.game, partial(dice_odds, sight)
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Bid | Total)]
    if not bids:
        return Call()
    if not game.bid:
        bids = bids[: len(bids) // 2 + 6]
        sound = [bid for bid in bids if odds(bid) >= 0.7] or [max(bids, key=odds)]
        if rng.random() < bluffs:
            return rng.choice(bids[: bids.index(sound[-1]) + 1][-6:])
        return sound[-1]
    best = max(bids[:6], key=odds)
    if 1 - odds(game.bid) + eagerness > odds(best):
        return Call()
    return rng.choice(bids[:6]) if rng.random() < bluffs else best


def leaper(sight, rng):
    """Calls any bid under 40%, and otherwise jumps to the highest that is still above 55%."""
    game, odds = sight.game, partial(dice_odds, sight)
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Bid | Total)]
    if not bids or (game.bid and odds(game.bid) < 0.4):
        return Call()
    sound = [bid for bid in bids[:90] if odds(bid) > 0.55]
    return sound[-1] if sound else max(bids[:6], key=odds)


def cup_player(sight, rng, bluffs, eagerness):
    """Remembers what it passed on, rolls for its likeliest raise, and calls long odds."""
    game = sight.game
    dice, wild = game.rules.dice, game.rules.wild_ones
    legal = game.legal_moves(sight.seat)
    if game.phase == "offered":
        known = _still_in_the_cup(sight)
        # The bidder chose the face after looking, which is worth about one die.
        credit = (game.bid.face,) if len(known) < dice else ()
        odds = chance(game.bid, dice, known + credit, wild)
        if sight.seat != game.turn:
            return Call() if odds < 0.02 + eagerness / 4 else None
        return Call() if odds < 0.3 + eagerness * 1.5 or Take() not in legal else Take()

    def after_reroll(bid):
        return chance(bid, dice, tuple(d for d in sight.cup if matches(d, bid.face, wild)), wild)

    bids = [move for move in legal if isinstance(move, Bid)]
    aim = max(reversed(bids), key=after_reroll)
    places = tuple(n for n, d in enumerate(sight.cup, 1) if not matches(d, aim.face, wild))
    if Reroll() in legal and places:
        return Reroll(places)
    true = [bid for bid in bids if chance(bid, dice, sight.cup, wild) == 1]
    false = [bid for bid in bids if bid not in true and bid.count <= 3]
    if false and rng.random() < bluffs:
        return rng.choice(false)
    return true[-1] if true else aim


def _still_in_the_cup(sight):
    known = {}
    for played in sight.game.history:
        if played.seat == sight.seat and isinstance(played.move, Bid):
            known = dict(enumerate(sight.passed, 1))
        elif isinstance(played.move, Reroll):
            known = {at: die for at, die in known.items() if at not in played.move.places}
    return tuple(known.values())


def odds_player(sight, rng, bluffs=0.0, eagerness=0.0):
    player = cup_player if isinstance(sight.game, Cup) else dice_player
    return player(sight, rng, bluffs, eagerness)


STYLES = {
    "honest": odds_player,
    "bluffing": partial(odds_player, bluffs=0.3),
    "quick to call": partial(odds_player, eagerness=0.2),
}
