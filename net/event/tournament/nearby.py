"""Noticing the tournaments on the network."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from ...errors import TableError
from ...lan.dialer import probe
from ...lan.listing import Listing
from ...lan.mdns import Ear, Heard
from ...tasks import Owner

_PATIENCE = 2  # seconds for an answer


async def tournaments_nearby(
    interface: str | None, ignored: Callable[[Heard], bool]
) -> AsyncGenerator[Listing, None]:
    """Each tournament that is announced and answers, as it turns up."""
    found: asyncio.Queue[Listing] = asyncio.Queue()
    called: set[Heard] = set()

    async def call(heard: Heard) -> None:
        with suppress(TableError):
            listing = await probe(heard.addresses, _PATIENCE)
            if listing.tournament and listing.id == heard.table and listing.phase != "over":
                found.put_nowait(listing)

    def call_the_new() -> None:
        for heard in ear.heard.values():
            if heard not in called and not heard.elected and not ignored(heard):
                called.add(heard)
                owner.spawn(call(heard))

    async with Owner() as owner, (ear := Ear(interface, call_the_new)):
        while True:
            yield await found.get()
