"""The crowd's game in a terminal, scored with the phones' guessers."""

import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.moves import Bid, Call
from raider_tui.net.crowd import TABLES, Guesser, Split
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.crowd.file import CrowdStore
from raider_tui.tui.crowd.game import CrowdGame, standing_bid
from raider_tui.tui.crowd.terminal import Guessing, guessing_at
from raider_tui.tui.lines.entrant import OwnNews
from raider_tui.tui.lines.interpreter import Interpreter
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.web.phones import Phones
from tests.tui.app.tavern import seated_at
from tests.tui.table.rig import Rig
from tests.tui.web.event_page import serve_tournament
from tests.tui.web.test_crowd import guess, rows_become
from tests.tui.web.venue import LOOPBACK, party, screen, serving, until


class Typist:
    def __init__(self, actor):
        self.actor, self.lines = actor, []
        output = JsonOutput(self.lines.append)
        output.play_along(actor().guessing)
        self.type = Interpreter(output, actor).obey

    async def sees_a_bid(self):
        return await until(lambda: self.actor().table and standing_bid(self.actor().view.table))


async def true_bid(table):
    await table.play(f"1x{(await table.mover()).view.cup[0]}")


async def test_a_laptop_in_line_and_a_watcher_share_a_list_with_the_phones(phone):
    async with party(names=["Ann", "Bo"]) as table, serving(table.host) as phones:
        await table.start()
        async with (
            await connect.join("Cy", table.host.addresses[0], interface=LOOPBACK) as seat,
            Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher,
        ):
            cy, eve = Typist(Phones(seat).actor), phone(phones.url)
            guessing = Guessing(watcher, watcher, lambda: "Di", "Di", "")
            di = Typist(lambda: Actor(watcher.source, guessing=guessing))
            with pytest.raises(IllegalMove, match="No bid stands"):
                await cy.type("truth")
            await true_bid(table)
            bid, _ = await cy.sees_a_bid(), await di.sees_a_bid()
            with pytest.raises(IllegalMove, match="You are in this hand"):
                await Typist(phones.actor).type("bluff")
            for typist, line in ((cy, "bluff"), (cy, "truth"), (di, "bluff")):
                await typist.type(line)
            await guess(eve, bid, True, name="Eve")
            await table.last_hand()
            assert not table.host.view.crowd.splits  # nothing has left any laptop yet

            await table.play("call")
            page = await eve.read("/scenes")
            await rows_become(page, ("Cy", "1 of 1"), ("Eve", "1 of 1"), ("Di", "0 of 1"))
            split = {"truth": 2, "bluff": 1, "bid": bid, "right": True}
            await page.shows(lambda scene: scene.get("split") == split)
            await until(lambda: len(watcher.crowd.best) == len(seat.crowd.best) == 3)
            await until(lambda: watcher.crowd == table.host.view.crowd)
            await cy.type("guessers")
    scored, listed = cy.lines[-2:]
    so_far = {"right": 1, "guesses": 1}
    assert scored == {"type": "guess", **so_far, "so_far": so_far}
    assert [row["name"] for row in listed["best"]] == ["Cy", "Eve", "Di"]


async def test_a_terminals_score_is_back_after_a_restart():
    async with party(names=["Ann", "Bo"]) as table:
        await table.start()
        async with await connect.join("Cy", table.host.addresses[0], interface=LOOPBACK) as seat:
            cy = Typist(Phones(seat).actor)
            await true_bid(table)
            await cy.sees_a_bid()
            await cy.type("truth")
            await table.play("call")
            await until(lambda: seat.crowd.best)
        async with await connect.join("Cy", table.host.addresses[0], interface=LOOPBACK) as seat:
            assert Phones(seat).guessing.record == (1, 1)


async def test_a_player_cannot_guess_from_a_second_terminal_under_their_own_name():
    async with party() as table, Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher:
        guessing = Guessing(watcher, watcher, lambda: "ann", "ann", "")
        ann = Typist(lambda: Actor(watcher.source, guessing=guessing))
        await table.start()
        await true_bid(table)
        await ann.sees_a_bid()
        with pytest.raises(IllegalMove, match="another --name"):
            await ann.type("truth")


