"""The page for someone who has never played, on a phone of any size or age."""

import os
import re
import time

import pytest
from playwright.async_api import expect

from raider_tui.net.event.watcher import Watcher
from raider_tui.net.keys import Identity
from raider_tui.net.table import acts
from raider_tui.tui.web.page import load_page
from raider_tui.tui.web.server import WebServer

from .browser import ESSENTIALS, IPHONE, READY, SEATS, misfits, serious_faults, tap
from .page_states import CROWDED, EIGHT, SIZES, Table, show, states
from .venue import LOOPBACK, party, serving, until

AUDITED = ("lobby", "lesson, to raise or call", "verdict of three", "a lower raise", "a break")
# Notes each buzz and each note, and holds the sound back until a tap, as a phone does.
EARS = """
window.heard = {buzzes: [], notes: 0};
navigator.vibrate = (pattern) => heard.buzzes.push(pattern.length);
window.AudioContext = class extends AudioContext {
  state = "suspended";
  async resume() { this.state = "running"; }
  createOscillator() { heard.notes += 1; return super.createOscillator(); }
};
"""
TURN, SEATED = 3, 5  # the lengths of their buzzes
AWAKE = "() => !document.querySelector('#awake').paused"


@pytest.fixture
async def blank(browser):
    """A page that is live, and to which a test gives its scenes."""
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        page = await browser.phone(server.url, IPHONE)
        await page.locator("body.live").wait_for()
        await page.route("**/sealed*", lambda route: route.abort())
        yield page


async def test_each_state_keeps_its_buttons_and_its_verdict_in_view_at_each_size(blank):
    scenes = dict(states())
    for width, height in SIZES:
        await blank.set_viewport_size({"width": width, "height": height})
        for name, scene in scenes.items():
            await show(blank, scene)
            wanted = ESSENTIALS if name == CROWDED else ESSENTIALS + SEATS
            assert await misfits(blank, wanted) == [], (name, width, height)
            if "seat" in scene:
                assert await blank.get_by_label("How to play").is_visible()
    await show(blank, scenes["beaten by a bot"])
    await expect(blank.locator(".winner")).to_have_text("Mags wins")
    for name in AUDITED:
        await show(blank, scenes[name])
        await expect(blank.locator("#play [aria-disabled=true].plain")).to_have_count(0)
        await expect(blank.locator(".settling")).to_have_count(0)
        assert await serious_faults(blank) == [], name


async def test_a_break_shows_the_cut_and_a_toast_leaves_the_names_clear(blank):
    scene = dict(states())["a break"]
    scene["boards"][0]["note"] = "The top 6 go to the final. You are 1 place below the cut."
    await show(blank, scene)
    await expect(blank.locator("#aside")).to_contain_text("below the cut")
    assert await misfits(blank, ["#aside p", "#aside button", "#centre > *"]) == []
    await show(blank, Table(seats=EIGHT).after("cast").scene())
    await blank.evaluate("toast('You have the remote: it is in the menu, at the top right.')")
    toast, seats = [await blank.locator(each).bounding_box() for each in ("#toast", "#seats")]
    assert toast["y"] + toast["height"] <= seats["y"]


async def test_a_bid_the_buttons_and_a_verdict_say_what_they_mean(blank):
    table = Table("dudo").after("cast", "4x6")
    await show(blank, table.scene())
    await expect(blank.locator("#centre")).to_contain_text("Ann claims at least")
    await expect(blank.locator("#centre")).to_contain_text("4 sixes among all 15 dice, counting")
    await expect(blank.locator("[data-key=call]")).to_have_text("Dudo!call it a lierisk a die")
    await expect(blank.locator(".why")).to_have_text("2 ones beats 4 sixes: ones need half as many")

    await show(blank, table.after("15x6", "call").scene())
    said = "You bid 15 sixes, and Cy called it a lie. There were"
    await expect(blank.locator("#last.bad")).to_contain_text(said)
    await expect(blank.locator(".stamp.bad")).to_have_text("A lie")
    await expect(blank.locator(".seat", has_text="You")).to_have_text("Youlost a die")
    await show(blank, table.after("cast").scene())
    await expect(blank.locator("#last.bad")).to_contain_text(f"Last hand: {said}")
    await show(blank, table.after("1x2").scene())
    await expect(blank.locator("#last")).to_be_hidden()

    cup = Table("cup", opener="Bo").after("cast")
    await show(blank, cup.scene())
    await expect(blank.locator(".chance")).to_contain_text("your cup holds it")
    for moves, where, words in (
        (["1x2"], "#prompt", "The others may call"),
        (["wait", "take", "1x3"], "#actions", "if you are wrongor let it pass"),
        (["wait", "take", "1x4"], "#prompt", "Call now, or wait to take the cup"),
        (["call"], "#cup", "The cup is on the table"),
    ):
        await show(blank, cup.after(*moves).scene())
        await expect(blank.locator(where)).to_contain_text(words)
    opening = Table("dudo", opener="Bo", dice=1).after("cast")
    await show(blank, opening.scene())
    face = f"[data-key='face {max(*opening.rig.cup('Bo'), 2)}']"
    await expect(blank.locator(face)).to_have_attribute("aria-pressed", "true")
    await expect(blank.locator(".why")).to_have_text("Ones are wild, so no hand opens on them")


