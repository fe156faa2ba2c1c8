"""Bad requests, other sites, and the limits on one phone."""

import sys

import pytest

from raider_tui.net.table import acts
from raider_tui.tui.web import limits

from .venue import party, serving, until

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="It has one loopback address.")
ONE = "127.0.0.1"


@pytest.fixture
async def hosted():
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        yield table, phones.url


def members(table):
    return [member.name for member in table.host.view.table.people]


async def test_another_site_and_a_foreign_host_are_refused_on_every_route(hosted, phone):
    table, url = hosted
    bo = await phone(url).sit("Bo")
    own = f"http://{bo.url.host}:{bo.url.port}"
    foreign = [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": f"http://{bo.url.host}:{bo.url.port + 1}"},
        {"Host": "evil.example"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Host": f"{bo.url.host}.evil.example:{bo.url.port}"},
        {"Host": "["},
    ]
    seq = table.host.view.seq
    for headers in foreign:
        for path in ("/seat", "/seat/line", "/sealed", "/sealed/key"):
            assert (await bo.post(path, data="quit", headers=headers))[0] == 403
        for path in ("/", "/events", "/scenes", "/seat/events", "/sealed/scenes"):
            async with bo.request("GET", path, headers) as response:
                assert response.status == 403
    assert (await bo.post("/seat/line", headers={"Sec-Fetch-Site": "cross-site"}))[0] == 403
    assert table.host.view.seq == seq
    for headers in ({"Origin": own}, {"Host": "annpc.local:1", "Origin": "http://annpc.local:1"}):
        assert (await bo.post("/seat/line", data="table", headers=headers))[0] == 200


async def test_a_body_that_is_wrong_or_too_long_is_refused(hosted, phone):
    table, url = hosted
    bo = phone(url)
    bodies = [
        b"",
        b"Bo",
        b"[]",
        b"{}",
        b'{"name": 3}',
        b"\xff",
        b"[" * 4000,
        b'{"name": "\\ud800"}',
    ]
    for body in (*bodies, b'{"name": "\\u202e\\u0007"}', b'{"name": "%b"}' % (b"x" * 17)):
        assert (await bo.post("/seat", data=body))[0] == 400

    async def endless():
        for _ in range(3):
            yield b"x" * limits.BODY

    await bo.sit("Bo")
    for path in ("/seat", "/seat/line", "/sealed", "/sealed/key"):
        assert (await bo.post(path, data=b"x" * (limits.BODY + 1)))[0] == 413
        assert (await bo.post(path, data=endless()))[0] == 413
    assert (await bo.type("say " + "x" * 201))[0] == 409
    assert (await bo.post("/nowhere"))[0] == 404
    assert members(table) == ["Ann", "Bo"]


@many_addresses
async def test_one_address_cannot_fill_the_table(hosted, phone):
    table, url = hosted
    table.host.ask(acts.Sit(False))
    for number in range(limits.SEATS_PER_ADDRESS_AT_A_TABLE):
        await phone(url, ONE).sit(f"Greedy {number}")
    notices = []
    table.host.subscribe(lambda update: update.notice and notices.append(update.notice))
    for _ in range(2):
        assert (await phone(url, ONE).refused("More"))[0] == 429
    assert [each.partition(":")[0] for each in notices] == [f"A phone at {ONE} was turned away"]
    await phone(url).sit("Bo")
    await phone(url).sit("Cy")
    await phone(url).sit("Di")
    assert table.host.view.table.names("queued") == ["Di"]


@many_addresses
async def test_an_address_with_several_seats_cannot_take_the_last(hosted, phone):
    table, url = hosted
    for number in range(3):
        table.host.ask(acts.AddBot())
        await phone(url, ONE).sit(f"Greedy {number}")
    assert (await phone(url, ONE).refused("More"))[0] == 429
    await phone(url).sit("Bo")


@pytest.mark.parametrize("limit", ["SEATS", "SEATS_PER_ADDRESS"])
async def test_a_laptop_and_an_address_seat_only_so_many(hosted, phone, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    bo = await phone(hosted[1], ONE).sit("Bo")
    assert (await phone(hosted[1], ONE).refused("Cy"))[0] == 429
    await bo.do("quit")
    await phone(hosted[1], ONE).sit("Cy")


@many_addresses
async def test_a_removed_phone_stays_out_until_it_is_let_back(hosted, phone):
    table, url = hosted
    bo = await phone(url, ONE).sit("Bo")
    table.host.ask(acts.Remove("Bo"))
    await until(lambda: members(table) == ["Ann"])
    assert (await bo.type("say hi"))[0] == 409
    for client, name in ((bo, "Bo"), (bo, "Bob"), (phone(url, ONE), "Bob")):
        assert (await client.refused(name))[0] == 403
    await phone(url).sit("Cy")
    table.host.ask(acts.Readmit("Bo"))
    await until(lambda: table.host.view.table.members["Bo"].role == "left")
    await bo.sit("Bo")


@many_addresses
async def test_a_flood_is_cut_short_and_costs_the_others_nothing(phone, monkeypatch):
    for name in ("ENTRIES", "LINES", "REQUESTS"):
        monkeypatch.setattr(limits, name, (0, getattr(limits, name)[1]))  # never refilled
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        loud, bo = await phone(phones.url).sit("Loud"), await phone(phones.url).sit("Bo")
        said = [(await loud.type("say spam"))[0] for _ in range(limits.REQUESTS[1] + 1)]
        assert said == [200] * limits.REQUESTS[1] + [429]
        assert [(await loud.type("dance"))[0] for _ in range(limits.LINES[1])][-1] == 429
        assert [(await loud.refused(""))[0] for _ in range(limits.ENTRIES[1])][-2:] == [400, 429]
        await bo.do("say still here")
        await phone(phones.url).sit("Cy")


async def test_moves_that_the_table_takes_are_never_held_back(phone, monkeypatch):
    monkeypatch.setattr(limits, "LINES", (0, 1))
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        await table.start()
        for count in range(1, 5):
            await table.play(f"{count}x2")
            await bo.do(f"{count}x3")


async def test_a_seats_oldest_stream_gives_way(hosted, phone):
    bo = await phone(hosted[1]).sit("Bo")
    streams = [await bo.read() for _ in range(limits.STREAMS_PER_SEAT + 1)]
    await until(lambda: streams[0].ended)
    await bo.do("say hi")
    await until(lambda: all(b'"hi"' in stream.raw for stream in streams[1:]))
