"""Raider Dice and Dudo by the odds: how likely each bid is, and each move to cost a die."""

from math import exp

from ..game import Sight
from ..games.dudo import Dudo
from ..games.knockout import Knockout
from ..games.raider import Raider
from ..moves import FACES, Bid, Call, Calza, Claim, Move, Total
from .chances import held, reach, sides
from .reading import Reading

# How a seat's bids shift the odds that each of its dice matches a face.
_NAMED, _PASSED_OVER = 2.0, 0.8
_RAISES_WEIGHED = 24
_REGAINED = 0.6  # a die won back, against one lost. It is less, since no rival loses one.


class DiceReading(Reading):
    """One seat's view of a hand. It supposes that people tend to bid the faces that they hold."""

    game: Knockout

    def __init__(self, game: Knockout, sight: Sight) -> None:
        super().__init__(game, sight)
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
        hits = sides(face, self.game.wild)
        groups = ((silent, 1.0), (named, _NAMED), (passed_over, _PASSED_OVER))
        return tuple((n, hits * tilt / (hits * tilt + 6 - hits)) for n, tilt in groups if n)

    def chance(self, claim: Claim) -> float:
        """That a claim is true, given the cup and the bids so far."""
        if isinstance(claim, Total):
            return self.game.chance(claim, self.cup)
        mine = held(self.cup, claim.face, self.game.wild)
        return reach(claim.count - mine, *self._groups[claim.face])

    def worth(self, move: Move | None) -> float:
        return 1 - self.risk(move)

    def risk(self, move: Move | None) -> float:
        """Roughly, the chance that a move ends with this seat losing a die in this hand."""
        if move is None:
            return 0.5 / len(self.game.playing)
        if isinstance(move, Calza):
            assert isinstance(self.game.bid, Bid)
            right = self.exact_chance(self.game.bid)
            regains = self.game.dice[self.seat] < self.game.rules.dice
            return 1 - right - (_REGAINED * right if regains else 0)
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
        each = sides(claim.face, self.game.wild) / 6
        plain = reach(claim.count, (self._dice, each))
        return (plain + reach(claim.count - 1, (self._dice - 1, each))) / 2

    def options(self) -> list[Move | None]:
        """The moves worth weighing. A fold never is: it loses the die that a call only risks."""
        game, legal = self.game, self.game.legal_moves(self.seat)
        if self.seat != game.turn:
            return [None, *legal]
        bids = [move for move in legal if isinstance(move, Claim)]
        floor = opening_count(game) - 1
        brisk = [bid for bid in bids if isinstance(bid, Total) or rank(game, bid) >= floor]
        return [*brisk[:_RAISES_WEIGHED], *(m for m in legal if isinstance(m, Call | Calza))]

    def best(self) -> Move | None:
        return min(self.options(), key=self.risk)

    def usual_opening(self) -> Claim:
        duel = isinstance(self.game, Raider) and self.game.duel
        return Total(5) if duel else Bid(opening_count(self.game), 2)


def rank(game: Knockout, bid: Bid) -> int:
    """A bid's count, or for Dudo's wild aces the count of another face that ranks with it."""
    return 2 * bid.count if isinstance(game, Dudo) and game.wild and bid.face == 1 else bid.count


def opening_count(game: Knockout) -> int:
    """A little under the count to be expected of an ordinary face."""
    return max(1, int(game.dice_in_play * sides(2, game.wild) / 6 * 0.8))
