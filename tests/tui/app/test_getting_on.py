"""What the laptop's screens do to get a phone on: the Wi-Fi's code, the address, a lost seat."""

import re

import pytest
import zxingcpp

from raider_tui.net.lan.addresses import OwnAddress
from raider_tui.net.table import acts
from raider_tui.tui.commands import screens
from raider_tui.tui.commands.arguments import UsageError
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.tournament.organiser_screen import OrganiserScreen
from raider_tui.tui.tournament.venue import RunningEvent
from raider_tui.tui.web import limits, link_address, qr
from raider_tui.tui.wifi import Wifi
from tests.net.event.tournament.hall import Hall
from tests.screenshots.camera import picture
from tests.tui.web.client import Client

from .tavern import LOOPBACK, seated_at, visit
from .test_phones import ANY_PORT, any_free_port, scan, sit  # noqa: F401

JOINS = r"WIFI:T:WPA;S:Caf\;e;P:pass word;;"


async def codes(guest, wanted=2):
    """What the codes on the screen hold, over as many of their turns as it takes."""
    found = set()

    def read():
        found.update(code.text for code in zxingcpp.read_barcodes(picture(guest.app)))
        return len(found) == wanted

    await guest.until(read)
    return sorted(found)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_form_adds_a_code_that_joins_the_wifi(size, monkeypatch, tmp_path):
    monkeypatch.setattr(qr, "TURN", 0.5)
    async with visit(size=size) as ann:
        await ann.press("h")
        await ann.click("› Friends scan a code")
        await ann.press("down", *"Caf;e", "down", *"pass", "enter")
        await ann.sees("A Wi-Fi password has 8 to 64 characters")
        await ann.press("space", *"word", "enter")
        await ann.reaches("LobbyScreen")
        wifi, url = await codes(ann)
        assert wifi == JOINS and url.startswith("http://")
        assert ("1. Join" in ann.text and "2. Open" in ann.text) == (size == (120, 40))
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and b"pass word" in p.read_bytes()]


async def test_the_big_screen_shows_it_too(friends):
    host = await friends.host("TV", spectate=True)
    async with seated_at(host, "BigScreen", size=(120, 40), **ANY_PORT) as tv:
        tv.app.wifi = Wifi("Café 骰子")
        tv.app.clear_notifications()
        assert (await codes(tv))[0] == "WIFI:S:Café 骰子;;"


def test_the_flag_turns_phones_on_and_takes_its_password_from_outside(monkeypatch):
    for command in ("host", "join", "resume", "tournament"):
        assert parse([command, "--wifi", "Caf;e"]).web
    assert parse(["watch", "--wifi", "Caf;e"]).web is None
    assert parse(["join", "Blacktop", "--wifi=-x"]).target == "Blacktop"
    for name in ("", "x" * 33, "a\nb"):
        with pytest.raises(UsageError):
            parse(["host", "--wifi", name])
    monkeypatch.setattr("getpass.getpass", lambda _: "typed here")
    assert screens._with_password("Caf;e").password == "typed here"
    monkeypatch.setenv("RAIDER_WIFI_PASSWORD", "pass word")
    wifi = screens._with_password("Caf;e")
    assert wifi.code == JOINS and "pass" not in repr(wifi)
    monkeypatch.setenv("RAIDER_WIFI_PASSWORD", "short")
    with pytest.raises(UsageError, match="8 to 64"):
        screens._with_password("Caf;e")


async def test_the_lobby_offers_each_address_and_says_why_no_phone_has_come(friends, monkeypatch):
    """The server stays on loopback: only its link has the made-up addresses."""
    own = []
    monkeypatch.setattr(link_address, "described_addresses", lambda: own)
    monkeypatch.setattr("raider_tui.net.lan.addresses.only_ipv6", lambda: False)
    monkeypatch.setattr(
        "raider_tui.tui.web.server.LinkAddress", lambda _: link_address.LinkAddress(None)
    )
    monkeypatch.setattr(limits, "ADDRESS_CHECK", 0.05)
    async with seated_at(await friends.host("Ann"), size=(120, 40), **ANY_PORT) as ann:
        await ann.sees("Phones cannot join. This machine is on no network")
        assert "http://" not in ann.text
        own += [OwnAddress("192.0.2.1", "Wi-Fi"), OwnAddress("192.0.2.2", "cable")]
        await ann.sees("http://192.0.2.1:", "also at 192.0.2.2 (cable)")
        await ann.press("a", "enter")
        await ann.sees("http://192.0.2.2:", "also at 192.0.2.1 (Wi-Fi)")
        assert "mobile data" not in ann.text
        monkeypatch.setattr(limits, "UNVISITED", 0)
        await ann.sees("No phone has reached the page", "2. It is using mobile data")
        ann.app.clear_notifications()
        ann.app.controller.phones.server.address.note_call("192.0.2.2", "192.0.2.9")
        await ann.until(lambda: "mobile data" not in ann.text)


async def test_a_link_that_gives_a_seat_back_is_on_one_line_at_120_columns(friends):
    host = await friends.host("Ann", private=True)
    async with seated_at(host, size=(120, 30), **ANY_PORT) as ann:
        await sit(await scan(ann), "Bo")
        ann.app.controller.choose("give back Bo")
        await ann.reaches("LinkDialog")
        assert re.search(r"http://\S+#seat=[\w-]{12} ", ann.text)


async def test_a_request_for_a_seat_takes_one_key_on_any_screen(friends):
    host = await friends.host("Ann")
    async with seated_at(host, **ANY_PORT) as ann:
        url = await scan(ann)
        bo, cy, thief, new = clients = [Client(url, LOOPBACK) for _ in range(4)]
        await bo.enter("Bo")
        await cy.enter("Cy")
        await thief.ask("seat", {"name": "Bo"})
        await ann.sees("asks for Bo's seat back", "ctrl+y")
        await ann.press("ctrl+n")
        assert (await thief.ask("seat", {"name": "Bo"}))[0] == 403
        await ann.until(lambda: "seat back" not in ann.text)
        await new.ask("seat", {"name": "Cy"})
        host.ask(acts.Start())
        await ann.reaches("GameScreen")
        await ann.sees("asks for Cy's seat back")
        await ann.until(lambda: ann.app.takes_keys)
        await ann.press("ctrl+y")
        assert "only between hands" in (await new.ask("seat", {"name": "Cy"}))[1]["waiting"]
        for client in clients:
            await client.close()


async def test_an_organisers_screen_shows_both_codes_and_answers_a_request(monkeypatch):
    async with Hall(monkeypatch) as hall, visit(size=(120, 50)) as desk:
        venue = RunningEvent(await hall.open())
        url = (await venue.serve_phones(0)).url
        desk.app.wifi = Wifi("Caf;e", "pass word")
        await desk.app.push_screen(OrganiserScreen(venue))
        assert await codes(desk) == [JOINS, url]
        bo, cy, new = clients = [Client(url, LOOPBACK) for _ in range(3)]
        await bo.enter("Bo")
        await cy.enter("Cy")
        await new.ask("seat", {"name": "Bo"})
        await desk.sees("asks for Bo's seat back")
        await desk.press("ctrl+y")
        await new.enter("Bo")
        for client in clients:
            await client.close()
