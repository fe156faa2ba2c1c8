"""An event's board in words, for every screen, the page and the line modes."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from msgspec import structs

from raider_tui.engine.text import counted, listed, ordinal
from raider_tui.engine.tournament.events import Ending, Places
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net.event.tournament.board import BoardTable, EventBoard
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.feed import EventFeed

from .night import night_line, night_outcome, night_stage, night_to_come
from .rules import variety
from .standings import points_text, tie_break_text

LOST = "The organiser cannot be reached just now. Your place is kept."
ROOM_WAIT = "Too few are in touch, so no clock runs until they are back, or the organiser goes on."
# P8: shown beside a result that was not played out.
MARKS: dict[Ending, str] = {
    "played": "",
    "stopped": "stopped early",
    "walkover": "walkover",
    "defaulted": "decided by the clock",
    "no result": "no result",
    "corrected": "corrected",
    "reopened": "reopened",
}
_NAMED = 6  # people or tables in a sentence, before the rest are counted
# 128 phones ask for the same few.
_lines: deque[tuple[EventBoard, dict[str, Any]]] = deque(maxlen=4)


def event_line(board: EventBoard, seconds_left: float | None = None) -> dict[str, Any]:
    """The `--json` line of a tournament or a night. Only its top level may be changed."""
    timed = board.night and seconds_left is not None
    return _line_of(board) | ({"seconds_left": ceil(seconds_left or 0)} if timed else {})


def line_differs(old: EventBoard | None, new: EventBoard) -> bool:
    """By more than the passing of time."""
    moved = bool(old and new.night and old.deadline != new.deadline)
    return old is not new and (not old or moved or _line_of(old) != _line_of(new))


def _line_of(board: EventBoard) -> dict[str, Any]:
    if not (line := next((line for known, line in _lines if known is board), None)):
        _lines.append((board, line := (night_line if board.night else tournament_line)(board)))
    return line


def tournament_line(board: EventBoard) -> dict[str, Any]:
    return {
        "type": "tournament",
        "title": board.title,
        "phase": board.phase,
        "round": board.round,
        "entrants": [entrant.name for entrant in board.entrants],
        "tables": [
            {
                "round": t.round,
                "number": t.number,
                "seats": list(t.seats),
                "places": t.places,
                "ending": None if t.places is None else t.ending,
                "waiting_for": list(t.awaited),
            }
            for t in board.tables
        ],
        "standings": [
            {
                "place": row.place,
                "name": row.name,
                "points": row.points,
                "wins": row.wins,
                "rivals": row.rivals,
                "certain": row.certain,
            }
            for row in board.standings
        ],
        "champion": board.champion,
        "rounds": board.rounds,
        "paused": board.paused,
        "announcement": board.announcement,
        "withdrawn": [each.name for each in board.entrants if each.status == "withdrawn"],
        "waiting": [each.name for each in board.outside if each.status == "waiting"],
        "absent": list(board.absent),
        "waiting_for_room": board.waiting_for_room,
        "cut": board.cut and structs.asdict(board.cut),
    }


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(ceil(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes > 60 else f"{minutes}:{rest:02}"
    )


def duration_text(minutes: float) -> str:
    """Rounded, since it is an estimate."""
    hours, rest = divmod(max(5 * round(minutes / 5), 5), 60)
    parts = [counted(hours, "hour") if hours else "", counted(rest, "minute") if rest else ""]
    return " ".join(filter(None, parts))


def format_text(board: EventBoard) -> str:
    """`3 rounds, then a final of 4`."""
    if board.night:
        return "come and go as you like"
    final = f", then a final of {board.final}" if board.final else ""
    return counted(board.rounds, "round") + final


def about_text(board: EventBoard) -> str:
    """`Raider Dice, quick · 3 rounds, then a final of 4`."""
    return f"{variety(board.rules)} · {format_text(board)}"


def next_round(board: EventBoard) -> str:
    """`round 2`, or `the final`."""
    return f"round {board.round + 1}" if board.round < board.rounds else "the final"


def stage(board: EventBoard) -> str:
    """`Round 2 of 3`."""
    if board.night:
        return night_stage(board)
    match board.phase:
        case "signup":
            return "Sign-up"
        case "round":
            replay = all(table.places is not None for table in _latest(board))
            return "A replay" if replay else f"Round {board.round} of {board.rounds}"
        case "break":
            return f"Break before {next_round(board)}"
        case "final":
            return "The final"
    if not board.champion:
        return "Over, with no champion"
    mark = final_mark(board)
    return f"{board.champion} is the champion{f' (final {mark})' if mark else ''}"


def timing(feed: EventFeed) -> str:
    """`4:05 left`, or nothing if no clock is running."""
    board, left = feed.board, feed.seconds_left(feed.board.deadline)
    if board.paused:
        return "paused"
    if board.waiting_for_room:
        return "waiting for the room"
    if wait := feed.seconds_left(begins_at(board)):
        return f"play begins in {clock_text(wait)}"
    if left is None:
        return "last hand" if any(t.state == "last hand" for t in board.current) else ""
    return f"starts in {clock_text(left)}" if board.phase == "break" else f"{clock_text(left)} left"


def begins_at(board: EventBoard) -> float | None:
    """When a round's games begin, if any still waits for people to find it."""
    waiting = (t.opened for t in board.current if t.state == "seating" and not board.night)
    return max(waiting, default=None)


