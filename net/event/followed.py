"""The tables that a screen follows, which of them is on show, and when to let one go."""

from collections.abc import Callable

from ..source import Source
from ..tasks import together
from ..view import Update
from .connector import Connector
from .moderated_source import ModeratedSource
from .moderation import Moderation
from .picker import TablePicker

# Seconds.
_LOST = 30  # out of touch and off the list for this long, a table is let go
_MOVED_ON = 30  # before a table that forked or merged is tried again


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
        deserted = set(view.missing) >= set(view.table.voters) and not self.borrowed
        if view.link == "ok" or (not deserted if listed is None else listed):
            self._heard = now
        return now - self._heard > _LOST

    def release(self) -> None:
        for stop in self.on_release:
            stop()

    async def leave(self) -> None:
        if not self.borrowed:
            await self.source.leave()


class FollowedTables:
    """The tables that a screen follows, and the one that is on show: `pinned`, or else picked.

    `tell` gets each update of that one, and `dropped` each table that is let go.
    """

    def __init__(
        self,
        connector: Connector,
        tell: Callable[[Update | None], None],
        dropped: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        self.all: list[FollowedTable] = []
        self.source: ModeratedSource | None = None
        self.seeking = False  # pinned to a target, even while that is not there
        self.browsing = False  # whether the connector's listings are kept up to date
        self._connector, self._tell, self._dropped, self._clock = connector, tell, dropped, clock
        self._moderation, self._picker = Moderation(), TablePicker()
        self._pin: FollowedTable | None = None

    @property
    def ids(self) -> set[str]:
        return {each.id for each in self.all}

    @property
    def pinned(self) -> bool:
        return self.seeking or self._pin is not None

    @property
    def target_is_lost(self) -> bool:
        return self.seeking and not self._pin

    @property
    def sources(self) -> list[ModeratedSource]:
        return [each.source for each in self._showable() if not each.ended]

    def add(self, source: Source, borrowed: bool) -> FollowedTable:
        followed = FollowedTable(source, self._moderation, self._hear, self._clock(), borrowed)
        self.all.append(followed)
        self._hear(followed, Update(followed.source.view))
        return followed

    def moderate(self, moderation: Moderation) -> None:
        self._moderation = moderation
        for followed in list(self.all):
            followed.source.moderation = moderation
        self.refresh()

    def pin(self, table_id: str | None) -> None:
        self._pin = next((each for each in self.all if each.id == table_id), None)
        self.refresh()

    def refresh(self) -> None:
        """Put the right table on show. It must run now and then, as well as at each update."""
        now = self._clock()
        self._drop_finished(now)
        by_id = {followed.id: followed.source for followed in self._showable()}
        self._picker.keep({id: source.view for id, source in by_id.items()})
        if self._pin and self._pin.id not in by_id and not self.seeking:
            self._pin = None
        chosen = self._pin.id if self._pin else None if self.seeking else self._picker.choose(now)
        if (source := by_id.get(chosen or "")) is not self.source:
            self.source = source
            self._picker.cut(chosen if source else None, now)
            self._tell(Update(source.view) if source else None)

    def drop_all(self) -> None:
        for followed in list(self.all):
            self._drop(followed)

    async def leave(self) -> None:
        followed, self.all = self.all, []
        for each in followed:
            each.release()
        await together(each.leave() for each in followed)

    def _showable(self) -> list[FollowedTable]:
        return [each for each in self.all if each.id not in self._moderation.left_out]

    def _hear(self, followed: FollowedTable, update: Update) -> None:
        view, now = update.view, self._clock()
        if view.table.id != followed.id:  # it has forked or merged
            self._connector.hold_off(followed.id, _MOVED_ON)
            self._dropped(followed.id)
            followed.id = view.table.id
            if followed.source is self.source:
                self._picker.cut(followed.id, now)
        self._picker.see(view, now, live=not update.change or update.change.live)
        if followed.source is self.source:
            self._tell(update)
        self.refresh()

    def _drop_finished(self, now: float) -> None:
        """Drop tables that have ended, have vanished, or are followed twice since a fork."""
        listed, kept = {listing.id for listing in self._connector.listings}, set()

        def precedence(each: FollowedTable) -> tuple[bool, bool, bool]:
            return each.ended, each is not self._pin, each.source is not self.source

        for followed in sorted(self.all, key=precedence):
            lingers = followed.source is self.source and self._picker.lingers(followed.id, now)
            browsing = self.browsing and not followed.borrowed
            lost = followed.is_lost(now, followed.id in listed if browsing else None)
            if followed.id in kept or lost or (followed.ended and not lingers):
                self._drop(followed)
            else:
                kept.add(followed.id)

    def _drop(self, followed: FollowedTable) -> None:
        followed.release()
        self.all.remove(followed)
        self._connector.hold_off(followed.id)
        self._connector.owner.spawn(followed.leave(), finish=True)
        if followed.id not in self.ids:
            self._dropped(followed.id)
        if followed is self._pin:
            self._pin = None
