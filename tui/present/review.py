"""Words that go with the coach's review of a game."""

from raider_tui.engine.game import Game
from raider_tui.engine.text import counted

from .games import PRESENTERS

COACH_ODDS = (
    "The coach also reads what the bids gave away, so its odds can differ from the table's, "
    "which come from the dice alone."
)


def cost_text(game: Game, cost: float) -> str:
    """What a move gave up, from `Lesson.cost`."""
    loss = "a die" if PRESENTERS[game.key].costs_a_die else "the pot"
    times = counted(max(round(cost * 10), 1), "time")
    return f"a better move would have saved {loss} about {times} in 10"
