"""A peer past a limit is told why and dropped, and the table plays on."""

import asyncio
import os
import random
import socket

import pytest

from raider_tui.net import limits
from raider_tui.net.codec import pack, unpack
from raider_tui.net.errors import TableError
from raider_tui.net.lan.handshake import Answer, Denied, Greeting, Hello, Version, binding
from raider_tui.net.lan.link import Link
from raider_tui.net.lan.tls import calling_context
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.log import Confirmation, sign_act
from raider_tui.net.protocol.statements import Proof
from raider_tui.net.table import acts
from tests.net.lan.room import (
    assert_one_sentence,
    assert_plays_on,
    framed,
    new_identity,
    place_of,
    until,
)

BAD_FRAMES = {
    "oversized": (limits.SMALL_FRAME + 1).to_bytes(4),
    "four gigabytes": b"\xff\xff\xff\xff",
    "empty": framed(b""),
    "nested lists": framed(b"\x91" * 10_000 + b"\x00"),
    "nested maps": framed(b"\x81\xa1a" * 5_000 + b"\x00"),
    "a list that claims to be huge": framed(b"\xdd\xff\xff\xff\xff"),
    "truncated": framed(pack(m.Status(1, "seeking"))[:-3]),
    "trailing bytes": framed(pack(m.Status(1, "seeking")) + b"\x00"),
    "mistyped": framed(pack(["status", "one", "seeking"])),
    "negative": framed(pack(["ack", -1, -1])),
    "unknown": framed(pack(["\x1b[2Jcheat"])),
    "not UTF-8": framed(b"\x92\xa3bye\xa2\xff\xfe"),
}


async def test_a_bad_frame_gets_a_reason_before_or_after_the_handshake(room):
    ann, bo = await room.pair()

    for kind, data in BAD_FRAMES.items():
        wire = await room.wire(ann)
        wire.send(data)
        assert unpack((await wire.rest())[-1], Denied) == Denied("nonsense"), kind
        for session in (ann, bo):
            stranger = await room.stranger(session)
            stranger.send(data)
            reason = (await stranger.dropped()).reason
            assert reason.startswith("this machine sent") and reason.isprintable(), kind

    await assert_plays_on(ann, bo)


async def test_a_key_must_be_proved(room):
    ann, bo = await room.pair()
    wire = await room.wire(ann)
    nonce, table = (await wire.expect(Greeting)).nonce, ann.view.table
    host, claimed = (table.members[name].key for name in ("Ann", "Bo"))
    signature = new_identity().sign(binding(table.id, host, claimed, nonce))

    wire.send(Hello(limits.VERSION, table.id, claimed, signature, True))

    assert await wire.expect(Denied) == Denied("nonsense")
    await assert_plays_on(ann, bo)


async def test_a_caller_of_another_version_is_told_ours(room):
    wire = await room.wire(await room.host())
    wire.send({"version": limits.VERSION + 1, "anything": ["else"]})
    greeting, denial = await wire.rest()
    assert unpack(greeting, Version).version == limits.VERSION
    assert unpack(denial, Denied) == Denied("version")


async def test_a_flood_is_cut_off(room):
    ann, bo = await room.pair()
    stranger = await room.stranger(ann)

    stranger.send(*[m.Status(1, "following")] * 4 * limits.FRAME_BURST)

    assert "messages a second" in (await stranger.dropped()).reason
    await assert_plays_on(ann, bo)


async def test_silent_connections_are_closed_at_every_stage(room, monkeypatch):
    ann, bo = await room.pair()
    inside = await room.stranger(ann)
    inside.send(framed(b"half of a frame")[:9])
    greeted = await room.wire(ann)
    monkeypatch.setattr(limits, "HANDSHAKE", 0.2)
    for opening_words in (b"", b"\x16\x03\x01", b"GET / HTTP/1.1\r\n\r\n"):
        reader, writer = await asyncio.open_connection(*place_of(ann.addresses[0]))
        writer.write(opening_words)
        assert len(await asyncio.wait_for(reader.read(), 60)) < 10  # at most a TLS alert
        writer.close()
    monkeypatch.setattr(limits, "HANDSHAKE", 60)

    await inside.dropped()
    assert len(await greeted.rest()) == 1
    await assert_plays_on(ann, bo)


