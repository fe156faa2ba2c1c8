"""The season's turn on the big screen."""

import pytest

from raider_tui.net.season.ratings import Ratings
from raider_tui.tui.wall.screen import PAGE
from tests.net.season.club import Club, play
from tests.screenshots.camera import until
from tests.tui.wall.projector import URL, projector
from tests.tui.wall.puppet import Puppet


async def a_lap(app):
    """The pictures of five pages, once the season has been read."""
    app.wait()
    await app.workers.wait_for_complete()
    return [app.wait(PAGE) or app.text for _ in range(5)]


@pytest.mark.parametrize("size", [(80, 24), (240, 67)])
async def test_it_takes_turns_with_the_lobby_and_gives_way_to_a_game(size):
    play("[/]Flo", "Gus", "Hal")
    table = Puppet()
    async with projector(table, url=URL, size=size) as (app, _):
        shown = [text for text in await a_lap(app) if "latest" in text]
        assert len(shown) == 2
        change = Ratings().season().people["[/]flo"].rating.points - 1000
        assert all(f"+{change}" in text and "type this on your laptop" in text for text in shown)
        table.start()
        assert not any("latest" in text for text in await a_lap(app))


async def test_a_hidden_name_goes_at_once_and_a_private_tables_people_are_not_named():
    Club(("Ivy", "Gus"), private=True).ends("Gus", "Ivy")
    play("Flo", "Gus", "Al", "Bea")
    play("Flo", "Gus", week=1)
    async with projector(Puppet()) as (app, _):
        everything = "".join(await a_lap(app))
        assert "Flo won last time" in everything
        assert ("Someone" in everything, "Ivy" in everything) == (True, False)
        await until(lambda: app.wait(1) or "Flo won" in app.text)
        app.watcher.moderate(lambda moderation: moderation.renamed("Flo", "Player 1"))
        app.wait()
        assert "Flo" not in app.text
        assert "Player 1 won last time" in "".join(await a_lap(app))