def headline(feed: EventFeed) -> str:
    entered = f"{len(feed.board.entrants)} entered" if feed.board.phase == "signup" else ""
    return " · ".join(filter(None, [stage(feed.board), entered, timing(feed)]))


def order_text(places: Mapping[str, int]) -> str:
    """`Bo, Ann = Cy, Di`, best first: the form in which a result is typed."""
    groups = ([name for name in places if places[name] == at] for at in sorted({*places.values()}))
    return ", ".join(" = ".join(group) for group in groups)


def order_of(state: Tournament, places: Places | None) -> str:
    return order_text({state.entrants[number].name: at for number, at in (places or {}).items()})


def some_of(names: Sequence[str], most: int = _NAMED) -> str:
    """`Ann, Bo and 12 more`."""
    more = len(names) - most
    return listed([*names[:most], f"{more} more"] if more > 1 else names)


def absent_text(board: EventBoard) -> str:
    """`Out of touch: Ann and Bo.`, or nothing."""
    shown = board.absent and board.phase != "over"
    return f"Out of touch: {some_of(board.absent)}." if shown else ""


def table_state(table: BoardTable) -> str:
    """A word or two. For a result that was not played out, it is the mark."""
    if table.state == "seating":
        return "waiting" if table.awaited else "sitting down"
    return mark_of(table) or table.state


def wait_text(table: BoardTable, left: float | None) -> str:
    """`waiting for Cy, 0:32`, or nothing. `left` is the time until `table.awaited_until`."""
    if not table.awaited:
        return ""
    return f"waiting for {listed(table.awaited)}" + (f", {clock_text(left)}" if left else "")


def wait_sentence(feed: EventFeed, table: BoardTable | None) -> str:
    """`Table 2 is waiting for Cy, 0:32.`, or nothing."""
    if not table or not table.awaited:
        return ""
    return f"{table.title} is {wait_text(table, feed.seconds_left(table.awaited_until))}."


def table_label(table: BoardTable) -> str:
    """`round 1, table 2`, or `the final`."""
    if not table.round:
        return f"table {table.number}"
    return "the final" if table.final else f"round {table.round}, table {table.number}"


def mark_of(table: BoardTable) -> str:
    """P8: a few words if its result was not played out, or else nothing."""
    return "" if table.places is None else MARKS[table.ending]


def with_mark(words: str, table: BoardTable) -> str:
    return f"{words} ({mark})" if (mark := mark_of(table)) else words


def final_mark(board: EventBoard) -> str:
    return next((mark_of(table) for table in board.tables if table.final), "")


def marks_text(tables: Sequence[BoardTable], most: int = _NAMED) -> str:
    """`Not played out: round 1, table 2 (stopped early).`, latest first, or nothing."""
    marked = [with_mark(table_label(each), each) for each in reversed(tables) if mark_of(each)]
    return f"Not played out: {some_of(marked, most)}." if marked else ""


def no_champion_text(board: EventBoard) -> str:
    what = "the final" if board.final else "any game"
    return f"Nobody played {what}, so there is no champion."


