"""What the table's menu offers a person just now."""

from collections.abc import Iterator

from raider_tui.net.source import Source
from raider_tui.net.view import View

from ...widgets.dialog import Choice


def playing(view: View) -> bool:
    """Whether the player is in a running game, and has not resigned from it."""
    game, me = view.table.game, view.me or ""
    return game is not None and view.table.in_game(me) and me not in game.leaving


def host_addresses(view: View) -> tuple[str, ...]:
    """Empty for a solo game."""
    return view.table.members[view.table.host].addresses


def join_command(source: Source) -> str | None:
    """What a friend types if their list does not show this table."""
    if not (addresses := host_addresses(source.view)):
        return None
    code = f" --code {source.code}" if source.code else ""
    return f"raider-tui join {addresses[0]}{code}"


def choices(view: View) -> Iterator[Choice]:
    """Only what the table would accept now."""
    if view.me and (view.link == "stalled" or view.fork):
        yield Choice("carry-on", "Carry on", "At a new table, without the missing.", "g")
    elif view.me in view.table.members:
        if view.table.paused == "resume" or (view.table.paused and view.owns):
            yield Choice("unpause", "Go on", "End the pause.", "p")
        if view.owns:
            yield from _for_the_owner(view)
        yield from _for_a_member(view)
    if view.table.game and not view.table.running:
        yield Choice("lobby", "Lobby", "Who is seated for the next game.", "l")
    yield Choice("standings", "Standings", "The evening so far.", "v")
    if not view.table.running and host_addresses(view):
        yield Choice("doctor", "Doctor", "Find out why friends cannot be seen.", "d")
    yield Choice("settings", "Settings", "Colours, the bell and the keys.", "o")
    if view.owns and view.link != "stalled":
        yield Choice("close", "Close the table", "End the evening, and settle up.", "c")
    if view.table.elected and len(view.table.people) == 1 and not view.table.game:
        yield Choice("another", "Find another table", "From the list, or by address.", "a")
    yield Choice("leave", "Leave", "Get up from the table.", "q")


def _for_the_owner(view: View) -> Iterator[Choice]:
    table, game = view.table, view.table.game
    if not table.running:
        yield Choice(
            "start", "Play again" if game else "Start the game", "With all who are seated.", "n"
        )
        yield Choice("change", "Change the game", "Another game, or other house rules.", "g")
    elif game and not table.lot:
        if not table.paused:
            yield Choice("pause", "Pause", "Stop the clock for everyone.", "p")
        if not game.last_hand:
            yield Choice("last-hand", f"Call the last {game.hand_word}", "Time is short.", "l")
    if table.free_seats:
        yield Choice(
            "add-bot",
            "Add a bot",
            "It queues for a seat." if table.running else "Easy, normal or hard.",
            "b",
        )
    if sum(member.at_table for member in table.members.values()) > 1:
        yield Choice("remove", "Remove someone", "A person or a bot.", "x")


def _for_a_member(view: View) -> Iterator[Choice]:
    table, me = view.table, view.me or ""
    game = table.game
    locked = game and table.running and me in game.purses and not game.open_seats
    if table.account(me).purse < table.rules.purse and not locked:
        about = f"Back to {table.rules.purse:,} {table.rules.money}; the standings count it."
        yield Choice("top-up", "Top up", about, "u")
    if playing(view) and not table.lot:
        yield Choice("resign", "Resign", "Give up this game, and watch.", "r")
    elif table.members[me].role == "watching":
        yield Choice("sit", "Take a seat", "Play as soon as you can be dealt in.", "s")
    elif not table.in_game(me):
        yield Choice("stand", "Stand up", "Give up your seat, and watch.", "s")
