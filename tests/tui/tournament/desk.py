"""The organiser's screen under a pilot."""

from contextlib import asynccontextmanager

from raider_tui.tui.tournament.organiser_screen import OrganiserScreen
from raider_tui.tui.tournament.venue import RunningEvent
from tests.tui.app.tavern import visit


@asynccontextmanager
async def at_the_desk(organiser, **options):
    async with visit(**options) as guest:
        await guest.app.push_screen(OrganiserScreen(RunningEvent(organiser)))
        await guest.reaches("OrganiserScreen")
        yield guest
