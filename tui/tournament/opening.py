"""The full-screen ways to open a tournament or a night: from the command line, and from a form."""

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament import store

from ..menus.last_wifi import LastWifi
from ..terminal.base_app import BaseApp
from ..widgets.dialog import Choice, MessageDialog, QuestionDialog, Waiting
from .form import HEADINGS, TournamentForm
from .remembered import kind_of, last_event, remember_event
from .unfinished import progress
from .venue import EventOptions, RunningEvent, open_venue

_NEW = "new"


async def open_as_asked(
    app: BaseApp, setup: EventOptions, interface: str | None
) -> RunningEvent | None:
    """Run from a worker. If the event cannot be opened, `app.error` says why."""
    if not (choice := await _resume_or_new(app, setup.night) if setup.plan else _NEW):
        return None
    await app.push_screen(Waiting("One moment", "Opening…", app.exit))
    try:
        return await _open(app, setup if choice == _NEW else setup.resuming(choice), interface)
    except RaiderError as error:
        app.error = error
        return None


async def open_from_form(
    app: BaseApp, interface: str | None, night: bool, again: bool = False, stored: str = ""
) -> RunningEvent | None:
    """Run from a worker. An event that cannot be opened leads back to the form.

    With `again` it is opened as it was last time, with no form. `stored` is an id to go on with.
    """
    setup, wifi = last_event(night), LastWifi(app, kind_of(night))
    choice = stored or await _resume_or_new(app, night)
    while choice:
        if choice != _NEW:
            setup = EventOptions(None, id=choice, night=night)
        elif not (again and setup):
            with wifi.offered():
                setup = await app.push_screen_wait(TournamentForm(setup, night))
        if not setup:
            break
        if setup.phones:
            await wifi.restore()
        try:
            return await _open(app, setup, interface)
        except RaiderError as error:
            await app.push_screen_wait(MessageDialog("That did not work", str(error)))
            choice, again = choice if choice == _NEW else None, False
    return None


async def _open(app: BaseApp, setup: EventOptions, interface: str | None) -> RunningEvent:
    venue = await open_venue(setup, interface)
    if problem := remember_event(setup, app.wifi.name):
        app.notify(problem, severity="warning")
    return venue


async def _resume_or_new(app: BaseApp, night: bool) -> str | None:
    """The id of an event to go on with, `_NEW`, or None to do neither."""
    if not (stored := store.left_unfinished(night)):
        return _NEW
    choices = [
        Choice(stored.founding.id, "Go on with it", f"{progress(stored)}."),
        Choice(_NEW, "Set up another", "That one is kept.", "n"),
    ]
    text = f'"{stored.founding.plan.title}" is unfinished.'
    return await app.push_screen_wait(QuestionDialog(HEADINGS[night], text, choices))