def standing_of(entry: Participation) -> str:
    """Where an entrant stands, or nothing before they have anything to stand on."""
    board, row = entry.board, entry.board.row_of(entry.me)
    if not row or not is_ranked(entry):
        return ""
    points = f"{points_text(row.points)} {'point' if row.points == 1 else 'points'}"
    points += f" and {points_text(row.certain)} more that are certain" if row.certain else ""
    tense = "finished" if board.phase == "over" else "are"
    at_the_cut = board.cut and entry.me in (board.cut.last_in, board.cut.first_out)
    why = tie_break_text(board) if at_the_cut and board.phase != "round" else ""
    return (
        f"You {tense} {ordinal(row.place)} of {len(board.standings)}, with {points}. {why}".strip()
    )


def is_ranked(entry: Participation) -> bool:
    """Whether an entrant's place says anything: not for a latecomer, nor early in a first game."""
    board, row = entry.board, entry.board.row_of(entry.me)
    over = (t for t in board.tables if t.places is not None and not board.night)
    played = row and (row.games or row.certain or any(entry.me in t.seats for t in over))
    return bool(played and board.has_results)


def what_next(entry: Participation) -> str:
    """What happens next for an entrant. It holds no time, so it changes only with the board."""
    board, status = entry.board, entry.entrant.status
    if entry.error:
        return entry.error
    if board.phase == "over" and board.night:
        return night_outcome(entry)
    if board.phase == "over":
        if not board.champion:
            return no_champion_text(board)
        note = f" The final is marked: {mark}." if (mark := final_mark(board)) else ""
        won = board.champion == entry.me
        return ("You are the champion!" if won else "Thank you for playing.") + note
    if not entry.connected:
        return LOST
    if status == "waiting":
        return "You are on the waiting list: ask the organiser to admit you."
    if status == "withdrawn" and not board.night:
        return "You are out of the tournament. The organiser can admit you again."
    room = ROOM_WAIT if board.waiting_for_room else ""
    if table := entry.assigned:
        rivals = listed(name for name in table.seats if name != entry.me)
        where = "in the final" if table.final else f"at table {table.number}"
        return f"You play {rivals} {where}. {room}".strip()
    if board.night:
        return " ".join(filter(None, [_last_game(entry), room or night_to_come(entry)]))
    if board.phase == "signup":
        when = f"{board.start_at} have entered" if board.start_at else "the organiser says"
        return f"You are in. Round 1 starts when {when}, and you will be taken to your table."
    return " ".join(filter(None, [_last_game(entry), room or _to_come(entry)]))


def next_for(entry: Participation) -> str:
    return " ".join(filter(None, [standing_of(entry), what_next(entry)]))


def _latest(board: EventBoard) -> list[BoardTable]:
    return [table for table in board.tables if table.round == board.round]


def _last_game(entry: Participation) -> str:
    """Or for someone who has had none, that they are in."""
    board, row = entry.board, entry.board.row_of(entry.me)
    if not (row and row.games) and all(entry.me not in each.seats for each in board.tables):
        return "You are in." if entry.entrant.status == "playing" else ""
    table = board.table_of(entry.me)
    if not table or table.places is None:
        return ""
    if table.ending == "no result":
        return "Nobody moved at your table, so it has no result."
    if not (place := table.places.get(entry.me)):
        return "You missed this round."
    joint = "joint " * ([*table.places.values()].count(place) > 1)
    outcome = f"You came {joint}{ordinal(place)} at your table"
    outcome = "You won your table" if place == 1 and not joint else outcome
    return f"{with_mark(outcome, table)}."


def _to_come(entry: Participation) -> str:
    board = entry.board
    if board.phase == "final":
        return "The final is being played."
    if board.phase == "round":
        playing = sum(table.places is None for table in board.tables)
        last = board.round >= board.rounds and not board.final
        then = "the result" if last or board.round > board.rounds else next_round(board)
        late = board.round < board.rounds and not board.table_of(entry.me)
        then = f"you play in {then}" if late else then
        return f"{counted(playing, 'table')} still to finish, then {then}."
    if board.round < board.rounds:
        return f"You will be taken to your table for {next_round(board)}."
    playing_on = {each.name for each in board.entrants if each.status == "playing"}
    finalists = [row.name for row in board.standings if row.name in playing_on][: board.final]
    if entry.me in finalists:
        return "You are in the final, and will be taken to it."
    return f"The top {len(finalists)} play the final."
