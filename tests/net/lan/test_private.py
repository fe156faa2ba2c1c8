import pytest
from msgspec import structs

from raider_tui.net import limits
from raider_tui.net.codec import unpack
from raider_tui.net.errors import CodeNeeded, TableError, Unreachable
from raider_tui.net.lan.code import CodeCheck
from raider_tui.net.lan.dialer import probe
from raider_tui.net.lan.handshake import (
    Answer,
    Challenge,
    Denied,
    Greeting,
    Hello,
    Welcome,
    binding,
)
from raider_tui.net.storage.catalog import seats_of
from tests.net.lan.room import (
    assert_one_sentence,
    assert_plays_on,
    framed,
    greeting_from,
    new_identity,
    until,
)

WRONG = "000000"  # no code has a nought


async def test_the_code_admits_players_and_spectators_however_it_is_typed(room):
    ann = await room.host(private=True)
    bo = await room.join("Bo", ann, code=f" {ann.code[:3].lower()}-{ann.code[3:]} ")
    watcher = await room.watch(ann, code=ann.code)

    await assert_plays_on(watcher, ann, bo)
    assert bo.code == ann.code
    listing = await probe(ann.addresses)
    assert (listing.private, listing.host, listing.people, listing.seats) == (True, "", (), 2)


@pytest.mark.parametrize(
    ("code", "cause"), [(None, "is private"), ("--", "is private"), (WRONG, "not the table's code")]
)
async def test_without_the_code_nobody_gets_in_and_nothing_is_kept(room, code, cause):
    ann = await room.host(private=True)

    for arrive in (room.join("Bo", ann, code=code), room.watch(ann, code=code)):
        with pytest.raises(CodeNeeded) as refusal:
            await arrive
        assert_one_sentence(refusal.value, cause)

    assert list(ann.view.table.members) == ["Ann"] and not seats_of("Bo")


async def test_claiming_to_be_known_does_not_skip_the_code(room):
    ann = await room.host(private=True)
    with pytest.raises(CodeNeeded):
        await room.stranger(ann, knows=True)


async def test_tries_are_limited_but_members_are_not_locked_out(room, monkeypatch):
    monkeypatch.setattr(limits, "CODE_TRY_EVERY", 3600)
    ann, bo = await room.pair(private=True)
    await bo.leave()
    for _ in range(limits.CODE_TRIES):
        with pytest.raises(CodeNeeded):
            await room.join("Cy", ann, code=WRONG)

    with pytest.raises(TableError) as refusal:
        await room.stranger(ann, ann.code)

    assert_one_sentence(refusal.value, "Too many wrong codes")
    await assert_plays_on(ann, await room.join("Bo", ann))


async def test_the_next_host_asks_for_the_same_code(room):
    ann, bo = await room.pair(private=True)
    await ann.leave()
    await until(lambda: bo.view.table.host == "Bo")

    with pytest.raises(CodeNeeded):
        await room.join("Cy", bo, code=WRONG)
    await assert_plays_on(bo, await room.join("Cy", bo, code=ann.code))


async def test_a_code_for_an_open_table_is_not_used_and_we_are_told(room):
    bo = await room.join("Bo", await room.host(), code="ABCDEF")
    assert bo.code is None and "open to everyone" in bo.notices[0]


@pytest.mark.parametrize("trick", ["no check", "a guess", "an echo"])
async def test_a_fake_table_is_found_out_and_never_sees_the_code(room, trick):
    eve, seen = new_identity("Eve"), []

    async def answer(wire, nonce):
        seen.append(await wire.read())
        hello, proof = unpack(seen[-1], Hello), b""
        if trick != "no check":
            check = CodeCheck(WRONG, binding(hello.table, eve.key, hello.key, nonce), calling=False)
            wire.send(Challenge(check.message))
            seen.append(await wire.read())
            reply = unpack(seen[-1], Answer)
            check.finish(reply.message)
            proof = check.proof() if trick == "a guess" else reply.proof
        wire.send(Welcome(proof))

    with pytest.raises(CodeNeeded) as refusal:
        await room.join("Bo", await room.fake_table(answer, eve, private=True), code="ABCDEF")

    assert_one_sentence(refusal.value, "does not know this code")
    assert seen and b"ABCDEF" not in b"".join(seen)


async def test_a_machine_in_the_middle_cannot_pass_a_caller_on(room):
    ann, eve, replies = await room.host(private=True), new_identity(), []

    async def relay(caller):
        table = await room.wire(ann)
        greeting = await table.expect(Greeting)
        # Given Ann's own address, Bo would go straight to her whenever the relay is slow.
        listing = structs.replace(greeting.listing, addresses=())
        caller.send(greeting_from(eve, greeting.nonce, listing))
        table.send(framed(await caller.read()))
        replies.append(await table.expect(Challenge | Denied))
        caller.send(replies[-1])

    with pytest.raises(Unreachable):
        await room.join("Bo", await room.server(relay, eve), code=ann.code)

    assert replies == [Denied("nonsense")]
