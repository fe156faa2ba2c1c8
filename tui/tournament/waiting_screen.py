"""The waiting room: where an entrant stands, and what happens next. A watcher sees it too."""

from collections.abc import Callable
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from raider_tui.engine.games import game_of
from raider_tui.engine.text import listed, ordinal
from raider_tui.net.event.tournament.board import BoardAward, BoardTable
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.feed import EventFeed

from ..present.rules import house_rules
from ..present.tournament import (
    ROOM_WAIT,
    absent_text,
    format_text,
    is_ranked,
    next_for,
    stage,
    wait_sentence,
)
from ..widgets.footer import Footer
from ..widgets.rows import Row, Rows, muted
from .panes import NOTE_WIDTH, FeedScreen, people_rows, put, table_rows


class WaitingScreen(FeedScreen):
    BINDINGS = [
        Binding("tab", "app.focus_next", "standings or tables"),
        Binding("w", "app.practise", "practise", id="practise"),
        Binding("escape", "app.table_menu", "menu"),
        Binding("question_mark", "app.rules", "rules", id="rules"),
        Binding("q", "app.leave_table", "leave"),
    ]

    def __init__(self, feed: EventFeed, watch: Callable[[BoardTable], None]) -> None:
        super().__init__(feed)
        self._watch = watch
        self._footer = Footer()

    def compose(self) -> ComposeResult:
        yield from (self.top, self.large, self.detail)
        yield Horizontal(self.people, self.tables, id="panes")
        yield self._footer

    def draw_rest(self) -> None:
        feed, board = self.feed, self.feed.board
        entry = feed if isinstance(feed, Participation) else None
        me = entry.me if entry else None
        self.large.show(_in_short(entry) if entry else stage(board))
        room = ROOM_WAIT if board.waiting_for_room else ""
        watching = room if feed.connected else "The organiser cannot be reached just now."
        absent = wait_sentence(feed, entry.assigned if entry else None) or absent_text(board)
        put(
            self.detail,
            Content(next_for(entry) if entry else watching),
            Content.styled(absent if feed.connected else "", "$warning"),
            Content.styled(board.announcement, "bold $warning"),
        )
        title = "Entrants" if board.phase == "signup" else "Standings"
        self.people.fill(f"{title} ({len(board.entrants)})", people_rows(feed, me))
        if board.night and board.night.awards:
            self.tables.fill("Awards", [*map(_award_row, board.night.awards)])
        elif board.tables:
            self.tables.fill("Tables", table_rows(feed, earlier=bool(board.night)))
        else:
            about = [game_of(board.rules).title, format_text(board), *house_rules(board.rules)]
            self.tables.fill("Tonight", [Row(None, muted(line)) for line in about])
        if entry and not self.people.follows and board.row_of(entry.me):
            self.people.follows = True
            self.people.highlighted = self.people.get_option_index(str(entry.entrant.number))
        waits = entry and not entry.assigned and board.phase != "over"
        labels = {"select": "watch" if self._chosen() else ""}
        self._footer.show(labels=labels | {"app.practise": "practise" if waits else ""})

    def _chosen(self) -> BoardTable | None:
        if not self.tables.has_focus:
            return None
        tables = (table for table in self.feed.board.current if table.state != "done")
        return next((t for t in tables if f"{t.round} {t.number}" == self.tables.current), None)

    def on_option_list_option_selected(self, _: Rows.OptionSelected) -> None:
        if table := self._chosen():
            self._watch(table)


def _award_row(award: BoardAward) -> Row:
    names = map(Content, wrap(listed(award.names), NOTE_WIDTH))
    title = Content.styled(award.title, "bold $secondary")
    return Row(award.title, title, under=(*names, muted(award.figure)))


def _in_short(entry: Participation) -> str:
    board, row, table = entry.board, entry.board.row_of(entry.me), entry.assigned
    if table:
        return table.title
    if board.champion == entry.me:
        return "Champion!"
    if board.night and entry.me in board.night.winners:
        return "You win!"
    if entry.entrant.status != "playing" and board.phase != "over":
        return "Waiting" if entry.entrant.status == "waiting" else "You are out"
    if entry.entrant.resting and board.phase != "over":
        return "Resting"
    if row and is_ranked(entry):
        return f"{ordinal(row.place)} of {len(board.standings)}"
    return "You are in"
