"""Each front end's way through its menus, behind one interface: `top`, `step` and `agree`.

A step is a list of lines to choose from, a `Text` to type, a `Question`, or None once it is done.
"""

from types import SimpleNamespace
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.tui.actions.command import Power
from raider_tui.tui.lines.interpreter import Interpreter
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.menus import command_menu
from raider_tui.tui.menus.command_menu import CommandMenu
from raider_tui.tui.web.guest import Guest
from raider_tui.tui.web.guest_file import VERSION, GuestFile
from raider_tui.tui.web.seat_scene import menu_scene


class Text(NamedTuple):
    start: str


class Question(NamedTuple):
    words: frozenset[str]  # the front ends put the warning and the question in either order


class TerminalMenu:
    """The real `CommandMenu`, with an app that only notes the dialogs that it is given."""

    def __init__(self, actor, monkeypatch):
        monkeypatch.setattr(
            command_menu, "QuestionDialog", lambda title, text, choices: (text, choices)
        )
        monkeypatch.setattr(command_menu, "Prompt", lambda title, text, whole, **_: whole)
        monkeypatch.setattr(CommandMenu, "_show_link", lambda *_: None)
        self.menu, self._work = CommandMenu(self, actor), []

    def push_screen(self, dialog, then):
        self._dialog, self._then = dialog, then

    def run_worker(self, work, group):
        self._work.append(work)

    def clear_notifications(self):
        pass

    def notify(self, message, severity=None, timeout=None):
        if severity:
            raise RaiderError(message)

    def top(self):
        choices = self.menu.choices()
        keys = [choice.key for choice in choices if choice.key]
        assert len(keys) == len(set(keys)), [(each.key, each.id) for each in choices]
        return [choice.id for choice in choices]

    async def step(self, line):
        return await self._after(lambda: self.menu.choose(line))

    async def type(self, start, text):
        return await self._after(lambda whole=self._dialog: self._then(whole(text)))

    async def agree(self):
        return await self._after(lambda: self._then("yes"))

    async def _after(self, press):
        self._dialog = None
        press()
        while self._work:
            await self._work.pop()
        if callable(self._dialog):
            return Text("")
        if not self._dialog:
            return None
        text, choices = self._dialog
        lines = [choice.id for choice in choices]
        return Question(frozenset(text.split())) if lines == ["no", "yes"] else lines


class PhoneMenu:
    """What menu.js sends to a real `Guest`."""

    def __init__(self, guest):
        self._guest = guest

    def top(self):
        return [i["typed"] for group in menu_scene(self._guest.actor()) for i in group["items"]]

    def leave(self):
        self._guest.go_to(None)

    async def step(self, line):
        return await self._send(f"menu {line}")

    async def type(self, start, text):
        return await self._send(f"menu! {start}{text}")

    async def agree(self):
        return await self._send("menu! yes")

    async def _send(self, line):
        match (await self._guest.obey(line) or [{}])[-1]:
            case {"type": "question", "text": text}:
                return Question(frozenset(text.split()))
            case {"type": "menu", "items": items, "typed": start}:
                return [item["typed"] for item in items] or Text(start)
        return None


class RemoteMenu(PhoneMenu):
    """What it sends to a real `Remote`, for the browser with that token."""

    def __init__(self, remote, token):
        self._remote, self._token, self._guest = remote, token, self

    def top(self):
        return [i["typed"] for g in self._remote.scene(self._token)["menu"] for i in g["items"]]

    async def obey(self, line):
        return [await self._remote.obey(self._token, line)]


def phone_at(place, name):
    feed, venue = SimpleNamespace(chat=True), SimpleNamespace(loan=lambda *_: (None, Power.OWN))
    guest = Guest(GuestFile(VERSION, name, bytes(32), "", "", "", 0, ""), feed, venue)
    guest.go_to(place)
    return PhoneMenu(guest)


async def typed_question(actor, line):
    """Types a whole line, as in `--plain`, and agrees to its question."""
    said = []
    person = Interpreter(JsonOutput(said.append), lambda: actor)
    await person.obey(line.strip(), asking=True)
    questions = [Question(frozenset(s["text"].split())) for s in said if s["type"] == "question"]
    if questions:
        await person.obey("yes", asking=True)
    return next(iter(questions), None)


async def leaves(front_end, text_for, lines=None, taken=lambda line: True):
    """Goes down each branch that is `taken`. Yields each last line and its question, unanswered."""
    for line in filter(taken, front_end.top() if lines is None else lines):
        step = await front_end.step(line)
        if isinstance(step, Text):
            step = await front_end.type(step.start, text_for(line))
        if isinstance(step, list):
            async for leaf in leaves(front_end, text_for, step, taken):
                yield leaf
        else:
            yield line, step
