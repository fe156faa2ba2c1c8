"""Each way of not getting a seat has one sentence, with the cause and the way out."""

import socket

import pytest

from raider_tui.net import errors, limits
from raider_tui.net.codec import pack
from raider_tui.net.lan.handshake import Hello, Welcome
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.log import first_record
from raider_tui.net.storage.catalog import seats_of
from raider_tui.net.table.create import new_table
from raider_tui.net.table.state import Member
from tests.net.lan.room import (
    LISTING,
    LOOPBACK,
    RULES,
    assert_one_sentence,
    assert_plays_on,
    framed,
    new_identity,
    place_of,
    until,
)


async def refused(arriving, kind, *parts):
    with pytest.raises(kind) as refusal:
        await arriving
    assert_one_sentence(refusal.value, *parts)


async def test_a_port_in_use(room):
    _, port = place_of((await room.host()).addresses[0])
    await refused(room.host("Bo", port=port), errors.TableError, f"Port {port} is in use", "--port")


async def test_an_interface_that_is_not_ours(room):
    await refused(room.host(interface="Wi-Fi"), errors.TableError, '"Wi-Fi"', "--interface")


async def test_a_full_table_can_still_be_watched(room, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 8)
    ann = await room.host(bots=7)
    await refused(room.join("Bo", ann), errors.TableFull, "is full", "watch")
    assert not seats_of("Bo")
    await assert_plays_on(await room.watch(ann), ann)


async def test_a_taken_name(room, monkeypatch, tmp_path):
    ann = await room.host("Zoë")
    await refused(room.join("Zoë", ann), errors.TableError, "another window")
    monkeypatch.setenv("RAIDER_HOME", str(tmp_path / "another machine"))
    await refused(room.join("ZOË", ann), errors.NameTaken, "is taken", "--name")


@pytest.mark.parametrize(
    "typed", ["300.1.1.1", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:http", "127.0.0.1:４７"]
)
async def test_a_mistyped_address(room, typed):
    await refused(room.join("Bo", typed), errors.TableError, "is not an address")


async def test_an_address_where_nothing_listens(room):
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{unused.getsockname()[1]}"
        for arriving in (room.join("Bo", address), room.watch(address)):
            await refused(arriving, errors.Unreachable, address, "nothing is listening", "doctor")


@pytest.mark.parametrize("tls", [False, True])
@pytest.mark.parametrize("words", [b"", b"SSH-2.0-OpenSSH_9.2\r\n", framed(b"\x91\x00")])
async def test_an_address_where_something_else_listens(room, monkeypatch, tls, words):
    monkeypatch.setattr(limits, "HANDSHAKE", 0.3)

    async def answer(wire):
        wire.send(words)

    address = await room.server(answer, new_identity() if tls else None)
    await refused(room.join("Bo", address), errors.Unreachable, address)


@pytest.mark.parametrize(("by", "behind"), [(1, "this machine"), (-1, "that machine")])
async def test_another_version_says_who_should_upgrade(room, by, behind):
    async def answer(wire):
        wire.send({"version": limits.VERSION + by, "listing": "in some other shape"})

    address = await room.server(answer, new_identity())
    await refused(room.join("Bo", address), errors.OtherVersion, f"upgrade {behind}")


def first_entries(host, table_id, signer):
    table = new_table(table_id, None, RULES, Member("Eve", host.key))
    return m.Append(1, 0, [first_record(table, signer, 0).entry], None, 1, True)


LIES = {
    "a frame of more than": lambda eve: (limits.FRAME + 1).to_bytes(4),
    "unreadable data": lambda eve: framed(pack(["append", "\x1b[2J"])),
    "the log of another table": lambda eve: first_entries(eve, "1" * 20, eve),
    "did not sign": lambda eve: first_entries(eve, LISTING.id, new_identity()),
    "a log with a gap": lambda eve: m.Append(1, 7, [], None, 7, True),
}


@pytest.mark.parametrize("lie", LIES)
async def test_a_host_that_lies_from_the_start(room, lie):
    eve = new_identity("Eve")

    async def answer(wire, nonce):
        await wire.expect(Hello)
        wire.send(Welcome(), m.Status(1, "hosting"), LIES[lie](eve))

    address = await room.fake_table(answer, eve)
    for arriving in (room.join("Bo", address), room.watch(address)):
        await refused(arriving, errors.TableError, "The host", lie)


async def test_a_host_that_goes_bad_is_named(room):
    ann, bo = await room.pair()

    for link in ann.runner._links.values():
        link.send(framed(b"\x91" * 10_000))

    await until(bo.ended.is_set)
    assert_one_sentence(bo.view.error, "The host, Ann, sent unreadable data")


async def test_a_member_that_runs_another_version_is_told_of_and_the_host_is_not_blamed(room):
    async def answer(wire):
        wire.send({"version": limits.VERSION - 1})

    ann, told = await room.host(), []
    ann.subscribe(lambda update: update.notice and told.append(update.notice))
    ann.runner.dial((await room.server(answer, new_identity()),))
    await until(lambda: told)
    assert_one_sentence(told[0], "upgrade that machine")
    assert ann.view.link == "ok"
