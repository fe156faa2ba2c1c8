"""Phones at the terminal's table. Each is an HTTP client on loopback, and scans the real screen."""

from contextlib import asynccontextmanager

import aiohttp
import pytest
import zxingcpp

from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.app.destination import Serving
from raider_tui.tui.app.dialogs.interruptions import interruption
from raider_tui.tui.present import countdown
from tests.net.simulation.party import Party
from tests.screenshots.camera import picture
from tests.tui.web.client import Client

from .tavern import LOOPBACK, seated_at, visit

ANY_PORT = {"serving": Serving(0), "reduced_motion": True}


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr("raider_tui.tui.web.server._usual_ports", lambda: [0])


async def scan(guest):
    """The link in the QR code on the screen, once there is one."""
    found = []

    def read():
        found[:] = zxingcpp.read_barcodes(picture(guest.app)) if "▀▀▀" in guest.text else []
        return found

    await guest.until(read)
    return found[0].text


async def sit(url, name):
    site, _, key = url.partition("?")
    async with aiohttp.ClientSession() as phone:
        answer = await phone.post(f"{site}seat?{key}", json={"name": name})
        assert answer.status == 201, await answer.text()


@pytest.mark.parametrize("private", [False, True])
async def test_the_lobbys_code_seats_a_phone_in_the_smallest_window(friends, private):
    async with seated_at(await friends.host("Ann", private=private), **ANY_PORT) as ann:
        url = await scan(ann)
        await ann.sees(url, "raider-tui join", "Start")
        await sit(url, "Zoë")
        await ann.sees("Zoë phone via Ann")


async def test_phones_are_turned_on_from_the_form():
    async with visit() as ann:
        await ann.press("h")
        await ann.click("› Friends scan a code")
        await ann.press("enter")
        await sit(await scan(ann), "Zoë")


async def test_phones_are_turned_on_and_off_in_a_running_game_and_a_seat_is_given_back(friends):
    bo = await friends.host(bots=1)
    async with seated_at(await friends.join("Ann", bo), reduced_motion=True) as ann:
        await ann.sees("Let friends play on their phones")
        bo.ask(acts.Start())
        await ann.reaches("GameScreen")
        await ann.press("m", "w")
        await ann.reaches("LinkDialog")
        url = await scan(ann)
        await sit(url, "Zoë")
        await ann.until(lambda: bo.view.table.members.get("Zoë"))
        assert bo.view.table.members["Zoë"].at == "Ann"
        await ann.press("escape", "m")
        await ann.sees(f"On a phone: {url}")
        await ann.press("w")
        await ann.until(lambda: bo.view.table.members["Zoë"].presence == "dropped")
        await ann.click("Give a seat back")
        await ann.sees("Zoë offline")
        await ann.press("enter")
        await ann.sees("Show this to Zoë alone")
        assert (await scan(ann)).startswith(f"{url}#seat=")
        await ann.press("escape", "m", "w")
        await ann.click("Turn phones off")
        await ann.sees("Zoë will leave the table")
        await ann.press("y")
        await ann.until(lambda: not bo.view.table.members["Zoë"].at_table)


async def test_a_host_without_a_seat_shows_the_big_screen_and_starts_from_it(friends):
    host = await friends.host("TV", spectate=True)
    async with seated_at(host, "BigScreen", size=(120, 40), **ANY_PORT) as tv:
        tv.app.clear_notifications()
        url = await scan(tv)
        for name in ("Bo", "Cy"):
            await sit(url, name)
        (await friends.join("Di", host)).ask(acts.Ask("start"))
        await tv.sees("Di asks for a game")
        await tv.press("enter", "enter")
        await tv.until(lambda: tv.table.running)
        assert tv.table.members["TV"].role == "watching"
        await tv.press("q")
        await tv.reaches("GameScreen")
        await tv.press("enter", "m", "e")
        await tv.reaches("BigScreen")
        assert tv.table.members["TV"].role == "watching"


@asynccontextmanager
async def tv_with_phones(friends):
    """The TV's keyboard, Bo's phone, and what that phone is shown."""
    host = await friends.host("TV", spectate=True, rules={"grace": 600})
    async with seated_at(host, "BigScreen", **ANY_PORT) as tv:
        await tv.until(lambda: tv.app.controller.phones.url)
        url = tv.app.controller.phones.url
        tv.app.controller.phones.server.remote.take_back()  # so that Bo must ask, as anyone may
        bo = Client(url, LOOPBACK)
        friends.push_async_callback(bo.close)
        page = await (await bo.sit("Bo")).read("/scenes")
        await page.shows(lambda scene: scene["lobby"]["starter"] == "Waiting for company")
        assert buttons(page.scene) == {} and "All here?" not in tv.words
        await sit(url, "Cy")
        await page.shows(buttons)
        yield tv, bo, page


def buttons(scene):
    return {each["label"]: each["typed"] for each in scene["seat"]["offer"].get("actions", [])}


async def test_a_phone_starts_each_game_at_a_tv_that_nobody_attends(friends, monkeypatch):
    monkeypatch.setattr(countdown, "SECONDS", 0)
    async with tv_with_phones(friends) as (tv, bo, page):
        for number in (1, 2):
            await tv.sees("All here? Press enter, or tap Start on a phone.")
            await page.shows(lambda scene: "Start" in buttons(scene))
            await bo.do(buttons(page.scene)["Start"])
            await tv.until(lambda n=number: tv.table.number == n and tv.table.in_hand)
            await bo.do("resign")