async def test_after_a_game_a_seat_sees_its_own_row_and_who_may_start(blank):
    table = Table(seats=EIGHT, dice=1)
    table.rig.play_out("Gus")
    scene = table.scene()
    scene["seat"]["rating"] = "Your rating against bots: 1014 (+14), for coming 2nd of 3."
    await show(blank, scene)
    await expect(blank.locator("#aside caption")).to_have_text("This table: 100 points a win")
    await expect(blank.locator("#aside .mine")).to_contain_text("Bo")
    assert await misfits(blank, ["#aside .mine td"]) == []
    assert scene["seat"]["offer"]["prompt"]["text"] == "Ann can start a rematch."
    assert scene["wait"]["text"] == "The next game can start at any moment."


def test_a_verdict_stays_through_the_others_moves():
    table = Table(opener="Cy").after("cast", "18x6", "call", "cast", "1x2", "1x3")
    assert table.scene()["last"]["text"].startswith("Cy bid 18 sixes, and Ann called it a lie.")


async def test_a_phone_that_falls_behind_a_reveal_goes_straight_to_its_verdict(blank):
    table = Table().after("cast", "2x3")
    await show(blank, table.scene())
    await blank.clock.install()
    await blank.clock.pause_at(time.time() + 1)
    await show(blank, table.after("call").scene(), "changed")
    assert await blank.locator(".stamp, #last:visible").count() == 0
    await blank.clock.fast_forward(3000)  # each timer that is due fires only once
    assert await blank.locator(".stamp, #last:visible").count() == 2


async def test_names_are_kept_from_a_browsers_translation(blank):
    names = ("Rose", "Bo", "Will (2)")
    await show(blank, Table(seats=names).after("cast", "2x3", "2x4", "call").scene())
    translated = await blank.evaluate("""() => {
      const texts = document.createTreeWalker(document.body.children.play, NodeFilter.SHOW_TEXT);
      let all = "";
      while (texts.nextNode()) {
        if (texts.currentNode.parentElement.translate) all += ` ${texts.currentNode.data}`;
      }
      return all;
    }""")
    assert "called it a lie" in translated
    assert not [name for name in names if name in translated]


async def test_a_newcomer_gets_a_lesson_once_and_it_gives_way_to_the_game(browser):
    async with party("dudo", ["Ann"], calza="off") as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo", IPHONE, newcomer=True)
        await expect(page.locator("#guide h2")).to_have_text("Dudo")
        await expect(page.locator("#heading")).to_have_text("PracticeYou are in. Ann will start")
        await tap(page, "next")
        await expect(page.locator("#guide h2")).to_have_text("Ones are wild")
        await page.get_by_role("button", name="Skip").tap()
        await expect(page.locator("#waiting")).to_contain_text("can start at any moment")
        await expect(page.locator(".primer")).to_be_visible()
        await expect(page.locator(".primer")).not_to_contain_text("calza")

        await page.reload()
        await tap(page, "practise game")
        await page.locator(f"#actions {READY}[data-key=bid]").wait_for()
        assert await page.locator("#guide").is_hidden()
        await table.start()
        await expect(page.locator("h1")).to_have_text("Blacktop")
        await expect(page.locator("#prompt")).to_have_text("Ann's turn")
        assert table.game.history == ()


