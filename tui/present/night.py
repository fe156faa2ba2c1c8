"""A night's board in words, where it differs from a tournament's."""

from collections.abc import Sequence
from typing import Any, Literal

from raider_tui.engine.awards import Award
from raider_tui.engine.games import game_of
from raider_tui.engine.text import counted, listed
from raider_tui.engine.tournament.limits import SMALL_ROOM
from raider_tui.net.event.tournament.board import BoardAward, BoardEntrant, BoardTable, EventBoard
from raider_tui.net.event.tournament.entry import Participation

Activity = Literal["playing", "free", "resting", "absent"]
AnyAward = Award | BoardAward


def night_phase(board: EventBoard) -> str:
    if board.phase == "round":
        return "closing" if board.night and board.night.closing else "playing"
    return "over" if board.phase == "over" else "gathering"


def activity(board: EventBoard, entrant: BoardEntrant) -> Activity:
    """Someone who rests need not be in touch."""
    seated = board.table_of(entrant.name) is not None
    if entrant.resting and not seated:
        return "resting"
    return "absent" if not entrant.connected else "playing" if seated else "free"


def people(board: EventBoard) -> dict[str, Activity]:
    """Everyone who has not left."""
    return {e.name: activity(board, e) for e in board.entrants if e.status == "playing"}


def names_of(board: EventBoard, doing: Activity) -> list[str]:
    return [name for name, each in people(board).items() if each == doing]


def table_entry(table: BoardTable) -> dict[str, Any]:
    seats = list(table.seats)
    return {"number": table.number, "game": table.game, "seats": seats, "places": table.places}


def night_line(board: EventBoard) -> dict[str, Any]:
    """The `--json` line, but for the time that is left."""
    assert board.night
    return {
        "type": "night",
        "title": board.title,
        "phase": night_phase(board),
        "seconds_left": None,
        "people": people(board),
        "tables": [table_entry(table) for table in board.current],
        "standings": [
            {"place": r.place, "name": r.name, "points": r.points, "wins": r.wins, "games": r.games}
            for r in board.standings
        ],
        "winners": list(board.night.winners),
        "awards": [
            {"title": each.title, "names": list(each.names), "figure": each.figure}
            for each in board.night.awards
        ],
        "game": game_of(board.rules).key,
        "paused": board.paused,
        "announcement": board.announcement,
        "waiting": [each.name for each in board.outside if each.status == "waiting"],
        "waiting_for_room": board.waiting_for_room,
    }


def night_stage(board: EventBoard) -> str:
    """`3 tables playing`."""
    assert board.night
    match night_phase(board):
        case "gathering":
            return "Gathering"
        case "playing":
            tables = len(board.current)
            return f"{counted(tables, 'table')} playing" if tables else "Between games"
        case "closing":
            return "Closing time"
    return winners_text(board.night.winners)


def winners_text(names: Sequence[str]) -> str:
    """`Ann wins the night`."""
    return f"{listed(names) or 'Nobody'} {winners_deed(names)}"


def winners_deed(names: Sequence[str]) -> str:
    return "share the night" if len(names) > 1 else "wins the night"


def award_lines(awards: Sequence[AnyAward]) -> list[str]:
    """`Sharpest caller: Bo, right in 7 of 9 calls.`"""
    return [f"{each.title}: {listed(each.names)}, {each.figure}." for each in awards]


def night_outcome(entry: Participation) -> str:
    """What an entrant goes home with."""
    night, me = entry.board.night, entry.me
    assert night
    others = [name for name in night.winners if name != me]
    won = f"You share the night with {listed(others)}!" if others else "You win the night!"
    own = (f"{each.title} is yours: {each.figure}." for each in night.awards if me in each.names)
    return " ".join([won if me in night.winners else f"{winners_text(night.winners)}.", *own])


def night_to_come(entry: Participation) -> str:
    """For an entrant who has no table: what they wait for, and about how long."""
    board, entrant = entry.board, entry.entrant
    assert board.night
    if board.night.closing:
        return f"The night is ending, with {counted(len(board.current), 'table')} to finish."
    if entrant.status == "withdrawn":
        way_back = "Say that you are back" if entrant.may_return else "Ask the host to admit you"
        return f"You have left the night, and keep your points. {way_back} to play again."
    if entrant.resting:
        return "You are resting: say that you are back to be dealt in."
    if board.phase == "signup":
        when = f"{board.start_at} are here" if board.start_at else "the host says"
        return f"Play starts when {when}, and you will be taken to your table."
    if board.paused:
        return "The night is paused."
    here = sum(each.connected and not each.resting for each in _staying(board))
    if here < 2:
        return "The next game starts as soon as someone else is ready."
    if not board.current:
        return "Your next game starts in a moment."
    if here <= SMALL_ROOM:
        return "You play in the next game, as soon as this one ends."
    return "You play as soon as a few more are free, usually within a minute."


def _staying(board: EventBoard) -> list[BoardEntrant]:
    return [each for each in board.entrants if each.status == "playing"]
