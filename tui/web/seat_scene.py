"""The part of a scene that only one seat gets: what it may do, and its menu."""

from itertools import groupby

from msgspec import to_builtins
from msgspec.structs import replace

from raider_tui.engine.games import GAMES, game_of
from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.view import View

from ..present.absence import awaited_absent, may_go_without, to_skip, to_stand_up
from ..present.countdown import could_start
from ..present.model import Action, Bidding, Claim, Phrase
from ..present.offers import offer
from ..present.table import odds
from ..present.words import bid_of
from .crowd_game import may_guess
from .scene_stream import Scene

LEAVE = Action("quit", "Leave the table", "quit", confirm="Leave the table?")
_START = Action("start", "Start", "ask to start", look="main")
_GO_ON = Action(
    "go_without", "Go on without them", "go on", confirm="The clock then plays for them. Go on?"
)
_COACHED = 5  # counts above the picker's opening, for which a chance is sent


def seat_scene(view: View, starts_when_asked: bool = False) -> Scene:
    table, game = view.table, view.table.game
    whole = offer(view)
    if starts_when_asked and _may_ask_to_start(view):
        others = (action for action in whole.actions if action.id != "ask_rematch")
        prompt = Phrase("Another game?") if game else whole.prompt
        whole = replace(whole, prompt=prompt, actions=(_START, *others))
    actions = tuple(action for action in whole.actions if action.typed)
    if view.owns and not view.legal and not actions:
        awaited = [name for name in awaited_absent(table) if name in to_skip(view)]
        actions = tuple(map(_skip, awaited[:1]))
    offered = to_builtins(replace(whole, actions=actions, bidding=None))
    if whole.bidding:
        offered["bidding"] = _bidding(view, whole.bidding)
    scene: Scene = {
        "offer": offered,
        "may_guess": may_guess(view),
        "timed_out": table.members[view.me or ""].timeouts > 0,
    }
    if table.rules.coach and game and game.bid and table.in_hand and not game.caller:
        scene["blind_odds"] = to_builtins(odds(view, game.bid, covered=True))
    return scene


def _skip(name: str) -> Action:
    question = f"The clock then plays for {name} until they are back. Skip?"
    return Action("skip", f"Skip {name}", f"skip {name}", confirm=question)


def _stand_up(name: str) -> Action:
    question = f"Free {name}'s seat? They keep their name, and can come back."
    return Action("stand_up", f"Stand {name} up", f"stand up {name}", confirm=question)


def _may_ask_to_start(view: View) -> bool:
    table = view.table
    seated = view.me in table.names("seated") and view.link == "ok"
    return seated and could_start(table) and not table.petition and not view.owns


def _bidding(view: View, bidding: Bidding) -> Scene:
    """There can be 288 bids, so those that differ only in their number are sent as one run."""

    def pattern(choice: Claim) -> tuple[int | None, str, str]:
        number = str(choice.number)
        return (
            choice.face,
            choice.label.replace(number, "#", 1),
            choice.typed.replace(number, "#", 1),
        )

    start, runs = bidding.choices[bidding.start], []
    in_order = sorted(bidding.choices, key=lambda choice: (choice.face or 0, choice.number))
    for (face, label, typed), group in groupby(in_order, pattern):
        run = list(group)
        highest = max(start.number, run[0].number) + _COACHED if view.table.rules.coach else 0
        chances = [odds(view, bid_of(each)).text for each in run if each.number <= highest]
        numbers = [each.number for each in run]
        runs.append(
            {"face": face, "label": label, "typed": typed, "numbers": numbers, "chances": chances}
        )
    return {
        "runs": runs,
        "start": start.typed,
        "echo": None if bidding.echo is None else bidding.choices[bidding.echo].typed,
        "price": bidding.price,
        "bets": (bidding.min_bet, bidding.max_bet),
    }


def menu(view: View, may_leave: bool) -> dict[str, list[Action]]:
    """Groups of actions, by title."""
    table, me = view.table, view.me or ""
    own = []
    if table.rules.coach and view.legal:
        own.append(Action("hint", "Ask the coach", "hint"))
    if table.rules.money and not table.running and table.account(me).purse < table.rules.purse:
        own.append(Action("top_up", "Top up", "top up", f"to {table.rules.purse:,}"))
    if waits_for_room(table) and may_go_without(view):
        own.append(_GO_ON)
    if table.in_game(me):
        own.append(Action("resign", "Resign", "resign", confirm="Give up this game?"))
    elif may_leave:
        watching = table.members[me].role == "watching"
        if not table.game and _may_ask_to_start(view):
            own.append(Action("ask", "Ask to start", "ask to start"))
        own += [LEAVE] if watching else [Action("stand", "Sit out", "stand"), LEAVE]
    return {"Your seat": own, "Your table": _owners(view) if may_leave and view.owns else []}


def _owners(view: View) -> list[Action]:
    table = view.table
    actions = [*map(_skip, to_skip(view)), *map(_stand_up, to_stand_up(view))]
    if table.game and table.running:
        word = table.game.hand_word
        if not table.paused:
            actions.append(Action("pause", "Pause", "pause"))
        if not table.begun:
            actions.append(Action("cancel", "Cancel the game", "cancel", confirm="Cancel it?"))
        elif not table.game.last_hand:
            question = f"End the game after this {word}?"
            actions.append(Action("last_hand", f"Last {word}", "last hand", confirm=question))
    else:
        playing = game_of(table.rules)
        for key, game in GAMES.items():
            presets = list(table.rules.presets) if game is playing else ["standard"]
            actions += [Action("game", game.title, f"game {key} {p}", p) for p in presets]
    if table.free_seats:
        actions.append(Action("add_bot", "Add a bot", "add bot"))
    others = [m.name for m in table.members.values() if m.at_table and m.name != view.me]
    for name in others:
        actions.append(
            Action("remove", f"Remove {name}", f"remove {name}", confirm=f"Remove {name}?")
        )
    for name in table.names("removed"):
        if not table.members[name].level:
            actions.append(Action("let_back", f"Let {name} back", f"let back {name}"))
    return actions
