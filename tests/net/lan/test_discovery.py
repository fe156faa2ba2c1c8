"""Real zeroconf, over loopback."""

import asyncio
import time

import pytest
from zeroconf import IPVersion
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from raider_tui.net import errors, limits
from raider_tui.net.lan import browser as browsing
from raider_tui.net.lan import dialer, mdns
from raider_tui.net.lan.browser import Browser
from raider_tui.net.lan.listing import SeveralTables
from raider_tui.net.session import find
from raider_tui.net.session.setup import Setup
from raider_tui.net.table import acts
from raider_tui.net.table.line import in_line
from tests.net.lan.room import (
    LISTING,
    LOOPBACK,
    assert_one_sentence,
    assert_plays_on,
    new_identity,
    place_of,
    until,
)


@pytest.fixture
async def announce(room):
    zeroconf = AsyncZeroconf([LOOPBACK], ip_version=IPVersion.V4Only)
    names = iter(range(1000))

    async def announce(address, text):
        name = f"n{next(names)}"
        info = AsyncServiceInfo(
            mdns.SERVICE,
            f"{name}.{mdns.SERVICE}",
            port=place_of(address)[1],
            properties=text,
            server=f"{name}{mdns.SERVICE[2:14]}.local.",
            parsed_addresses=[LOOPBACK],
        )
        await zeroconf.async_register_service(info, cooperating_responders=True)

    yield announce
    await zeroconf.async_close()


@pytest.fixture
async def browser(room):
    async with Browser(LOOPBACK) as browser:
        yield browser


async def listen(wire, nonce):
    pass


async def test_hostile_announcements_list_nothing_and_hide_nothing(room, announce, browser):
    ann = await room.host()
    real, table = ann.addresses[0], ann.view.table.id
    for text in (
        {},
        {"table": None},
        {"table": b"\xff\xfe\x1b[2J"},
        {"table": "../" * 80},
        {"table": table.upper() + "\n", "elected": b"\x00"},
        b"\xfftable=truncated",
        {"table": "f" * 20},  # the machine there is at another table
    ):
        await announce(real, text)
    await announce(f"{LOOPBACK}:0", {"table": table})
    await announce(await room.fake_table(listen), {"table": table})

    await until(lambda: browser.tables and browser.silent and len(browser.machines_at(table)) == 3)

    assert [(each.name, each.addresses) for each in browser.tables] == [("Ann's table", (real,))]
    assert browser.silent == {"f" * 20}


async def test_a_listing_is_made_safe_to_print(room, announce, browser):
    wild = "\x1b[2J\u202e[/]Eve\n" + "x" * 500
    address = await room.fake_table(listen, name=wild, host=wild, people=(wild,))
    await announce(address, {"table": LISTING.id})

    (listing,) = await until(lambda: browser.tables)

    for text in (listing.name, listing.host, *listing.people):
        assert text.isprintable() and "[/]Eve" in text and len(text) <= 32


async def test_a_table_of_another_version_is_a_problem_that_is_told(room, announce, browser):
    async def answer(wire):
        wire.send({"version": limits.VERSION + 1})

    told = []
    browser.subscribe(lambda: told.append(browser.problem))
    await announce(await room.server(answer, new_identity()), {"table": LISTING.id})

    await until(lambda: told)
    assert_one_sentence(told[0], "a newer raider-tui", "upgrade this machine")
    assert not browser.tables and not browser.silent


async def test_a_table_stays_listed_through_a_change_of_host_and_goes_when_closed(room, browser):
    ann, bo = await room.pair()
    await until(lambda: browser.tables and len(browser.machines_at(ann.view.table.id)) == 2)

    await ann.leave()
    await until(lambda: [each.host for each in browser.tables] == ["Bo"])
    assert browser.tables[0].addresses == bo.addresses
    await bo.leave()
    await until(lambda: not browser.tables)


