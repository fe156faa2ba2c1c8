"""Asks what a command needs, warns, and carries it out."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.app import App

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import CHAT_LENGTH

from ..actions.command import Actor, Order, PhoneLink
from ..actions.menu import MenuItem, Submenu, menu, submenu
from ..actions.parse import read
from ..widgets.dialog import Choice, QuestionDialog
from ..widgets.prompt import Prompt

_NO_OR_YES = (Choice("no", "No", "", "n"), Choice("yes", "Yes", "", "y"))


def choices_of(items: Iterable[MenuItem | None]) -> list[Choice]:
    return [Choice(item.typed, item.label, item.about, item.key) for item in items if item]


class CommandMenu:
    """A screen with lines of its own, such as "settings", extends `choose`."""

    def __init__(self, app: App[Any], actor: Callable[[], Actor]) -> None:
        self.app, self.actor = app, actor

    def choices(self, own: Iterable[Choice] = ()) -> list[Choice]:
        """All that can be done now, and then the screen's `own` lines, and last `quit`."""
        items = (item for group in menu(self.actor()).values() for item in group)
        *others, leave = choices_of(item for item in items if item.id != "hint")  # it has a key
        return [*others, *own, leave]

    def put(self, question: QuestionDialog) -> None:
        """The id of each choice is a line."""
        self.app.clear_notifications()  # a toast may lie on the choices
        self.app.push_screen(question, lambda line: self.choose(line) if line else None)

    def choose(self, line: str) -> None:
        """Takes a line from a menu or a key, and asks for whatever it still lacks."""
        try:
            more = submenu(self.actor(), line)
        except RaiderError as error:
            return self._refuse(error)
        if not more:
            self.give(line)
        elif more.items:
            self.put(QuestionDialog(more.title, more.text, choices_of(more.items)))
        else:
            self._prompt(more)

    def give(self, line: str, agreed: str | bool = False) -> None:
        """The line is read afresh after a yes, which holds only while its question is true."""
        try:
            order = read(self.actor(), line)
        except RaiderError as error:
            return self._refuse(error)
        assert isinstance(order, Order)
        if order.confirm and agreed not in (True, order.confirm):
            text = f"{order.question}\n\n{order.warning}".strip()
            question = QuestionDialog("Are you sure?", text, _NO_OR_YES)
            self.app.push_screen(
                question, lambda said: self.give(line, order.confirm) if said == "yes" else None
            )
        else:
            self.app.run_worker(self._carry_out(order), group="table")

    def show(self, topic: str) -> None:
        """Called with the topic of each order that has been carried out."""

    def _prompt(self, asked: Submenu) -> None:
        def whole(text: str) -> str:
            read(self.actor(), asked.typed + text)
            return asked.typed + text

        prompt = Prompt(asked.title, asked.text, whole, value=asked.value, length=CHAT_LENGTH)
        self.app.push_screen(prompt, lambda line: self.give(line) if line else None)

    async def _carry_out(self, order: Order) -> None:
        try:
            done = await order.run()
        except RaiderError as error:
            return self._refuse(error)
        if isinstance(done, PhoneLink):
            self._show_link(done)
        elif done:
            self.app.notify(done)
        self.show(order.topic)

    def _show_link(self, link: PhoneLink) -> None:
        from .link import LinkDialog

        def close_once_used() -> None:
            if not (server and server.still_gives_back(link.url)):
                dialog.action_close()

        server = self.actor().server
        dialog = LinkDialog(link.name, link.url, link.text, [Choice("done", "Done")])
        self.app.push_screen(dialog)
        dialog.set_interval(0.5, close_once_used)

    def _refuse(self, error: RaiderError) -> None:
        self.app.notify(str(error), severity="warning", timeout=8)
