"""Why nothing is happening at a table."""

from math import ceil

from raider_tui.engine.text import listed
from raider_tui.net.table.reducer import awaited
from raider_tui.net.table.state import Petition
from raider_tui.net.view import View

from .words import deed

WISHES = {"start": "for a game", "go on": "to go on"}  # each follows "ask"


def status(view: View, left: float | None = None) -> str | None:
    """Why nothing is happening, when the reason is not simply that a seat is thinking.

    A screen that counts down gives the seconds `left`. Otherwise the whole wait is named.
    """
    table, wait = view.table, view.wait
    if view.link == "ended" or table.closed:
        return view.error or ("The table has closed." if table.closed else "You have left.")
    if view.fork:
        return f"{view.fork} has carried on at a new table: carry on to join them."
    may_split = view.me and not table.fixed_host
    if view.cheat:
        way_on = ": carry on without them, or leave" if may_split else ""
        return f"{view.cheat.name}'s machine {view.cheat.offence}. The table has stopped{way_on}."
    if view.link == "stalled":
        who = listed(view.missing) or "the others"
        if table.game and table.game.over:
            way_on = ": wait, or carry on without them" if may_split else ""
            return f"No game can start while {who} cannot be reached{way_on}."
        choice = "wait, or carry on without them" if may_split else "the game waits for them"
        return f"Paused, since {who} cannot be reached: {choice}."
    if view.link == "seeking":
        return "The host is not answering: reconnecting, or electing a new one."
    if table.petition:
        return _petition(view, table.petition, table.rules.grace if left is None else left)
    if table.paused == "resume":
        who = listed(awaited(table)) or "the others"
        return f"The game is resumed, and waits for {who} unless someone here says to go on."
    if table.paused and table.running:
        return "You have paused the game." if view.owns else f"Paused by {table.acting_owner}."
    if table.keeper:
        whose = "your" if table.keeper == view.me else f"{table.keeper}'s"
        return f"Waiting for {whose} machine, which has the bots' cups."
    if table.closing:
        return "The table closes as soon as this call is settled."
    member = table.members.get(view.me or "")
    if member and member.away and table.in_game(member.name):
        return "You are away, so the table does not wait for you: press a key to come back."
    others = [seat for seat in wait.seats if seat != view.me] if wait else []
    if lost := [seat for seat in others if table.members[seat].presence != "here"]:
        return f"Waiting for {listed(lost)} to reconnect."
    if member and member.role == "queued" and table.game and table.running:
        when = table.game.hand_word if table.game.open_seats else "game"
        return f"You are in the queue for a seat in the next {when}."
    return None


def _petition(view: View, petition: Petition, seconds: float) -> str:
    asks = deed(petition.name, f"ask {WISHES[petition.wish]}", view.me)
    refuses = "you refuse" if view.owns else f"{view.table.acting_owner} refuses"
    return f"{asks}: play starts in {ceil(seconds)} s unless {refuses}."
