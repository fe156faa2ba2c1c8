"""The full-screen ways to the organiser's screen: from the command line, and from a form."""

from contextlib import suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import counted
from raider_tui.net.errors import StorageError
from raider_tui.net.event.tournament import store

from ..terminal.base_app import BaseApp
from ..widgets.dialog import Ask, Choice, Tell, Waiting
from .form import TournamentForm
from .organiser_screen import OrganiserScreen
from .venue import Setup, open_venue


class OrganiserApp(BaseApp):
    def __init__(self, setup: Setup, interface: str | None) -> None:
        super().__init__()
        self._setup, self._interface = setup, interface

    def on_mount(self) -> None:
        self.run_worker(self._organise())

    async def _organise(self) -> None:
        await self.push_screen(Waiting("One moment", "Opening the tournament…", self.exit))
        try:
            venue = await open_venue(self._setup, self._interface)
            await self.push_screen_wait(OrganiserScreen(venue))
        except RaiderError as error:
            self.error = error
        self.exit()


async def organise_from_form(app: BaseApp, interface: str | None) -> None:
    """Run from a worker. A tournament that cannot be opened leads back to the form."""
    setup: Setup | None = None
    choice = await _resume_or_new(app)
    while choice:
        setup = (
            Setup(None) if choice == "resume" else await app.push_screen_wait(TournamentForm(setup))
        )
        if not setup:
            return
        try:
            venue = await open_venue(setup, interface)
        except RaiderError as error:
            await app.push_screen_wait(Tell("That did not work", str(error)))
            choice = None if choice == "resume" else choice
        else:
            return await app.push_screen_wait(OrganiserScreen(venue))


async def _resume_or_new(app: BaseApp) -> str | None:
    with suppress(StorageError):
        stored = store.latest()
        if stored and stored.tournament.entrants and stored.tournament.phase != "over":
            state = stored.tournament
            where = f"round {state.round}" if state.round else "sign-up"
            choices = [
                Choice(
                    "resume", "Go on with it", f"{counted(len(state.field), 'entrant')}, {where}."
                ),
                Choice("new", "Set up another"),
            ]
            text = f'"{state.plan.title}" is unfinished.'
            return await app.push_screen_wait(Ask("Run a tournament", text, choices))
    return "new"
