"""Solved hands of Raider Dice and Dudo: two seats with three dice or fewer between them."""

import struct
from functools import cache
from typing import NamedTuple

from msgspec import structs

from ..games import dudo
from ..games.knockout import Knockout
from ..games.raider import Raider
from ..moves import Bid, Call, Claim, Faces, Move, Total
from .network import shares
from .stored import CALL, Strategy, load, situation


class Endgame(NamedTuple):
    dice: tuple[int, int]  # the opener's first
    exact: bool = False
    wild: bool = False
    echo: bool = False
    dudo: bool = False

    @property
    def name(self) -> str:
        rules = [rule for rule in ("exact", "wild", "echo", "dudo") if getattr(self, rule)]
        return "-".join(["{}v{}".format(*self.dice), *rules])

    @property
    def ladder(self) -> list[Claim]:
        if self.dice == (1, 1) and not self.dudo:
            return [Total(total) for total in range(2, 13)]
        return list(dudo.ladder(sum(self.dice), wild=self.dudo))

    def opens(self, claim: Claim) -> bool:
        return not (self.dudo and isinstance(claim, Bid) and claim.face == dudo.ACE)  # D2


ENDGAMES = (
    Endgame((1, 1)),
    Endgame((1, 1), exact=True),
    *(
        Endgame(dice, wild=wild, echo=echo)
        for dice in ((1, 2), (2, 1))
        for wild in (False, True)
        for echo in (False, True)
    ),
    *(Endgame(dice, wild=True, dudo=True) for dice in ((1, 1), (1, 2), (2, 1))),
)


def endgame_of(game: Knockout) -> Endgame | None:
    if len(game.cups) != 2 or game.dice_in_play > 3:
        return None
    opener = game.history[0].seat if game.history else game.turn
    assert opener
    dice = game.cups[opener], game.dice_in_play - game.cups[opener]
    if isinstance(game, Raider) and game.duel:
        return Endgame((1, 1), exact=game.rules.duel == "exact")
    if isinstance(game, Raider):
        solved = Endgame(dice, wild=game.wild, echo=game.rules.echo)
        return None if dice == (1, 1) else solved  # with a third seat absent, it is no duel
    return Endgame(dice, wild=True, dudo=True) if game.wild else None


@cache
def _solved(endgame: Endgame) -> tuple[Strategy, list[Claim]]:
    return load(endgame.name, Strategy), endgame.ladder


def solved_policy(endgame: Endgame, game: Knockout, cup: Faces) -> dict[Move, float]:
    strategy, ladder = _solved(endgame)
    bids = [played.move for played in game.history if isinstance(played.move, Claim)]
    rungs = [ladder.index(structs.replace(bid, bet=None)) for bid in bids]
    entry = strategy.get(situation(cup, rungs))
    if entry is None:
        return {Call(): 1.0}
    pairs = struct.iter_unpack("<HH", entry)
    return shares({Call() if rung == CALL else ladder[rung]: weight for rung, weight in pairs})