async def test_silent_callers_cannot_keep_a_player_out(room, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE", 3600)
    ann = await room.host()
    place = place_of(ann.addresses[0])
    silent = [await asyncio.open_connection(*place) for _ in range(limits.HANDSHAKES + 20)]

    await assert_plays_on(ann, await room.join("Bo", ann))

    await until(lambda: sum(not r.at_eof() for r, _ in silent) <= limits.HANDSHAKES_PER_ADDRESS)
    for _, writer in silent:
        writer.close()


async def test_a_crowd_is_turned_away_before_a_member_is(room, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 64 + 6)
    ann, bo = await room.pair()
    await bo.leave()

    with pytest.raises(TableError) as refusal:
        for _ in range(20):
            await room.watch(ann)

    assert_one_sentence(refusal.value, "all the connections it can take")
    await assert_plays_on(ann, await room.join("Bo", ann))


async def test_a_spectator_that_stops_reading_is_dropped(room):
    ann, bo = await room.pair()
    slow = await room.stranger(ann)
    slow.send(m.Follow(ann.runner.node.replica.term, None, None, True))
    await until(lambda: any(isinstance(message, m.Append) for message in slow.heard))
    slow.link._transport.pause_reading()

    await assert_plays_on(ann, bo)

    members = {member.key for member in ann.view.table.people}
    await until(lambda: {p.key for p in ann.runner.node.replica.peers.values()} <= members)
    await assert_plays_on(ann, bo)


async def test_a_link_never_holds_more_than_its_send_queue(room):
    async def never_read(wire):
        wire.writer.transport.pause_reading()
        await asyncio.Event().wait()

    address = await room.server(never_read, new_identity())
    transport, link = await asyncio.get_running_loop().create_connection(
        Link, *place_of(address), ssl=calling_context()
    )
    link.info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
    sent, piece = 0, bytes(1 << 16)
    while not link.closed:
        assert transport.get_write_buffer_size() <= limits.SEND_QUEUE + 2 * len(piece)
        assert sent < 10 * limits.SEND_QUEUE
        link.send(piece)
        sent += len(piece)
    assert sent > limits.SEND_QUEUE


def mutated(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([0, 1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        telling = bytes([rng.choice(b"\x00\x01\x7f\x80\x90\x91\xa0\xc0\xc3\xc6\xcf\xd3\xdd\xff")])
        data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.choice([b"", telling, rng.randbytes(1)])
    return bytes(data)


async def test_fuzzed_frames_change_nothing(room, monkeypatch):
    """RAIDER_FUZZ=N runs N connections."""
    monkeypatch.setattr(limits, "CODE_TRIES", 1_000_000)
    ann, bo = await room.pair()
    private = await room.host("Cy", private=True)
    ann.ask(acts.Start())
    await until(lambda: ann.view.phase == bo.view.phase == "bidding")
    log, table, eve = ann.runner.node.replica.log, ann.view.table, new_identity("Eve")
    entries, term = log.entries(0, log.head.seq)[-3:], log.head.term
    genuine = [
        m.Status(term + 1, "hosting", ann.addresses),
        m.Follow(term, (log.head.seq, log.head.chain), (1, bytes(32)), False),
        m.Append(
            term,
            entries[0].index - 1,
            entries,
            Confirmation(log.head.seq, {}),
            log.head.seq,
            True,
            1.5,
        ),
        m.Ack(term, 1),
        m.Submit(entries[-1].signed),
        m.Submit(sign_act(eve, table.id, "Ann", 10**6, acts.Close())),
        m.Refused(bytes(64), "no", "full"),
        m.AskVote(term + 1, (term, 10**6), "real", bytes(64)),
        m.Vote(term, bytes(64)),
        m.HandOver(term, [], bytes(64)),
        m.BotCups([]),
        m.Testimony([log.head.written]),
        m.Proved(Proof(log.head.written, log.head.stored_by(eve.key))),
    ]
    for case in range(int(os.environ.get("RAIDER_FUZZ", 120))):
        rng = random.Random(case)
        if case % 4:
            peer = await room.stranger(rng.choice([ann, ann, bo]))
            said = [genuine[1], *rng.choices(genuine, k=7)]
        else:
            peer, at = await room.wire(private), private.view.table
            bound = binding(
                at.id, at.members["Cy"].key, eve.key, (await peer.expect(Greeting)).nonce
            )
            hello = Hello(limits.VERSION, at.id, eve.key, eve.sign(bound), True)
            said = [hello, Answer(b"A" + rng.randbytes(32), bytes(32))]
        for message in said:
            body = pack(message) if rng.random() < 0.6 else mutated(rng, pack(message))
            peer.send(framed(body))
        peer.send(BAD_FRAMES["oversized"])
        await (peer.dropped() if case % 4 else peer.rest())

    await assert_plays_on(ann, bo)
    assert ann.view.table.game == table.game and list(ann.view.table.members) == ["Ann", "Bo"]
    assert list(private.view.table.members) == ["Cy"]
