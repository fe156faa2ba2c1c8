"""What the table's menu offers a person just now."""

from collections.abc import Callable, Iterable, Iterator

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.table.state import Member
from raider_tui.net.view import View

from ...present.absence import accepts, may_go_without, to_skip, to_stand_up
from ...widgets.dialog import Choice

_UNLESS = "It is done unless the owner refuses."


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


def candidates(view: View, request: Callable[[str], acts.Request]) -> list[Member]:
    """The others about whom the table would accept a request."""
    others = (member for member in view.table.members.values() if member.name != view.me)
    return [member for member in others if accepts(view, request(member.name))]


def choices(view: View, own: Iterable[Choice] = ()) -> Iterator[Choice]:
    """`own` are those that depend on this laptop, and not on the table."""
    table = view.table
    if view.me and (view.link == "stalled" or view.fork):
        if not table.reserved:
            yield Choice("carry-on", "Carry on", "At a new table, without the missing.", "g")
    elif view.me in table.members:
        if table.paused == "resume" or (table.paused and view.owns):
            yield Choice("unpause", "Go on", "End the pause.", "p")
        elif table.paused and accepts(view, acts.Ask("go on")):
            yield Choice("ask-go-on", "Ask to go on", _UNLESS, "p")
        elif may_go_without(view):
            about = "Stop waiting for the room." if view.owns else _UNLESS
            yield Choice("go-without", "Go on without them", about, "y")
        if view.owns:
            yield from _for_the_owner(view)
        elif accepts(view, acts.Ask("start")):
            yield Choice("ask-start", "Ask to start", _UNLESS, "n")
        yield from _for_a_member(view)
    yield from own
    if table.game and not table.running:
        yield Choice("lobby", "Lobby", "Who is seated for the next game.", "l")
    yield Choice("standings", "Standings", "The evening so far.", "v")
    if not table.running and host_addresses(view):
        yield Choice("doctor", "Doctor", "Find out why friends cannot be seen.", "d")
    yield Choice("settings", "Settings", "Colours, the bell and the keys.", "o")
    if view.owns and view.link != "stalled" and accepts(view, acts.Close()):
        yield Choice("close", "Close the table", "End the evening, and settle up.", "c")
    if table.elected and len(table.people) == 1 and not table.game:
        yield Choice("another", "Find another table", "From the list, or by address.", "a")
    yield Choice("leave", "Leave", "Get up from the table.", "q")


def _for_the_owner(view: View) -> Iterator[Choice]:
    table, game = view.table, view.table.game
    if table.petition:
        about = f"{table.petition.name} has asked to {table.petition.wish}."
        yield Choice("refuse", "Refuse", about, "f")
    if not table.running:
        label = "Play again" if game else "Start the game"
        yield Choice("start", label, "With all who are seated.", "n")
    if to_skip(view):
        yield Choice("skip", "Skip someone", "Stop waiting for an absent seat.", "k")
    if to_stand_up(view):
        yield Choice("stand-up", "Stand someone up", "Free an absent seat, with no ban.", "t")
    if accepts(view, acts.Configure(table.rules)):
        yield Choice("change", "Change the game", "Another game, or other house rules.", "g")
    if accepts(view, acts.Pause()):
        yield Choice("pause", "Pause", "Stop the clock for everyone.", "p")
    if accepts(view, acts.Cancel()):
        yield Choice("cancel", "Cancel the game", "Back to the lobby. Nobody wins or pays.", "z")
    elif game and not game.last_hand and accepts(view, acts.CallLastHand()):
        yield Choice("last-hand", f"Call the last {game.hand_word}", "Time is short.", "l")
    if accepts(view, acts.AddBot()):
        about = "It queues for a seat." if table.running else "Easy, normal or hard."
        yield Choice("add-bot", "Add a bot", about, "b")
    if candidates(view, acts.Remove):
        yield Choice("remove", "Remove someone", "A person or a bot.", "x")
    if removed(view):
        yield Choice("readmit", "Let someone back", "They can then join again.", "i")
    if candidates(view, acts.Appoint):
        yield Choice("appoint", "Hand the table over", "Let someone else run it.", "h")


def removed(view: View) -> list[Member]:
    return [member for member in candidates(view, acts.Readmit) if not member.level]


def _for_a_member(view: View) -> Iterator[Choice]:
    table, me = view.table, view.me or ""
    game = table.game
    locked = game and table.running and me in game.purses and not game.open_seats
    if table.account(me).purse < table.rules.purse and not locked:
        about = f"Back to {table.rules.purse:,} {table.rules.money}; the standings count it."
        yield Choice("top-up", "Top up", about, "u")
    if playing(view) and not table.lot:
        yield Choice("resign", "Resign", "Give up this game, and watch.", "r")
    elif table.reserved:
        return
    elif table.members[me].role == "watching":
        yield Choice("sit", "Take a seat", "Play as soon as you can be dealt in.", "s")
    elif not table.in_game(me):
        yield Choice("stand", "Stand up", "Give up your seat, and watch.", "s")
