"""Follows every table of an event, keeps its standings, and picks one table to show."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Self

from msgspec import structs

from ..lan.listing import Listing
from ..source import Source
from ..view import Update
from .connector import Connector
from .crowd import CrowdScores
from .moderated_source import ModeratedSource, moderated_listing
from .moderation import Moderation, moderation_file
from .picker import TablePicker
from .standings import Board, Standings

Listener = Callable[[Update | None], None]

_MOST_TABLES = 32
# Seconds.
_TICK = 0.5
_MOVED_ON = 30  # before a table that forked or merged is tried again
_LOST = 30  # out of touch and off the list for this long, a table is let go
_SETTLING = 10  # tables found this soon after a new event began were there before it


@dataclass(eq=False)
class _Followed:
    source: ModeratedSource
    id: str
    heard: float
    unsubscribe: list[Callable[[], None]] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        """A host that has closed its table may be gone before it has said goodbye."""
        return self.source.view.link == "ended" or self.source.view.table.closed

    @property
    def deserted(self) -> bool:
        """Whether nobody who could carry the table on can be reached."""
        return set(self.source.view.missing) >= set(self.source.view.table.voters)


class Watcher:
    """Use with `async with`. All that it hands out is already moderated.

    Listeners get each update of `source`, the table on show. When that becomes another table they
    get its view with no change. They get None when there is none, or when anything else changed.

    A `target` is pinned. With `whole_lan` the other tables are followed too, for the standings.
    A target that cannot be reached raises on entering, or with `patient` is told in `problem`
    and tried until it answers.
    """

    def __init__(
        self,
        target: str | None = None,
        code: str | None = None,
        interface: str | None = None,
        *,
        whole_lan: bool = False,
        patient: bool = False,
        new_event: bool = False,
    ) -> None:
        self.target, self.code, self.interface = target, code, interface
        self.clock: Callable[[], float] = time.monotonic
        self.source: ModeratedSource | None = None
        self.pinned = target is not None
        self.connector = Connector(self._connect, self._wanted, self._tell, lambda: self.clock())
        self._whole_lan, self._patient = whole_lan or target is None, patient
        self._standings, self._picker = Standings(code=code), TablePicker()
        self._moderation_file, self._crowd = moderation_file(), CrowdScores()
        self.moderation = self._moderation_file.content.moderation
        self._followed: list[_Followed] = []
        self._pin: _Followed | None = None
        self._seeking = target is not None  # whether the pin belongs to the target
        self._began = -1e9
        self._listeners: list[Listener] = []
        self._stack = AsyncExitStack()
        if new_event:
            self.begin_event()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._stop)
            if self.target is not None:
                await self.connector.seek(
                    self.target, self._patient, lambda: self._seeking and not self._pin
                )
            if self._whole_lan:
                await self.connector.browse(stack, self.interface)
            self.connector.spawn(self._tick())
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def sources(self) -> list[ModeratedSource]:
        """Every table that may be shown, in the order in which they were found."""
        return [each.source for each in self._showable() if not each.ended]

    @property
    def listings(self) -> list[Listing]:
        """Every live table that is not left out, private ones too."""
        listings = (
            each for each in self.connector.listings if each.id not in self.moderation.left_out
        )
        return [moderated_listing(listing, self.moderation) for listing in listings]

    @property
    def problem(self) -> str | None:
        """One sentence for the organiser, if something is wrong."""
        return self.connector.problem or self._standings.problem or self._moderation_file.problem

    @property
    def crowd(self) -> CrowdScores:
        shown = self.moderation.shown
        best = tuple(structs.replace(each, name=shown(each.name)) for each in self._crowd.best)
        return CrowdScores(self._crowd.splits, best)

    def set_crowd(self, scores: CrowdScores) -> None:
        self._crowd = scores
        self._tell()

    def standings(self) -> list[Board]:
        return self._standings.boards(self.moderation)

    def people(self) -> list[str]:
        """Everyone whom the room may see, by the name that is shown."""
        names = [m.name for s in self.sources for m in s.view.table.members.values() if not m.level]
        names += [row.name for board in self.standings() for row in board.rows]
        names += [guesser.name for guesser in self.crowd.best]
        return sorted({name.casefold(): name for name in names}.values(), key=str.casefold)

    def table_names(self) -> dict[str, str]:
        """By id, every table that is followed or has scores, left out or not."""
        stored = {id: self.moderation.censored(n) for id, n in self._standings.tables().items()}
        return stored | {each.id: each.source.view.table.name for each in self._followed}

    def moderate(self, change: Callable[[Moderation], Moderation]) -> None:
        """Store a change to the moderation, and show its effect at once."""
        with self._moderation_file.editing():
            stored = self._moderation_file.content
            stored.moderation = change(stored.moderation)
        self._apply_moderation()

    def join_help(self) -> list[str]:
        """Commands that seat a newcomer, the shortest first. They never hold a table's code."""
        tables = [source.view.table for source in (self.source, *self.sources) if source]
        tables = [table for table in tables if not table.closed]
        commands = ["raider-tui join"]
        if not (self.pinned and self.source and self.source.view.table.free_seats):
            tables.sort(key=lambda table: (table.private, not table.free_seats))
        for table in tables[:1]:
            heard = [each.addresses for each in self.connector.listings if each.id == table.id]
            code = " --code CODE" if table.private else ""
            for address in (*heard, table.members[table.host].addresses)[0][:1]:
                commands.append(f"raider-tui join {address}{code}")
        return commands

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to stop."""
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [each for each in self._listeners if each is not listener]

        return stop

    def pin(self, on: bool = True) -> None:
        """Stay on the table on show for as long as it lasts, or go back to the action."""
        self._pin = next((f for f in self._followed if on and f.source is self.source), None)
        self.pinned, self._seeking = self._pin is not None, False
        self.connector.problem = None
        self.refresh()
        self._tell()

    def pin_text(self, way_back: str) -> str:
        if self.source and self.pinned:
            return f"Pinned to {self.source.view.table.name}: {way_back}."
        return "Following the action." if self.source else "There is no table to pin."

    def turn(self, by: int = 1) -> None:
        """Show the next table, or the one before, and pin it."""
        if sources := self.sources:
            at = sources.index(self.source) + by if self.source in sources else 0
            self._show(sources[at % len(sources)])
            self.pin()

    def begin_event(self) -> None:
        """Clear the standings. Games that have already ended are not counted again."""
        self._standings.begin_event()
        self._began = self.clock()
        self._tell()

    def follow(self, source: Source) -> None:
        """Take charge of a table, and leave it when done."""
        if self.clock() - self._began < _SETTLING:
            self._standings.skip_finished(source.view.table)
        for change in source.recent:
            self._standings.count(change)
        count = source.subscribe(self._count)
        moderated = ModeratedSource(source, self.moderation)
        followed = _Followed(moderated, source.view.table.id, self.clock())
        hear = moderated.subscribe(lambda update: self._hear(followed, update))
        followed.unsubscribe = [count, hear, moderated.detach]
        self._followed.append(followed)
        self._hear(followed, Update(moderated.view))
        self._tell()

    def refresh(self) -> None:
        """Put the right table on show. It runs at every update, and twice a second."""
        now = self.clock()
        self._drop_finished(now)
        by_id = {followed.id: followed.source for followed in self._showable()}
        self._picker.keep({id: source.view for id, source in by_id.items()})
        if self._pin and self._pin.id not in by_id and not self._seeking:
            self._pin, self.pinned = None, False
        if self.pinned:
            self._show(by_id.get(self._pin.id) if self._pin else None)
        else:
            self._show(by_id.get(self._picker.choose(now) or ""))

    def _showable(self) -> list[_Followed]:
        return [each for each in self._followed if each.id not in self.moderation.left_out]

    def _apply_moderation(self) -> None:
        self.moderation = self._moderation_file.content.moderation
        for followed in list(self._followed):
            followed.source.moderation = self.moderation
        self.refresh()
        self._tell()

    def _count(self, update: Update) -> None:
        if update.change and self._standings.count(update.change):
            self._tell()

    def _hear(self, followed: _Followed, update: Update) -> None:
        view, now = update.view, self.clock()
        if view.table.id != followed.id:  # it has forked or merged
            self.connector.hold_off(followed.id, _MOVED_ON)
            self._standings.forget_game(followed.id)
            followed.id = view.table.id
            if followed.source is self.source:
                self._picker.cut(followed.id, now)
        self._picker.see(view, now, live=not update.change or update.change.live)
        if followed.source is self.source:
            self._tell(update)
        self.refresh()

    def _show(self, source: ModeratedSource | None) -> None:
        if source is not self.source:
            self.source = source
            self._picker.cut(source.view.table.id if source else None, self.clock())
            self._tell(Update(source.view) if source else None)

    def _drop_finished(self, now: float) -> None:
        """Drop tables that have ended, have vanished, or are followed twice since a fork."""
        listed, kept = {listing.id for listing in self.connector.listings}, set()

        def precedence(each: _Followed) -> tuple[bool, bool, bool]:
            return each.ended, each is not self._pin, each.source is not self.source

        for followed in sorted(self._followed, key=precedence):
            link, on_show = followed.source.view.link, followed.source is self.source
            alive = followed.id in listed if self._whole_lan else not followed.deserted
            if link == "ok" or alive:
                followed.heard = now
            over = followed.ended and not (on_show and self._picker.lingers(followed.id, now))
            if not (over or followed.id in kept or now - followed.heard > _LOST):
                kept.add(followed.id)
                continue
            if followed.id not in kept:
                self._standings.forget_game(followed.id)
            self._release(followed)
            self.connector.hold_off(followed.id)
            self.connector.spawn(followed.source.leave())

    def _release(self, followed: _Followed) -> None:
        for unsubscribe in followed.unsubscribe:
            unsubscribe()
        self._followed.remove(followed)
        if followed is self._pin:
            self._pin, self.pinned = None, self._seeking

    def _wanted(self, listing: Listing) -> bool:
        # A code that was given for one table is not tried on the others.
        shut = listing.private and (not self.code or self.target is not None)
        full = len(self._followed) + self.connector.pending >= _MOST_TABLES
        return not (shut or full or any(each.id == listing.id for each in self._followed))

    async def _connect(self, where: str | Listing) -> None:
        from ..session.connect import watch

        code = self.code if isinstance(where, str) or where.private else None
        source = await watch(where, code=code, interface=self.interface)
        self.follow(source)
        if isinstance(where, str) and self._seeking:
            self._pin = next((f for f in self._followed if f.id == source.view.table.id), None)
            self.connector.problem = None
            self.refresh()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self.connector.dial_new()
            if self._moderation_file.reload():  # another screen on this machine has changed it
                self._apply_moderation()
            self.refresh()

    def _tell(self, update: Update | None = None) -> None:
        for listener in self._listeners:
            listener(update)

    async def _stop(self) -> None:
        await self.connector.stop()
        followed = list(self._followed)
        for each in followed:
            self._release(each)
        await asyncio.gather(*(each.source.leave() for each in followed))
