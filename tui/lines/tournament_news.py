"""Prints a tournament in a line mode: the `--json` line, or sentences on what has changed."""

from collections.abc import Callable

from raider_tui.engine.text import counted, listed, ordinal
from raider_tui.net.event.tournament.board import BoardTable, EventBoard
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.feed import EventFeed

from ..present.night import activity, award_lines, night_phase
from ..present.rules import variety
from ..present.standings import cut_text, final_places, points_text
from ..present.tournament import (
    ROOM_WAIT,
    absent_text,
    begins_at,
    clock_text,
    event_line,
    format_text,
    headline,
    line_differs,
    marks_text,
    order_text,
    some_of,
    stage,
    table_label,
    table_state,
    wait_sentence,
    wait_text,
    with_mark,
)
from .output import Output

TOPICS = ("standings", "tables", "entrants")
_LEADERS = 5  # told at each break


class EventNarrator:
    """An entrant is told of the tournament's course, and not of each other entrant and table."""

    def __init__(
        self,
        feed: EventFeed,
        output: Output,
        in_full: bool,
        moderated: Callable[[EventBoard], EventBoard] = lambda board: board,
    ) -> None:
        self.feed, self._output, self._in_full = feed, output, in_full
        self._board: Callable[[], EventBoard] = lambda: moderated(feed.board)
        self._told: EventBoard | None = None
        self._told_absent: set[str] = set()

    def tell_news(self) -> None:
        board, told = self._board(), self._told
        self._told = board
        if line_differs(told, board):
            self._tell(self._news(told, board))
        while self.feed.notices:
            self._output.notice(self.feed.notices.pop(0))

    def answer(self, topic: str) -> None:
        """Does nothing for a topic that is not an event's."""
        if topic in TOPICS:
            self._tell(event_answer(topic, self.feed, self._board()))

    def _tell(self, sentences: list[str]) -> None:
        board = self._board()
        facts = event_line(board, self.feed.seconds_left(board.deadline))
        self._output.tell(facts.pop("type"), sentences, **facts)

    def _news(self, old: EventBoard | None, new: EventBoard) -> list[str]:
        news = [] if old else [f"{new.title}: {format_text(new)}."]
        if self._in_full and old:
            news += _arrivals(old, new)
            before = {table.id: (table.places, table.ending) for table in old.tables}
            done = (table for table in new.tables if table.places is not None)
            changed = (t for t in done if (t.places, t.ending) != before.get(t.id))
            news += (_table_line(self.feed, table) for table in changed)
        if old and old.rules != new.rules and not self._in_full:
            news.append(f"Tables that open from now on play {variety(new.rules)}.")
        if new.night:
            news += self._night_news(old, new)
        elif not old or (old.phase, old.round, old.champion) != (
            new.phase,
            new.round,
            new.champion,
        ):
            news.append(f"{stage(new)}.")
            if new.phase in ("break", "over"):
                news += standings_lines(new, _LEADERS)
            elif self._in_full:
                news += (f"{t.title}: {listed(t.seats)}." for t in new.current if t.places is None)
            if wait := self.feed.seconds_left(begins_at(new)):
                news.append(f"Play begins in {clock_text(wait)}.")
        if new.paused != bool(old and old.paused) and not (old and self._in_full):
            news.append(f"The {new.kind} {'is paused' if new.paused else 'goes on'}.")
        if new.announcement and new.announcement != (old and old.announcement):
            news.append(f"The organiser says: {new.announcement}")
        return news + self._presence(old, new)

    def _night_news(self, old: EventBoard | None, new: EventBoard) -> list[str]:
        news, known = [], {table.number for table in old.tables} if old else set()
        if not old or night_phase(old) != night_phase(new):
            news.append("The night is on." if night_phase(new) == "playing" else f"{stage(new)}.")
            news += standings_lines(new, _LEADERS) if new.phase == "over" else []
        told = old.night.awards if old and old.night else ()
        news += award_lines(
            [each for each in new.night.awards if each not in told] if new.night else []
        )
        opened = (table for table in new.current if table.number not in known and self._in_full)
        return news + [f"{table.title}: {listed(table.seats)}." for table in opened]

    def _presence(self, old: EventBoard | None, new: EventBoard) -> list[str]:
        """An entrant hears of the room's wait from `what_next`, and of a game's from its table."""
        awaited = {table.id: table.awaited for table in old.tables} if old else {}
        waits = [t for t in new.current if t.awaited and t.awaited != awaited.get(t.id)]
        if isinstance(self.feed, Participation):
            waits = [t for t in waits if t.state == "seating" and self.feed.me in t.seats]
            return [wait_sentence(self.feed, table) for table in waits]
        was = old.absent if old else ()
        known = {each.name for each in (old or new).entrants}
        gone = [name for name in new.absent if name in known and name not in was]
        back = [e.name for e in new.entrants if e.connected and e.name in self._told_absent]
        self._told_absent = self._told_absent.union(gone).difference(back)  # a newcomer is not back
        news = [f"Out of touch: {some_of(gone)}."] if gone and new.phase != "over" else []
        news += [f"In touch: {some_of(back)}."] if back else []
        if new.waiting_for_room != bool(old and old.waiting_for_room):
            news.append(ROOM_WAIT if new.waiting_for_room else "The wait for the room is over.")
        return news + [wait_sentence(self.feed, table) for table in waits]


