"""Following every table on the LAN, and putting one of them on show."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass
from math import inf
from typing import Any, Self

from raider_tui.engine.errors import RaiderError
from raider_tui.net.errors import CodeNeeded, TableError
from raider_tui.net.lan.addresses import parse_address
from raider_tui.net.lan.listing import Listing
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from .camera import Camera
from .standings import Board, Standings

Listener = Callable[[Update | None], None]

_MOST_TABLES = 32
# Seconds.
_TICK = 0.5
_RETRY = 2
_MOVED_ON = 30  # before a table that forked or merged is tried again
_LOST = 30  # out of touch and off the list for this long, a table is let go
_SETTLING = 10  # tables found this soon after a new event began were there before it


@dataclass(eq=False)
class _Followed:
    source: Source
    id: str
    heard: float
    stop: Callable[[], None] = lambda: None

    @property
    def ended(self) -> bool:
        """A host that has closed its table may be gone before it has said goodbye."""
        return self.source.view.link == "ended" or self.source.view.table.closed

    @property
    def deserted(self) -> bool:
        """Whether nobody who could carry the table on can be reached."""
        return set(self.source.view.missing) >= set(self.source.view.table.voters)


class Director:
    """Use with `async with`. Listeners get each update of the table on show.

    After a cut they get the new table's view with no change, and `source` is another object.
    They get None when no table is on show, or when only the standings or the tables changed.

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
        self.source: Source | None = None
        self.pinned = target is not None
        self.listings: list[Listing] = []  # every live table, private ones too
        self._whole_lan, self._patient = whole_lan or target is None, patient
        self._standings, self._camera = Standings(), Camera()
        self._followed: list[_Followed] = []
        self._pin: _Followed | None = None
        self._seeking = target is not None  # whether the pin belongs to the target
        self._not_before: dict[str, float] = {}  # by table id, when it may be dialled
        self._problem: str | None = None
        self._began = -1e9
        self._listeners: list[Listener] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._stack = AsyncExitStack()
        if new_event:
            self.begin_event()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._stop)
            if self.target is not None:
                parse_address(self.target)  # a mistyped one is not worth waiting for
                try:
                    await self._watch_target()
                except TableError as error:
                    if not self._patient or isinstance(error, CodeNeeded):
                        raise
                    self._problem = str(error)
                self._spawn(self._keep_target())
            if self._whole_lan:
                await self._browse(stack)
            self._spawn(self._tick())
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def sources(self) -> list[Source]:
        """Every table that is followed, in the order in which they were found."""
        return [each.source for each in self._followed if not each.ended]

    @property
    def problem(self) -> str | None:
        """One sentence for the organiser, if something is wrong."""
        return self._problem or self._standings.problem

    def standings(self) -> list[Board]:
        return self._standings.boards()

    def join_help(self) -> list[str]:
        """Commands that seat a newcomer, the shortest first. They never hold a table's code."""
        tables = [source.view.table for source in (self.source, *self.sources) if source]
        tables = [table for table in tables if not table.closed]
        commands = ["raider-tui join"]
        if not (self.pinned and self.source and self.source.view.table.free_seats):
            tables.sort(key=lambda table: (table.private, not table.free_seats))
        for table in tables[:1]:
            heard = [each.addresses for each in self.listings if each.id == table.id]
            for address in (*heard, table.members[table.host].addresses)[0][:1]:
                commands.append(f"raider-tui join {address}{' --code CODE' * table.private}")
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
        self._problem = None
        self.direct()
        self._tell(None)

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
        self._tell(None)

    def follow(self, source: Source) -> None:
        """Take charge of a table, and leave it when done."""
        followed = _Followed(source, source.view.table.id, self.clock())
        followed.stop = source.subscribe(lambda update: self._hear(followed, update))
        self._followed.append(followed)
        self._hear(followed, Update(source.view))
        self._tell(None)

    def _hear(self, followed: _Followed, update: Update) -> None:
        view, now = update.view, self.clock()
        if view.table.id != followed.id:  # it has forked or merged
            self._not_before[followed.id] = now + _MOVED_ON
            followed.id = view.table.id
            if followed.source is self.source:
                self._camera.cut(followed.id, now)
        self._camera.see(view, now, live=not update.change or update.change.live)
        counted = self._standings.count(view.table, earlier=now - self._began > _SETTLING)
        if followed.source is self.source:
            self._tell(update)
        self.direct()
        if counted:
            self._tell(None)

    def direct(self) -> None:
        """Put the right table on show. It runs at every update, and twice a second."""
        now = self.clock()
        self._let_go(now)
        by_id = {followed.id: followed.source for followed in self._followed}
        self._camera.keep({id: source.view for id, source in by_id.items()})
        if self.pinned:
            self._show(self._pin.source if self._pin else None)
        else:
            self._show(by_id.get(self._camera.choose(now) or ""))

    def _show(self, source: Source | None) -> None:
        if source is not self.source:
            self.source = source
            self._camera.cut(source.view.table.id if source else None, self.clock())
            self._tell(Update(source.view) if source else None)

    def _let_go(self, now: float) -> None:
        """Drop tables that have ended, have vanished, or are followed twice since a fork."""
        listed, kept = {listing.id for listing in self.listings}, set()

        def precedence(each: _Followed) -> tuple[bool, bool, bool]:
            return each.ended, each is not self._pin, each.source is not self.source

        for followed in sorted(self._followed, key=precedence):
            link, on_show = followed.source.view.link, followed.source is self.source
            alive = followed.id in listed if self._whole_lan else not followed.deserted
            if link == "ok" or alive:
                followed.heard = now
            over = followed.ended and not (on_show and self._camera.lingers(followed.id, now))
            if not (over or followed.id in kept or now - followed.heard > _LOST):
                kept.add(followed.id)
                continue
            followed.stop()
            self._followed.remove(followed)
            self._not_before[followed.id] = now + _RETRY
            self._spawn(followed.source.leave())
            if followed is self._pin:
                self._pin, self.pinned = None, self._seeking

    async def _browse(self, stack: AsyncExitStack) -> None:
        from raider_tui.net.lan.browser import Browser

        browser = await stack.enter_async_context(Browser(self.interface))

        def changed() -> None:
            self.listings = list(browser.tables)
            self._dial_new()
            self._tell(None)

        self._problem = self._problem or browser.problem
        stack.callback(browser.subscribe(changed))
        changed()

    def _dial_new(self) -> None:
        now, listed = self.clock(), {listing.id for listing in self.listings}
        self._not_before = {
            id: at for id, at in self._not_before.items() if now < at < inf or id in listed
        }
        followed = {each.id for each in self._followed}
        for listing in self.listings:
            # A code that was given for one table is not tried on the others.
            shut = listing.private and (not self.code or self.target is not None)
            if shut or listing.id in followed or now < self._not_before.get(listing.id, 0):
                continue
            if len(followed) < _MOST_TABLES:
                followed.add(listing.id)
                self._not_before[listing.id] = inf
                self._spawn(self._dial(listing))

    async def _dial(self, listing: Listing) -> None:
        from raider_tui.net.session.connect import watch

        code = self.code if listing.private else None
        try:
            self.follow(await watch(listing, code=code, interface=self.interface))
        except CodeNeeded:
            return  # tries are limited, so a wrong code is not offered again
        except RaiderError:
            pass  # it has just gone, or is changing host
        self._not_before[listing.id] = self.clock() + _RETRY

    async def _watch_target(self) -> None:
        from raider_tui.net.session.connect import watch

        assert self.target is not None
        source = await watch(self.target, code=self.code, interface=self.interface)
        self.follow(source)
        if self._seeking:
            self._pin = next((f for f in self._followed if f.id == source.view.table.id), None)
            self._problem = None
            self.direct()

    async def _keep_target(self) -> None:
        """Find the target again whenever it is lost: its owner may open a table of that name."""
        while True:
            await asyncio.sleep(_RETRY)
            if self._seeking and not self._pin:
                try:
                    await self._watch_target()
                except RaiderError as error:
                    self._problem = str(error) if self._seeking else None
                    self._tell(None)
                    if isinstance(error, CodeNeeded):
                        return

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self._dial_new()
            self.direct()

    def _tell(self, update: Update | None) -> None:
        for listener in self._listeners:
            listener(update)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        followed, self._followed = self._followed, []
        for each in followed:
            each.stop()
        await asyncio.gather(*(each.source.leave() for each in followed))
