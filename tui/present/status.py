"""Why nothing is happening at a table."""

import time
from math import ceil

from raider_tui.engine.text import listed
from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.table.reducer import awaited
from raider_tui.net.table.state import Petition
from raider_tui.net.view import Cheat, View

from .absence import absent_text, awaited_absent
from .line import place_text
from .words import deed

BECOMES_NIGHT = "The table becomes a night, and everyone is taken along."
WISHES = {"start": "for a game", "go on": "to go on"}  # each follows "ask"


def status(view: View, left: float | None = None) -> str | None:
    """Why nothing is happening, when the reason is not simply that a seat is thinking.

    A screen that counts down gives the seconds `left`. Without them the words stay the same
    for as long as the wait does.
    """
    table = view.table
    countdown = "" if left is None else f": {ceil(left)} s left"
    if table.night:
        return BECOMES_NIGHT
    if view.link == "ended" or table.closed:
        return view.error or ("The table has closed." if table.closed else "You have left.")
    if view.fork:
        return f"{view.fork} has carried on at a new table: carry on to join them."
    may_split = view.me and not table.fixed_host
    if view.cheat:
        way_on = ": carry on without them, or leave" if may_split else ""
        return f"{offence_text(view.cheat)}. The table has stopped{way_on}."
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
        return f"Waiting for {whose} machine, which has the bots' cups{countdown}."
    if table.closing:
        return "The table closes as soon as this call is settled."
    member = table.members.get(view.me or "")
    if member and member.away and table.in_game(member.name):
        return "You are away, so the table does not wait for you: press a key to come back."
    if member and member.stood_up:
        return "You were away, so your seat was freed. Take a seat to play again."
    if waits_for_room(table):
        who = "" if table.fixed_host else absent_text(table, view.me)
        return f"Waiting for the room, with the clock stopped. {who}".rstrip()
    if lost := [seat for seat in awaited_absent(table) if seat != view.me]:
        return f"Waiting for {listed(lost)} to reconnect{countdown}."
    return place_text(table, view.me) or None


def status_now(view: View) -> str | None:
    """With the time that is left at this moment."""
    left = None if view.deadline is None else max(view.deadline - time.monotonic(), 0)
    return status(view, left)


def offence_text(cheat: Cheat) -> str:
    """A sentence without its full stop. A machine that may only have lost files is not blamed."""
    if cheat.restored:
        return f"{cheat.name}'s machine has lost the end of its log, as after restoring a backup"
    return f"{cheat.name}'s machine {cheat.offence}"


def unchecked_text(view: View) -> str:
    if not view.unchecked:
        return ""
    whose = listed(f"{name}'s" for name in view.unchecked)
    return f"This machine cannot reach {whose} to compare logs, so it takes the host's word."


def _petition(view: View, petition: Petition, seconds: float) -> str:
    asks = deed(petition.name, f"ask {WISHES[petition.wish]}", view.me)
    refuses = "you refuse" if view.owns else f"{view.table.acting_owner} refuses"
    return f"{asks}: play starts in {ceil(seconds)} s unless {refuses}."
