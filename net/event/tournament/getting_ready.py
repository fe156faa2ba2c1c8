"""One-off work that would otherwise fall between `start` and sitting down."""

import asyncio
from contextlib import suppress

from ...codec import pack, unpack
from ...errors import BadData
from ...protocol.messages import Message
from ...table.acts import Act

_AFTER = 0.2  # seconds, so that the waiting room is shown first


def get_ready_soon() -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(_AFTER, _get_ready)


def _get_ready() -> None:
    for kind in (Message, Act):
        with suppress(BadData):  # a type's decoder is built at its first use
            unpack(pack(None), kind)