def event_answer(topic: str, feed: EventFeed, board: EventBoard) -> list[str]:
    lines = {
        "standings": standings_lines(board),
        "tables": [_table_line(feed, table) for table in board.current],
        "entrants": _entrant_lines(board),
    }[topic]
    return [f"{headline(feed)}.", *lines, *filter(None, [absent_text(board)])]


def _table_line(feed: EventFeed, table: BoardTable) -> str:
    name = table_label(table).capitalize()
    if table.places is None:
        wait = wait_text(table, feed.seconds_left(table.awaited_until))
        return f"{name}: {listed(table.seats)} ({wait or table_state(table)})."
    missed = f" {listed(table.missed)} missed it." if table.missed and table.places else ""
    order = order_text(table.places) or "nobody moved"
    return f"{name} ended: {with_mark(order, table)}.{missed}"


def standings_lines(board: EventBoard, most: int | None = None) -> list[str]:
    lines, final = [], final_places(board) or {}
    for row in board.standings[:most]:
        sure = f" and {points_text(row.certain)} more that are certain" if row.certain else ""
        points = f"{points_text(row.points)} {'point' if row.points == 1 else 'points'}{sure}"
        facts = [row.name, points, counted(row.wins, "win")]
        facts += [counted(row.games, "game")] if board.night else []
        facts += [f"final: {final[row.name]}"] if row.name in final else []
        lines.append(f"{ordinal(row.place)}: {', '.join(facts)}.")
        if board.cut and row.place == board.cut.place:
            lines.append("Here is the cut.")
    return [*lines, *filter(None, [cut_text(board), marks_text(board.tables)])]


def _entrant_lines(board: EventBoard) -> list[str]:
    lines = []
    for each in sorted((*board.entrants, *board.outside), key=lambda each: each.number):
        doing = activity(board, each) if board.night and each.status == "playing" else each.status
        facts = [each.name, "phone" if each.phone else "laptop", doing]
        facts += [] if each.connected or doing == "absent" else ["out of touch"]
        facts += ["muted"] if each.muted else []
        lines.append(f"#{each.number}: {', '.join(facts)}.")
    return lines


def _arrivals(old: EventBoard, new: EventBoard) -> list[str]:
    before = {each.number: each for each in (*old.entrants, *old.outside)}
    news, count = [], counted(len(new.entrants), "entrant")
    for each in (*new.entrants, *new.outside):
        known = before.pop(each.number, None)
        if not known and each.status == "waiting":
            news.append(f"{each.name} is waiting: type admit {each.name} to let them in.")
        elif not known:
            news.append(f"{each.name} has entered, which makes {count}.")
        elif known.status != each.status == "withdrawn":
            how = "has left" if each.may_return else f"is out of the {new.kind}"
            news.append(f"{each.name} {how}.")
        elif (known.resting, known.may_return) != (each.resting, each.may_return):
            news.append(f"{each.name} is {'resting' if each.resting else 'back'}.")
    return news + [f"{each.name} is off the list." for each in before.values()]
