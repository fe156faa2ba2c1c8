"""The parts that the organiser's screen and the waiting room share."""

from textwrap import wrap

from textual import getters
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Static

from raider_tui.net.event.tournament.board import BoardEntrant, BoardTable
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.event.tournament.origins import PrivateNotice

from ..present.standings import certain_text, final_places, points_text, tie_break_text
from ..present.tournament import (
    clock_text,
    headline,
    mark_of,
    order_text,
    table_state,
    wait_text,
)
from ..terminal.base_app import BaseApp
from ..widgets.lettering import block_art, largest, spelling
from ..widgets.rows import Row, Rows, muted

_REDRAW = 0.5  # seconds, for the clocks
NOTE_WIDTH = 34  # columns, which a pane has at any size


class LargeType(Widget):
    """A few words in block letters, or as text if the letters cannot spell or fit them."""

    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    LargeType {
        height: 3; color: $primary; text-style: bold; content-align: center middle;
        text-align: center; text-wrap: nowrap;
    }
    .-roomy LargeType { height: 5; }
    .-tall LargeType { height: 8; }
    """
    text = ""

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.refresh()

    def render(self) -> Content:
        capitals = spelling(self.text)
        face = largest([self.text], self.size.width - 2, self.size.height, self.app.ascii)
        if not capitals or not face:
            return Content(self.text)
        return Content("\n".join(block_art(capitals, face, self.app.ascii)))


class Pane(Rows):
    DEFAULT_CSS = """
    Pane, Pane:focus {
        width: 1fr; height: 100%; max-height: 100%; border: round $line;
        border-title-color: $secondary; border-title-style: bold;
    }
    Pane:focus { border: round $primary; border-title-color: $primary; }
    """
    follows = False  # whether the cursor stays with its row even from the top
    _shown: list[Row] | None = None

    def fill(self, title: str, rows: list[Row]) -> None:
        """A cursor on the first row stays there, so that the leaders stay in view."""
        if rows != self._shown:
            on_top = self.highlighted == 0 and not self.follows
            self._shown, self.border_title = rows, Content(title)
            self.show(rows)
            if on_top and rows and rows[0].id:
                self.highlighted = 0


def show_notices(app: BaseApp, feed: EventFeed, public: bool = False) -> None:
    """They wait while a dialog is open, and private ones while the screen is `public`."""
    if feed.notices and not isinstance(app.screen, ModalScreen):
        for notice in [n for n in feed.notices if not (public and isinstance(n, PrivateNotice))]:
            feed.notices.remove(notice)
            app.notify(notice, severity="warning", timeout=20)


class FeedScreen(Screen[None]):
    """Draws a tournament again whenever it changes, and as its clocks run."""

    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    FeedScreen { background: $background; }
    FeedScreen #top { height: 1; padding: 0 2; text-wrap: nowrap; text-overflow: ellipsis; }
    FeedScreen LargeType { margin-top: 1; }
    FeedScreen #detail { height: auto; padding: 0 2; text-align: center; }
    FeedScreen #panes { height: 1fr; padding: 0 1; }
    FeedScreen.-roomy #panes, FeedScreen.-tall #panes { margin-top: 1; }
    FeedScreen Footer { padding: 0 1; }
    """

    def __init__(self, feed: EventFeed) -> None:
        super().__init__()
        self.feed = feed
        self.top, self.large, self.detail = Static(id="top"), LargeType(), Static(id="detail")
        self.people, self.tables = Pane(), Pane()
        self._stale, self._round = False, feed.board.round

    def on_mount(self) -> None:
        self._stop = self.feed.subscribe(self._hear)
        self.set_interval(_REDRAW, self.draw)
        self.draw()

    async def on_unmount(self) -> None:
        self._stop()

    def on_screen_resume(self) -> None:
        self.draw()

    def _hear(self) -> None:
        if not self._stale:
            self._stale = True
            self.call_later(self.draw)

    def draw(self) -> None:
        self._stale = False
        show_notices(self.app, self.feed)
        if self.is_current:
            board = self.feed.board
            title = Content.styled(board.title, "bold $primary")
            if board.round != self._round and self.tables.option_count:
                self._round, self.tables.highlighted = board.round, 0
            put(self.top, Content.assemble(title, " · ", headline(self.feed)))
            self.draw_rest()

    def draw_rest(self) -> None:
        raise NotImplementedError


