"""Solved hands of Raider Dice: two seats with three dice or fewer between them."""

import struct
from functools import cache
from typing import NamedTuple

from ..games.raider import Raider
from ..moves import Bid, Call, Claim, Faces, Move, Total
from .network import shares
from .stored import CALL, Strategy, load, situation


class Endgame(NamedTuple):
    dice: tuple[int, int]  # the opener's first
    exact: bool = False
    wild: bool = False
    echo: bool = False

    @property
    def name(self) -> str:
        rules = [rule for rule in ("exact", "wild", "echo") if getattr(self, rule)]
        return "-".join(["{}v{}".format(*self.dice), *rules])

    @property
    def ladder(self) -> list[Claim]:
        if self.dice == (1, 1):
            return [Total(total) for total in range(2, 13)]
        return [Bid(1 + rung // 6, 1 + rung % 6) for rung in range(6 * sum(self.dice))]


ENDGAMES = (
    Endgame((1, 1)),
    Endgame((1, 1), exact=True),
    *(
        Endgame(dice, wild=wild, echo=echo)
        for dice in ((1, 2), (2, 1))
        for wild in (False, True)
        for echo in (False, True)
    ),
)


def endgame_of(game: Raider) -> Endgame | None:
    if len(game.cups) != 2 or (game.dice_in_play != 3 and not game.duel):
        return None
    if game.duel:
        return Endgame((1, 1), exact=game.rules.duel == "exact")
    opener = game.history[0].seat if game.history else game.turn
    assert opener
    dice = game.cups[opener]
    return Endgame((dice, 3 - dice), wild=game.rules.wild_ones, echo=game.rules.echo)


@cache
def _solved(endgame: Endgame) -> tuple[Strategy, list[Claim]]:
    return load(endgame.name, Strategy), endgame.ladder


def solved_policy(endgame: Endgame, game: Raider, cup: Faces) -> dict[Move, float]:
    strategy, ladder = _solved(endgame)
    bids = [played.move for played in game.history if isinstance(played.move, Claim)]
    rungs = [b.total - 2 if isinstance(b, Total) else 6 * b.count + b.face - 7 for b in bids]
    entry = strategy.get(situation(cup, rungs))
    if entry is None:
        return {Call(): 1.0}
    pairs = struct.iter_unpack("<HH", entry)
    return shares({Call() if rung == CALL else ladder[rung]: weight for rung, weight in pairs})
