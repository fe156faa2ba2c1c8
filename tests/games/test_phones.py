"""Real processes and real browsers on a sealed LAN."""

import asyncio

import pytest
from playwright.async_api import expect

from raider_tui.engine.games import GAMES
from tests.tui.web.browser import (
    SIDEWAYS,
    SMALL,
    USUAL,
    need,
    own_cup,
    play_by_taps,
    tap,
)

from .browsers import browser_on, cut_off, frozen, link_of, phones_turn, wait
from .company import hosted_without, rule_flags

SHORT = {"raider": {"dice": 2}, "cup": {"rounds": 2, "window": 1}, "dudo": {"dice": 1}}


async def to_the_phones_turn(ann, page):
    """Ann opens, and the phone is next. Returns its cup."""
    ann.type("start")
    ann.type((await wait(ann, lambda state: state["legal"]))["legal"][0])
    await expect(page.locator("[data-key=bid]")).to_be_enabled()
    return await own_cup(page)


async def finish(players, pages):
    for player in players:
        player.play_on()
    taps = await asyncio.gather(
        *(play_by_taps(page, lambda: players[0].state["phase"] == "over") for page in pages)
    )
    end = players[0].state
    for page in pages:
        headline = await page.locator(".winner").inner_text()
        me = await page.evaluate("localStorage.name")
        assert all(("You" if name == me else name) in headline for name in end["winners"])
    return taps


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game_by_taps_at_three_sizes_with_a_terminal(make_lan, game):
    lan = make_lan(2)
    ann = lan.start(1, "host", "--name", "Ann", "--web", "--game", game, *rule_flags(**SHORT[game]))
    url = link_of(ann)
    assert url == f"http://{lan.ip(1)}:8047/"
    async with browser_on(lan, 2) as browser:
        sizes = {"Bo": SMALL, "Cy": USUAL, "Di": SIDEWAYS}
        pages = [await browser.seated(url, name, size) for name, size in sizes.items()]
        assert not await pages[0].evaluate("isSecureContext")
        ann.type("start")
        assert any(await finish([ann], pages))
        assert all(asked.startswith(url) for asked in browser.asked)


async def test_the_laptop_gets_a_new_address_on_a_phones_turn_and_it_loses_no_die(make_lan):
    lan = make_lan(3)
    rules = rule_flags(opener="Bo", clock=60, grace=1)
    ann = lan.start(1, "host", "--name", "Ann", "--web", *rules)
    async with browser_on(lan, 2, also=[lan.ip(9)]) as browser:
        page = await browser.seated(link_of(ann), "Bo")
        cy = lan.start(3, "join", lan.ip(1), "--name", "Cy")
        await wait(ann, lambda state: len(state["seats"]) == 3)
        ann.type("start")
        cup, dice = await own_cup(page), (await wait(ann, lambda state: state["turn"]))["dice"]
        lan.readdress(1, 9)
        url = ann.saw(lambda line: lan.ip(9) in line["url"], kind="web")["url"]
        await expect(page.locator("#trouble")).to_contain_text("Your seat code is")
        ann.type("say moved")
        await asyncio.to_thread(cy.saw, bool, kind="chat")  # so most of the room is in touch
        await wait(ann, lambda state: state["members"]["Bo"]["presence"] == "dropped")
        await wait(ann, lambda state: state["seconds_left"] is None)
        await page.goto(url)
        await page.get_by_role("button", name="Back to my seat").tap()
        assert await own_cup(page) == cup
        await tap(page, "bid")
        assert (await wait(ann, lambda state: state["bid"]))["dice"] == dice


async def test_the_serving_laptop_is_killed_in_mid_hand_and_started_again(make_lan):
    lan = make_lan(2)
    ann = lan.start(1, "host", "--name", "Ann", "--web", *rule_flags(dice=2, opener="Ann"))
    async with browser_on(lan, 2) as browser:
        page = await browser.seated(link_of(ann), "Bo")
        cup = await to_the_phones_turn(ann, page)
        before = ann.state
        ann.kill()
        await expect(page.locator("#link")).to_have_text("Reconnecting")
        lan.readdress(2, 22)  # and the phone comes back with another address
        ann = lan.start(1, "resume", "--name", "Ann")
        await expect(page.locator("[data-key=bid]")).to_be_enabled(timeout=90_000)
        assert await own_cup(page) == cup
        assert (ann.state["cup"], ann.state["moves"]) == (before["cup"], before["moves"])
        await tap(page, "call")
        shown = await asyncio.to_thread(ann.saw, lambda state: state["shown"])
        assert sorted(shown["shown"]["Bo"]) == cup
        await finish([ann], [page])


