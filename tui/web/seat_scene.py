"""The part of a scene that only one seat gets: what it may do."""

from itertools import groupby

from msgspec import to_builtins
from msgspec.structs import replace

from raider_tui.net.view import View

from ..actions.buttons import button, offered
from ..actions.command import Actor
from ..actions.menu import menu
from ..crowd.game import may_guess
from ..present.absence import awaited_absent
from ..present.model import Action, Bidding, Claim, Phrase
from .scene_stream import Scene

_START = Action("start", "Start", "ask to start", look="main")
_STARTS = (_START.id, "rematch")  # the ids of buttons that start a game


def seat_scene(view: View, actor: Actor | None = None, starts_when_asked: bool = False) -> Scene:
    table, game = view.table, view.table.game
    whole = offered(view, actor)
    actions = tuple(action for action in whole.actions if action.typed)
    if (
        actor
        and starts_when_asked
        and view.me in table.names("seated")
        and button(actor, _START.typed)
    ):
        actions = (_START, *(action for action in actions if action.id != "ask_rematch"))
    if game and any(action.id in _STARTS for action in actions):
        whole = replace(whole, prompt=Phrase("Another game?"))
    if actor and not view.legal and not actions:
        skips = (button(actor, f"skip {name}") for name in awaited_absent(table)[:1])
        actions = tuple(filter(None, skips))
    sent = to_builtins(replace(whole, actions=actions, bidding=None))
    if whole.bidding:
        sent["bidding"] = _bidding(whole.bidding)
    timed_out = table.members[view.me or ""].timeouts > 0
    return {"offer": sent, "may_guess": may_guess(view), "timed_out": timed_out}


def may_start(seat: Scene) -> bool:
    return any(action["id"] in _STARTS for action in seat.get("offer", {}).get("actions", ()))


def menu_scene(actor: Actor, leaving_out: str = "name") -> list[Scene]:
    """The page has a form of its own for a new name."""
    return [
        {"title": title, "items": [{"label": i.label, "typed": i.typed} for i in shown]}
        for title, items in menu(actor).items()
        if (shown := [item for item in items if item.id != leaving_out])
    ]


def _bidding(bidding: Bidding) -> Scene:
    """There can be 288 bids, so those that differ only in their number are sent as one run."""

    def pattern(choice: Claim) -> tuple[int | None, str, str]:
        number = str(choice.number)
        return (
            choice.face,
            choice.label.replace(number, "#", 1),
            choice.typed.replace(number, "#", 1),
        )

    in_order = sorted(bidding.choices, key=lambda choice: (choice.face or 0, choice.number))
    return {
        "runs": [
            {"face": face, "label": label, "typed": typed, "numbers": [each.number for each in run]}
            for (face, label, typed), run in groupby(in_order, pattern)
        ],
        "start": bidding.choices[bidding.start].typed,
        "echo": None if bidding.echo is None else bidding.choices[bidding.echo].typed,
        "price": bidding.price,
        "bets": (bidding.min_bet, bidding.max_bet),
    }
