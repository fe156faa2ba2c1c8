"""The crowd's game."""

from pathlib import Path

import pytest

from raider_tui.net.crowd import Guesser, Split
from raider_tui.net.event.watcher import Watcher
from raider_tui.tui.crowd import file as crowd_file
from raider_tui.tui.web import limits
from raider_tui.tui.web.server import WebServer

from .venue import LOOPBACK, party, screen, serving, until


async def standing(page, words):
    scene = await page.shows(lambda scene: scene["table"].get("bid", {}).get("words") == words)
    return scene["at"]["bid"]


async def guess(client, bid, truth, **more):
    return await client.post("/guess", json={"bid": bid, "truth": truth, **more})


async def test_the_split_comes_only_with_the_reveal_and_every_settled_bid_scores(phone):
    async with (
        party(names=["Ann", "Bo"], dice=6) as table,
        Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher,
        WebServer(watcher, 0, LOOPBACK, seats=True) as server,
    ):
        wise, rash, shy = (phone(server.url) for _ in range(3))
        page = await shy.read("/scenes")
        await table.start()
        await until(lambda: all(player.view.cup for player in table.players.values()))
        dice = [face for player in table.players.values() for face in player.view.cup]
        await table.play(f"1x{min(dice)}")
        true = await standing(page, table.game.bid.words)
        await guess(wise, true, True, name="Wise")
        await guess(rash, true, False, name="Rash")
        await table.play(f"12x{dice[0] % 6 + 1}")
        false = await standing(page, table.game.bid.words)
        assert (await guess(shy, true, True))[0] == 409
        before = page.scene
        for client, truth in ((wise, True), (wise, False), (rash, True), (shy, False)):
            assert (await guess(client, false, truth))[0] == 200
        await table.last_hand()
        await page.shows(lambda scene: scene["table"]["hand_text"] == "last hand")
        assert "split" not in page.scene and page.scene["crowd"] == before["crowd"]
        assert not watcher.crowd.splits

        await table.play("call")
        scene = await page.shows(lambda scene: "split" in scene)
        assert scene["split"] == {"truth": 1, "bluff": 2, "bid": false, "right": False}
        assert scene["crowd"]["board"]["rows"] == [[1, "Wise", "2 of 2"], [2, "Rash", "0 of 2"]]
        assert list(watcher.crowd.splits.values()) == [
            Split(table.host.view.table.hand.number, 1, 2)
        ]
        assert watcher.crowd.best[0] == Guesser("Wise", 2, 2)
        assert (await guess(shy, false, False))[0] == 409

        watcher.moderate(
            lambda moderation: moderation.renamed("Rash", "Player 1").renamed("Ann", "Player 2")
        )
        await page.shows(lambda scene: "Rash" not in str(scene) and "Ann" not in str(scene))


async def test_only_those_out_of_the_hand_may_guess(phone):
    async with party(names=["Ann", "Bo"]) as table, serving(table.host) as phones:
        cy = await phone(phones.url).sit("Cy")
        page = await cy.read("/scenes")
        await table.start()
        queued = await phone(phones.url).sit("Di")
        await table.play("1x2", "1x3")
        bid = await standing(page, "1 three")
        assert (await guess(cy, bid, True))[0] == 409
        assert (await guess(queued, bid, True))[1]["name"] == "Di"
        await cy.do("fold")
        await until(lambda: page.scene["seat"]["may_guess"])
        assert (await guess(cy, bid, True))[0] == 200


async def test_a_guesser_cannot_take_a_name_or_stuff_the_vote(phone, monkeypatch):
    monkeypatch.setattr(limits, "GUESSERS_PER_ADDRESS", 2)
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        one, two, three = (phone(phones.url, LOOPBACK) for _ in range(3))
        assert (await one.post("/guess", json={"name": "Eve"}))[0] == 200
        assert (await one.post("/guess", json={"name": "Rude"}))[1]["name"] == "Eve"
        for name, status in (("eve", 409), ("ann", 409), ("", 400), ("Flo", 200)):
            assert (await two.post("/guess", json={"name": name}))[0] == status
        assert (await three.post("/guess", json={"name": "Gus"}))[0] == 429


