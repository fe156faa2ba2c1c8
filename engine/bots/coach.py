"""Advice for people. It rests on what the player could know, never on how the dice fell."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct, structs

from ..game import Sight
from ..games.cup import Cup
from ..games.raider import Raider
from ..moves import Bid, Call, Claim, Fold, Move, Reroll, Take, Total
from . import cup_reading, raider_reading

__all__ = ["Hint", "Lesson", "costliest", "hint", "opening_bid"]

_WORTH_TELLING = 0.1  # the readings are too rough to fault a move for less


class Hint(Struct, frozen=True):
    move: Move | None  # None only out of turn in Pass the Cup: let the bid pass
    why: str


class Lesson(Struct, frozen=True):
    hand: int
    move: Move
    better: Move | None  # None only for a call out of turn: let the bid pass
    cost: float  # about how much more of a die (Raider Dice) or of the pot it gave up, 0 to 1
    why: str


def opening_bid(sight: Sight) -> Claim | None:
    """Where the bid picker starts. It ignores the cup, which a neighbour could read from it."""
    game = sight.game
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Claim)]
    if not bids:
        return None
    if game.bid:
        return next((bid for bid in bids if bid != game.bid), bids[0])
    if not isinstance(game, Raider):
        return bids[0]
    if game.duel:
        return Total(5)
    return Bid(raider_reading.opening_count(game), 2)


def hint(sight: Sight, rng: Random) -> Hint:
    """A sound move for a seat that has one. Asking again gives the same answer."""
    move = _reading(sight).best()
    return Hint(move, _reason(sight, move))


def costliest(decisions: Sequence[tuple[Sight, Move]], limit: int = 3) -> list[Lesson]:
    """The moves that gave up most, worst first. Empty after a game with no clear mistake."""
    lessons = []
    for sight, move in decisions:
        bare = structs.replace(move, bet=None) if isinstance(move, Claim) else move
        if (Reroll() if isinstance(bare, Reroll) else bare) not in sight.game.legal_moves(
            sight.seat
        ):
            continue  # the table refused it, so it cost nothing
        reading = _reading(sight)
        better: Move | None
        if isinstance(reading, raider_reading.Reading):
            better = reading.best()
            cost = reading.risk(bare) - reading.risk(better)
        else:
            better = reading.best()
            cost = reading.worth(better) - reading.worth(bare)
        if cost >= _WORTH_TELLING:
            why = _fault(sight, bare, better)
            lessons.append(Lesson(sight.game.hand, move, better, min(cost, 1), why))
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:limit]


def _reading(sight: Sight) -> raider_reading.Reading | cup_reading.Reading:
    if isinstance(sight.game, Raider):
        return raider_reading.Reading(sight.game, sight)
    assert isinstance(sight.game, Cup)
    return cup_reading.Reading(sight.game, sight)


def _odds(sight: Sight, claim: Claim) -> str:
    """`was` or `is` goes before it: `certain`, `about 40% likely`."""
    reading = _reading(sight)
    if isinstance(reading, raider_reading.Reading):
        chance = reading.chance(claim)
    else:
        assert isinstance(claim, Bid)
        chance = reading.belief() if claim == sight.game.bid else reading.chance(claim)
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    if not 0.05 <= chance <= 0.95:
        return "almost certain" if chance > 0.5 else "almost impossible"
    return f"about {5 * round(chance * 20)}% likely"


def _reason(sight: Sight, move: Move | None) -> str:
    game = sight.game
    if isinstance(move, Claim):
        odds = _odds(sight, move)
        if isinstance(game, Raider):
            return f"On your cup and the bids, {move.words} is {odds}: the least risk."
        if odds == "certain":
            return f"The cup holds {move.words}, so a call would win you the pot."
        return f"A bluff of {move.words} is the easiest to believe."
    if isinstance(move, Reroll):
        return f"{_keeping(sight, move).capitalize()} gives the best chance of a strong raise."
    assert game.bid
    standing = f"{game.bid.words} is {_odds(sight, game.bid)}"
    if len(game.legal_moves(sight.seat)) == 1 and sight.seat == game.turn:
        return "You cannot take the cup, so you must call."
    if game.legal_moves(sight.seat) == [Call(), Fold()]:
        return "No higher bid is left, so call."
    if isinstance(move, Call):
        rest = "a raise risks more" if isinstance(game, Raider) else "a call is your best chance"
        return f"From the play so far, {standing}, and {rest}."
    if isinstance(move, Take):
        return f"From the play so far, {standing}: take the cup and try to beat it."
    return f"Let it pass: {standing}, and a wrong call costs you the pot."


def _fault(sight: Sight, move: Move, better: Move | None) -> str:
    bid = sight.game.bid
    match move:
        case Fold():
            did = "A fold always costs a die"
        case Bid() | Total():
            did = f"You bid {move.words}, which was {_odds(sight, move)}"
        case Reroll():
            did = f"You rerolled {_keeping(sight, move)}"
        case _:
            assert bid
            verb = "called" if isinstance(move, Call) else "took the cup on"
            did = f"You {verb} {bid.words}, which was {_odds(sight, bid)}"
    match better:
        case Bid() | Total():
            odds = _odds(sight, better)
            if not isinstance(move, Claim) or odds != _odds(sight, move):
                instead = f"{better.words} was {odds}"
            elif odds.endswith("impossible"):
                instead = f"{better.words} was a bluff too, but easier to believe"
            else:
                instead = f"{better.words} was as likely, and harder to beat"
        case Reroll():
            instead = f"a reroll {_keeping(sight, better)} had better chances"
        case Call() if bid and not isinstance(move, Take):
            instead = f"better to call {bid.words}, which was {_odds(sight, bid)}"
        case Call():
            instead = "a call had better chances"
        case Take():
            instead = "taking the cup had better chances"
        case _:
            instead = "out of turn, that was not worth the price"
    return f"{did}; {instead}."


def _keeping(sight: Sight, reroll: Reroll) -> str:
    dice = enumerate(sight.cup or (), 1)
    kept = sorted(die for at, die in dice if reroll.places and at not in reroll.places)
    return f"keeping {' '.join(map(str, kept)) or 'nothing'}"