async def test_back_closes_the_panel_and_the_rules_stay_open_on_a_turn(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo", IPHONE)
        await table.start()
        entries = await page.evaluate("history.length")
        for close in (page.locator("#close-sheet").tap, page.go_back):
            await page.locator("#open-menu").tap()
            await close()
            await expect(page.locator("#sheet")).to_be_hidden()
            await page.wait_for_function("() => !history.state")
            await expect(page.locator("#cup")).to_be_visible()
        assert await page.evaluate("history.length") == entries + 1

        await page.get_by_label("How to play").tap()
        await table.play("1x2")
        await expect(page.locator("#close-sheet")).to_contain_text("Your turn")
        await expect(page.locator("#rules")).to_be_visible()
        await expect(page.locator("#rules")).to_contain_text("duel")


async def test_a_watcher_who_reloads_still_watches_with_their_guess_marked(browser):
    async with party() as table, serving(table.host) as phones:
        page = await browser.phone(phones.url)
        await page.locator("#just-watch").tap()
        await table.start()
        await table.play("1x2")
        await tap(page, "Bluff")
        await page.wait_for_function("() => localStorage.guessed?.includes('false')")
        await page.reload()
        await expect(page.locator("[data-key=Bluff]")).to_have_attribute("aria-pressed", "true")
        await expect(page.locator("#entry")).to_be_hidden()


async def test_it_rings_for_a_seat_and_a_turn_after_a_reload_and_stays_awake(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        table.players["Cy"] = await table.host.add_guest(Identity("Cy", os.urandom(32)))
        page = await browser.seated(phones.url, "Bo")
        await page.add_init_script(EARS)
        await page.reload()
        await expect(page.locator("#silenced")).to_be_visible()
        await table.start()
        await page.wait_for_function("() => heard.buzzes.length")
        assert await page.evaluate("heard") == {"buzzes": [SEATED], "notes": 0}

        await page.reload()
        await page.wait_for_function(AWAKE)
        await page.locator("#silenced").wait_for()
        await page.locator("#felt").tap()
        await expect(page.locator("#silenced")).to_be_hidden()
        await table.play("1x2", "1x3")
        await page.wait_for_function("() => heard.buzzes.length")
        assert await page.evaluate("heard") == {"buzzes": [TURN], "notes": 2}

        await page.locator("#open-menu").tap()
        await tap(page, "sleepy")
        assert not await page.evaluate(AWAKE)
        await tap(page, "sleepy")
        await page.wait_for_function(AWAKE)
        await page.wait_for_function("() => document.querySelector('#awake').currentTime > 0")
        table.host.ask(acts.Close())
        await until(lambda: table.host.view.table.closed)
        await page.wait_for_function(f"() => !({AWAKE})()")


async def test_an_entrant_is_told_the_wait_and_rung_once_for_their_table(blank):
    scenes = dict(states())
    await blank.evaluate(f"{EARS}; 0")
    for name, words in (
        ("a round without a table", "then you play in round 2. The round ends in "),
        ("free at a night", "usually within a minute"),
    ):
        await show(blank, scenes[name])
        await expect(blank.locator("#waiting")).to_contain_text(words)
        await expect(blank.locator("#waiting")).to_contain_text("Practice hand")
    assert await blank.evaluate("heard.buzzes") == []
    seated = {**scenes["another's turn of three"], "event": scenes["a break"]["event"]}
    for _ in range(2):
        await show(blank, seated)
    assert await blank.evaluate("heard.buzzes") == [SEATED]


async def test_the_form_is_drawn_before_any_stream_opens_and_holds_names_as_text(browser):
    name = '"><b>&amp;'
    async with party(names=[name]) as table, serving(table.host) as phones:
        page = await browser.phone("about:blank")
        await page.route(re.compile(r"\d/scenes"), lambda route: route.abort())
        await page.goto(phones.url.replace(LOOPBACK, "laptop.lan"))
        await expect(page.locator("#entry-about")).to_have_text(f"At the table: {name}")
        await page.locator("#name").fill("Bo")
        await page.locator("#enter").tap()
        await expect(page.locator("body.seated.live")).to_be_visible()


@pytest.mark.parametrize("too_old", ["a method", "the syntax"])
async def test_a_browser_that_is_too_old_is_told_so(browser, too_old):
    async def misread(route):
        html = load_page().html.decode().replace("?.", "?#")
        await route.fulfill(body=html, content_type="text/html")

    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        page = await browser.phone(server.url)
        await expect(page.locator("#too-old")).to_be_hidden()
        if too_old == "a method":
            await page.add_init_script("delete Element.prototype.replaceChildren")
        else:
            await page.route(page.url, misread)
        await page.reload()
        shown = await page.locator("body").inner_text()
        assert shown.startswith("This browser is too old") and "Connecting" not in shown
    browser.faults.pop()
