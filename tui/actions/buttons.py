"""The buttons at a table: the game's moves, or else the commands that would get play going."""

from collections.abc import Iterator

from msgspec.structs import replace

from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.view import View

from ..present.model import Action, Offer
from ..present.offers import offer, short_of_money
from .command import Actor
from .menu import item_for
from .seat import playing


def offered(view: View, actor: Actor | None = None) -> Offer:
    """With no `actor`, they reach no further than their own seat."""
    moves = offer(view)
    if view.legal or view.me not in view.table.members or view.link != "ok":
        return moves
    if _only_awaits_a_move(view):
        return moves  # without putting each command to the reducer, for each seat at each move
    return replace(moves, actions=(*_buttons(actor or Actor.seeing(view)), *moves.actions))


def is_offered(view: View, line: str) -> bool:
    return item_for(Actor.seeing(view), line) is not None


def button(actor: Actor, line: str) -> Action | None:
    item = item_for(actor, line)
    return Action(item.id, item.label, item.typed, confirm=item.confirm) if item else None


def _only_awaits_a_move(view: View) -> bool:
    """Whether this person is in a hand that nothing holds up."""
    table = view.table
    held_up = view.phase != "bidding" or table.petition or waits_for_room(table)
    seated = playing(view) and view.me in table.names("seated")
    return seated and not held_up and not short_of_money(view)


def _buttons(actor: Actor) -> Iterator[Action]:
    """The main one comes first."""
    view, table, member = actor.view, actor.view.table, actor.member
    assert member
    lines = ["sit"] if member.stood_up else ["go on", "result", "start"]
    lines += ["ask to start"] if table.number and member.role == "seated" else []
    if main := next(filter(None, (button(actor, line) for line in lines)), None):
        if main.label.startswith("Ask") and not main.confirm:  # Enter may be meant for a reveal
            unless = f"unless {table.acting_owner} refuses"
            main = replace(main, confirm=f"Play starts in {table.rules.grace:g} s {unless}. Ask?")
        yield replace(main, look="main")
    elif table.game and view.may_hurry:
        yield Action("hurry", f"Next {table.game.hand_word}", "", look="main")
    lines = ["refuse"] if member.stood_up else ["refuse", "sit"]
    yield from filter(None, (button(actor, line) for line in lines))
    if short_of_money(view) and (top_up := button(actor, "top up")):
        yield replace(top_up, price=f"to {table.rules.purse:,}")
