"""Setting this machine up at one table: as its founder, a newcomer, a returner or a spectator."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import TYPE_CHECKING

from .. import limits
from ..errors import StorageError, TableError, Unreachable
from ..keys import Identity
from ..lan.code import tidy_code
from ..lan.listing import IsTournament, Listing
from ..protocol.node import Node
from ..protocol.player import Arrival
from ..protocol.replica import Replica, Store
from ..storage.secrets import machine_id
from ..storage.table_store import TableStore
from ..table import acts
from ..table.state import Member, Table
from ..tasks import Owner
from ..view import View
from .runner import Runner

if TYPE_CHECKING:
    from ..lan.listener import Listener

_ARRIVING = 15  # seconds from the first answer to a seat


def new_table_id() -> str:
    """It starts with the time, so that lobbies merge into the oldest."""
    return f"{int(time.time() * 100) % 16**10:010x}{os.urandom(5).hex()}"


class Setup(Owner):
    """With no listener it is a spectator, a game alone, or a seat at an event's table.

    Closing it stops every runner that it has made.
    """

    def __init__(
        self,
        identity: Identity,
        listener: "Listener | None" = None,
        keep: bool = True,
        at_event: bool = False,
    ) -> None:
        super().__init__()
        self.identity, self.listener, self.keep = identity, listener, keep
        self.watching = not identity.name
        self._shared = bool(listener) or (at_event and not self.watching)  # with other machines
        self.machine = machine_id() if listener else b""
        self.since: int | None = None  # for a spectator that wants every entry from there
        self.notices: list[str] = []
        self.dice: Random | None = None  # only for a seeded game alone
        self._runners: set[Runner] = set()
        self.at_end.callback(lambda: [*map(self.give_up, [*self._runners])])

    @property
    def addresses(self) -> tuple[str, ...]:
        return self.listener.addresses() if self.listener else ()

    @property
    def member(self) -> Member:
        return Member(
            self.identity.name, self.identity.key, addresses=self.addresses, machine=self.machine
        )

    async def found(self, table: Table, code: str | None = None) -> Runner:
        runner = self.runner(table.id, code)
        runner.node.open(table)
        with self._given_up_on_failure(runner):
            if not await runner.wait_for_view(lambda view: view.link == "ok"):
                raise runner.node.error or TableError("The table could not be opened: try again.")
        return runner

    async def reopen(self, table_id: str, playing: bool = True) -> Runner:
        runner = self.runner(table_id, None, (), playing)
        with self._given_up_on_failure(runner):
            if not await runner.wait_for_view(lambda _: True):
                closed = TableError("That table has closed: host or join another.")
                raise runner.node.error or closed
            await runner.wait_for_view(lambda view: view.link == "ok", 0.3)
        return runner

    async def arrive(self, listing: Listing, code: str | None, spectate: bool = False) -> Runner:
        if listing.tournament:
            raise IsTournament(listing)
        if code and not listing.private:
            self.notices.append("This table is open to everyone, so your code was not used.")
        code = tidy_code(code) if code and listing.private else None
        runner = self.runner(listing.id, code, listing.addresses, playing=not spectate)
        node = runner.node
        with self._given_up_on_failure(runner):
            if listing.private and not runner.credentials.code:
                from ..lan.dialer import code_needed

                raise code_needed()
            await runner.call(listing.addresses, None, limits.HANDSHAKE)
            view = await self._arrived(runner, f'"{listing.name}"')
        member = node.player.member
        may_stand = member and member.role != "watching" and not view.table.in_game(member.name)
        if spectate and may_stand:
            node.ask(acts.Sit(False), runner.now)
            runner.poke()
        return runner

    async def arrive_at_event(
        self, table_id: str, host: bytes, addresses: tuple[str, ...], code: str | None
    ) -> Runner:
        """The host is known by its key, since its one port lists the event and not the table."""
        runner = self.runner(table_id, code)
        runner.credentials = runner.credentials._replace(knows=host.__eq__)
        with self._given_up_on_failure(runner):
            await runner.call(addresses, host, limits.HANDSHAKE)
            await self._arrived(runner, "The table")
        return runner

    async def _arrived(self, runner: Runner, name: str) -> View:
        node = runner.node
        returning = node.replica.me is not None

        def arrived(view: View) -> bool:
            stalled = returning and view.link == "stalled"
            return self._settled(view) or view.table.closed or stalled

        held = None
        while not await runner.wait_for_view(arrived, _ARRIVING):
            before, held = held, node.replica.log and node.replica.log.head.seq
            catching_up = node.following and not node.following.caught_up and held != before
            if node.ended or not catching_up:
                raise node.error or Unreachable(
                    f"{name} has no working host now: try again, or join another."
                )
        assert node.view
        if node.view.table.closed:
            raise Unreachable(f"{name} has just closed: join another table.")
        return node.view

    def give_up(self, runner: Runner) -> None:
        self._runners.discard(runner)
        runner.stop()
        if self.listener and self.listener.rooms.get(runner.credentials.table) is runner:
            del self.listener.rooms[runner.credentials.table]

    @contextmanager
    def _given_up_on_failure(self, runner: Runner) -> Iterator[None]:
        """Or its log would stay locked."""
        try:
            yield
        except BaseException:
            self.give_up(runner)
            raise

    def _settled(self, view: View) -> bool:
        if self.watching or view.link != "ok":
            return view.link == "ok"
        member = view.table.members.get(view.me or "")
        return bool(member and member.at_table and not member.quit and member.presence == "here")

    def runner(
        self, table_id: str, code: str | None, hints: tuple[str, ...] = (), playing: bool = True
    ) -> Runner:
        store = self._store(table_id, code)
        replica = Replica(
            self.identity,
            table_id,
            store,
            self.dice.randbytes if self.dice else os.urandom,
            Random(self.dice.random() if self.dice else None),
            time.time,
            time.monotonic(),
            self.watching,
            since=self.since,
        )
        if isinstance(store, TableStore) and not self.watching:
            try:
                replica.restore(*store.stored(), store.seat, store.proof)
            except StorageError:
                store.close()
                raise
            code = store.code
            self.notices += filter(None, [store.notice])
        node = Node(replica, Arrival(self.addresses, playing, self.machine), hints)
        runner = Runner(node, code, self)
        self._runners.add(runner)
        runner.poke()
        if self.listener:
            self.listener.rooms[table_id] = runner
        return runner

    def _store(self, table_id: str, code: str | None) -> Store:
        if not self.keep:
            return Store()
        try:
            return TableStore(
                table_id, None if self.watching else self.identity, code, not self._shared
            )
        except (StorageError, TableError) as error:
            if self._shared or (isinstance(error, TableError) and not self.watching):
                raise  # others would count on a copy that is not there
            if isinstance(error, StorageError):
                self.notices.append(f"This game will not be kept. {error}")
            return Store()
