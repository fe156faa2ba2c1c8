"""Getting to a table: the wait, and the questions that come up on the way."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.net.lan.listing import Listing, SeveralTables
from raider_tui.net.tasks import Owner

from ..actions.joining import join
from ..terminal.base_app import BaseApp
from ..widgets.dialog import Choice, QuestionDialog, Waiting
from .destination import Joining, Opener
from .loading import load

if TYPE_CHECKING:
    from .destination import Reached


class JoinFlow:
    """Run from a worker. A method returns None if the player gives up, or raises `RaiderError`."""

    def __init__(self, app: BaseApp, interface: str | None, unseen: float = 0) -> None:
        """A wait of under `unseen` seconds gets no dialog, which would only make it longer."""
        self._app, self._interface, self._unseen = app, interface, unseen
        self._words = ""
        self._waiting: Waiting | None = None

    async def reach(self, destination: Joining | Opener) -> "Reached | None":
        if isinstance(destination, Joining):
            name = "" if destination.watching else await self.ask_name()
            return await join(self, self._interface, name, *destination)
        name = await self.ask_name()
        return await self.wait_for(lambda: destination(name)) if name else None

    async def ask_name(self) -> str:
        """The player's name, asked for once and remembered. Empty if they would rather not."""
        app = self._app
        if not app.player:
            from ..widgets.prompt import name_prompt

            if name := await app.push_screen_wait(name_prompt(title="Welcome to the tavern")):
                app.remember_name(name)
        return app.player

    async def choose_table(self, title: str, tables: Sequence[Listing]) -> Listing | None:
        from raider_tui.net.session.find import seats_held

        from .home.nearby import company_text, room_text

        held = {table: f"your seat, as {names}" for table, names in seats_held(tables).items()}
        choices = [
            Choice(t.id, t.name, f"{held.get(t.id) or room_text(t)} · {company_text(t)}")
            for t in tables
        ]
        question = QuestionDialog(title, "There are several. Which one?", choices)
        chosen = await self._app.push_screen_wait(question)
        return next((table for table in tables if table.id == chosen), None)

    async def which_table(self, error: SeveralTables) -> Listing | None:
        return await self.choose_table("Join a table", error.listings)

    async def code(self, error: RaiderError, tried: bool) -> str | None:
        from .dialogs.prompts import code_prompt

        return await self._app.push_screen_wait(code_prompt(str(error) if tried else None))

    async def another_name(self, error: RaiderError, name: str) -> str | None:
        from raider_tui.net.storage.catalog import name_instead_of

        from ..widgets.prompt import name_prompt

        # A kept seat is given back only to the name that it was taken under.
        before = name_instead_of(name)
        advice = f"Last time you were {before}." if before else "Choose a name for this table."
        text = f"Somebody there is already called {name}. {advice}"
        return await self._app.push_screen_wait(name_prompt(text, before, "That name is taken"))

    async def would_watch(self, error: RaiderError) -> bool:
        choices = [
            Choice("watch", "Watch this table", "You can take a seat when one is free."),
            Choice("back", "Go back"),
        ]
        return (
            await self._app.push_screen_wait(QuestionDialog("No free seat", str(error), choices))
            == "watch"
        )

    def progress(self, words: str) -> None:
        self._words = words
        if self._waiting:
            self._waiting.say(words)

    async def wait_for(
        self, opening: Callable[[], Awaitable["Reached"]], words: str = "Setting the table…"
    ) -> "Reached | None":
        """Shows a dialog meanwhile. After a success it stays up until the table replaces it."""
        ready = asyncio.Event()

        async def attempt() -> "Reached":
            await ready.wait()  # the imports below would slow the dialog's first paint
            await load("raider_tui.net.session.connect")
            # The screens load while the network is waited for.
            self._app.run_worker(
                load(f"{__package__}.table_controller", f"{__package__}.lobby.screen")
            )
            return await opening()

        owner = Owner()
        task = owner.spawn(attempt(), RaiderError)
        waiting, self._words = None, words
        try:
            if self._unseen:
                ready.set()
                await asyncio.wait([task], timeout=self._unseen)
            if not task.done():
                self._waiting = waiting = Waiting("One moment", self._words, task.cancel)
                await self._app.push_screen(waiting)
                waiting.call_after_refresh(ready.set)
                await asyncio.wait([task])
        finally:
            self._waiting = None
            await owner.close()
        if waiting and (task.cancelled() or task.exception()):
            await self._app.pop_screen()
        return None if task.cancelled() else task.result()
