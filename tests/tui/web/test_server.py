"""The routes, against a real table on loopback."""

import json
import re

import aiohttp
import pytest

from raider_tui.net.event.watcher import Watcher
from raider_tui.net.session import connect
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table import acts
from raider_tui.tui.web.server import WebError, WebServer

from .venue import LOOPBACK, events, party, screen, until


@pytest.fixture
async def client():
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=20)) as session:
        yield session


async def test_events_has_a_spectators_state_line_for_every_change(client):
    async with party() as table, screen(table) as server:
        response = await client.get(f"{server.url}events")
        assert response.content_type == "text/event-stream"
        await table.start()
        await table.play("2x5", "call")
        lines = []
        async for name, line in events(response):
            assert (name, line["type"]) == (None, "state")
            assert (line["you"], line["cup"], line["legal"]) == (None, None, [])
            lines.append(line)
            if line["shown"]:
                break
        seqs = list(dict.fromkeys(line["seq"] for line in lines))
        assert seqs == list(range(seqs[0], seqs[-1] + 1))
        assert lines[0]["phase"] == "lobby"
        assert lines[-1]["bid"] == {"seat": "Ann", "count": 2, "face": 5}
    await response.read()  # raises unless the stream was ended properly


async def test_chat_that_is_off_is_never_sent(client):
    async with party() as table, screen(table, chat=False) as server:
        response = await client.get(f"{server.url}scenes")
        table.host.ask(acts.Say("something rude"))
        await until(lambda: any(isinstance(c.act, acts.Say) for c in table.host.recent))
        await table.start()
        await table.play("2x5")
        async for _, scene in events(response):
            assert "rude" not in json.dumps(scene)
            if "2 fives" in json.dumps(scene):
                break
        else:
            pytest.fail("The bid never came.")


async def test_both_routes_of_a_private_table_need_the_token(client):
    async with party(private=True) as table, screen(table) as server:
        root, token = re.fullmatch(r"(.*)\?k=([\w-]{20})", server.url).groups()
        for route in ("", "events"):
            for given in (None, "", token[:-1], token.swapcase(), "é", table.host.code):
                query = {} if given is None else {"k": given}
                refused = await client.get(root + route, params=query)
                assert refused.status == 403
                assert "Blacktop" not in await refused.text()
            async with client.get(root + route, params={"k": token}) as response:
                assert response.status == 200


async def test_an_open_link_never_shows_a_private_table(client):
    async with party(private=True) as table:
        source = await connect.watch(
            table.host.addresses[0], code=table.host.code, interface=LOOPBACK
        )
        watcher = Watcher(interface=LOOPBACK)
        watcher.follow(source)
        watcher.turn()
        assert watcher.source.original is source
        async with WebServer(watcher, 0, LOOPBACK) as server:
            scenes = events(await client.get(f"{server.url}scenes"))
            scene = await anext(line async for name, line in scenes if name == "scene")
        await source.leave()
    assert "table" not in scene["whole"] and "Blacktop" not in json.dumps(scene)


async def test_the_page_is_read_only_under_a_strict_policy(client):
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        policy = (await client.get(server.url)).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none';")
        assert "unsafe" not in policy
        for route in ("", "events"):
            assert (await client.post(server.url + route, data="call")).status == 405
        assert (await client.get(f"{server.url}page.py")).status == 404


async def test_a_port_that_cannot_be_used_gets_one_sentence():
    async with WebServer(Watcher(), 0, LOOPBACK) as first:
        for port, cause in ((first.port, f"Port {first.port} is in use"), (70000, "port 70000")):
            with pytest.raises(WebError, match=rf"^[^.]*{cause}[^.]*--web \d+\.$"):
                await WebServer(Watcher(), port, LOOPBACK).__aenter__()


async def test_a_broken_key_file_is_told_and_the_link_still_has_a_token():
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "web-key.json").write_text("{")
    async with WebServer(Watcher(code="k7m2qx"), 0, LOOPBACK) as server:
        assert "web-key.json" in server.notice
        assert "?k=" in server.url