async def guess_at_a_true_bid(table, page, guesses):
    """The opener bids a die of their own, and each client guesses as given."""
    opener = await table.mover()
    await table.play(f"1x{opener.view.cup[0]}")
    bid = await standing(page, table.game.bid.words)
    for client, truth in guesses.items():
        assert (await guess(client, bid, truth))[0] == 200


async def rows_become(page, *rows):
    await page.shows(lambda s: [tuple(row[1:]) for row in s["crowd"]["board"]["rows"]] == [*rows])


@pytest.mark.parametrize("laptop", ["a player's", "a big screen's"])
async def test_scores_and_open_guesses_outlast_a_restart(phone, laptop):
    def serve(port=0):
        return (
            serving(table.host, port) if laptop == "a player's" else screen(table, port, seats=True)
        )

    async with party(names=["Ann", "Bo"], dice=6) as table:
        async with serve() as server:
            eve = phone(server.url)
            await eve.post("/guess", json={"name": "Eve"})
            page = await eve.read("/scenes")
            await table.start()
            await guess_at_a_true_bid(table, page, {eve: True})
            await table.play("call")
            await rows_become(page, ("Eve", "1 of 1"))
            await guess_at_a_true_bid(table, page, {eve: True})
        async with serve(eve.url.port):
            page = await eve.read("/scenes")
            await rows_become(page, ("Eve", "1 of 1"))
            await table.play("call")
            await rows_become(page, ("Eve", "2 of 2"))
            assert (await eve.post("/guess", json={}))[1] == {
                "name": "Eve",
                "right": 2,
                "guesses": 2,
            }
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        await rows_become(await phone(phones.url).read("/scenes"))


async def test_a_score_counts_from_its_naming_and_follows_its_person_into_a_seat(phone):
    async with party(names=["Ann", "Bo"], dice=6) as table, serving(table.host) as phones:
        lucky, eve = phone(phones.url), phone(phones.url)
        page = await lucky.read("/scenes")
        await eve.post("/guess", json={"name": "Eve"})
        await table.start()
        await guess_at_a_true_bid(table, page, {lucky: True, eve: True})
        await table.play("call")
        await rows_become(page, ("Eve", "1 of 1"))
        _, named = await lucky.post("/guess", json={"name": "Oracle"})
        assert named == {"name": "Oracle", "right": 0, "guesses": 0}

        await guess_at_a_true_bid(table, page, {lucky: False, eve: True})
        await eve.enter("Evelyn")
        await table.play("call")
        await rows_become(page, ("Evelyn", "2 of 2"), ("Oracle", "0 of 1"))

        await eve.do("quit")
        await eve.enter("Evie")
        namesake = await phone(phones.url).sit("Oracle")
        await guess_at_a_true_bid(table, page, {eve: True, namesake: True})
        await table.play("call")
        await rows_become(page, ("Evie", "3 of 3"), ("Oracle", "1 of 1"))


@pytest.mark.parametrize("data", [b"\xff", b'{"version":2}'])
async def test_scores_that_cannot_be_read_are_named_and_kept(phone, data):
    async with party(names=["Ann"]) as table:
        async with serving(table.host) as phones:
            await phone(phones.url).post("/guess", json={"name": "Eve"})
        (path,) = crowd_file.folder().iterdir()
        path.write_bytes(data)
        async with serving(table.host) as phones:
            assert path.name in phones.server.notice
            assert (await phone(phones.url).post("/guess", json={"name": "Flo"}))[0] == 200
    assert path.read_bytes() == data


def test_version_1_scores_open_for_ever():
    file = crowd_file.read(Path(__file__).parent / "samples" / "crowd-v1.json")
    ((who, score),) = file.scores.items()
    assert (score.name, score.right, score.guesses) == ("Zoë", 2, 3)
    assert [hand.guesses for hand in file.hands.values()] == [{1: {who: True}}]
