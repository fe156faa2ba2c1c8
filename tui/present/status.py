"""Why nothing is happening at a table."""

from raider_tui.engine.text import listed
from raider_tui.net.table.reducer import awaited
from raider_tui.net.view import View


def status(view: View) -> str | None:
    """Why nothing is happening, when the reason is not simply that a seat is thinking."""
    table, wait = view.table, view.wait
    if view.link == "ended" or table.closed:
        return view.error or ("The table has closed." if table.closed else "You have left.")
    if view.fork:
        return f"{view.fork} has carried on at a new table: carry on to join them."
    if view.link == "stalled":
        who = listed(view.missing) or "the others"
        choice = "wait, or carry on without them" if view.me else "the game waits for them"
        return f"Paused, since {who} cannot be reached: {choice}."
    if view.link == "seeking":
        return "The host is not answering: reconnecting, or electing a new one."
    if table.paused == "resume":
        who = listed(awaited(table)) or "the others"
        return f"The game is resumed, and waits for {who} unless someone here says to go on."
    if table.paused:
        return "You have paused the game." if view.owns else f"Paused by {table.acting_owner}."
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
