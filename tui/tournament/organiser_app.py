"""The full-screen ways to the organiser's screen: from the command line, and from a form."""

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament import store

from ..actions.general import quit_warning
from ..terminal.base_app import BaseApp
from ..widgets.dialog import Ask, Choice, Tell, Waiting
from .form import TournamentForm
from .organiser_screen import OrganiserScreen
from .remembered import last_event, remember_event
from .unfinished import progress
from .venue import Setup, Venue, open_venue

_NEW = "new"


class OrganiserApp(BaseApp):
    def __init__(self, setup: Setup, interface: str | None) -> None:
        super().__init__()
        self._setup, self._interface = setup, interface
        self._venue: Venue | None = None

    def leaving_warning(self) -> str:
        return quit_warning(self._venue.actor()) if self._venue else ""

    def on_mount(self) -> None:
        self.run_worker(self._organise())

    async def _organise(self) -> None:
        setup = self._setup
        if not (choice := await _resume_or_new(self) if setup.plan else _NEW):
            return self.exit()
        await self.push_screen(Waiting("One moment", "Opening the tournament…", self.exit))
        try:
            setup = setup if choice == _NEW else setup.resuming(choice)
            self._venue = await _open(self, setup, self._interface)
            await self.push_screen_wait(OrganiserScreen(self._venue))
        except RaiderError as error:
            self.error = error
        self.exit()


async def organise_from_form(app: BaseApp, interface: str | None, again: bool = False) -> None:
    """Run from a worker. A tournament that cannot be opened leads back to the form.

    With `again` it is opened as it was last time, with no form.
    """
    setup = last_event(night=False)
    choice = await _resume_or_new(app)
    while choice:
        if choice != _NEW:
            setup = Setup(None, id=choice)
        elif not (again and setup):
            setup = await app.push_screen_wait(TournamentForm(setup))
        if not setup:
            return
        try:
            venue = await _open(app, setup, interface)
        except RaiderError as error:
            await app.push_screen_wait(Tell("That did not work", str(error)))
            choice, again = choice if choice == _NEW else None, False
        else:
            return await app.push_screen_wait(OrganiserScreen(venue))


async def _open(app: BaseApp, setup: Setup, interface: str | None) -> Venue:
    venue = await open_venue(setup, interface)
    if problem := remember_event(setup):
        app.notify(problem, severity="warning")
    return venue


async def _resume_or_new(app: BaseApp) -> str | None:
    """The id of a tournament to go on with, `_NEW`, or None to do neither."""
    if not (stored := store.left_unfinished()):
        return _NEW
    choices = [
        Choice(stored.founding.id, "Go on with it", f"{progress(stored)}."),
        Choice(_NEW, "Set up another", "That one is kept.", "n"),
    ]
    text = f'"{stored.founding.plan.title}" is unfinished.'
    return await app.push_screen_wait(Ask("Run a tournament", text, choices))
