"""The menu at a table: the commands, this app's own screens, and the ways to leave."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from raider_tui.engine.errors import RaiderError
from raider_tui.net.table import acts

from ..actions.general import quit_warning
from ..actions.menu import item_for
from ..actions.seat import playing
from ..menus.command_menu import CommandMenu, choices_of
from ..present.leaving import CUP_NEEDED, cup_is_needed, leaving_warning
from ..terminal.base_app import BaseApp
from ..web.phones import Phones
from ..widgets.dialog import Choice, QuestionDialog, TextDialog
from .lobby.words import host_addresses, join_command
from .messages import LeaveTable

if TYPE_CHECKING:
    from ..table_plan import TablePlan

_CONFIRMATION = 2  # seconds to wait for a last request before leaving anyway
_PHONES = (
    "On this Wi-Fi, scan the code and type a name. There is nothing to install.\n\n"
    "This laptop keeps the phones' cups, so leave it open."
)


class TableMenu(CommandMenu):
    """`TableController` adds the lines that choose a screen."""

    app: BaseApp

    def __init__(self, app: BaseApp, phones: Phones, home: Screen[Any] | None) -> None:
        super().__init__(app, phones.actor)
        self.source, self.phones, self._home = phones.table, phones, home
        self._open: QuestionDialog | None = None

    def open(self) -> None:
        self._open = QuestionDialog(
            self.source.view.table.name, self._heading(), self.choices(self._own())
        )
        self.put(self._open)

    def keep_current(self) -> None:
        """Updates an open menu, since the game goes on behind it."""
        if self._open and self._open is self.app.screen:
            self._open.update(self._heading(), self.choices(self._own()))

    def leaving_warning(self) -> str:
        return leaving_warning(self.source.view)

    def _heading(self) -> str:
        view, command = self.source.view, join_command(self.source)
        waited_for = view.legal and view.table.game and view.table.game.turn == view.me
        lines = [f"To join: {command}"] if command else []
        if url := self.phones.url:
            lines.append(f"On a phone: {url}")
        if waited_for:
            lines.append("It is your turn, and the table is waiting.")
        return "\n".join(lines)

    def _own(self) -> Iterator[Choice]:
        view, table = self.source.view, self.source.view.table
        if self.phones.watcher:
            yield Choice("big screen", "Big screen", "Show the table to the room.", "e")
        if table.game and not table.running:
            yield Choice("lobby", "Lobby", "Who is seated for the next game.", "l")
        yield Choice("standings", "Standings", "The evening so far.", "v")
        if not table.running:
            yield Choice("season", "Season", "Everyone's rating and form.", "y")
        if not table.running and host_addresses(view):
            yield Choice("doctor", "Doctor", "Find out why friends cannot be seen.", "d")
        yield Choice("settings", "Settings", "Colours, the bell and the keys.", "o")
        if table.elected and len(table.people) == 1 and not table.game:
            yield Choice("another", "Find another table", "From the list, or by address.", "a")

    def choose(self, line: str) -> None:
        """A line that ends in "!" has been confirmed."""
        app, view = self.app, self.source.view
        match line:
            case "wait":
                pass
            case "game" if item_for(self.actor(), line):
                from .dialogs.table_form import TableForm

                form = TableForm("change", table=view.table)
                app.push_screen(form, self._change)
            case "standings":
                from .dialogs.closing import ledger

                app.push_screen(TextDialog("The evening so far", [ledger(view)]))
            case "season" | "settings" | "doctor":
                app.call_next(app.run_action, line)
            case "quit":
                self._ask_to_leave()
            case "go" | "another" if warning := leaving_warning(view):
                answers = [Choice("wait", "Stay"), Choice(f"{line}!", "Leave anyway", "", "q")]
                self.put(QuestionDialog("Leave the table?", warning, answers, "stay"))
            case "go" | "another" | "go!" | "another!":
                app.post_message(LeaveTable(go_home=line.startswith("another")))
            case "resign and go":
                app.run_worker(self._resign_and_leave(), group="table")
            case _:
                super().choose(line)

    def show(self, topic: str) -> None:
        if topic == "season":
            self.choose(topic)
        elif topic == "phones" and (url := self.phones.url):
            from ..menus.link import LinkDialog

            items = (
                item_for(self.actor(), line) for line in ("give back", "address", "phones off")
            )
            choices = [Choice("wait", "Done"), *(c._replace(about="") for c in choices_of(items))]
            private = " The link lets anyone in, as the table's code does."
            text = _PHONES + private * bool(self.source.code)
            self.put(LinkDialog("Phones", url, text, choices, with_wifi=True))

    def _change(self, plan: "TablePlan | None") -> None:
        if plan:
            self._ask(acts.Configure(plan.rules))
        if plan and plan.minutes != self.source.view.table.minutes:
            self._ask(acts.SetMinutes(plan.minutes))

    def _ask(self, request: acts.Request) -> None:
        try:
            self.source.ask(request)
        except RaiderError as error:
            self.app.notify(str(error), severity="warning")

    async def _resign_and_leave(self) -> None:
        self._ask(acts.Resign())
        await self.source.until(lambda: not playing(self.source.view), _CONFIRMATION)
        if cup_is_needed(self.source.view):
            answers = [Choice("wait", "Wait"), Choice("go!", "Leave at once", "", "q")]
            self.put(QuestionDialog("You leave when this hand ends", CUP_NEEDED, answers, "wait"))
            await self.source.until(lambda: not cup_is_needed(self.source.view))
        self.choose("go!")

    def _ask_to_leave(self) -> None:
        view, warning = self.source.view, quit_warning(self.actor())
        others = view.table.has_other_laptops(view.me)
        if not view.me or view.link == "ended" or not (playing(view) or others or warning):
            return self.choose("go")
        if playing(view):
            text = f"You are in the middle of a game. {warning}"
            later = "Join again to play on." if others else "Resume it whenever you like."
            answers = [Choice("go!", "Leave, and keep my seat", later, "k")]
            if item_for(self.actor(), "resign"):
                answers += [Choice("resign and go", "Resign and leave", "You lose this game.", "r")]
        else:
            text = warning or "The table goes on without you. Your score is kept if you come back."
            answers = [Choice("go!", "Leave", "", "q")]
            if not self._home:
                answers.append(Choice("another!", "Find another table", "", "a"))
        self.put(
            QuestionDialog("Leave the table?", text, [Choice("wait", "Stay"), *answers], "stay")
        )
