"""Each person is told how a game moved their rating, on a phone as in a terminal."""

import pytest
from playwright.async_api import expect

from raider_tui.engine.tournament import events
from raider_tui.net.event.moderation import store_moderation
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.table import acts
from raider_tui.tui.lines.entrant import OwnNews
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.tournament.rating_teller import RatingTeller
from tests.net.event.tournament.conftest import hall, room  # noqa: F401
from tests.net.season.club import Club, play
from tests.tui.app.tavern import seated_at, visit
from tests.tui.lines.processes import FAST, Running
from tests.tui.web.browser import SMALL, misfits, serious_faults, tap
from tests.tui.web.conftest import browser, phone  # noqa: F401
from tests.tui.web.test_remote import seated, tv
from tests.tui.web.venue import party, screen, serving, until

ATTACK = "<img src=x>"
_LINES = """buttons => buttons.map((each) => {
  const words = document.createRange();
  words.selectNodeContents(each);
  return words.getClientRects().length;
})"""


def news_for(name):
    form = Ratings().season().people[name.casefold()].form
    return f"Your rating: {form[-1]} ({form[-1] - form[-2]:+}),"


async def test_a_phone_sees_its_rating_move_and_the_seasons_tab(browser):  # noqa: F811
    play(ATTACK, "Bo", "Ann"), play("Bo", ATTACK, week=1)
    async with party(names=["Ann"], dice=1) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "bo", SMALL)
        await table.start()
        await table.play("total 12")
        await tap(page, "call")
        await expect(page.locator("#rating")).to_contain_text("this season")
        await expect(page.locator("#rating")).to_contain_text(news_for("Bo"))
        assert await misfits(page, ["#rating", ".winner", "#tabs button"]) == []

        await page.locator("#open-menu").tap()
        await page.locator("#tabs").get_by_text("Season").tap()
        tab = page.locator("#tab-season")
        await expect(tab).to_contain_text("bo won last time")
        await expect(tab.locator(".person")).to_contain_text(f"{ATTACK} 1–1")
        await expect(tab.locator(".form span")).to_have_count(4)
        assert await misfits(page, ["#tabs button", "#close-sheet"]) == []
        words = await page.locator("#tabs button").evaluate_all(_LINES)
        assert words == [1] * 5
        assert await serious_faults(page) == []
        await tap(page, ATTACK)
        await expect(tab.locator(".person h2")).to_have_text(ATTACK)
        assert not await page.locator("img").count()

        await page.locator("#close-sheet").tap()
        table.host.ask(acts.Start())
        await expect(page.locator("#rating")).to_be_hidden()


async def test_a_phone_alone_with_a_bot_is_told_its_place_and_not_which_bot_to_pick(phone):  # noqa: F811
    async with tv() as laptop:
        bo = await seated(phone, laptop.url, "Bo")
        laptop.table.ask(acts.AddBot("easy"))
        await until(lambda: laptop.table.view.table.bots)
        laptop.table.ask(acts.Start())
        await until(lambda: laptop.table.view.phase == "bidding")
        await bo.page.shows(lambda scene: scene["seat"]["offer"].get("bidding"))
        await bo.do(bo.page.scene["seat"]["offer"]["bidding"]["start"])
        await bo.do("resign")
        await bo.page.shows(lambda scene: scene["seat"].get("rating"))
        assert bo.page.scene["seat"]["rating"].endswith("), for coming 2nd of 2.")


@pytest.mark.parametrize("private", [False, True])
async def test_the_tab_names_nobody_who_is_hidden_or_private_to_strangers(phone, private):  # noqa: F811
    play("Rude", "Bo"), Club(("Ivy", "Bo"), private=True).ends("Ivy", "Bo")
    store_moderation(lambda moderation: moderation.renamed("Rude", "Player 1"))
    async with party(private=private) as table, screen(table) as server:
        watcher = phone(server.url)

        async def tab(name):
            url = watcher.url.with_path("/season").with_query({**watcher.url.query, "name": name})
            async with watcher.http.get(url) as response:
                return await response.text()

        text = await tab("Bo")
        assert ("Player 1" in text, "Rude" in text, "Ivy" in text) == (True, False, private)
        assert '"person"' in text and '"person"' not in await tab("Rude")
        async with watcher.http.get(watcher.url.with_path("/season")) as uninvited:
            assert uninvited.status == (403 if private else 200)


@pytest.mark.parametrize("plan", [{"rounds": 1, "final": 0}, {"night": True}], ids=str)
async def test_entrants_are_told_the_organisers_figure(hall, plan):  # noqa: F811
    play("Di", "Ann", "Bo")
    organiser = await hall.open(**plan)
    await hall.enter_async_context(RatingTeller(organiser))
    laptop = (await hall.laptop("Ann")).entry
    await hall.phones("Bo Cy Di")
    lines = []
    news = OwnNews(JsonOutput(lines.append))
    laptop.subscribe(lambda: news.tell(laptop))
    organiser.start()
    await until(lambda: all(player.entry.rating for player in hall.players.values()))
    if "night" in plan:
        organiser.record(events.Ended())
        await hall.phase("over")
    for name, player in hall.players.items():
        wanted = news_for(name)
        await until(lambda: player.entry.rating.startswith(wanted))  # noqa: B023
    assert {"type": "notice", "message": laptop.rating} in lines


async def test_an_entrants_screen_shows_it_and_names_no_host(hall):  # noqa: F811
    organiser = await hall.open(rounds=1, final=0)
    await hall.enter_async_context(RatingTeller(organiser))
    entry = (await hall.laptop("Ann", playing=False)).entry
    await hall.phones("Bo Cy Di")

    async def opener(_):
        return entry

    async with visit(opener) as ann:
        await ann.reaches("WaitingScreen")
        organiser.start()
        await ann.sees("Table talk")
        assert "host" not in ann.text
        hall.play_on()
        await hall.phase("over")
        await ann.sees(news_for("Ann"))


async def test_the_season_opens_from_a_tables_menu():
    play("Flo", "Ann")
    async with party(names=["Ann"]) as table, seated_at(table.host) as ann:
        await ann.press("m")
        await ann.click("Season")
        await ann.sees("Flo won last time")
        await ann.press("escape")
        await ann.reaches("LobbyScreen")


def test_plain_mode_tells_the_rating_and_answers_season():
    play("Flo", "Ann")
    ann = Running("solo", "--plain", "--name", "Ann", "--bots", "1", *FAST, "--rule", "opener=Ann")
    try:
        ann.sentence("Your turn")
        ann.send("season")
        ann.sentence("1st: Flo, rated")
        ann.sentence("You: Rating")
        ann.send("1x2")
        ann.sentence("You bid")
        ann.send("resign")
        told = ann.sentence("Your rating against bots")
        assert f": {Ratings().alone('Ann')['raider'].rating.points} (-" in told
    finally:
        ann.end()
