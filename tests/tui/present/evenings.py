"""Whole games of random legal play, for any registered game."""

from random import Random

from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Claim
from raider_tui.net.table import acts
from tests.tui.table.rig import FOUR, Rig


def rig_for(game, seed=1, me="Ann", seats=FOUR[:3], **rules):
    few = {"dice": 2} if "dice" in GAMES[game].rules_type.settings() else {}
    return Rig(game, seats, me, seed, **{**few, **rules})


def steps(rig, seed=1, hands=8):
    """Makes one move or lets one wait run out, and yields, until the game is over."""
    rng = Random(seed)
    while rig.table.running:
        table = rig.table
        movers = [seat for seat in rig.game.seats if table.legal_moves(seat)]
        if rig.game.hand >= hands and table.in_hand and not rig.game.last_hand:
            rig.act(table.owner, acts.CallLastHand())
        elif movers and not (table.window and rng.random() < 0.8) and rng.random() < 0.97:
            seat = rig.game.turn if rig.game.turn in movers and rng.random() < 0.9 else movers[0]
            legal = table.legal_moves(seat)
            bids = [move for move in legal if isinstance(move, Claim)][:4]
            others = [move for move in legal if not isinstance(move, Claim)]
            rig.moves(f"{seat}: {rng.choice(bids + others)}")
        else:
            rig.time_up()
        yield
