"""One-off work that would otherwise fall between `start` and sitting down."""

import asyncio
from contextlib import suppress

from ...codec import pack, unpack
from ...errors import BadData, StorageError
from ...keys import Identity
from ...lan.tls import answering_context
from ...protocol.messages import Message
from ...table.acts import Act

_AFTER = 0.2  # seconds, so that the waiting room is shown first


def get_ready_soon(identity: Identity) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(_AFTER, _get_ready, identity)


def _get_ready(identity: Identity) -> None:
    for kind in (Message, Act):
        with suppress(BadData):  # a type's decoder is built at its first use
            unpack(pack(None), kind)
    with suppress(StorageError):  # it is told when a table is opened
        answering_context(identity)
