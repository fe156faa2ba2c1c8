"""Practice while waiting, which never touches the real table and gives way to it."""

from raider_tui.net.table import acts

from .tavern import seated_at


async def test_a_lesson_in_the_lobby_follows_the_house_rules_and_gives_way(friends):
    host = await friends.host("Bo", rules={"wild_ones": True})
    async with seated_at(await friends.join("Ann", host)) as ann:
        await ann.sees("w practise")
        await ann.press("w", "p")
        await ann.reaches("LessonScreen")
        lesson = ann.app.screen.source
        await ann.sees("Practice · Raider Dice")
        assert lesson.view.table.rules.wild_ones
        await ann.press("q")
        await ann.reaches("LobbyScreen")
        assert host.view.table.names("seated") == ["Bo", "Ann"]
        await ann.press("w", "p")
        await ann.reaches("LessonScreen")
        again = ann.app.screen.source
        host.ask(acts.Start())
        await ann.reaches("GameScreen")
        await ann.until(lambda: lesson.ended.is_set() and again.ended.is_set())


async def test_someone_who_is_late_plays_a_bot_until_they_are_dealt_in(friends):
    host = await friends.host("Bo", rules={"opener": "Bo"})
    cy = await friends.join("Cy", host)
    host.ask(acts.Start())
    await host.runner.wait_for_view(lambda view: view.legal)
    async with seated_at(await friends.join("Ann", host), size=(120, 30)) as ann:
        await ann.sees("minutes left", "w practise")
        await ann.press("w", "b")
        await ann.reaches("PracticeScreen")
        assert len(ann.app.screen.source.view.table.game.seats) == 2
        host.ask(acts.Cancel())
        await ann.until(lambda: not ann.table.running)
        await ann.pilot.pause()
        assert type(ann.app.screen).__name__ == "PracticeScreen"
        await cy.runner.wait_for_view(lambda view: not view.table.running)
        host.ask(acts.Start())
        await ann.reaches("GameScreen")
        await ann.sees("Waiting for Bo")
        assert "practise" not in ann.words
