"""Advice for people. It rests on what the player could know, never on how the dice fell."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct, structs

from ..game import Sight
from ..moves import Bid, Call, Calza, Claim, Fold, Move, Reroll, Take, Total
from ..text import percent
from .policies import policy_of
from .reading import Reading

_WORTH_TELLING = 0.1  # the readings are too rough to fault a move for less
_SURE_ENOUGH = 0.15  # a true raise is advised unless a reroll is this much better


class Hint(Struct, frozen=True):
    move: Move | None  # None only out of turn: let the bid pass
    why: str


class Lesson(Struct, frozen=True):
    hand: int
    move: Move
    better: Move | None  # None only for a move out of turn: let the bid pass
    cost: float  # about how much more of a die or of the pot it gave up, 0 to 1
    why: str

    @property
    def size(self) -> str:
        """The cost in words."""
        if self.cost >= 0.5:
            return "a big mistake"
        return "a mistake" if self.cost >= 0.25 else "a small slip"


def opening_bid(sight: Sight) -> Claim | None:
    """Where the bid picker starts. It ignores the cup, which a neighbour could read from it."""
    game = sight.game
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Claim)]
    if not bids:
        return None
    if game.bid:
        return next((bid for bid in bids if bid != game.bid), bids[0])
    usual = _reading(sight).usual_opening()
    return usual if usual in bids else bids[0]


def hint(sight: Sight) -> Hint:
    """A sound move for a seat that has one. Asking again gives the same answer."""
    reading = _reading(sight)
    move = _advice(reading)
    return Hint(move, _reason(reading, move))


def costliest(decisions: Sequence[tuple[Sight, Move]], limit: int = 3) -> list[Lesson]:
    """The moves that gave up most, worst first. Empty after a game with no clear mistake."""
    lessons = []
    for sight, move in decisions:
        bare = structs.replace(move, bet=None) if isinstance(move, Claim) else move
        legal = sight.game.legal_moves(sight.seat)
        if (Reroll() if isinstance(bare, Reroll) else bare) not in legal:
            continue  # the table refused it, so it cost nothing
        reading = _reading(sight)
        better = _advice(reading)
        cost = reading.worth(better) - reading.worth(bare)
        if cost >= _WORTH_TELLING:
            why = f"{_deed(reading, bare)}; {_instead(reading, bare, better)}."
            lessons.append(Lesson(sight.game.hand, move, better, min(cost, 1), why))
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:limit]


def _reading(sight: Sight) -> Reading:
    return policy_of(sight.game).reading(sight.game, sight)


def _sure_raise(reading: Reading) -> Claim | None:
    """The best of the bids that the seat's own dice make true."""
    sure = [m for m in reading.options() if isinstance(m, Claim) and reading.plain_chance(m) == 1]
    return max(sure, key=reading.worth, default=None)


def _advice(reading: Reading) -> Move | None:
    best = reading.best()
    sure = _sure_raise(reading) if isinstance(best, Reroll) else None
    return sure if sure and reading.worth(best) - reading.worth(sure) < _SURE_ENOUGH else best


def _likelihood(chance: float) -> str:
    """`was` or `is` goes before it: `certain`, `about 40% likely`."""
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    if not 0.05 <= chance <= 0.95:
        return "almost certain" if chance > 0.5 else "almost impossible"
    return f"about {5 * round(chance * 20)}% likely"


def _odds(reading: Reading, claim: Claim) -> str:
    """The table shows the plain chance, so the coach says why whenever its own differs."""
    plain, read = reading.plain_chance(claim), reading.chance(claim)
    if abs(plain - read) >= 0.03:
        return f"{percent(plain)} likely on the dice alone, and {_likelihood(read)} given the play"
    return _likelihood(plain) if plain in (0, 1) else f"{percent(plain)} likely"


def _spot_on(reading: Reading, verb: str) -> str:
    bid = reading.game.bid
    assert isinstance(bid, Bid)
    return f"exactly {bid.words} {verb} {_likelihood(reading.exact_chance(bid))}"


def _reason(reading: Reading, move: Move | None) -> str:
    game, legal = reading.game, reading.game.legal_moves(reading.seat)
    standing = f"{game.bid.words} is {_odds(reading, game.bid)}".capitalize() if game.bid else ""
    match move:
        case Bid() | Total():
            if reading.plain_chance(move) == 1:
                return f"You hold {move.words}, so a call on it would fail."
            if reading.plain_chance(move) == 0:
                return f"A bluff of {move.words} is the easiest to believe."
            return f"The least risk is {move.words}, which is {_odds(reading, move)}."
        case Reroll():
            keeping = _keeping(reading, move)
            if sure := _sure_raise(reading):
                return f"You hold {sure.words}, but that is easy to beat: reroll, {keeping}."
            return f"No raise is true yet, and {keeping} gives the best chance of a strong one."
        case Call() if game.bid:
            if legal == [Call()] and not game.cup_size(reading.seat) and reading.seat == game.turn:
                return "You cannot take the cup, so you must call."
            if game.cup_size(reading.seat) and not any(isinstance(m, Claim) for m in legal):
                return "No higher bid is left, so call."
            return f"{standing}: a call is your best chance."
        case Calza():
            return f"Given the play, {_spot_on(reading, 'is')}, which makes calza best."
        case Take():
            return f"{standing}: take the cup and try to beat it."
        case Call() | Fold():
            return f"To {move} is as good as anything here."
        case None:
            return "Let it pass: out of turn, it is not worth the price of being wrong."
    assert_never(move)


def _deed(reading: Reading, move: Move) -> str:
    bid = reading.game.bid
    standing = f"{bid.words}, which was {_odds(reading, bid)}" if bid else "the hand"
    match move:
        case Fold():
            return "A fold is a sure loss"
        case Bid() | Total():
            return f"You bid {move.words}, which was {_odds(reading, move)}"
        case Reroll():
            return f"You rerolled {_keeping(reading, move)}"
        case Call():
            return f"You called {standing}"
        case Calza():
            return f"You said calza, when {_spot_on(reading, 'was')}"
        case Take():
            return f"You took the cup on {standing}"
    assert_never(move)


def _instead(reading: Reading, move: Move, better: Move | None) -> str:
    bid = reading.game.bid
    match better:
        case Bid() | Total():
            odds = _odds(reading, better)
            if not isinstance(move, Claim) or odds != _odds(reading, move):
                return f"{better.words} was {odds}"
            if reading.chance(better) < 0.05:
                return f"{better.words} was a bluff too, but easier to believe"
            return f"{better.words} was as likely, and harder to beat"
        case Reroll():
            return f"a reroll {_keeping(reading, better)} had better chances"
        case Call() if bid and not isinstance(move, Take):
            return f"better to call {bid.words}, which was {_odds(reading, bid)}"
        case Call() | Fold():
            return f"a {better} had better chances"
        case Calza():
            return f"better to say calza, since {_spot_on(reading, 'was')}"
        case Take():
            return "taking the cup had better chances"
        case None:
            return "out of turn, that was not worth the price"
    assert_never(better)


def _keeping(reading: Reading, reroll: Reroll) -> str:
    dice = enumerate(reading.cup, 1)
    kept = sorted(die for at, die in dice if die and reroll.places and at not in reroll.places)
    return f"keeping {' '.join(map(str, kept)) or 'nothing'}"
