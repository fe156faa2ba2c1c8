"""The page in a real browser, for someone who plays by taps."""

import os
import time

from msgspec.structs import replace
from playwright.async_api import expect

from raider_tui.net.keys import Identity
from raider_tui.net.table import acts
from raider_tui.tui.web.guest import Guest

from .browser import (
    SIDEWAYS,
    SMALL,
    SMALL_SIDEWAYS,
    USUAL,
    misfits,
    own_cup,
    serious_faults,
    tap,
)
from .venue import party, serving, until

SIZES = (SMALL, USUAL, SIDEWAYS, SMALL_SIDEWAYS)
CLICK_ONCE_SHOWN = """selector => new MutationObserver((_, observer) => {
  document.querySelector(selector)?.click();
  if (document.querySelector(selector)) observer.disconnect();
}).observe(document.body, {subtree: true, childList: true})"""


def last_move(table):
    return table.game.history and (table.game.history[-1].seat, str(table.game.history[-1].move))


async def made(table, seat, move):
    await until(lambda: last_move(table) == (seat, move))


async def fits_every_size(page):
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        assert await misfits(page) == [], (width, height)


async def test_a_full_table_fits_every_size_and_is_accessible(browser):
    async with party(names=["Ann"], clock=600) as table, serving(table.host) as phones:
        watcher = await browser.phone(phones.url, SMALL)
        await expect(watcher.locator("#trust")).to_contain_text("so its owner could peek")
        assert await misfits(watcher, ["#name", "#enter", "#trust"]) == []
        assert await serious_faults(watcher) == []
        await watcher.locator("#just-watch").tap()
        page = await browser.seated(phones.url, "Bo")
        for name in ("Cy", "Bartholomew Rigg", "Zoë", "Wilhelmina", "骰子骰子", "Gus"):
            table.players[name] = await table.host.add_guest(Identity(name, os.urandom(32)))
        await expect(page.locator(".seat")).to_have_count(8)
        await expect(page.locator("#seats")).not_to_contain_text("via Ann")
        for tab in ("Talk", "Standings", "Rules", "More"):
            await page.locator("#open-menu").tap()
            await page.locator("#tabs").get_by_text(tab).tap()
            assert await serious_faults(page) == []
            await page.locator("#close-sheet").tap()

        await table.start()
        await table.play("6x3")
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        await expect(page.locator("body.my-turn #clock")).to_contain_text(":")
        assert await serious_faults(page) == []
        await fits_every_size(page)
        await expect(watcher.get_by_role("button", name="Bluff")).to_be_enabled()
        await fits_every_size(watcher)

        await page.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
        call, bid = [await page.locator(f"[data-key={k}]").bounding_box() for k in ("call", "bid")]
        assert bid["x"] - (call["x"] + call["width"]) > 60
        assert min(call["height"], bid["height"]) >= 44


async def test_the_picker_offers_only_legal_bids_each_with_its_price(browser):
    async with party(names=["Ann"], dice=2) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo")
        await table.start()
        await table.play("3x4 bet 2")
        bid = page.locator("[data-key=bid]")
        prices = ["risk a die, pay 2", "lose a die", "risk a die, pay 2"]
        await expect(page.locator("#actions small:last-child")).to_have_text(prices)
        await tap(page, "face 2")
        await expect(bid).to_contain_text("Bid 4 twos")
        for end in ("Lower count", "Higher count", "Lower bet"):
            await expect(page.get_by_label(end)).to_be_disabled()
        await tap(page, "face 6")
        await expect(bid).to_contain_text("Bid 3 sixes")
        await tap(page, "Higher count")
        await tap(page, "Higher bet")
        await expect(bid).to_have_text("Bid 4 sixesclaim at least thatrisk a die, pay 3")
        await expect(page.locator(".chance")).to_contain_text("4 sixes: true")
        await tap(page, "bid")
        await made(table, "Bo", "4x6 bet 3")

        await table.play("fold")
        await table.play("1x2")
        await tap(page, "fold")
        await expect(page.locator(".question")).to_contain_text("always costs a die")
        await tap(page, "back")
        await tap(page, "fold")
        assert table.game.dice == {"Ann": 1, "Bo": 2}
        await tap(page, "fold")
        await expect(page.locator(".special")).to_contain_text("Duel")
        await tap(page, "Higher total")
        total = await page.locator(".stepper b").last.inner_text()
        await tap(page, "bid")
        await made(table, "Bo", f"total {total}")


async def test_a_tap_never_lands_on_a_changed_table_and_two_count_once(browser, monkeypatch):
    lines, obey = [], Guest.obey
    monkeypatch.setattr(Guest, "obey", lambda guest, line: lines.append(line) or obey(guest, line))
    async with party(names=["Ann"], coach=False) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo")
        await table.start()
        await table.play("1x2")
        bid = page.locator("[data-key=bid]")
        await expect(bid).to_be_enabled()
        assert "true" not in await page.locator("#play").inner_text()  # the coach is off
        box = await bid.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await page.clock.install()
        await page.clock.pause_at(time.time() + 3600)
        await page.clock.run_for(1000)
        await expect(page.locator("#link")).to_have_text("Live")
        await page.clock.run_for(1000)
        for _ in range(2):
            await page.touchscreen.tap(*spot)
        await until(lambda: len(table.game.history) == 2)
        await table.play("9x2")
        await expect(page.get_by_role("img", name="9 twos")).to_be_visible()
        await page.touchscreen.tap(*spot)  # the page's clock stands still: it has only just changed
        await page.clock.resume()
        await page.locator("#open-talk").tap()
        await page.get_by_label("Say something").fill("that was close")
        await page.keyboard.press("Enter")
        await expect(page.locator("#talk")).to_contain_text("that was close")
        assert len(table.game.history) == 3
        assert [line.partition(" ")[0][0] for line in lines] == ["@", "s"]


