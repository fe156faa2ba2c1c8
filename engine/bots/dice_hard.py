"""`hard` at Raider Dice and Dudo: solved play for two seats, and a network that reads habits."""

from ..game import Sight
from ..games.knockout import Knockout
from ..moves import Faces, Move
from .bets import lead, with_bet
from .dice_reading import DiceReading
from .dice_view import view
from .endgames import endgame_of, solved_policy
from .heads_up import heads_up_of, safe_policy
from .memory import Memory
from .mind import Mind
from .network import draw, trained

_EDGE = 0.15  # it expects to win more than its share of the dice suggests


def hard(game: Knockout, sight: Sight, mind: Mind) -> Move | None:
    if not sight.cup or sight.seat != game.turn:
        return DiceReading(game, sight).best()
    move = draw(policy(game, sight, mind.memory), mind.rng)
    # The bet ignores the cup. Otherwise it would give away what the mixed bids hide.
    return with_bet(game, sight.seat, move, lead(game, sight.seat) + _EDGE)


def policy(game: Knockout, sight: Sight, memory: Memory) -> dict[Move, float]:
    """The chance of each move, for the seat in turn."""
    seat, cup = sight.seat, sight.cup
    assert cup
    if endgame := endgame_of(game):
        return solved_policy(endgame, game, cup)
    if hand := heads_up_of(game):
        opens = not game.history or game.history[0].seat == seat
        par = hand.solution().value if opens else -hand.solution().value
        rival = game.right_of(seat, game.playing)
        if not memory.departs(game, seat, rival, par):
            return safe_policy(hand, game, cup) or _reading_policy(game, seat, cup, Memory())
    return _reading_policy(game, seat, cup, memory)


def _reading_policy(game: Knockout, seat: str, cup: Faces, memory: Memory) -> dict[Move, float]:
    features, moves = view(game, seat, cup)
    before = game.bidder or game.playing[game.playing.index(seat) - 1]
    for rival in (before, game.right_of(seat, game.playing)):
        features += memory.habits(game, rival)
    return trained("dice").policy(features, moves)
