"""Follows every table of an event, keeps its standings, and picks one table to show."""

import time
from collections.abc import Callable
from functools import partial

from ..crowd import NO_SCORES, CrowdPool, CrowdScores, pooled
from ..lan.listing import IsTournament, Listing
from ..source import Source
from ..tasks import Owner, Publisher
from ..view import Update, View
from .connector import Connector
from .followed import FollowedTables
from .moderated_source import ModeratedSource, moderated, moderated_listing
from .moderation import Moderation, moderation_file
from .standings import GameRanking, Standings
from .tournament.board import BoardTable, EventBoard
from .tournament.feed import EventFeed

_MOST_TABLES = 32
# Seconds.
_TICK = 0.5
_SETTLING = 10  # tables found this soon after a new event began were there before it
_GIVEN_UP = 60  # without the organiser
_CLOSING, _CLOSING_GLANCE = 1800, 30  # for which an evening's winner stays up


class Watcher(Publisher[Update | None], Owner):
    """Use with `async with`. All that it hands out is already moderated.

    Subscribers get each update of `source`, the table on show. When that becomes another table they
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
        Publisher.__init__(self)
        Owner.__init__(self)
        self.target, self.code, self.interface = target, code, interface
        self.clock: Callable[[], float] = time.monotonic
        self.feed: EventFeed | None = None  # of a tournament
        self.connector = Connector(self, self._connect, self._wanted, self._tell, self._now)
        self._unsubscribe: Callable[[], None] = lambda: None  # from the feed
        self._in_touch_at = 0.0  # with its organiser
        self._own_feed: EventFeed | None = None  # one that it found itself, and must leave
        self._patient, self._standings, self._crowd = patient, Standings(code=code), CrowdPool()
        self._tables = FollowedTables(
            self.connector, self._tell, self._standings.forget_game, self._now
        )
        self._tables.seeking, self._tables.browsing = target is not None, whole_lan or not target
        self._moderation_file = moderation_file()
        self.moderation = self._moderation_file.content.moderation
        self._tables.moderate(self.moderation)
        self._began = -1e9
        self._closed: tuple[ModeratedSource | None, float] = None, 0
        if new_event:
            self.begin_event()

    async def _open(self) -> None:
        self.at_end.push_async_callback(self._tables.leave)
        self.at_end.callback(self._release_tournament)
        connector, tables = self.connector, self._tables
        if self.target is not None:
            await connector.seek(self.target, self._patient, lambda: tables.target_is_lost)
        if tables.browsing and not self.feed:
            await connector.browse(self.interface)
        self.every(_TICK, connector.dial_new, self._open_tables, self.refresh, self._pass_on_crowd)

    @property
    def source(self) -> ModeratedSource | None:
        return self._tables.source

    @property
    def pinned(self) -> bool:
        return self._tables.pinned

    @property
    def sources(self) -> list[ModeratedSource]:
        """Every table that may be shown, in the order in which they were found."""
        return self._tables.sources

    @property
    def tournament(self) -> EventBoard | None:
        return self.moderated(self.feed.board) if self.feed else None

    def moderated(self, board: EventBoard) -> EventBoard:
        """With this screen's own changes to names. The organiser's are in it already."""
        local = self._moderation_file.content.moderation
        names = {e.name: new for e in board.entrants if (new := local.shown(e.name)) != e.name}
        return moderated(board, names, local) if names else board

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
        """Of this machine's guessers, and of those at every table that it follows."""
        own = self._crowd.scores
        if self.feed:
            everyones = self.feed.crowd if self.feed.crowd != NO_SCORES else own
            return everyones.shown_by(self.moderation)
        # A table's split has this machine's guesses in it already.
        rows = CrowdScores(best=own.best).shown_by(self.moderation)
        heard = pooled([rows, *(each.source.crowd for each in self._tables.all)])
        return CrowdScores(own.splits | heard.splits, heard.best)

    @property
    def just_closed(self) -> View | None:
        """The table on show when it closed, for a while. Another table soon takes its place."""
        source, closed_at = self._closed
        patience = _CLOSING_GLANCE if self.sources else _CLOSING
        due = source and not self.feed and self.clock() < closed_at + patience
        return source.view if source and due else None

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        if self._crowd.put(sender, scores):
            self._pass_on_crowd()
            self._tell()

    def _pass_on_crowd(self) -> None:
        for place in [self.feed] if self.feed else [each.source for each in self._tables.all]:
            place.share_crowd(f"watcher {id(self)}", self._crowd.scores)

    def standings(self) -> list[GameRanking]:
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
        """By id, every table that is followed or has scores, and every tournament on the LAN."""
        stored = {id: self.moderation.censored(n) for id, n in self._standings.tables().items()}
        boards = [self._own_feed.board] if self._own_feed else []
        stored |= {board.id: board.title for board in boards}
        stored |= {each.id: each.name for each in self.connector.listings if each.tournament}
        return stored | {each.id: each.source.view.table.name for each in self._tables.all}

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

    def pin(self, on: bool = True) -> None:
        """Stay on the table on show for as long as it lasts, or go back to the action."""
        self._pin(self.source if on else None)

    def pin_text(self, way_back: str) -> str:
        if self.source and self.pinned:
            return f"Pinned to {self.source.view.table.name}: {way_back}."
        return "Following the action." if self.source else "There is no table to pin."

    def turn(self, by: int = 1) -> None:
        """Show the next table, or the one before, and pin it."""
        if sources := self.sources:
            at = sources.index(self.source) + by if self.source in sources else 0
            self._pin(sources[at % len(sources)])

    def begin_event(self) -> None:
        """Clear the standings. Games that have already ended are not counted again."""
        self._standings.begin_event()
        self._began = self.clock()
        self._tell()

    def follow(self, source: Source, borrowed: bool = False) -> None:
        """Take charge of a table, and leave it when done, unless it is only `borrowed`."""
        followed = self._tables.add(source, borrowed)
        if not self.feed:
            if self._settling:
                self._standings.skip_finished(source.view.table)
            for change in source.recent:
                self._standings.count(change)
            followed.on_release.append(source.subscribe(self._count))
        self._tell()

    def follow_tournament(self, feed: EventFeed) -> Callable[[], None]:
        """Show a tournament in place of all else. Returns the way to stop, which keeps the feed."""
        self.feed, self._tables.seeking = feed, False
        self._unsubscribe, self._in_touch_at = feed.subscribe(self._apply_moderation), self.clock()
        self._tables.drop_all()
        self._apply_moderation()
        return self._leave_tournament

    def refresh(self) -> None:
        """Put the right table on show. Once entered, it does so twice a second by itself."""
        if self._moderation_file.reload():  # another screen on this machine has changed it
            self._apply_moderation()
        self._tables.refresh()
        if not self.just_closed:
            self._closed = None, 0

    def _now(self) -> float:
        return self.clock()

    def _pin(self, source: Source | None) -> None:
        self._tables.seeking, self.connector.problem = False, None
        self._tables.pin(source.view.table.id if source else None)
        self._tell()

    def _apply_moderation(self) -> None:
        self.moderation = local = self._moderation_file.content.moderation
        if self._own_feed and self._own_feed.board.id in local.left_out:
            return self._leave_tournament()
        if self.feed:
            self.moderation = self.feed.board.moderation.with_own(local)
            self._open_tables()
            self.feed.moderate_crowd(local)
        self._tables.moderate(self.moderation)
        if closed := self._closed[0]:
            closed.moderation = self.moderation
        self._tell()

    @property
    def _settling(self) -> bool:
        return self.clock() - self._began < _SETTLING

    def _count(self, update: Update) -> None:
        if update.change and self._standings.count(update.change):
            self._tell()

    def _gives_way(self, listing: Listing | None = None) -> bool:
        """To a table or another tournament: if none is followed, or its organiser has gone."""
        if not (feed := self.feed):
            return True
        if feed.connected or (listing and listing.id == feed.board.id):
            return False
        given_up = self.clock() > self._in_touch_at + _GIVEN_UP
        return bool(listing and listing.tournament) or feed.board.phase == "over" or given_up

    def _wanted(self, listing: Listing) -> bool:
        # A code that was given for one table is not tried on the others.
        shut = listing.private and (not self.code or self.target is not None)
        if shut or not self._gives_way(listing):
            return False
        if listing.tournament:
            sought = self.target is None or self.feed is not None
            return sought and listing.id not in self.moderation.left_out
        full = len(self._tables.all) + self.connector.pending >= _MOST_TABLES
        return not (full or listing.id in self._tables.ids)

    async def _connect(self, where: str | Listing) -> None:
        from ..session.connect import watch

        code = self.code if isinstance(where, str) or where.private else None
        since = 0 if isinstance(where, str) else self._standings.counted_up_to(where.id)
        settling = self._settling  # otherwise games that nobody saw end are read from the log
        try:
            source = await watch(
                where,
                code=code,
                interface=self.interface,
                since=None if settling else since,
                subscriber=None if settling else self._count,
            )
        except IsTournament as found:
            return await self._connect_tournament(found.listing, code)
        if not self._gives_way():  # one was found meanwhile
            return await source.leave()
        self._leave_tournament()
        if settling:
            self.follow(source)
        else:
            self._tables.add(source, borrowed=False)
        if isinstance(where, str) and self._tables.seeking:
            self.connector.problem = None
            self._tables.pin(source.view.table.id)
        self._tell()

    async def _connect_tournament(self, listing: Listing, code: str | None) -> None:
        from .tournament.follower import follow

        feed = await follow(listing, code=code, interface=self.interface)
        if not self._gives_way(listing):
            return await feed.leave()
        self._leave_tournament()
        self.connector.problem, self._own_feed = None, feed
        self.follow_tournament(feed)

    def _release_tournament(self) -> None:
        if self._own_feed:
            self.spawn(self._own_feed.leave(), finish=True)
        self._unsubscribe()

    def _leave_tournament(self) -> None:
        self._release_tournament()
        if self.feed:
            self.feed = self._own_feed = None
            self._tables.drop_all()
            self._apply_moderation()

    def _open_tables(self) -> None:
        """Until a game begins the board shows all there is, and its entrants need the line."""
        if not (feed := self.feed) or feed.ended.is_set():
            return
        if feed.connected:
            self._in_touch_at = self.clock()
        for table in feed.board.in_play:
            if table.id not in self._tables.ids:
                self.connector.dial(table.id, partial(self._open_table, feed, table))

    async def _open_table(self, feed: EventFeed, table: BoardTable) -> None:
        self.follow(await feed.table_source(table), borrowed=True)

    def _tell(self, update: Update | None = None) -> None:
        if update and update.view.table.closed and self.source is not self._closed[0]:
            self._closed = self.source, self.clock()
        self.publish(update)
