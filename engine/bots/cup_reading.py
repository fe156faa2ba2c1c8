"""Pass the Cup by the odds: what a seat remembers, and each move's chance of winning the pot."""

from math import prod

from ..game import Sight
from ..games.cup import Cup
from ..moves import FACES, UNKNOWN, Bid, Call, Claim, Faces, Move, Reroll, Take
from ..odds import matches
from .chances import held, reach, sides
from .reading import Reading

_KEPT_FOR_A_REASON = 0.7  # that an unseen die, kept back from a reroll, shows the face then bid


def untouched(game: Cup, seat: str) -> set[int]:
    """C8: the places that nobody has rerolled since a seat last bid. Empty if it has not."""
    places: set[int] = set()
    for played in game.history:
        if isinstance(played.move, Reroll):
            places -= set(played.move.places)
        elif isinstance(played.move, Bid) and played.seat == seat:
            places = set(range(1, game.rules.dice + 1))
    return places


def remembered(game: Cup, sight: Sight) -> Faces:
    """The cup, place by place, as far as a seat knows it."""
    if game.holder == sight.seat and sight.cup:
        return sight.cup
    if not sight.passed:
        return (UNKNOWN,) * game.rules.dice
    same = untouched(game, sight.seat)
    return tuple(die if at in same else UNKNOWN for at, die in enumerate(sight.passed, 1))


def reroll_for(cup: Faces, face: int, wild: bool) -> tuple[int, ...]:
    """The places that do not match a face."""
    return tuple(at for at, die in enumerate(cup, 1) if not matches(die, face, wild))


def lowest_raises(bid: Bid | None, dice: int) -> list[Bid]:
    """C3: the lowest bid on each face that beats a bid."""
    if bid is None:
        return [Bid(1, face) for face in FACES]
    more = [Bid(bid.count + 1, bid.face)] if bid.count < dice else []
    return more + [Bid(1, face) for face in FACES if face > bid.face]


class CupReading(Reading):
    """One seat's view of a round. It supposes that people lie mostly when they have to."""

    game: Cup

    def __init__(self, game: Cup, sight: Sight) -> None:
        super().__init__(game, sight)
        self.cup = remembered(game, sight)
        self._dice, self._wild = game.rules.dice, game.rules.wild_ones

    def plain_chance(self, claim: Claim) -> float:
        assert isinstance(claim, Bid)
        return self._reach(claim, held(self.cup, claim.face, self._wild), self.cup.count(UNKNOWN))

    def chance(self, claim: Claim) -> float:
        return self._belief() if claim == self.game.bid else self.plain_chance(claim)

    def _reach(self, bid: Bid, have: int, rolling: int) -> float:
        return reach(bid.count - have, (rolling, sides(bid.face, self._wild) / 6))

    def _belief(self) -> float:
        """That the standing bid is true, given also the reroll and that its bidder chose it."""
        bid, rerolled = self.game.bid, self.game.rerolled
        assert bid
        bids = [played.move for played in self.game.history if isinstance(played.move, Bid)]
        before = bids[-2] if len(bids) > 1 else None
        unseen = [at for at, die in enumerate(self.cup, 1) if die == UNKNOWN]
        kept = sum(at not in rerolled for at in unseen) if rerolled else 0
        each = sides(bid.face, self._wild) / 6
        short = bid.count - held(self.cup, bid.face, self._wild)
        prior = reach(short, (kept, _KEPT_FOR_A_REASON), (len(unseen) - kept, each))
        others = [b for b in lowest_raises(before, self._dice) if b.face != bid.face]
        cornered = prod(1 - self.plain_chance(other) for other in others)
        needless = bid not in lowest_raises(before, self._dice)
        would_lie = 0.25 if needless else 0.25 + 0.75 * cornered
        return prior / (prior + (1 - prior) * would_lie)

    def worth(self, move: Move | None) -> float:
        """Roughly, the share of the pot that a move wins. None is letting a bid pass."""
        game = self.game
        match move:
            case Bid():
                true = self.chance(move)
                return true * self._if_true(move) + (1 - true) * self._if_false(move)
            case Reroll(places):
                kept = tuple(die for at, die in enumerate(self.cup, 1) if at not in places)
                return self._prospects(kept if places else (), game.bid)
            case Call():
                false = 1 - self._belief()
                return false if self.seat == game.turn else 2 * false - 1  # C5
            case Take():
                assert game.bid
                true = self._belief()
                fee = game.price(self.seat, move) / max(game.pot, 1)
                if_true = self._prospects((game.bid.face,) * game.bid.count, game.bid)
                if_false = self._prospects((game.bid.face,) * (game.bid.count - 1), game.bid)
                return true * if_true + (1 - true) * if_false - fee
        return 0.5 / len(game.playing)

    def _beaten(self, bid: Bid) -> float:
        """That whoever takes a true bid rolls a true raise."""
        return max(
            (
                self._reach(up, have, self._dice - have)
                for up in lowest_raises(bid, self._dice)
                for have in [bid.count if up.face == bid.face else 0]
            ),
            default=0,
        )

    def _if_true(self, bid: Bid) -> float:
        carries_on = self._beaten(bid) * (0.5 + 0.5 * self._reach(bid, 1, self._dice - 1))
        return 1 - carries_on * (1 - 0.6 / len(self.game.playing))

    def _if_false(self, bid: Bid) -> float:
        return 0.6 * self._reach(bid, 1, self._dice - 1) / len(self.game.playing)

    def _prospects(self, kept: Faces, standing: Bid | None) -> float:
        """The worth of rolling all but the kept dice, then making the best bid.

        Faces are taken to fall independently, which is near enough.
        """
        rolling, raises = self._dice - len(kept), lowest_raises(standing, self._dice)
        true_bids = [
            (self._if_true(bid), bid.face, self._reach(bid, have, rolling))
            for lowest in raises
            for have in [held(kept, lowest.face, self._wild)]
            for count in range(lowest.count, have + rolling + 1)
            for bid in [Bid(count, lowest.face)]
        ]
        bluff = max(map(self._if_false, raises), default=0)
        misses = dict.fromkeys(FACES, 1.0)  # that no bid so far on a face comes true
        worth, none_true = 0.0, 1.0
        for if_true, face, chance in sorted(true_bids, reverse=True):
            misses[face] = min(misses[face], 1 - chance)
            before, none_true = none_true, prod(misses.values())
            worth += (before - none_true) * max(if_true, bluff)
        return worth + none_true * bluff

    def options(self) -> list[Move | None]:
        legal = self.game.legal_moves(self.seat)
        if self.seat != self.game.turn:
            return [None, *legal]
        options: list[Move | None] = [move for move in legal if not isinstance(move, Reroll)]
        if Reroll() in legal:
            faces = [bid.face for bid in lowest_raises(self.game.bid, self._dice)]
            rerolls = dict.fromkeys(reroll_for(self.cup, face, self._wild) for face in faces)
            options += [Reroll(places) for places in rerolls if places]
        return options
