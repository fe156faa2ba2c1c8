"""The few moments at which the table stops to ask the player something."""

from typing import NamedTuple

from raider_tui.engine.text import listed
from raider_tui.net.table.reducer import awaited
from raider_tui.net.view import Cheat, View

from ...present.leaving import cup_is_needed, phones_served
from ...present.line import next_game_text
from ...present.status import offence_text
from ...widgets.dialog import Choice


class Interruption(NamedTuple):
    key: str  # the same for as long as it is the same question
    title: str
    text: str
    choices: list[Choice]  # ids are the table menu's. The first is also what Escape does.


def interruption(view: View, was_linked: bool = True) -> Interruption | None:
    """`was_linked` is False until a resumed table has first had enough machines to play."""
    table = view.table
    if view.link == "ended":
        text = view.error or "The link to the table has ended."
        choices = [Choice("go", "Leave"), Choice("another", "Find another table")]
        member = table.members.get(view.me or "")
        title = "You were removed" if member and member.role == "removed" else "The table is lost"
        return Interruption("ended", title, text, choices)
    if not view.me:
        return None
    if view.cheat and not view.fork:
        return _cheat(view, view.cheat)
    if view.fork or view.link == "stalled":
        return _stall(view, was_linked)
    if table.paused == "resume":
        who = listed(awaited(table)) or "the others"
        text = (
            f"The game is as you left it, and waits for {who}. "
            "It goes on by itself when everyone has resumed."
        )
        choices = [
            Choice("wait", "Wait"),
            Choice("go on", "Go on now", "Missing seats are kept, but may lose dice."),
            Choice("go", "Leave", "The game can be resumed again."),
        ]
        return Interruption("resume", "Welcome back", text, choices)
    if table.petition and view.owns:
        name, wish = table.petition.name, table.petition.wish
        text = f"It is done in {table.rules.grace:g} seconds unless you refuse."
        choices = [
            Choice("refuse", "Refuse", "They can ask again.", "n"),
            Choice(wish, f"{wish.capitalize()} now", "", "y"),
        ]
        return Interruption(f"petition {table.wait}", f"{name} asks to {wish}", text, choices)
    return _out(view)


def _cheat(view: View, cheat: Cheat) -> Interruption:
    text = (
        f"{offence_text(cheat)}, which the real program never does. "
        "The proof is stored, and raider-tui verify shows it."
    )
    if cheat.restored:
        text = f"{offence_text(cheat)}. Its copy no longer agrees with the others."
    choices = [Choice("wait", "Stay", "Nothing more will happen here."), Choice("go", "Leave")]
    if not view.table.fixed_host:
        about = "A new table, from before this hand."
        choices.insert(1, Choice("carry on", "Carry on without them", about))
    return Interruption("cheat", "The table has stopped", text, choices)


def _stall(view: View, was_linked: bool) -> Interruption:
    who = listed(view.missing) or "the others"
    text = (
        f"This machine cannot reach {who}, and too few are left to agree on a move. "
        "Nothing is lost: play goes on by itself as soon as they are back."
    )
    title = "The table has stalled" if was_linked else "Welcome back"
    if not was_linked:
        text = (
            f"The game is as you left it, and waits for {who} to resume on this network. "
            "It goes on by itself when they have."
        )
    elif view.table.is_majority(len(view.missing)):  # enough to play on without this machine
        text = (
            f"This machine cannot reach {who}. You get your seat back as soon as it can. "
            "Check your own Wi-Fi first: if that is down, they are playing on, "
            "and a seat that is away for long loses its turns."
        )
    carry_on = Choice("carry on", "Carry on without them", "A new table, from before this hand.")
    if view.fork:
        text = f"{view.fork} has carried on at a new table, from before this hand."
        carry_on = Choice("carry on", "Carry on with them", "Your seat goes with you.")
    choices = [Choice("wait", "Wait"), carry_on, Choice("go", "Leave", "Your seat is kept.")]
    if view.table.fixed_host:
        choices.remove(carry_on)
    return Interruption(f"stall {view.fork}", title, text, choices)


def _out(view: View) -> Interruption | None:
    table, game, me = view.table, view.table.game, view.me or ""
    if not game or not table.running or game.open_seats:
        return None
    if len(table.people) == 1:  # the table itself offers to skip to the result
        return None
    if game.outcome and me in game.outcome.losers:  # the reveal that took the last die comes first
        return None
    if me not in game.seats or game.in_game(me) or cup_is_needed(view):
        return None
    if table.members[me].role in ("watching", "queued"):  # stood up, which the table's screen says
        return None
    stay = "back" if table.members[me].away else "wait"  # or the seat goes when the game ends (T9)
    choices = [Choice(stay, "Watch to the end", next_game_text(table, me))]
    cut_off = "That cuts off this laptop's phones."
    about = cut_off if phones_served(view) else "The others play on."
    choices.append(Choice("another", "Find another table", about))
    text = "You have no dice left." + (" Your purse is safe." if table.rules.money else "")
    key = f"out {table.id} {table.number}"
    return Interruption(key, "You are out", text, choices)
