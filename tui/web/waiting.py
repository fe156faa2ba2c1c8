"""The part of a scene for a seat that is not playing: what it waits for, and about how long."""

from raider_tui.engine.games import AnyRules, game_of
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.view import View

from ..lessons import LESSONS
from ..present.line import next_game_text
from ..present.waiting import is_waiting, time_left_text
from .scene_stream import Scene


def awaited_rules(view: View | None, entry: Participation | None) -> AnyRules | None:
    """The rules of the game that a seat waits for, or None while it plays or has none to come."""
    if not entry:
        return view.table.rules if view and is_waiting(view) else None
    out = entry.entrant.status == "withdrawn" and not entry.entrant.may_return
    if entry.board.phase == "over" or out:
        return None
    return entry.board.rules if not entry.assigned or _is_out(view) else None


def wait_scene(
    view: View | None, entry: Participation | None, event: Scene, may_start: bool = False
) -> Scene:
    """`event` is that part of the room's scene."""
    if not (rules := awaited_rules(view, entry)):
        return {}
    wait: Scene = {"game": game_of(rules).title, "lesson": game_of(rules).key in LESSONS}
    if not entry:
        assert view
        return {"wait": {**wait, "text": _at_a_table(view, may_start)}}
    board = entry.board
    if not board.night and event.get("deadline"):
        wait |= {"until": event["until"], "deadline": event["deadline"]}
    if board.night and not board.night.closing:
        wait["resting"] = entry.entrant.resting or entry.entrant.may_return
    # At a night nobody waits for the game that they are out of.
    own_game = view and _is_out(view) and not board.night
    text = time_left_text(view) if view and own_game else _at_an_event(entry)
    return {"wait": {**wait, "text": "" if "deadline" in wait else text}}


def _is_out(view: View | None) -> bool:
    return bool(view and view.table.is_out(view.me or ""))


def _at_a_table(view: View, may_start: bool) -> str:
    table, me = view.table, view.me or ""
    role = table.members[me].role
    if table.running:
        if _is_out(view) and role == "seated":
            return f"You are out. {time_left_text(view)} {next_game_text(table, me)}"
        return time_left_text(view)
    if role != "seated":
        return "The next game can start at any moment."
    seats = len(table.names("seated"))
    if table.start_at > seats:
        return f"The game starts when {table.start_at} seats are filled, and your phone will ring."
    if may_start:  # the prompt and the button say so
        return ""
    when = "can start at any moment" if seats >= MIN_SEATS else "needs one more player"
    if table.game:  # the standings need the room
        return f"The next game {when}."
    return f"The game {when}. Your phone will ring when it starts."


def _at_an_event(entry: Participation) -> str:
    """For a wait that has no clock."""
    board = entry.board
    if board.clock_stopped or entry.entrant.status != "playing" or entry.entrant.resting:
        return ""
    if board.phase == "break":
        return "The organiser starts it, at any moment. Your phone will ring."
    if board.phase == "signup" or board.night:
        return "" if board.night and board.night.closing else "Your phone will ring."
    last_hand = any(table.state == "last hand" for table in board.current)
    return "The last hand is being played." if last_hand else "This round has no time limit."
