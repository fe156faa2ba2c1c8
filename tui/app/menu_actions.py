"""What each line of the home screen's menu does."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import GAMES, game_of, make_rules
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean, listed
from raider_tui.net.lan.listing import Listing
from raider_tui.net.source import Source

from ..last_time import SetupKind, last_setup, remember
from ..lessons import LESSONS
from ..menus.last_wifi import LastWifi
from ..present.rules import guide
from ..resumable import Resumable
from ..table_plan import TablePlan
from ..terminal.base_app import BaseApp
from ..widgets.dialog import Choice, MessageDialog, QuestionDialog
from .destination import Joining, Serving
from .dialogs.prompts import address_prompt
from .dialogs.table_form import UNNAMED, TableForm
from .home.again import repeats
from .home.screen import HomeScreen
from .join_flow import JoinFlow
from .learn import learn

if TYPE_CHECKING:
    from ..tournament.venue import RunningEvent
    from .destination import Reached


class MenuActions:
    def __init__(
        self,
        app: BaseApp,
        home: HomeScreen,
        interface: str | None,
        sit_down: Callable[["Reached", Serving | None], None],
        run_event: Callable[["RunningEvent"], Awaitable[None]],
    ) -> None:
        self._app, self._home, self._interface = app, home, interface
        self._sit_down, self._run_event = sit_down, run_event
        self._flow = JoinFlow(app, interface)

    async def run(self, action: str, table: Listing | None) -> None:
        match action:
            case "solo" | "host":
                await self._open_table(action)
            case "again":
                await self._again()
            case "join" | "table":
                await self._go(self._flow.reach(Joining(table if action == "table" else None)))
            case "address":
                await self._by_address("Join")
            case "watch":
                await self._watch(table)
            case "resume":
                await self._resume()
            case "night" | "tournament":
                await self._organise(action == "night")
            case "learn":
                await self._learn()
            case "history":
                from .history.screen import HistoryScreen

                await self._app.push_screen(HistoryScreen())
            case "season" | "settings" | "doctor":
                await self._app.run_action(action)

    async def _go(
        self, attempt: "Awaitable[Reached | None]", phones: bool = False
    ) -> "Reached | None":
        """Sits down at what is reached, or says what went wrong."""
        try:
            reached = await attempt
        except RaiderError as error:
            await self._app.push_screen_wait(MessageDialog("That did not work", str(error)))
            return None
        if reached:
            self._sit_down(reached, Serving() if phones else None)
        return reached

    async def _again(self) -> None:
        if not (found := repeats()):
            return self._app.notify("Nothing has been hosted on this laptop yet.")
        kind: str | None = found[0].kind
        if len(found) > 1:
            question = QuestionDialog(
                "Same as last time", "The latest comes first.", [Choice(*f) for f in found]
            )
            kind = await self._app.push_screen_wait(question)
        if kind == "table":
            await self._open_table("host", again=True)
        elif kind:
            await self._organise(kind == "night", again=True)

    async def _organise(self, night: bool, again: bool = False, stored: str = "") -> None:
        from ..tournament.opening import open_from_form

        if venue := await open_from_form(self._app, self._interface, night, again, stored):
            await self._run_event(venue)

    async def _open_table(self, purpose: str, again: bool = False) -> None:
        """With `again` there is no form. A table that cannot be opened leads to it, filled in."""
        app, alone = self._app, purpose == "solo"
        if not (alone or await self._flow.ask_name()):
            return
        kind: SetupKind = "solo" if alone else "table"
        last, plan = last_setup(kind), None
        if isinstance(last, TablePlan):
            plan = last.but(name=clean(last.name, TABLE_NAME_LENGTH))
        wifi = LastWifi(app, kind)
        while True:
            if not (again and plan):
                with wifi.offered():
                    plan = await app.push_screen_wait(TableForm(purpose, plan))
            if not plan:
                return
            again = False
            if plan.phones:
                await wifi.restore()
            name = app.player or UNNAMED
            opening = (
                partial(plan.solo, name) if alone else partial(plan.host, name, self._interface)
            )
            if opened := await self._go(self._flow.wait_for(opening), plan.phones):
                break
        assert isinstance(opened, Source)
        if problem := remember(kind, plan, app.wifi.name, opened.view.table.id):
            app.notify(problem, severity="warning")

    async def _by_address(self, verb: str) -> None:
        typed: str | None = ""
        while typed := await self._app.push_screen_wait(address_prompt(verb, typed or "")):
            if await self._go(self._flow.reach(Joining(typed, watching=verb == "Watch"))):
                return

    async def _watch(self, table: Listing | None) -> None:
        tables = self._home.nearby.tables
        if not tables:
            return await self._by_address("Watch")
        if not table and len(tables) == 1:
            table = tables[0]
        if table := table or await self._flow.choose_table("Watch a table", tables):
            await self._go(self._flow.reach(Joining(table, watching=True)))

    async def _resume(self) -> None:
        await self._home.find_unfinished()  # a quick key comes before the home screen has read them
        games, events = self._home.unfinished, {e.founding.id: e for e in self._home.events}
        if not games and not events:
            return self._app.notify("You have no unfinished game.")
        choices = [Choice(str(n), g.table.name, self._as_left(g)) for n, g in enumerate(games)]
        if events:
            from ..tournament.unfinished import progress

            choices[:0] = [
                Choice(id, e.founding.plan.title, progress(e)) for id, e in events.items()
            ]
        question = QuestionDialog("Resume a game", "The latest comes first.", choices)
        if not (chosen := await self._app.push_screen_wait(question)):
            return
        if event := events.get(chosen):
            return await self._organise(event.founding.plan.night, stored=chosen)
        name, table = games[int(chosen)]

        async def reopen() -> Source:
            from raider_tui.net.session.connect import resume

            return await resume(name, table.id, interface=self._interface)

        words = "Finding the game, and whoever else was in it…"
        await self._go(self._flow.wait_for(reopen, words))

    def _as_left(self, resumable: Resumable) -> str:
        name, table = resumable
        game = table.game
        when = f"{game.hand_word} {game.hand}" if game and table.running else "between games"
        facts = [game_of(table.rules).title, when, listed(table.names("seated"))]
        return " · ".join(facts if name == self._app.player else [f"as {name}", *facts])

    async def _learn(self) -> None:
        choices = [Choice(key, GAMES[key].title, guide(make_rules(key)).about) for key in LESSONS]
        question = QuestionDialog(
            "Learn", "A guided first hand takes about two minutes. Which game?", choices
        )
        if game := await self._app.push_screen_wait(question):
            await learn(self._app, make_rules(game))
