"""The lobby: who is in, what will be played, how to join, and talk while waiting."""

from pathlib import Path
from typing import TYPE_CHECKING

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from raider_tui.engine.games import game_of
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.text import CHAT_LENGTH, clean
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ...actions.menu import item_for
from ...menus.command_menu import CommandMenu
from ...menus.qr_code import QrCode
from ...present.length import table_length_text
from ...present.reach import out_of_reach
from ...present.status import status
from ...terminal.base_app import BaseApp
from ...widgets import dice
from ...widgets.footer import Footer
from ...widgets.prompt import Field
from ...widgets.rows import Rows, muted
from ..sign import dice_lines
from ..talk import heard
from . import words
from .felt import Felt

if TYPE_CHECKING:
    from ...web.server import WebServer

_TALK_KEPT = 100  # lines
# Cells: the widest lobby, what the seats, the rules and the felt need, and the rows that lie above
# and below the QR code.
_ROOM, _SEATS, _RULES, _FELT, _ROUND_CODE = 120, 42, 30, 116, 6
_ROOMY, _TALLEST = 30, 48  # rows, as lobby.tcss has them: from the first, the door has margins


class SeatList(Rows):
    """Enter belongs to the screen, which starts the game with it."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select"

    def clicked(self, x: int) -> None:
        on_the_cross = x >= self.scrollable_content_region.width - 6
        if on_the_cross or (self.current or "").startswith(words.EMPTY):
            self.action_select()


class LobbyScreen(Screen[None]):
    app = getters.app(BaseApp)
    DEFAULT_CSS = Path(__file__).with_name("lobby.tcss").read_text("utf-8")
    AUTO_FOCUS = "SeatList"
    BINDINGS = [
        Binding("enter", "do('start')", "Start"),
        Binding("b", "do('add bot')", "add bot"),
        Binding("x,delete", "remove", "remove"),
        Binding("g", "do('game')", "game"),
        Binding("s", "do('sit')", "Take a seat", id="sit"),
        Binding("n", "do('night')"),
        Binding("l", "last_game"),
        Binding("p", "phones"),
        Binding("a", "do('address')"),
        Binding("w", "app.practise", "practise", id="practise"),
        Binding("t", "talk", "talk", id="talk"),
        Binding("question_mark", "app.rules", "rules", id="rules"),
        Binding("m", "app.table_menu", "menu", id="menu"),
        Binding("escape", "escape", "stop talking"),
        Binding("q", "app.leave_table", "leave", id="leave"),
    ]

    def __init__(self, menu: CommandMenu, covering: bool = False) -> None:
        """`covering` says that the game that has just ended is on the screen below."""
        super().__init__()
        self.source, self._menu, self._covering = menu.actor().source, menu, covering
        self._seats, self._felt, self._footer = SeatList(), Felt(), Footer()
        self._title, self._rules = Static(id="title"), Static()
        self._door, self._news = Static(id="door"), Static(id="news")
        self._talk = Static()
        self._say = Field(max_length=CHAT_LENGTH, compact=True)
        self._code, self._url = QrCode(with_wifi=True), ""
        self._way_in: list[Content] = []  # what else the owner should know about the link
        self._due = False

    def compose(self) -> ComposeResult:
        with Vertical(id="room"):
            yield self._title
            with Horizontal():
                with Vertical():
                    yield self._felt
                    with Horizontal(id="boards"):
                        yield self._seats
                        yield VerticalScroll(self._rules, id="rules", can_focus=False)
                    with Vertical(id="talk") as talk:
                        talk.border_title = "Talk"
                        yield VerticalScroll(self._talk, id="said", can_focus=False)
                        yield self._say
                yield self._code
            yield self._door
            yield self._news
            yield self._footer

    def on_mount(self) -> None:
        self._stop = self.source.subscribe(self._hear)
        self._draw()

    def on_unmount(self) -> None:
        self._stop()

    def on_screen_resume(self) -> None:
        self._draw()  # the keys may have been changed

    def on_resize(self) -> None:
        self._draw()

    def on_descendant_focus(self) -> None:
        view = self.source.view
        hidden = ["cursor_down"]
        if self._say.has_focus:
            return self._footer.show(
                "submit", {"submit": "Say it", "do('start')": "", "remove": ""}
            )
        may_ask = view.table.number and self._can("ask to start")
        if not view.owns:
            hidden += ["do('add bot')", "remove", "do('game')"]
        stood_up = view.me and view.table.members[view.me].stood_up
        if (view.owns and not stood_up) or not self._can("sit"):
            hidden.append("do('sit')")
        if not view.me:
            hidden.append("talk")
        if view.owns or not view.me:  # the owner's row is full, and they can add a bot
            hidden.append("app.practise")
        start = "Start" if view.owns else "ask to start" if may_ask else ""
        ready = view.owns and len(view.table.names("seated")) >= MIN_SEATS
        main = "do('start')" if ready else "do('sit')"
        self._footer.show(main, dict.fromkeys([*hidden, "escape"], "") | {"do('start')": start})

    def _hear(self, update: Update) -> None:
        if update.refusal:
            self.notify(update.refusal, severity="warning")
        if not self._due:
            self._due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._due = False
        view = self.source.view
        table = view.table
        seated = [m for m in table.members.values() if m.role == "seated"]
        self._title.update(words.heading(view, self._covering))
        self._seats.border_title = words.seats_title(table)
        self._seats.border_subtitle = Content(words.unseated(table))
        self.query_one("#rules").border_title = game_of(table.rules).title
        width, height = self.app.size
        rows = min(height, _TALLEST) - _ROUND_CODE - 2 * (height >= _ROOMY)
        code = self._code.show(self._url, Size(width - _SEATS, rows))
        room = min(width - code.width, _ROOM)
        seats = _SEATS if room >= _SEATS + 2 * _RULES else _SEATS - 8
        rules = room - seats - 8  # less the frames and the gaps
        seats = seats if rules >= _RULES else room - 3
        self.query_one("#room").styles.max_width = _ROOM + code.width
        self.query_one("#rules").display = rules >= _RULES
        self.set_class(room >= _FELT, "-felt")
        self._seats.styles.width = seats
        self._seats.show(list(words.seat_rows(view, seated, seats - 7)))
        self._rules.update(words.rules_summary(view, rules))
        self._felt.show(
            [Content.styled(m.name, "bold $primary" if m.name == view.me else "") for m in seated],
            [
                Content.styled(" ".join(game_of(table.rules).title.upper()), "bold $primary"),
                *dice_lines((1, 3, 5, 6), dice.MEDIUM, self.app.ascii),
                Content(table_length_text(table)),
            ],
        )
        self._door.update(words.how_to_join(self.source, self._url, self._code.display))
        self._news.update(Content(status(view) or words.next_step(view)))
        self._draw_talk(view)
        self.on_descendant_focus()

    def action_last_game(self) -> None:
        if self._covering and self.source.view.table.game and self.app.screen is self:
            self.dismiss()

    def show_link(self, server: "WebServer | None") -> None:
        url = server.url if server and not out_of_reach(self.source.addresses) else ""
        url = "" if server and server.address.problem else url
        way_in = words.about_the_link(server) if server else []
        if (url, way_in) != (self._url, self._way_in):
            self._url, self._way_in = url, way_in
            self._draw()

    def action_phones(self) -> None:
        if self.source.view.me and self.source.addresses:
            self._menu.choose("phones" if self._url else "phones on")

    def _draw_talk(self, view: View) -> None:
        lines = [
            Content(line.text) if line.kind == "talk" else muted(line.text)
            for change in self.source.recent
            if isinstance(change.act, acts.Say) or not change.after.running
            for line in heard(change, view.me, self.app.settings)
        ][-_TALK_KEPT:]
        if view.table.elected and len(view.table.people) == 1:
            lines.insert(0, Content(words.NONE_FOUND.format(self.app.key_for("menu"))))
        quiet, lines = not lines, [*self._way_in, *lines]
        self._talk.update(Content("\n").join(lines) or muted("The lamps are lit. All is quiet."))
        said = self.query_one("#said")
        scroll = said.scroll_home if quiet else said.scroll_end
        scroll(animate=False, on_complete=self._move_thumb)
        self._say.display = view.me is not None
        self._say.placeholder = f"Press {self.app.key_for('talk')} to say something"

    def _move_thumb(self) -> None:
        """Textual leaves it at the top when a scroll comes with the first layout."""
        for said in self.query("#said"):
            said.vertical_scrollbar.refresh()

    def _can(self, line: str) -> bool:
        return item_for(self._menu.actor(), line) is not None

    def action_do(self, line: str) -> None:
        """The table says why, if it would not take the line."""
        if line != "sit" or self._can(line):
            self._menu.choose(line)

    def action_remove(self) -> None:
        """Whoever the cursor is on, or else a choice of everyone."""
        view, name = self.source.view, self._seats.current
        other = name in view.table.members and name != view.me
        self.action_do(f"remove {name}" if other else "remove")

    def on_option_list_option_selected(self) -> None:
        view, name = self.source.view, self._seats.current or ""
        if name.startswith(words.EMPTY):
            self.action_do("add bot" if view.owns else "sit")
        elif view.owns and name != view.me:
            self.action_remove()

    def action_talk(self) -> None:
        if self.source.view.me:
            self._say.focus()

    def on_input_submitted(self) -> None:
        if text := clean(self._say.value):
            self._menu.choose(f"say {text}")
        self._say.value = ""
        self._seats.focus()

    def action_escape(self) -> None:
        if self._say.has_focus:
            self._seats.focus()
        else:
            self.call_next(self.run_action, "app.table_menu")
