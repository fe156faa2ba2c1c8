"""Opens the table's menu, and carries out what is chosen."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import listed
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.table.state import Member
from raider_tui.net.view import View

from ..present.absence import absent_text, to_skip, to_stand_up
from ..present.leaving import leaving_warning
from ..present.seats import presence
from ..terminal.base_app import BaseApp
from ..widgets.dialog import Ask, Choice
from .dialogs.table_choices import candidates, choices, join_command, playing, removed
from .messages import LeaveTable, TableChoice
from .table_phones import TablePhones

_CONFIRMATION = 2  # seconds to wait for a last request before leaving anyway
# An id that ends in "!" has been confirmed.
_REQUESTS: dict[str, acts.Request] = {
    "start": acts.Start(),
    "pause": acts.Pause(),
    "unpause": acts.Pause(False),
    "ask-start": acts.Ask("start"),
    "ask-go-on": acts.Ask("go on"),
    "go-without!": acts.GoOn(),
    "refuse": acts.Refuse(),
    "cancel": acts.Cancel(),
    "back": acts.Wake(),
    "sit": acts.Sit(),
    "stand": acts.Sit(False),
    "resign!": acts.Resign(),
    "last-hand!": acts.CallLastHand(),
    "close!": acts.Close(),
}
_LEVELS = {
    "easy": "Makes a beginner's mistakes.",
    "normal": "Plays the odds and reads the bids.",
    "hard": "Bluffs well and rarely slips.",
}


class TableMenu:
    def __init__(
        self,
        app: BaseApp,
        source: Source,
        interface: str | None,
        from_home: bool,
        phones: TablePhones,
    ) -> None:
        self.app, self.source = app, source
        self._interface, self._from_home = interface, from_home
        self._phones = phones
        self._open: Ask | None = None

    def open(self) -> None:
        view = self.source.view
        self._open = Ask(view.table.name, self._heading(), self._choices())
        self._put(self._open, self.do)

    def keep_current(self) -> None:
        """Updates an open menu, since the game goes on behind it."""
        if self._open and self._open is self.app.screen:
            self._open.update(self._heading(), self._choices())

    def _choices(self) -> list[Choice]:
        return list(choices(self.source.view, self._phones.choices()))

    def _heading(self) -> str:
        view, command = self.source.view, join_command(self.source)
        waited_for = view.legal and view.table.game and view.table.game.turn == view.me
        lines = [f"To join: {command}"] if command else []
        if url := self._phones.phones.url:
            lines.append(f"On a phone: {url}")
        if waited_for:
            lines.append("It is your turn, and the table is waiting.")
        return "\n".join(lines)

    def _put(self, question: Ask, then: Callable[[str], None]) -> None:
        self.app.push_screen(question, lambda answer: then(answer) if answer else None)

    def do(self, choice: str, text: str = "") -> None:
        """`text` is what to say, or whom to remove."""
        app, view = self.app, self.source.view
        match choice:
            case _ if choice in _REQUESTS:
                self._ask(_REQUESTS[choice])
            case "say":
                self._ask(acts.Say(text))
            case "resign" | "last-hand" | "close" | "go-without":
                self._confirm(choice)
            case "top-up":
                app.run_worker(self._top_up(), group="table")
            case "add-bot":
                levels = [Choice(n, n.capitalize(), _LEVELS[n], n[0]) for n in LEVELS]
                question = Ask("Add a bot", "", levels)
                self._put(question, lambda level: self._ask(acts.AddBot(cast(Level, level))))
            case "remove" if text:
                self._remove(text)
            case "remove":
                about = "They go when the dice in play are in." if view.table.in_hand else ""
                self._choose("Remove someone", about, candidates(view, acts.Remove), self._remove)
            case "skip":
                about = "The clock plays for them until they are back, which can cost them dice."
                self._choose("Skip someone", about, self._members(to_skip), self._about(acts.Skip))
            case "stand-up":
                about = "They give up this game. " if view.table.running else ""
                about += "They keep their name and purse, and join the line when they are back."
                absent = self._members(to_stand_up)
                self._choose("Stand someone up", about, absent, self._about(acts.StandUp))
            case "readmit":
                about = "Their machine is let back too."
                self._choose("Let someone back", about, removed(view), self._about(acts.Readmit))
            case "appoint":
                about = "They then start, pause, set the rules and remove people in your place."
                heirs = candidates(view, acts.Appoint)
                self._choose("Hand the table over", about, heirs, self._about(acts.Appoint))
            case "change":
                from .dialogs.table_form import Plan, TableForm

                form = TableForm("change", Plan(view.table.rules), view.table)
                app.push_screen(form, lambda p: self._ask(acts.Configure(p.rules)) if p else None)
            case "phones" | "phones-on":
                app.run_worker(self._phones.manage(show_code=choice == "phones"), group="table")
            case "lobby" | "big-screen":
                app.post_message(TableChoice(choice))
            case "standings":
                from .dialogs.closing import Standings

                app.push_screen(Standings(view))
            case "settings":
                from .dialogs.settings import SettingsScreen

                app.push_screen(SettingsScreen())
            case "doctor":
                from .dialogs.doctor import Doctor

                app.push_screen(Doctor(self._interface))
            case "carry-on":
                app.run_worker(self._carry_on())
            case "leave":
                self._ask_to_leave()
            case "go" | "another" if warning := leaving_warning(view):
                answers = [Choice("wait", "Stay"), Choice(f"{choice}!", "Leave anyway", "", "q")]
                self._put(Ask("Leave the table?", warning, answers, "stay"), self.do)
            case "go" | "another" | "go!" | "another!":
                app.post_message(LeaveTable(go_home=choice.startswith("another")))
            case "resign-and-go":
                app.run_worker(self._resign_and_leave(), group="table")

    def _ask(self, request: acts.Request) -> None:
        try:
            self.source.ask(request)
        except RaiderError as error:
            self.app.notify(str(error), severity="warning")

    async def _until(self, condition: Callable[[View], bool]) -> None:
        met = asyncio.Event()
        stop = self.source.subscribe(lambda update: met.set() if condition(update.view) else None)
        try:
            if not condition(self.source.view):
                await met.wait()
        finally:
            stop()

    async def _top_up(self) -> None:
        if self.source.view.table.in_hand:
            self.app.notify("Your purse will be topped up when this round ends.")
        await self._until(lambda view: not view.table.in_hand)
        self._ask(acts.TopUp())

    async def _resign_and_leave(self) -> None:
        self._ask(acts.Resign())
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONFIRMATION):
                await self._until(lambda view: not playing(view))
        self.do("go!")

    async def _carry_on(self) -> None:
        try:
            await self.source.carry_on()
        except RaiderError as error:
            self.app.notify(str(error), severity="error", timeout=10)

    def _confirm(self, choice: str) -> None:
        table = self.source.view.table
        hand = table.game.hand_word if table.game else "hand"
        money, ending, refund = table.rules.money, "", ""
        if table.running and table.game and not table.game.open_seats:
            tie = ", and a tie shares the pot" if money else ""
            ending = f" The seat with the most dice then wins{tie}."
        if table.running:
            refund = f" The {hand} in play is {'refunded' if money else 'dropped'}."
        closing = refund + ending if table.begun else ""  # a game with no move is cancelled
        label, text = {
            "resign": ("Resign", "You give up this game and any share of its pot."),
            "last-hand": (f"Call the last {hand}", f"The game ends after this {hand}.{ending}"),
            "close": ("Close the table", f"The evening ends for everyone.{closing}"),
            "go-without": (
                "Go on without them",
                f"{absent_text(table)} The clock will play for them until they are back.",
            ),
        }[choice]
        answers = [Choice("wait", "Not yet", "", "n"), Choice(f"{choice}!", label, "", "y")]
        self._put(Ask(f"{label}?", text, answers), self.do)

    def _members(self, names: Callable[[View], list[str]]) -> list[Member]:
        view = self.source.view
        return [view.table.members[name] for name in names(view)]

    def _about(self, request: Callable[[str], acts.Request]) -> Callable[[str], None]:
        return lambda name: self._ask(request(name))

    def _choose(
        self, title: str, text: str, members: list[Member], then: Callable[[str], None]
    ) -> None:
        people = [
            Choice(m.name, m.name, f"{m.level} bot" if m.level else presence(m) or m.role)
            for m in members
        ]
        self._put(Ask(title, text, people), then)

    def _remove(self, name: str) -> None:
        """Removes a bot at once, and a person after asking."""
        member = self.source.view.table.members.get(name)
        if not member or member.level:
            return self._ask(acts.Remove(name))
        answers = [Choice("no", "Let them stay", "", "n"), Choice("yes", "Remove", "", "y")]
        text = "Their machine cannot join this table again, unless you let them back."
        if member.at:
            text = "Their phone loses its seat, unless you let them back."
        elif guests := self.source.view.table.people_at(name)[1:]:
            text += f" The phones on it go too: {listed(guests)}."
        if name in to_stand_up(self.source.view):
            answers.insert(1, Choice("up", "Stand them up instead", "They can come back.", "t"))
        requests: dict[str, acts.Request] = {"yes": acts.Remove(name), "up": acts.StandUp(name)}
        question = Ask(f"Remove {name}?", text, answers)
        self._put(question, lambda said: self._ask(requests[said]) if said in requests else None)

    def _ask_to_leave(self) -> None:
        view = self.source.view
        warning = leaving_warning(view)
        others = any(view.me not in (member.name, member.at) for member in view.table.people)
        stay = Choice("wait", "Stay")
        if playing(view) and view.link != "ended":
            text = "You are in the middle of a game."
            later = "Join again to play on." if others else "Resume it whenever you like."
            answers = [stay, Choice("go!", "Leave, and keep my seat", later, "k")]
            if view.link == "ok" and not view.table.lot:
                answers.append(
                    Choice("resign-and-go", "Resign and leave", "You lose this game.", "r")
                )
            if others:
                text += " The table does not wait long for an empty seat, so it may lose dice."
        elif view.me and (others or warning) and view.link != "ended":
            text = "The table goes on without you. Your score is kept if you come back."
            answers = [stay, Choice("go!", "Leave", "", "q")]
            if not self._from_home:
                answers.append(Choice("another!", "Find another table", "", "a"))
        else:
            return self.do("go")
        if warning:
            text = f"{text}\n\n{warning}" if playing(view) else warning
        self._put(Ask("Leave the table?", text, answers, "stay"), self.do)