async def test_the_tv_counts_down_with_the_phones_and_escape_refuses(friends, monkeypatch):
    monkeypatch.setattr(countdown, "SECONDS", 300)
    async with tv_with_phones(friends) as (tv, bo, page):
        await bo.do("ask to start")
        await tv.sees("Bo asks for a game: play starts in 29", "Esc: no.")
        await page.shows(lambda scene: scene["table"]["status"] == "You start the game")
        assert page.scene["table"]["clock"]["seconds"] == 300
        await tv.press("escape")
        await tv.until(lambda: not tv.table.petition)
        assert not tv.table.running


@pytest.mark.parametrize("key", ["escape", "q"], ids=["in the menu", "in the lobby"])
async def test_someone_at_the_tvs_keyboard_has_all_of_grace_to_answer(friends, monkeypatch, key):
    monkeypatch.setattr(countdown, "SECONDS", 0)
    async with tv_with_phones(friends) as (tv, bo, page):
        await tv.press(key)
        await page.shows(lambda scene: scene["lobby"]["starter"] == "TV will start")
        assert buttons(page.scene) == {}
        await bo.do("ask to start")
        await page.shows(lambda scene: scene["table"]["status"])
        table = page.scene["table"]
        assert table["status"] == "You ask for a game. Play starts unless TV refuses."
        assert table["clock"]["seconds"] == 600


async def test_a_resumed_table_serves_its_phones_again_unasked(friends):
    host = await friends.host("Ann", rules={"opener": "Ann"})
    async with seated_at(host, **ANY_PORT) as ann:
        url = await scan(ann)
        await sit(url, "Zoë")
        await ann.press("enter")
        await ann.until(lambda: ann.view.legal)
        await ann.press("q")
        await ann.sees("Zoë cannot play until this laptop is back")
    async with visit(lambda name: connect.resume(name, interface=LOOPBACK)) as ann:
        await ann.until(lambda: ann.app.controller and ann.app.controller.phones.actor().phones)
        assert ann.app.controller.phones.url == url


@asynccontextmanager
async def serving_zoe(friends, **rules):
    """Ann's keyboard in a game with Bo's laptop, and Zoë's phone on hers."""
    host = await friends.host("Ann", rules={"opener": "Ann", **rules})
    await friends.join("Bo", host)
    async with seated_at(host, **ANY_PORT) as ann:
        await sit(await scan(ann), "Zoë")
        await ann.press("enter")
        await ann.until(lambda: ann.view.legal)
        yield ann


async def test_finding_another_table_says_first_what_it_does_to_the_phones(friends):
    async with serving_zoe(friends) as ann:
        source = ann.app.controller.source
        source.ask(acts.Resign())
        await ann.until(lambda: "Ann" in ann.table.game.leaving or not ann.table.in_game("Ann"))
        ann.app.controller.choose("another")
        await ann.sees("Zoë cannot play until this laptop is back", "they may lose this game")
        assert not ann.table.members["Zoë"].quit
        await ann.click("Leave anyway")
        await ann.reaches("HomeScreen")
        assert source.ended.is_set()


def test_being_out_does_not_promise_that_this_laptops_phones_play_on():
    party = Party(people=3, dice=1)
    party.add_guest("Zoë", at="Ann")
    party.start().play("Ann: 4x6", "Bo: call")
    party.next_turn()
    party.play("Bo: 3x6", "Cy: call")
    party.next_turn()
    about = {name: interruption(party[name].view).choices[-1].about for name in ("Ann", "Bo")}
    assert about == {"Ann": "That cuts off this laptop's phones.", "Bo": "The others play on."}


async def test_ctrl_c_warns_once_while_phones_depend_on_this_laptop(friends):
    async with serving_zoe(friends) as ann:
        await ann.press("ctrl+c")
        await ann.sees("Press that again to quit", "Zoë cannot play until")
        assert not ann.app.last_words
        await ann.press("ctrl+c")
    assert ann.app.last_words.startswith("Zoë cannot play until this laptop is back")


async def test_a_tv_that_left_while_a_laptop_played_resumes_as_the_big_screen(friends):
    host = await friends.host("TV", spectate=True)
    bo = await friends.join("Bo", host)
    async with seated_at(host, "BigScreen", **ANY_PORT) as tv:
        await tv.until(lambda: tv.app.controller.phones.url)
        await sit(tv.app.controller.phones.url, "Zoë")
        await tv.press("enter")
        await tv.until(lambda: bo.view.cup)
    async with visit(lambda _: connect.resume("TV", interface=LOOPBACK)) as tv:
        await tv.reaches("BigScreen")
        await tv.until(lambda: not bo.view.table.members["Zoë"].quit)
        assert bo.view.table.members["TV"].role == "watching"


async def test_a_port_in_use_is_explained_and_the_table_stays_open(friends):
    host = await friends.host("Ann")
    taken = int(host.addresses[0].rpartition(":")[2])
    async with seated_at(host, serving=Serving(taken)) as ann:
        await ann.sees("Phones cannot join", "Seats · 1 of 8")
