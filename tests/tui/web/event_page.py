"""An event's page by itself, so that a test can close it and leave the organiser running."""

from contextlib import asynccontextmanager

from raider_tui.tui.tournament.venue import RunningEvent
from raider_tui.tui.web import tournament


@asynccontextmanager
async def serve_tournament(organiser, port):
    async with (
        await RunningEvent(organiser).watcher() as watcher,
        tournament.serve_tournament(organiser, port, watcher) as server,
    ):
        yield server
