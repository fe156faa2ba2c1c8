"""The crowd's game, for someone at a terminal who is not in the hand."""

from raider_tui.engine.errors import IllegalMove

from ..present.crowd import guess_text
from .command import Actor, Order, Section

CROWD = Section(
    "The crowd's game",
    "In a terminal",
    lambda actor: actor.guessing,
    "Here, guesses are made on the page.",
)


@CROWD("truth")
def truth(actor: Actor, _: str) -> Order:
    """Guess that the bid is true, when you are not in the hand."""
    return _guess(actor, True)


@CROWD("bluff")
def bluff(actor: Actor, _: str) -> Order:
    """Guess that it is false. Either counts when the cups are lifted."""
    return _guess(actor, False)


@CROWD("guessers")
def guessers(actor: Actor, _: str) -> Order:
    """The best, on phones and terminals."""
    return Order(topic="guessers")


def _guess(actor: Actor, truth: bool) -> Order:
    guessing, source = actor.guessing, actor.table
    if not guessing or not source:
        raise IllegalMove("No table is on show: guess when one is.")
    seen = source.view
    guessing.check(seen)
    return Order(lambda: guessing.guess(source, seen, truth), guess_text(seen.table, truth))