async def test_a_page_without_seats_has_guessing(phone):
    async with party(names=["Ann", "Bo"]) as table, screen(table) as server:
        eve = phone(server.url)
        page = await eve.read("/scenes")
        await table.start()
        await true_bid(table)
        scene = await page.shows(lambda scene: scene["at"]["bid"])
        assert "entry" not in scene and (await eve.refused("Eve"))[0] == 403
        await guess(eve, scene["at"]["bid"], True, name="Eve")
        await table.play("call")
        await rows_become(page, ("Eve", "1 of 1"))
        await until(lambda: table.host.view.crowd.best == (Guesser("Eve", 1, 1),))


async def test_the_table_screen_has_keys_for_it():
    async with party(names=["Bo", "Cy"], pause=8) as table:
        table.host.ask(acts.Start())
        await until(lambda: table.game)
        seat = await connect.join("Ann", table.host.addresses[0], interface=LOOPBACK)
        async with seated_at(seat, reduced_motion=True) as ann:
            await true_bid(table)
            await ann.sees("y: Truth", "n: Bluff")
            await ann.press("n")
            await ann.sees("n: Bluff ✓", "is a bluff")
            await ann.click("y: Truth")
            await ann.sees("y: Truth ✓")
            await table.play("call")
            await ann.sees("You guessed right: 1 of 1 so far.", "0 said bluff, 1 said truth")


async def test_an_entrant_who_watches_a_table_is_on_the_organisers_page(hall, phone):
    organiser = await hall.open(start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    entry = (await hall.laptop("Zed")).entry
    source = await entry.table_source(entry.board.current[0])
    guessing = guessing_at(entry, "")
    zed = Typist(lambda: Actor(source, entry, entry, guessing=guessing))

    async def play(choose):
        seats = [guest.table for guest in organiser.guests.values() if guest.table]
        seat = await until(lambda: next((each for each in seats if each.view.legal), None))
        step = seat.view.table.step
        seat.play(choose(seat.view), step)
        await until(lambda: seat.view.table.step != step)

    async with serve_tournament(organiser, 0) as server:
        await play(lambda view: Bid(1, view.cup[0]))
        await zed.sees_a_bid()
        await zed.type("truth")
        await play(lambda _: Call())
        await rows_become(await phone(server.url).read("/scenes"), ("Zed", "1 of 1"))
        await until(lambda: entry.crowd.best == (Guesser("Zed", 1, 1),))


async def test_an_entrant_who_waits_in_a_line_mode_can_go_and_watch(hall):
    await hall.open(start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    entry, lines = (await hall.laptop("Zed")).entry, []
    own, guessing = OwnNews(JsonOutput(lines.append)), guessing_at(entry, "")
    zed = Typist(lambda: Actor(own.in_view.source, entry, entry, guessing=guessing))
    for line, refusal in (("truth", "type watch"), ("watch 2", "No such table")):
        with pytest.raises(IllegalMove, match=refusal):
            await zed.type(line)
    own.answer(await zed.type("watch"), entry)
    state = await until(lambda: next((line for line in lines if line["type"] == "state"), None))
    assert (state["you"], state["cup"], len(state["seats"])) == (None, None, 4)


async def test_a_long_night_keeps_only_its_latest_tables():
    game = CrowdGame(store := CrowdStore("Ann", lambda: ["night"]), lambda: None)
    for number in range(2 * TABLES + 20):
        rig = Rig(seats=("Ann", "Bo"), dice=1)
        rig.table = rig.table.but(id=f"{number:020x}")
        rig.moves("cast", "total 2")
        game.guess("someone", rig, standing_bid(rig.table), True)
        if number % 2:
            rig.moves("call")
    await game.close()
    assert len(store.file.hands) <= TABLES == len(game.scores().splits)
    assert game.scores().splits[rig.table.id] == Split(rig.table.hand.number, 1, 0)