def put(static: Static, *lines: Content) -> None:
    """Lays the screen out again only if the text has changed."""
    content = Content("\n").join(line for line in lines if line)
    if content != static.content:
        static.update(content)


def people_rows(feed: EventFeed, me: str | None = None) -> list[Row]:
    """In the order of entering until there are results, and then as the standings."""
    board = feed.board
    if not board.has_results:
        return [person_row(each, "", me) for each in board.entrants]
    named, marked = (
        {each.name: each for each in board.entrants},
        any(row.marked for row in board.standings),
    )
    final, rows = final_places(board) or {}, []
    for row in (each for each in board.standings if each.name in named):
        figures = f" final: {final[row.name]}" if row.name in final else ""
        figures += f" +{points_text(row.certain)}" if row.certain else ""
        figures += f"{row.points:5.0f}" if board.night else f"{row.points:7.1f}"
        figures += "*" if row.marked else " " * marked
        rows.append(person_row(named[row.name], f"{row.place:>3} ", me, figures))
        if board.cut and row.place == board.cut.place:
            why = wrap(tie_break_text(board), NOTE_WIDTH)
            rows.append(Row(None, Content.styled(" the cut ".center(NOTE_WIDTH, "─"), "$warning")))
            rows += (Row(None, muted(line)) for line in why)
    notes = ["* has a game not played out" if marked else "", certain_text(board)]
    return rows + [Row(None, muted(note)) for note in notes if note]


def person_row(
    entrant: BoardEntrant, place: str = "", me: str | None = None, points: str = ""
) -> Row:
    mine = entrant.name == me
    name = Content.styled(entrant.name, "bold $primary" if mine else "$foreground")
    device = "" if points else "phone" if entrant.phone else "laptop"
    state = "resting" if entrant.resting else "" if entrant.connected else "out of touch"
    state = (
        "left" if entrant.may_return else state if entrant.status == "playing" else entrant.status
    )
    note = "you" if mine else state
    aside = muted(note or ("muted" if entrant.muted and not me else device))
    return Row(str(entrant.number), muted(place) + name, aside + points)


def table_rows(feed: EventFeed, earlier: bool) -> list[Row]:
    """The tables in play, and if `earlier` the finished rounds under them, latest first."""
    board, current = feed.board, feed.board.current
    rows = [_table_row(feed, table) for table in current]
    if board.night and earlier and (done := [t for t in board.tables if t.places is not None]):
        rows += [Row(None), Row(None, Content.styled("Lately finished", "bold $secondary"))]
        rows += (_table_row(feed, table) for table in reversed(done))
    for number in range(board.round - 1, 0, -1) if earlier else ():
        rows += [Row(None), Row(None, Content.styled(f"Round {number}", "bold $secondary"))]
        older = (t for t in board.tables if t.round == number and t not in current)
        rows += (_table_row(feed, table) for table in older)
    return rows


def _table_row(feed: EventFeed, table: BoardTable) -> Row:
    replay = table.places is None and table.round != feed.board.round
    title = f"Round {table.round}, table {table.number}" if replay else table.title
    left = feed.seconds_left(table.deadline)
    facts = ["left out" if table.hidden else "", table_state(table)]
    facts.append("" if left is None else clock_text(left))
    colour = {"done": "$success", "stalled": "$error"}.get(table.state, "$warning")
    colour = "$warning" if mark_of(table) else colour
    names = ", ".join(name for name in table.seats if name not in (*table.missed, *table.released))
    under = [
        Content(
            "  " + (names if table.places is None else order_text(table.places) or "nobody moved")
        )
    ]
    if table.awaited:  # the time first, since many names would push it out of sight
        wait = feed.seconds_left(table.awaited_until)
        absent = f"{clock_text(wait) if wait else ''} {wait_text(table, None)}".strip()
        under.append(Content.styled(f"  {absent}", "$warning"))
    elif table.missed:
        under.append(Content.styled(f"  missed: {', '.join(table.missed)}", "$warning"))
    state = Content.styled(" · ".join(filter(None, facts)), colour)
    return Row(f"{table.round} {table.number}", Content.styled(title, "bold"), state, tuple(under))
