"""Follows every table of an event, keeps its standings, and picks one table to show."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Self

from msgspec import structs

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.text import NAME_LENGTH, clean, clean_name, same_name

from ..lan.listing import Listing
from ..source import Source
from ..view import Update
from .connector import Connector
from .crowd import CrowdScores
from .followed import FollowedTable
from .moderated_source import ModeratedSource, moderated, moderated_listing
from .moderation import Moderation, moderation_file
from .picker import TablePicker
from .standings import Board, Standings
from .tournament.board import Board as TournamentBoard
from .tournament.feed import Feed
from .watched_tournament import WatchedTournament, board_moderation

Listener = Callable[[Update | None], None]

_MOST_TABLES = 32
# Seconds.
_TICK = 0.5
_MOVED_ON = 30  # before a table that forked or merged is tried again
_SETTLING = 10  # tables found this soon after a new event began were there before it


class Watcher:
    """Use with `async with`. All that it hands out is already moderated.

    Listeners get each update of `source`, the table on show. When that becomes another table they
    get its view with no change. They get None when there is none, or when anything else changed.

    A `target` is pinned. With `whole_lan` the other tables are followed too, for the standings.
    A target that cannot be reached raises on entering, or with `patient` is told in `problem`
    and tried until it answers. While a tournament runs, only its tables are followed.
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
        self.feed: Feed | None = None  # of a tournament
        self.tournament: TournamentBoard | None = None  # that feed's board, moderated
        self._watched: WatchedTournament | None = None
        self.connector = Connector(self._connect, self._wanted, self._tell, lambda: self.clock())
        self._whole_lan, self._patient = whole_lan or target is None, patient
        self._standings, self._picker = Standings(code=code), TablePicker()
        self._moderation_file, self._crowd = moderation_file(), CrowdScores()
        self.moderation = self._moderation_file.content.moderation
        self._followed: list[FollowedTable] = []
        self._pin: FollowedTable | None = None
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
            if self._whole_lan and not self.feed:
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
        if self.feed and not self.feed.connected and self.feed.board.phase != "over":
            return self.feed.error or "The organiser cannot be reached just now."
        return self.connector.problem or self._standings.problem or self._moderation_file.problem

    @property
    def crowd(self) -> CrowdScores:
        shown = self.moderation.shown
        crowd = self.feed.crowd if self.feed and self.feed.crowd != CrowdScores() else self._crowd
        best = (structs.replace(g, name=clean(shown(g.name), NAME_LENGTH)) for g in crowd.best)
        return CrowdScores(crowd.splits, tuple(best))

    def set_crowd(self, scores: CrowdScores) -> None:
        self._crowd = scores
        self._tell()

    def standings(self) -> list[Board]:
        """Empty in a tournament, which has its own."""
        return [] if self.feed else self._standings.boards(self.moderation)

    def people(self) -> list[str]:
        """Everyone whom the room may see, by the name that is shown."""
        names = [m.name for s in self.sources for m in s.view.table.members.values() if not m.level]
        names += [row.name for board in self.standings() for row in board.rows]
        names += [each.name for each in self.tournament.entrants] if self.tournament else []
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

    def checked_name(self, name: str, new: str) -> str:
        """A new name for someone, tidied. Raises `BadSetting` if the room knows another by it."""
        new = clean_name(new)
        if any(same_name(new, other) and not same_name(name, other) for other in self.people()):
            raise BadSetting(f'Someone else is called "{new}": choose another name.')
        return new

    def join_help(self) -> list[str]:
        """Commands that seat a newcomer, the shortest first. They never hold a table's code."""
        tables = [source.view.table for source in (self.source, *self.sources) if source]
        tables = [table for table in tables if not table.closed]
        commands = ["raider-tui join"]
        if self.feed:
            code = " --code CODE" if self.feed.code else ""
            return commands + [f"raider-tui join {at}{code}" for at in self.feed.addresses[:1]]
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

    def follow(self, source: Source, borrowed: bool = False) -> None:
        """Take charge of a table, and leave it when done, unless it is only `borrowed`."""
        counting = None if self.feed else self._count_games(source)
        followed = FollowedTable(source, self.moderation, self._hear, self.clock(), borrowed)
        followed.on_release += filter(None, [counting])
        self._followed.append(followed)
        self._hear(followed, Update(followed.source.view))
        self._tell()

    def follow_tournament(self, feed: Feed) -> Callable[[], None]:
        """Show a tournament in place of all else. Returns the way to stop, which keeps the feed."""
        for followed in list(self._followed):
            self._drop(followed)
        self.feed, self.pinned, self._seeking = feed, False, False
        watched = self._watched = WatchedTournament(
            feed, lambda source: self.follow(source, borrowed=True), self.connector.spawn
        )
        unsubscribe = feed.subscribe(self._apply_moderation)
        self._apply_moderation()

        def stop() -> None:
            unsubscribe()
            if self._watched is watched:
                self.feed = self.tournament = self._watched = None
                for followed in list(self._followed):
                    self._drop(followed)
                self._apply_moderation()

        return stop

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

    def _showable(self) -> list[FollowedTable]:
        return [each for each in self._followed if each.id not in self.moderation.left_out]

    def _apply_moderation(self) -> None:
        self.moderation = local = self._moderation_file.content.moderation
        if self._watched:
            board = self._watched.feed.board
            self.moderation = board_moderation(board, local)
            changed = {
                e.name: new for e in board.entrants if (new := local.shown(e.name)) != e.name
            }
            self.tournament = moderated(board, changed, local)
            self._watched.open_tables({each.id for each in self._followed})
        for followed in list(self._followed):
            followed.source.moderation = self.moderation
        self.refresh()
        self._tell()

    def _count_games(self, source: Source) -> Callable[[], None]:
        def count(update: Update) -> None:
            if update.change and self._standings.count(update.change):
                self._tell()

        if self.clock() - self._began < _SETTLING:
            self._standings.skip_finished(source.view.table)
        for change in source.recent:
            self._standings.count(change)
        return source.subscribe(count)

    def _hear(self, followed: FollowedTable, update: Update) -> None:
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
        browsing = self._whole_lan and not self.feed

        def precedence(each: FollowedTable) -> tuple[bool, bool, bool]:
            return each.ended, each is not self._pin, each.source is not self.source

        for followed in sorted(self._followed, key=precedence):
            lingers = followed.source is self.source and self._picker.lingers(followed.id, now)
            lost = followed.is_lost(now, followed.id in listed if browsing else None)
            if followed.id in kept:
                self._drop(followed)
            elif lost or (followed.ended and not lingers):
                self._standings.forget_game(followed.id)
                self._drop(followed)
            else:
                kept.add(followed.id)

    def _drop(self, followed: FollowedTable) -> None:
        followed.release()
        self._followed.remove(followed)
        self.connector.hold_off(followed.id)
        self.connector.spawn(followed.leave())
        if followed is self._pin:
            self._pin, self.pinned = None, self._seeking

    def _wanted(self, listing: Listing) -> bool:
        # A code that was given for one table is not tried on the others.
        shut = listing.private and (not self.code or self.target is not None)
        full = len(self._followed) + self.connector.pending >= _MOST_TABLES
        return not (
            self.feed or shut or full or any(each.id == listing.id for each in self._followed)
        )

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
            if self._watched:
                self._watched.open_tables({each.id for each in self._followed})
            if self._moderation_file.reload():  # another screen on this machine has changed it
                self._apply_moderation()
            self.refresh()

    def _tell(self, update: Update | None = None) -> None:
        for listener in self._listeners:
            listener(update)

    async def _stop(self) -> None:
        await self.connector.stop()
        followed, self._followed = self._followed, []
        for each in followed:
            each.release()
        await asyncio.gather(*(each.leave() for each in followed))
