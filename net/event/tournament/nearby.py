"""Noticing the tournaments on the network."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from ...errors import TableError
from ...lan.dialer import probe
from ...lan.listing import Listing
from ...lan.mdns import Ear, Heard

_PATIENCE = 2  # seconds for an answer


async def tournaments_nearby(
    interface: str | None, ignored: Callable[[Heard], bool]
) -> AsyncGenerator[Listing, None]:
    """Each tournament that is announced and answers, as it turns up."""
    found: asyncio.Queue[Listing] = asyncio.Queue()
    calls: dict[Heard, asyncio.Task[None]] = {}

    async def call(heard: Heard) -> None:
        with suppress(TableError):
            listing = await probe(heard.addresses, _PATIENCE)
            if listing.tournament and listing.id == heard.table and listing.phase != "over":
                found.put_nowait(listing)

    def call_the_new() -> None:
        for heard in ear.heard.values():
            if heard not in calls and not heard.elected and not ignored(heard):
                calls[heard] = asyncio.create_task(call(heard))

    try:
        async with (ear := Ear(interface, call_the_new)):
            while True:
                yield await found.get()
    finally:
        for task in calls.values():
            task.cancel()
