"""Entering a tournament from a laptop of one's own."""

from raider_tui.engine.text import clean_name

from ...keys import Identity
from ...lan.listing import Listing
from ...source import Source
from ...storage.secrets import identity_of
from .board import BoardTable
from .entry import Participation
from .follower import EventClient
from .messages import EntrantRequest


async def enter_tournament(
    name: str, listing: Listing, *, code: str | None = None, interface: str | None = None
) -> Participation:
    """Enter, or come back. Raises a `TableError`."""
    identity = identity_of(clean_name(name))
    follower = await EventClient(identity, listing, code, interface).open()
    return await LaptopEntry(follower, identity).open()


class LaptopEntry(Participation):
    def __init__(self, follower: EventClient, identity: Identity) -> None:
        self._follower = follower
        super().__init__(follower, identity)
        self.notices = follower.notices

    def _ask(self, request: EntrantRequest) -> None:
        self._follower.send(request)

    async def _leave(self) -> None:
        await super()._leave()
        await self._follower.leave()

    async def _take_seat(self, identity: Identity, table: BoardTable) -> Source:
        return await self._follower.go_to(table, identity)
