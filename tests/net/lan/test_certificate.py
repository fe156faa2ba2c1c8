"""A greeting proves whose certificate it is, and older releases can still read that."""

import asyncio
import os
import stat
import subprocess
import sys

import pytest
from msgspec import structs

from raider_tui.net.errors import Unreachable
from raider_tui.net.lan.dialer import probe
from raider_tui.net.lan.handshake import Greeting
from raider_tui.net.lan.tls import answering_context
from tests.net.lan.room import assert_one_sentence, greeting_from, new_identity

# All that 1.0 and 1.1 accept before the key.
OLD_START = bytes.fromhex(
    "3081d830818ba003020102020101300506032b657030153113301106035504030c0a7261696465722d747569"
    "3020170d3230303130313030303030305a180f32313230303130313030303030305a"
    "30153113301106035504030c0a7261696465722d747569302a300506032b6570032100"
)


def test_it_is_what_older_releases_accept_and_each_machine_has_its_own(tmp_path):
    ours, theirs = (answering_context(tmp_path / name)[1] for name in ("ours", "theirs"))
    assert ours.startswith(OLD_START) and theirs.startswith(OLD_START) and ours != theirs


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_only_its_owner_reads_it(tmp_path):
    mask = os.umask(0)
    try:
        answering_context(tmp_path / "tls.pem")
    finally:
        os.umask(mask)
    assert stat.S_IMODE((tmp_path / "tls.pem").stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [lambda pem: b"", lambda pem: pem[:-40], b"\xff\n".__add__])
def test_it_is_kept_and_a_damaged_one_is_replaced(tmp_path, damage):
    path = tmp_path / "tls.pem"
    _, first = answering_context(path)
    assert answering_context(path)[1] == first
    path.write_bytes(damage(path.read_bytes()))
    _, second = answering_context(path)
    assert second != first and answering_context(path)[1] == second


async def test_only_a_machines_first_table_loads_the_library_that_makes_it(room):
    script = """
import asyncio, sys
from raider_tui.net.session import connect
async def main():
    await (await connect.join("Bo", sys.argv[1], interface="127.0.0.1")).leave()
asyncio.run(main())
sys.exit("cryptography" in sys.modules)
"""
    ann = await room.host()
    done = await asyncio.to_thread(
        subprocess.run, [sys.executable, "-c", script, ann.addresses[0]], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("own_signature", [False, True])
async def test_nobody_else_can_answer_with_a_players_key(room, own_signature):
    ann, eve = await room.host(), new_identity()

    async def pose(caller):
        anns = await (await room.wire(ann)).expect(Greeting)
        eves = greeting_from(eve, anns.nonce, anns.listing)
        caller.send(structs.replace(eves, key=anns.key) if own_signature else anns)

    with pytest.raises(Unreachable) as refusal:
        await probe([await room.server(pose, eve)])
    assert_one_sentence(refusal.value, "a certificate that is not its own")