async def test_tables_are_told_apart_by_name(room, browser, monkeypatch):
    ann = await room.host(table_name="The Wreck")
    await room.host("Bo", table_name="骰子")
    await until(lambda: len(browser.tables) == 2)

    assert (await room.join("Cy", "the wreck")).view.table.id == ann.view.table.id
    with pytest.raises(SeveralTables) as several:
        await find.any_seat(Setup(new_identity("Di")), browser, None, False, str)
    assert_one_sentence(several.value, '"The Wreck"', '"骰子"')
    monkeypatch.setattr(find, "_BY_NAME", 0)
    with pytest.raises(errors.Unreachable) as missing:
        await find.by_name(browser, "The Wrek")
    assert '"The Wrek"' in str(missing.value) and "The Wreck" in str(missing.value)


async def test_more_joins_than_there_are_seats_take_turns_at_one_table(room):
    guests = await asyncio.gather(*(room.join(f"Guest {n}") for n in range(10)))
    await until(lambda: all(len(guest.view.table.names("queued")) == 2 for guest in guests))
    assert len({guest.view.table.id for guest in guests}) == 1

    late = await room.join("Late")
    await until(lambda: late.view.table.id == guests[0].view.table.id)  # at once, or by a merge
    assert in_line(late.view.table)[2:] == ["Late"] and not late.notices


async def test_a_waiting_lobby_and_its_spectator_move_to_a_table_that_is_hosted_later(room):
    bo = await room.join("Bo")
    cy, watcher = await room.join("Cy", bo), await room.watch(bo)

    ann = await room.host()

    await until(lambda: len({each.view.table.id for each in (ann, bo, cy, watcher)}) == 1)
    await assert_plays_on(watcher, ann, bo, cy)
    assert ann.view.table.names("seated") == ["Ann", "Bo", "Cy"]


async def test_two_who_carry_on_in_the_same_moment_end_at_one_fork(room):
    ann, bo = await room.pair()
    cy, di = await room.join("Cy", ann), await room.join("Di", ann)
    watcher, parent = await room.watch(ann), ann.view.table.id
    ann.ask(acts.Start())
    await until(lambda: all(s.view.cup and len(s.view.table.voters) == 4 for s in (cy, di)))
    for session in (ann, bo):
        session.fail(errors.TableError("The battery died."))
    await until(lambda: cy.view.missing == di.view.missing == ("Ann", "Bo"))

    await asyncio.gather(cy.carry_on(), di.carry_on())

    await until(lambda: cy.view.table.id == di.view.table.id == watcher.view.table.id != parent)
    await until(lambda: cy.view.cup and di.view.cup)
    assert cy.view.table.parent == parent and set(cy.view.table.game.playing) == {"Cy", "Di"}


async def test_a_look_waits_for_a_table_that_is_heard_but_slower_to_answer(room, monkeypatch):
    ann, bo = await room.host(), await room.host("Bo")
    probe, released = dialer.probe, asyncio.Event()

    async def slow_for_bo(addresses, seconds):
        if addresses == bo.addresses:
            await released.wait()
        return await probe(addresses, seconds)

    monkeypatch.setattr(dialer, "probe", slow_for_bo)
    async with Browser(LOOPBACK) as browser:
        await until(lambda: browser.tables and browser.machines_at(bo.view.table.id))
        monkeypatch.setattr(browsing, "_SETTLE", 60)
        looking = asyncio.create_task(browser.look(60, lambda _: True))
        await until(lambda: time.monotonic() > browser._settled)
        released.set()
        assert {each.id for each in await looking} == {ann.view.table.id, bo.view.table.id}


async def test_a_closed_beacon_leaves_no_task_for_python_to_complain_of_at_exit():
    before = asyncio.all_tasks()
    beacon = mdns.Beacon(LOOPBACK)
    for port in (4001, 4002):
        await beacon.say(mdns.Heard("0" * 20, (f"{LOOPBACK}:{port}",)))
    await beacon.close()
    assert asyncio.all_tasks() <= before