async def test_the_host_is_killed_while_another_laptop_serves_the_phones(make_lan):
    lan = make_lan(4)
    # The browser starts first: that can starve a host for long enough to lose it the table.
    async with browser_on(lan, 4) as browser:
        ann = lan.start(1, "host", "--name", "Ann", *rule_flags(dice=2, opener="Bo", grace=5))
        ann.wait()
        cy = lan.start(3, "join", "--name", "Cy")
        cy.wait()
        bo = lan.start(2, "join", "--name", "Bo", "--web")
        ann.wait(lambda state: len(state["seats"]) == 3)
        page = await browser.seated(link_of(bo), "Di")
        ann.type("start")
        bo.type((await wait(bo, lambda state: state["legal"]))["legal"][0])
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        cup = await own_cup(page)
        assert bo.state["host"] == "Ann"
        ann.kill()
        await wait(bo, hosted_without("Ann"))
        await expect(page.locator(".seat", has_text="Ann")).to_contain_text("offline")
        assert await own_cup(page) == cup
        await tap(page, "call")
        shown = await asyncio.to_thread(cy.saw, lambda state: state["shown"])
        assert sorted(shown["shown"]["Di"]) == cup
        await finish([bo, cy], [page])


def test_a_whole_game_in_webkit(make_lan):
    need("WebKit")
    lan = make_lan(2)
    ann = lan.start(1, "host", "--name", "Ann", "--web", "--start-at", 2, *rule_flags(dice=2))
    ann.play_on()
    script = "from tests.tui.web.webkit import main; main()"
    end = lan.python(2, script, link_of(ann)).saw(bool, kind="played", seconds=240)
    winner = ann.wait(lambda state: state["winner"])["winner"]
    assert end["headline"] == ("You win" if winner == "Bo" else "Ann wins")
    assert end["clicks"] and end["misfits"] == [] and end["kept_seat"]


async def test_t7_a_frozen_page_and_a_cut_off_page_are_absent_and_come_back_with_their_time(
    make_lan,
):
    async with phones_turn(make_lan(3)) as turn:
        for trouble in (frozen, cut_off):
            had = await turn.seconds_left()
            async with trouble(turn):
                await turn.shown_absent()
                await expect(turn.other.locator("#prompt")).to_contain_text("Waiting for Bo")
                await expect(turn.other.locator("#clock")).to_contain_text(":")
            # Had its clock run on until it was missed, it would have lost 3 to 5 seconds.
            assert had - 2 < await turn.shown_back() <= had + 2
        assert not turn.ann.state["moves"]
        await tap(turn.page, "bid")
        await wait(turn.ann, lambda state: state["moves"])


def test_a_programs_seat_outlasts_a_stop_in_the_lobby_and_its_dead_stream_is_noticed(make_lan):
    def bo_is(presence):
        return lambda state: state["members"].get("Bo", {}).get("presence") == presence

    lan = make_lan(2)
    ann = lan.start(1, "host", "--name", "Ann", "--web")
    crowd = "import runpy; runpy.run_module('tests.games.phone_crowd', run_name='__main__')"
    lan.python(2, crowd, link_of(ann), "Bo").saw(bool, kind="entered")
    ann.kill()
    ann = lan.start(1, "resume", "--name", "Ann")
    assert ann.wait(bo_is("here"))["seats"] == ["Ann", "Bo"]
    lan.machines[1].filter(f"ip saddr {lan.ip(2)} drop")
    ann.wait(bo_is("dropped"), seconds=30)  # the system would keep its stream for a minute
    lan.machines[1].filter()
    ann.wait(bo_is("here"))


async def test_a_guess_still_counts_after_the_laptop_is_killed(make_lan):
    lan = make_lan(2)
    ann = lan.start(1, "host", "--name", "Ann", "--web", *rule_flags(opener="Ann", pause=1))
    async with browser_on(lan, 2) as browser:
        bo, eve = await browser.seated(link_of(ann), "Bo"), await browser.phone(link_of(ann))
        await eve.locator("#just-watch").tap()
        await eve.locator("#tabs").get_by_text("Standings").tap()
        await eve.locator("#guesser-name").fill("Eve")
        await eve.keyboard.press("Enter")
        ann.type("start")
        ann.type(f"1x{(await wait(ann, lambda state: state['legal']))['cup'][0]}")
        await tap(eve, "Truth")
        await expect(eve.locator("#guess")).to_contain_text("It counts")
        ann.kill()
        await expect(eve.locator("#link")).to_have_text("Reconnecting")
        # Under its new key, its first request is a hello, and its second the guess.
        async with eve.expect_response(lambda response: response.url.count("&n=2"), timeout=90_000):
            lan.start(1, "resume", "--name", "Ann")
        await tap(bo, "call")
        await expect(eve.locator("#boards")).to_contain_text("Eve1 of 1")
