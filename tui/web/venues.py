"""Where a server seats phones: at this laptop's own table, or at any table that it watches."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean, listed, same_name
from raider_tui.net.errors import NameTaken, TableError, Unreachable
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.keys import Identity
from raider_tui.net.pulse import Pulse
from raider_tui.net.session import connect
from raider_tui.net.session.session import Session
from raider_tui.net.source import Source
from raider_tui.net.table import acts, membership
from raider_tui.net.table.state import Table
from raider_tui.net.tasks import together
from raider_tui.net.view import Update

from ..actions.command import Actor, Power
from ..present.commentary import vacancy
from ..present.rules import variety
from .guards import HttpRefusal
from .guest_file import SCREEN, GuestFile

Place = Source | Participation  # a guest's seat at a table, or their entry in a tournament

ONLY_WATCHING = "This screen is only for watching: its owner can add --seats to let phones play."
_SCREEN_NAME = "Big screen"


class OpenTable(NamedTuple):
    id: str
    name: str
    text: str


class Venue:
    """By itself, a big screen's page at which phones only watch and guess."""

    verb, has_seats = "Take a seat", False
    laptop = SCREEN  # as stored with each guest
    whose = "the big screen's laptop"
    remote_holder = ""
    # What a browser, by its token's digest, and its seat, by key, have been lent.
    loan: Callable[[str, bytes], tuple[Actor | None, Power]] = staticmethod(
        lambda *_: (None, Power.OWN)
    )

    @property
    def trust(self) -> str:
        return f"Your dice are kept on {self.whose}, so its owner could peek. They come encrypted."

    def choices(self) -> list[OpenTable]:
        """Where a newcomer may sit."""
        return []

    def serves(self, file: GuestFile) -> bool:
        """Whether a stored guest belongs here."""
        return False

    def table(self, place: str) -> Table | None:
        """None at an event, whose organiser chooses who sits where."""
        return None

    async def admit(self, identity: Identity, place: str, pulse: Pulse) -> Place:
        """Seats a guest, or gives them their seat back. Raises a `RaiderError`."""
        raise HttpRefusal(403, ONLY_WATCHING)

    def knows(self, key: bytes, place: str) -> bool:
        """Whether someone who has left is still remembered there."""
        table = self.table(place)
        return bool(table and table.with_key(key))

    async def admit_as(self, identity: Identity, place: str, pulse: Pulse, name: str) -> Place:
        """Takes back someone whom it `knows`, under this name or not at all."""
        table = self.table(place)
        member = table and table.with_key(identity.key)
        if not table or not member or member.names[-1] == name:
            return await self.admit(identity, place, pulse)
        membership.check_new_name(table, member.name, name)
        membership.rename(table, member.name, name)  # only for what it raises
        seat = await self.admit(identity, place, pulse)
        assert isinstance(seat, Source)
        seat.ask(acts.Rename(name))
        return seat

    def came_from(self, key: bytes, address: str) -> None:
        """Hears the address of each guest who has been admitted."""

    def check_known(self, identity: Identity) -> None:
        """Raises a `RaiderError` for a stored guest who must not come back as a newcomer."""

    def occasion(self) -> list[str]:
        """The id under which the crowd's scores are kept, and then any that it has had."""
        return [""]

    def tell_owner(self, notice: str) -> None:
        """Shows it on the laptop's own screen."""

    async def tidy(self, places: set[str]) -> None:
        """Keeps up with these places, and lets go of any other."""

    async def close(self) -> None:
        """Lets go of every place."""

    def choose(self, wanted: str | None) -> str:
        """The id of the table that is named by its id or its name, or of the only one."""
        if not self.has_seats:
            raise HttpRefusal(403, ONLY_WATCHING)
        choices = self.choices()
        if not choices:
            raise TableError("No table has a seat to offer just now: try again when one opens.")
        found = [c for c in choices if not wanted or wanted == c.id or same_name(wanted, c.name)]
        if len(found) == 1:
            return found[0].id
        names = listed(f'"{choice.name}" ({choice.id})' for choice in found or choices)
        if found:
            raise TableError(f'There are several tables, {names}: give one as "table".')
        raise TableError(f'No table is called "{clean(wanted or "", 40)}": there is {names}.')


