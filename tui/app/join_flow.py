"""Getting to a table: the wait, and the questions that come up on the way."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.net import errors
from raider_tui.net.lan.listing import Listing
from raider_tui.net.source import Source

from ..terminal.base_app import Joining
from ..widgets.dialog import Ask, Choice, Waiting
from .loading import load

if TYPE_CHECKING:
    from .shell import RaiderApp

Opener = Callable[[str], Awaitable[Source]]


async def choose_table(app: "RaiderApp", title: str, tables: Sequence[Listing]) -> Listing | None:
    from .home.nearby import company_text, room_text

    choices = [Choice(t.id, t.name, f"{room_text(t)} · {company_text(t)}") for t in tables]
    chosen = await app.push_screen_wait(Ask(title, "There are several. Which one?", choices))
    return next((table for table in tables if table.id == chosen), None)


class Arrival:
    """One try at a table, from a worker. `open` and `join` say whether the player got there."""

    def __init__(self, app: "RaiderApp") -> None:
        self.app = app
        self._waiting: Waiting | None = None

    async def open(self, opener: Opener, words: str = "Setting the table…") -> bool:
        if not (name := await self.app.ask_name()):
            return False
        try:
            return await self._wait_for(lambda: opener(name), words)
        except RaiderError as error:
            await self.app.turned_away(error)
            return False

    async def join(self, joining: Joining, watching: bool = False) -> bool:
        name = "" if watching else await self.app.ask_name()
        while name or watching:
            try:
                return await self._knock(name or "", joining, watching)
            except errors.SeveralTables as error:
                if not (table := await choose_table(self.app, "Join a table", error.listings)):
                    break
                joining = joining._replace(target=table)
            except errors.CodeNeeded as error:
                from .dialogs.prompts import code_prompt

                question = code_prompt(str(error) if joining.code else None)
                if not (code := await self.app.push_screen_wait(question)):
                    break
                joining = joining._replace(code=code)
            except errors.NameTaken:
                from .dialogs.prompts import name_prompt

                text = f"Somebody there is already called {name}. Choose a name for this table."
                name = await self.app.push_screen_wait(
                    name_prompt(text, title="That name is taken")
                )
            except RaiderError as error:
                if watching or not (isinstance(error, errors.TableFull) and joining.target):
                    await self.app.turned_away(error)
                    break
                if joining.spectate:  # there is no room even among the guests
                    watching = True
                elif await self._would_wait(str(error)):
                    joining = joining._replace(spectate=True)
                else:
                    break
        return False

    async def _would_wait(self, why: str) -> bool:
        choices = [
            Choice("watch", "Watch this table", "You can take a seat when one is free."),
            Choice("back", "Go back"),
        ]
        return await self.app.push_screen_wait(Ask("No free seat", why, choices)) == "watch"

    async def _knock(self, name: str, joining: Joining, watching: bool) -> bool:
        from raider_tui.net.lan.browser import Browser

        target, code, spectate = joining
        interface = self.app.interface

        async def knock() -> Source:
            from raider_tui.net.session.connect import join, watch

            if watching and target:
                return await watch(target, code=code, interface=interface)
            return await join(
                name,
                target,
                code=code,
                spectate=spectate,
                interface=interface,
                progress=self._say,
                browser=browser,
            )

        place = target.name if isinstance(target, Listing) else target
        words = f"Calling {place}…" if place else "Looking for a table…"
        # The tables answer while the screen is painted.
        async with nullcontext() if target else Browser(interface) as browser:
            return await self._wait_for(knock, words)

    def _say(self, progress: str) -> None:
        if self._waiting:
            self._waiting.say(progress)

    async def _wait_for(self, opening: Callable[[], Awaitable[Source]], words: str) -> bool:
        painted = asyncio.Event()

        async def attempt() -> Source:
            await painted.wait()  # the imports below would slow the first paint
            await load("raider_tui.net.session.connect")
            return await opening()

        task = asyncio.create_task(attempt())
        self._waiting = waiting = Waiting("One moment", words, task.cancel)
        try:
            await self.app.push_screen(waiting)
            waiting.call_after_refresh(painted.set)
            await asyncio.wait([task])
        finally:
            task.cancel()
            self._waiting = None
        if task.cancelled() or task.exception():
            await self.app.pop_screen()
        if task.cancelled():
            return False
        self.app.sit_down(task.result())
        return True
