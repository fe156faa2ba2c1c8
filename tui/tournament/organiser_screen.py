"""The organiser's screen: the next step, the entrants and standings, and the tables."""

from dataclasses import replace
from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from raider_tui.net.event.tournament.board import BoardEntrant
from raider_tui.net.event.tournament.organiser import Organiser

from ..actions.menu import ABOUT, item_for
from ..menus.command_menu import CommandMenu
from ..menus.phone_news import show_phone_news
from ..present.tournament import absent_text
from ..widgets.footer import Footer
from ..widgets.rows import Row, Rows, muted
from .invitation import invitation
from .next_step import next_step
from .organiser_menu import OrganiserMenu
from .panes import NOTE_WIDTH, FeedScreen, people_rows, person_row, put, table_rows
from .venue import RunningEvent


class OrganiserScreen(FeedScreen):
    """With no `menu` it has its own, and closes the venue when it goes, however the app ends."""

    DEFAULT_CSS = """
    OrganiserScreen #invitation {
        width: 1fr; height: 100%; border: round $line; padding: 0 1;
        border-title-color: $secondary; border-title-style: bold; text-align: center;
        border-subtitle-color: $foreground;
    }
    """
    BINDINGS = [
        Binding("s", "do('start')", "start"),
        Binding("g", "do('go on')", "go on"),
        Binding("p", "do('pause')", "pause"),
        Binding("p", "do('resume')", "resume"),
        Binding("l", "do('last hand')", "last hand"),
        Binding("a", "do('announce')", "announce"),
        Binding("u", "do('undo')", "undo"),
        Binding("tab", "app.focus_next", "tables"),
        Binding("w", "open('wall')", "back"),
        Binding("m,escape", "open('more')", "more", key_display="m"),
        Binding("q", "open('quit')", "quit", show=False),
    ]

    def __init__(self, venue: RunningEvent, menu: CommandMenu | None = None) -> None:
        super().__init__(venue.organiser)
        self.organiser: Organiser = venue.organiser
        self._venue, self._menu = venue, menu or OrganiserMenu(self, venue)
        self._footer, self._invitation = Footer(), Static(id="invitation")

    def compose(self) -> ComposeResult:
        yield from (self.top, self.large, self.detail)
        yield Horizontal(self.people, self.tables, self._invitation, id="panes")
        yield self._footer

    def on_mount(self) -> None:
        if self._venue.server and isinstance(self._menu, OrganiserMenu):
            show_phone_news(self.app, self._venue.server)

    async def on_unmount(self) -> None:
        if isinstance(self._menu, OrganiserMenu):
            await self._venue.close()

    def draw_rest(self) -> None:
        organiser, board = self.organiser, self.organiser.board
        step = next_step(organiser)
        self.large.show(step.large)
        put(
            self.detail,
            Content(step.detail),
            # During sign-up the QR code needs every row, and the list says who is absent.
            Content.styled(absent_text(board) if board.tables else "", "$warning"),
            Content.styled(organiser.problem or "", "bold $error"),
            Content.styled(board.announcement and f"Announced: {board.announcement}", "$warning"),
        )
        waiting = [person_row(each) for each in board.outside if each.status == "waiting"]
        dropped = [self._outside(each) for each in board.outside if each.status != "waiting"]
        rows = [*waiting, *([Row(None)] if waiting else []), *people_rows(organiser), *dropped]
        for line in organiser.origins.sentences(organiser.state):
            rows += (Row(None, muted(part)) for part in wrap(line, NOTE_WIDTH))
        title = "Entrants" if board.phase == "signup" else "Standings"
        self.people.fill(f"{title} ({len(board.entrants)})", rows)
        self.tables.display, self._invitation.display = bool(board.tables), not board.tables
        if board.tables:
            self.tables.fill("Tables", table_rows(organiser, earlier=True))
        else:
            self._draw_invitation()
        other = "entrants" if self.tables.has_focus else "tables"
        labels = {"select": "options", "app.focus_next": other if board.tables else ""}
        labels["open('wall')"] = "back" if board.night else ""
        self._footer.show(f"do('{step.action}')", {**labels, "cursor_down": ""})

    def _outside(self, entrant: BoardEntrant) -> Row:
        known, row = self.organiser.state.entrants.get(entrant.number), person_row(entrant)
        return replace(row, aside=muted("struck out")) if known and known.struck else row

    def _draw_invitation(self) -> None:
        frame, url, code = self._invitation, self.organiser.web_url, self.organiser.code
        shown = invitation(self.organiser, frame.size, self.app, self._venue.unreachable)
        put(frame, shown)
        bare = url is not None and url not in shown.plain and not self._venue.unreachable
        command = f"or raider-tui join --code {code}" if code else "or raider-tui join"
        frame.border_title = Content(url if url and bare else "How to enter")
        frame.border_subtitle = Content(command if bare else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """`start` and `undo` stay, to say why they cannot be done."""
        state = self.organiser.state
        if parameters == ("start",):
            return state.phase in ("signup", "break") or self.organiser.finding_tables
        if parameters == ("undo",):
            return bool(state.steps)
        return action != "do" or bool(item_for(self._venue.actor(), str(parameters[0])))

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        subject = "table " if event.option_list is self.tables else "person #"
        self._menu.choose(f"{ABOUT} {subject}{event.option_id}")

    def action_do(self, line: str) -> None:
        self._menu.choose(line)

    action_open = action_do