def _choices(tables: list[Table]) -> list[OpenTable]:
    """Those with room come first."""
    return [
        OpenTable(table.id, table.name, f"{table.name}: {variety(table.rules)}, {vacancy(table)}")
        for table in sorted(tables, key=lambda table: not table.free_seats)
        if not table.closed and not table.reserved
    ]


class OwnTable(Venue):
    has_seats = True

    def __init__(self, session: Session, shown: Source) -> None:
        self._session, self._shown = session, shown
        self.laptop = session.view.me or ""

    @property
    def whose(self) -> str:  # type: ignore[override]
        return f"{self._shown.view.me}'s laptop"

    def choices(self) -> list[OpenTable]:
        return _choices([self._shown.view.table])

    def serves(self, file: GuestFile) -> bool:
        return file.laptop == self.laptop and file.place in self.occasion()

    def occasion(self) -> list[str]:
        table = self._session.view.table
        return [table.id, table.parent] if table.parent else [table.id]

    def tell_owner(self, notice: str) -> None:
        self._session.publish(Update(self._session.view, notice=notice))

    def table(self, place: str) -> Table:
        return self._session.view.table

    async def admit(self, identity: Identity, place: str, pulse: Pulse) -> Place:
        return await self._session.add_guest(identity, pulse=pulse)


class WatchedTables(Venue):
    """The laptop joins a table, without a seat, for as long as it has a guest there."""

    has_seats = True

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._sessions: list[Session] = []
        self._busy = asyncio.Lock()  # joining or leaving a table

    def choices(self) -> list[OpenTable]:
        return _choices(self._tables())

    def serves(self, file: GuestFile) -> bool:
        return file.laptop == SCREEN

    def table(self, place: str) -> Table | None:
        tables = [*(session.view.table for session in self._live()), *self._tables()]
        return next((table for table in tables if place in (table.id, table.parent)), None)

    async def admit(self, identity: Identity, place: str, pulse: Pulse) -> Place:
        async with self._busy:
            table = self.table(place)
            if not table:
                raise Unreachable("Your table cannot be found: it may have closed.")
            session = next((s for s in self._live() if s.view.table.id == table.id), None)
            if not session:
                self._sessions.append(session := await self._join(table))
        return await session.add_guest(identity, pulse=pulse)

    async def tidy(self, places: set[str]) -> None:
        if self._busy.locked():
            return
        async with self._busy:
            idle = [session for session in self._sessions if not _needed(session, places)]
            await together(session.leave() for session in idle)
            self._sessions = [session for session in self._sessions if session not in idle]
            for session in self._sessions:
                if session.view.fork:  # nobody is at this laptop's keyboard to follow it
                    with suppress(RaiderError):
                        await session.carry_on()

    async def close(self) -> None:
        await together(session.leave() for session in self._sessions)

    def _live(self) -> list[Session]:
        return [session for session in self._sessions if session.view.link != "ended"]

    def _tables(self) -> list[Table]:
        tables = [source.view.table for source in self._watcher.sources]
        return [table for table in tables if self._watcher.code or not table.private]

    async def _join(self, table: Table) -> Session:
        watcher = self._watcher
        listing = next((each for each in watcher.listings if each.id == table.id), None)
        where = listing or watcher.target or table.members[table.host].addresses[0]
        code = watcher.code if table.private else None
        numbered = (f"{_SCREEN_NAME} {number}" for number in range(2, len(table.members) + 2))
        for name in (_SCREEN_NAME, *numbered):
            with suppress(NameTaken):
                return await connect.join(
                    name, where, code=code, spectate=True, interface=watcher.interface
                )
        raise TableError("The big screen could not join that table: try again.")


def _needed(session: Session, places: set[str]) -> bool:
    """For a guest, or to show the cup of one who has left in mid-hand."""
    view, table = session.view, session.view.table
    owes_a_cup = table.in_hand and any(table.members[s].at == view.me for s in table.hand.cups)
    return view.link != "ended" and (owes_a_cup or bool(places & {table.id, table.parent}))
