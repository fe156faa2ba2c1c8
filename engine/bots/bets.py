"""R7: how much to bet. The pot goes to the game's winner, so a bet backs the game, not the bid."""

from msgspec import structs

from ..games.knockout import Knockout
from ..games.raider import Raider
from ..moves import Claim, Move

_MOVES_A_DIE = 2  # about what a seat pays for, for each die that leaves the table


def with_bet(game: Knockout, seat: str, move: Move, boldness: float) -> Move:
    """A bid with its bet pushed `boldness` (0 to 1) of the way from the lowest to the highest."""
    if not (isinstance(game, Raider) and isinstance(move, Claim)):
        return move
    rules = game.rules
    wanted = rules.min_bet + round((rules.max_bet - rules.min_bet) * min(boldness, 1))
    # R14: a purse that runs dry caps its claim on the pot.
    lasts = game.purses[seat] // (_MOVES_A_DIE * sum(game.dice.values()))
    bet = min(wanted, lasts, game.legal_bets(seat)[-1])
    return structs.replace(move, bet=bet) if bet > game.bet else move


def lead(game: Knockout, seat: str) -> float:
    """Above 0 when a seat should win back more than it pays in. It rests on public facts only."""
    weights = {other: game.dice[other] ** 1.5 for other in game.alive}
    share = weights[seat] / sum(weights.values()) * (1 - game.rules.rake / 100)
    return float(share * len(game.playing) - 1)
