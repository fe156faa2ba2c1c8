"""The limits on what is unpacked."""

import tracemalloc

import msgpack
import msgspec
import pytest

from raider_tui.net import limits
from raider_tui.net.codec import pack, unpack
from raider_tui.net.errors import BadData
from raider_tui.net.lan.handshake import Version
from raider_tui.net.protocol.messages import Message
from raider_tui.net.table.state import Table
from tests.net.simulation.party import Party


def test_an_entry_has_the_bytes_that_version_1_wrote():
    for record in Party("cup", bots=1).start().referee.confirmed.values():
        assert pack(record.entry) == msgspec.msgpack.encode(record.entry)
        assert unpack(pack(record.table), Table) == record.table


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x91" * 100_000,
        b"\x81\xa7version\x02\x00",
        b"\x82\xa7version\x02\xa1x" + b"\x91" * 5000 + b"\x00",
        b"\x82\xa7version\x02\x90\x00",
        b"\x81\xa7version\xa1\xff",
        msgpack.packb({"version": 2, "x": msgpack.ExtType(1, b"")}),
        msgpack.packb({"version": "2"}),
    ],
    ids=["empty", "deep", "trailing", "deep field", "list key", "not UTF-8", "extension", "type"],
)
def test_what_is_not_one_plain_value_of_the_kind_is_refused(data):
    with pytest.raises(BadData, match="unreadable data"):
        unpack(data, Version)


@pytest.mark.parametrize("claim", [4096, 500_000, 2**32 - 1])
def test_claims_of_long_lists_take_little_memory(claim):
    data = ((b"\xdd" + claim.to_bytes(4)) * 1000).ljust(limits.FRAME, b"\xc1")
    tracemalloc.start()
    try:
        with pytest.raises(BadData):
            unpack(data, Message)
        assert tracemalloc.get_traced_memory()[1] < 40 * limits.FRAME
    finally:
        tracemalloc.stop()
