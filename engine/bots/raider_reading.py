"""Raider Dice by the odds: how likely each bid is, and how likely each move is to cost a die."""

from math import exp

from ..game import Sight
from ..games.raider import Raider
from ..moves import FACES, Bid, Call, Claim, Move, Total
from .chances import held, reach, sides

# How a seat's bids shift the odds that each of its dice matches a face.
_NAMED, _PASSED_OVER = 2.0, 0.8
_RAISES_WEIGHED = 24


class Reading:
    """One seat's view of a hand. It supposes that people tend to bid the faces that they hold."""

    def __init__(self, game: Raider, sight: Sight) -> None:
        self.game, self.seat, self.cup = game, sight.seat, sight.cup or ()
        self._dice = game.dice_in_play
        self._named: dict[str, set[int]] = {}
        for played in game.history:
            if isinstance(played.move, Bid) and played.seat != self.seat:
                self._named.setdefault(played.seat, set()).add(played.move.face)
        self._groups = {face: self._unseen(face) for face in FACES}

    def _unseen(self, face: int) -> tuple[tuple[int, float], ...]:
        named = passed_over = 0
        for seat, faces in self._named.items():
            if face in faces:
                named += self.game.cup_size(seat)
            else:
                passed_over += self.game.cup_size(seat)
        silent = self._dice - len(self.cup) - named - passed_over
        hits = sides(face, self.game.rules.wild_ones)
        groups = ((silent, 1.0), (named, _NAMED), (passed_over, _PASSED_OVER))
        return tuple((n, hits * tilt / (hits * tilt + 6 - hits)) for n, tilt in groups if n)

    def chance(self, claim: Claim) -> float:
        """That a claim is true, given the cup and the bids so far."""
        if isinstance(claim, Total):
            return self.game.chance(claim, self.cup)
        mine = held(self.cup, claim.face, self.game.rules.wild_ones)
        return reach(claim.count - mine, *self._groups[claim.face])

    def risk(self, move: Move) -> float:
        """Roughly, the chance that a move ends with this seat losing a die in this hand."""
        if isinstance(move, Call):
            assert self.game.bid
            return self.chance(self.game.bid)
        if not isinstance(move, Claim):
            return 1.0
        false = 1 - self.chance(move)
        doubted = 1 / (1 + exp(7 * (self._looks(move) - 0.4)))
        called = doubted + (1 - doubted) * 0.3 * false
        comes_back = 0.9 / len(self.game.playing)
        return called * false + (1 - called) * comes_back * (0.8 + 0.4 * false)

    def _looks(self, claim: Claim) -> float:
        """How likely a claim seems to a seat that credits the bidder with a little."""
        if isinstance(claim, Total):
            return self.game.chance(claim)
        each = sides(claim.face, self.game.rules.wild_ones) / 6
        plain = reach(claim.count, (self._dice, each))
        return (plain + reach(claim.count - 1, (self._dice - 1, each))) / 2

    def options(self) -> list[Move]:
        """The moves worth weighing. A fold never is: it loses the die that a call only risks."""
        legal = self.game.legal_moves(self.seat)
        bids = [move for move in legal if isinstance(move, Claim)]
        floor = opening_count(self.game) - 1
        brisk = [bid for bid in bids if isinstance(bid, Total) or bid.count >= floor]
        return [*brisk[:_RAISES_WEIGHED], *([Call()] if self.game.bid else [])]

    def best(self) -> Move:
        return min(self.options(), key=self.risk)


def opening_count(game: Raider) -> int:
    """A little under the count to be expected of an ordinary face."""
    return max(1, int(game.dice_in_play * sides(2, game.rules.wild_ones) / 6 * 0.8))
