"""The crowd's game, for someone at a terminal who is not in the hand."""

from typing import TYPE_CHECKING

from raider_tui.engine.errors import IllegalMove

from ..present.crowd import guess_text
from .command import Actor, Order, Section

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.board import BoardTable
    from raider_tui.net.event.tournament.feed import EventFeed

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


CROWD.question("guessers", "The best, on phones and terminals.")


@CROWD("watch [NUMBER]")
def watch(actor: Actor, number: str) -> Order:
    """Look on at one of an event's tables, until you are seated."""
    if not actor.entry or actor.entry.assigned:
        raise IllegalMove("Only an entrant who waits for a table can go and watch one.")
    table = next((t for t in actor.entry.board.in_play if number in ("", str(t.number))), None)
    if not table:
        raise IllegalMove("No such table is playing: type tables to list them.")
    return Order(topic=f"watch {table.id}")


def table_to_watch(topic: str, feed: "EventFeed") -> "BoardTable | None":
    """The one that the topic of a `watch` names."""
    return next((each for each in feed.board.current if topic == f"watch {each.id}"), None)


def _guess(actor: Actor, truth: bool) -> Order:
    guessing, source = CROWD.of(actor), actor.table
    if not source:
        raise IllegalMove("No table is on show: at an event, type watch.")
    seen = source.view
    guessing.check(seen)
    return Order(lambda: guessing.guess(source, seen, truth), guess_text(seen.table, truth))
