"""One seat's view of a position, as the coach and the bots weigh it. This one suits any game."""

from ..game import Game, Sight
from ..moves import Bid, Call, Claim, Fold, Move
from .mind import Mind

_RAISES_WEIGHED = 24


class Reading:
    """Goes by `Game.chance` alone. A game's own reading also heeds the play so far."""

    def __init__(self, game: Game, sight: Sight) -> None:
        self.game, self.seat, self.cup = game, sight.seat, sight.cup or ()

    def plain_chance(self, claim: Claim) -> float:
        """That a claim is true, given only the dice that this seat knows."""
        return self.game.chance(claim, self.cup)

    def chance(self, claim: Claim) -> float:
        """That a claim is true, given all that this reading heeds."""
        return self.plain_chance(claim)

    def exact_chance(self, bid: Bid) -> float:
        return self.chance(bid) - self.chance(Bid(bid.count + 1, bid.face))

    def worth(self, move: Move | None) -> float:
        """Roughly, the chance that a move does not lose the hand. None is letting a bid pass."""
        if isinstance(move, Claim):
            return 0.9 * self.chance(move)
        if isinstance(move, Call) and self.game.bid:
            return 1 - self.chance(self.game.bid)
        if move is None:
            return 0.9
        return 0 if isinstance(move, Fold) else 0.5

    def options(self) -> list[Move | None]:
        """The moves worth weighing."""
        legal = self.game.legal_moves(self.seat)
        bids = [move for move in legal if isinstance(move, Claim)][:_RAISES_WEIGHED]
        others = [move for move in legal if not isinstance(move, Claim)]
        return [*bids, *others, *([] if self.seat == self.game.turn else [None])]

    def best(self) -> Move | None:
        return max(self.options(), key=self.worth)

    def usual_opening(self) -> Claim | None:
        """A bid that opens a hand like this one, whatever the cup, if the lowest will not do."""
        return None


def by_the_odds(noise: float, game: Game, sight: Sight, mind: Mind) -> Move | None:
    """The bot for a game that has none of its own. More `noise` makes it weaker."""
    reading = Reading(game, sight)
    worth = {move: reading.worth(move) + mind.rng.gauss(0, noise) for move in reading.options()}
    if game.bid and Call() in worth:
        worth[Call()] += mind.character.doubt
    return max(worth, key=worth.__getitem__)