async def test_a_double_tap_on_the_menu_makes_no_move_and_answers_no_question(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo")
        await table.start()
        await table.play("1x2")
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        await page.locator("#open-menu").tap()
        await page.evaluate(CLICK_ONCE_SHOWN, "[data-key=yes]")
        await tap(page, "resign")
        await tap(page, "no")
        await page.evaluate("""() => {
          document.querySelector("#close-sheet").click();
          document.querySelector("[data-key=call]").click();
        }""")
        await tap(page, "bid")
        await until(lambda: len(table.game.history) == 2)
        assert not table.game.caller and not table.game.leaving


async def test_the_cup_is_taken_rerolled_and_called_out_of_turn(browser):
    async with (
        party("cup", ["Ann", "Cy"], window=60) as table,
        serving(table.host) as phones,
    ):
        page = await browser.seated(phones.url, "Bo", SMALL)
        await table.start()
        await table.play("5x6")
        await expect(page.locator("#prompt")).to_have_text("Anyone may call")
        await expect(page.locator("#clock")).to_contain_text(":")
        await expect(page.locator("#actions")).to_contain_text("costs 3 copper if you are wrong")
        await table.last_hand()
        await tap(page, "call")
        await expect(page.locator(".winner")).to_be_visible()
        assert table.game.caller == "Bo"

        table.host.ask(acts.Configure(replace(table.host.view.table.rules, window=0, opener="Cy")))
        await table.start()
        await table.play("1x2")
        await tap(page, "take")
        before = await own_cup(page)
        await tap(page, "reroll")
        await expect(page.locator("[data-key=reroll]")).to_be_disabled()
        for place in (1, 2, 4, 1):
            await tap(page, f"pick {place}")
        await tap(page, "reroll")
        await made(table, "Bo", "reroll 2 4")
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        assert (await own_cup(page))[::2] == before[::2]


async def test_the_same_seat_and_cup_come_back_with_no_typing(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        early = await browser.phone(phones.url)
        page = await browser.tab(early.context, phones.url)
        await page.get_by_label("Your name", exact=True).fill("ann")
        await page.locator("#enter").tap()
        await expect(page.locator("#entry-error")).to_contain_text("is taken")
        await page.get_by_label("Your name", exact=True).fill("Bo")
        await page.locator("#enter").tap()
        await page.locator("body.seated").wait_for()
        await table.start()
        cup = await own_cup(page)

        await page.reload()
        await early.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        second = await browser.tab(page.context, phones.url)
        assert [await own_cup(tab) for tab in (page, early, second)] == [cup] * 3
        assert await page.evaluate("document.cookie") == ""

        await tap(page, "cover")
        await page.reload()
        await expect(page.locator("#cup .covered")).to_have_count(6)
        await table.play("1x2")
        await expect(page.locator(".odds")).to_contain_text("unseen dice")
        await expect(page.locator(".chance")).to_be_empty()
        await page.locator("#cup .tray").hover()
        await page.mouse.down()
        assert await own_cup(page) == cup
        await page.mouse.up()
        await expect(page.locator("#cup .covered")).to_have_count(6)

        other = await browser.phone(phones.server.give_back("Bo"))
        await tap(other, "link")
        await expect(other.locator("#asked")).to_contain_text("opens only between hands")
        await expect(other.locator("body.seated")).to_have_count(0)
        await table.last_hand()
        await tap(page, "call")
        await other.locator("body.seated").wait_for()
        assert "#" not in other.url
        await expect(second.locator("body.seated")).to_have_count(0)


async def test_a_phone_queues_guesses_resigns_tops_up_and_starts_a_rematch(browser):
    async with party(names=["Ann", "Cy"], dice=2, pause=1) as table, serving(table.host) as phones:
        await table.start()
        page = await browser.seated(phones.url, "Bo", SMALL)
        await expect(page.locator("#prompt")).to_contain_text("You are in: you play from")
        await expect(page.locator("#clock")).to_be_empty()
        held = table.host.view.cup[0]
        await table.play(f"1x{held}")
        await tap(page, "Truth")
        await page.wait_for_function("() => localStorage.guesser === 'Bo'")
        await table.last_hand()
        await table.play("call")
        await expect(page.locator("#guess")).to_contain_text("You were right. The crowd: 0 said")

        table.host.ask(acts.Appoint("Bo"))
        await tap(page, "rematch")
        await until(lambda: table.host.view.table.number == 2 and table.host.view.table.hand.cups)
        await table.play("1x2")
        for line in ("last hand", "resign"):
            await page.locator("#open-menu").tap()
            await tap(page, line)
            await tap(page, "yes")
        await until(lambda: "Bo" not in table.game.playing and table.game.last_hand)
        await table.play("call")
        await tap(page, "top_up")
        await until(lambda: table.host.view.table.account("Bo").purse == 2000)
        await page.locator("#open-menu").tap()
        await page.locator("#tabs").get_by_text("Standings").tap()
        await expect(page.locator("#boards caption")).to_have_text(
            ["This table: 100 points a win", "Best guessers"]
        )


async def test_a_closed_table_offers_no_seat_and_teaches_no_rules(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo")
        await expect(page.locator("#centre")).to_contain_text("How to play")
        table.host.ask(acts.Close())
        await expect(page.locator("#centre")).to_have_text("Good nightRaider Dice")
