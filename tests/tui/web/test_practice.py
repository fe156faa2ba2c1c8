"""A phone's practice, on the laptop's side: real solo tables, behind the page's own route."""

import pytest

from raider_tui.net.table import acts
from raider_tui.tui.lessons import LESSONS
from raider_tui.tui.web import limits
from tests.net.event.tournament.hall import Hall
from tests.tui.table.rig import hurried
from tests.tui.web.event_page import serve_tournament

from .venue import party, serving


async def waiting(phone, url):
    client = phone(url)
    await client.enter("Bo")
    page = await client.read("/scenes")
    await page.shows(lambda scene: "wait" in scene)
    return client, page


async def practise(client, words, step=0):
    return await client.ask("seat/practice", {"words": words, "step": step})


def as_the_card_says(scene):
    """The words for the button that the card names, or else for the gold one."""
    if "card" not in scene.get("practice", {}):
        return None
    text, offer = scene["practice"]["card"]["text"], scene["seat"]["offer"]
    actions = [each for each in offer.get("actions", []) if each.get("enabled", True)]
    if named := [each for each in actions if f"ap *{each['label']}*" in text]:
        return named[0]["typed"]
    if offer.get("bidding"):
        return offer["bidding"]["start"]
    return next((each["typed"] for each in actions if each.get("look") == "main"), None)


@pytest.mark.parametrize(
    ("game", "rules", "taught", "untaught"),
    [
        ("raider", {"wild_ones": True}, {"Ones are wild", "Your first bid", "Shells"}, set()),
        ("dudo", {"calza": "off"}, {"Your first bid", "Palifico"}, {"Calza"}),
        ("cup", {"feed": True}, {"Open low", "Believe it, or call", "Feed the pot"}, set()),
    ],
)
async def test_tapping_what_each_card_says_teaches_this_tables_game(
    game, rules, taught, untaught, phone, monkeypatch, home
):
    cup = LESSONS["cup"]
    monkeypatch.setitem(LESSONS, "cup", cup._replace(rules={**cup.rules, "window": 0.1}))
    async with party(game, ["Ann"], **rules) as table, serving(table.host) as phones:
        client, page = await waiting(phone, phones.url)
        real, stored, titles, words = table.host.view.table, set(home.rglob("*")), [], ""
        with hurried():
            await practise(client, "hand")
            answered = None

            def situation(scene):
                return scene["at"]["step"], scene["practice"]["card"]

            while words != "stop":
                scene = await page.shows(
                    lambda scene, was=answered: as_the_card_says(scene) and situation(scene) != was
                )
                words, answered = as_the_card_says(scene), situation(scene)
                titles.append(scene["practice"]["card"]["title"])
                assert "{" not in scene["practice"]["card"]["text"]
                assert (await practise(client, words, scene["at"]["step"]))[0] == 200
        await page.shows(lambda scene: "practice" not in scene)
        assert taught | {"The verdict", "You are ready"} <= set(titles)
        assert not untaught & set(titles)
        assert table.host.view.table.step == real.step and set(home.rglob("*")) == stored


async def test_a_late_tap_is_never_played_at_the_real_table(phone):
    async with party(names=["Ann"], opener="Bo") as table, serving(table.host) as phones:
        client, page = await waiting(phone, phones.url)
        await practise(client, "game")
        scene = await page.shows(lambda s: "practice" in s and s["seat"]["offer"])
        assert [seat["bot"] for seat in scene["table"]["seats"]].count(True) == 1
        assert (await practise(client, "nonsense"))[0] == 409
        table.host.ask(acts.Start())
        scene = await page.shows(
            lambda s: "practice" not in s and s["seat"]["offer"].get("bidding")
        )
        for words, why in (("1x2", "is over"), ("hand", "real game has begun")):
            assert why in (await practise(client, words, scene["at"]["step"]))[1]["error"]
        assert not table.game.history and "wait" not in scene


async def test_a_latecomer_is_told_how_long_and_cannot_open_tables_without_end(phone, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICES", (0.001, 2))
    async with party(names=["Ann", "Cy", "Di"]) as table, serving(table.host) as phones:
        await table.start()
        client, page = await waiting(phone, phones.url)
        assert (await page.shows())["wait"]["text"] == "This game has about 15 minutes left."
        assert [(await practise(client, "game"))[0] for _ in range(3)] == [200, 200, 429]
        await page.shows(lambda scene: "practice" in scene)


async def test_an_entrant_practises_until_their_table_is_seated(phone, monkeypatch):
    async with Hall(monkeypatch) as hall:
        await hall.open(rounds=2, final=0)
        await hall.phones("Ann Cy Di", playing=False)
        async with serve_tournament(hall.organiser, 0) as server:
            client, page = await waiting(phone, server.url)
            await practise(client, "hand")
            scene = await page.shows(lambda scene: "practice" in scene)
            assert scene["practice"]["waiting"] == "Sign-up"
            hall.organiser.start()
            scene = await page.shows(lambda scene: "practice" not in scene and "table" in scene)
            assert "wait" not in scene
