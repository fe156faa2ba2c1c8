"""One table that a screen follows, and when to let it go."""

from collections.abc import Callable

from ..source import Source
from ..view import Update
from .moderated_source import ModeratedSource
from .moderation import Moderation

_LOST = 30  # seconds out of touch and off the list


class FollowedTable:
    """`borrowed` is for a table that someone else opened and will close."""

    def __init__(
        self,
        source: Source,
        moderation: Moderation,
        hear: Callable[["FollowedTable", Update], None],
        now: float,
        borrowed: bool,
    ) -> None:
        self.source, self.borrowed = ModeratedSource(source, moderation), borrowed
        self.id = source.view.table.id
        self._heard = now
        self.on_release = [self.source.detach, self.source.subscribe(lambda u: hear(self, u))]

    @property
    def ended(self) -> bool:
        """A host that has closed its table may be gone before it has said goodbye."""
        return self.source.view.link == "ended" or self.source.view.table.closed

    def is_lost(self, now: float, listed: bool | None) -> bool:
        """`listed` says whether the LAN still lists it, or is None if nobody is looking."""
        view = self.source.view
        deserted = set(view.missing) >= set(view.table.voters)
        if view.link == "ok" or (not deserted if listed is None else listed):
            self._heard = now
        return now - self._heard > _LOST

    def release(self) -> None:
        for stop in self.on_release:
            stop()

    async def leave(self) -> None:
        if not self.borrowed:
            await self.source.leave()
