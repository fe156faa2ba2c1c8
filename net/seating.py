"""Setting this machine up at one table: as its founder, a newcomer, a returner or a spectator."""

import asyncio
import os
import time
from random import Random
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError

from . import limits
from .errors import StorageError, TableError, Unreachable
from .keys import Identity
from .lan.code import tidy_code
from .lan.listing import Listing
from .machine import Machine
from .protocol.node import Node
from .protocol.replica import Replica, Store
from .storage.folder import Folder
from .table import acts
from .table.state import Member, Table
from .view import View

if TYPE_CHECKING:
    from .lan.door import Door

_ARRIVING = 15  # seconds from the first answer to a seat


def new_table_id() -> str:
    """It starts with the time, so that lobbies merge into the oldest."""
    return f"{int(time.time() * 100) % 16**10:010x}{os.urandom(5).hex()}"


class Seating:
    """With no door it is a spectator, or a game alone."""

    def __init__(self, identity: Identity, door: "Door | None" = None, keep: bool = True) -> None:
        self.identity, self.door, self.keep = identity, door, keep
        self.watching = not identity.name
        self.notices: list[str] = []
        self.dice: Random | None = None  # only for a seeded game alone

    @property
    def addresses(self) -> tuple[str, ...]:
        return self.door.addresses() if self.door else ()

    @property
    def member(self) -> Member:
        return Member(self.identity.name, self.identity.key, addresses=self.addresses)

    async def found(self, table: Table, code: str | None = None) -> Machine:
        machine = self._machine(table.id, code, ())
        machine.node.open(table)
        if not await machine.until(lambda view: view.link == "ok"):
            raise machine.node.error or TableError("The table could not be opened: try again.")
        return machine

    def reopen(self, table_id: str) -> Machine:
        return self._machine(table_id, None, ())

    async def arrive(self, listing: Listing, code: str | None, spectate: bool = False) -> Machine:
        if code and not listing.private:
            self.notices.append("This table is open to everyone, so your code was not used.")
        code = tidy_code(code) if code and listing.private else None
        machine = self._machine(listing.id, code, listing.addresses)
        node = machine.node
        node.player.playing = not spectate
        try:
            if listing.private and not machine.credentials.code:
                from .lan.calling import code_needed

                raise code_needed()
            await machine.call(listing.addresses, None, limits.HANDSHAKE)
            returning = node.replica.me is not None

            def arrived(view: View) -> bool:
                return (
                    self._settled(view)
                    or view.table.closed
                    or (returning and view.link == "stalled")
                )

            if not await machine.until(arrived, _ARRIVING) or not node.view:
                raise node.error or Unreachable(
                    f'"{listing.name}" has no working host just now: try again, or join another.'
                )
            if node.view.table.closed:
                raise Unreachable(f'"{listing.name}" has just closed: join another table.')
        except (RaiderError, asyncio.CancelledError):
            self.give_up(machine)
            raise
        member = node.player.member
        if (
            spectate
            and member
            and member.role != "watching"
            and not node.view.table.in_game(member.name)
        ):
            node.ask(acts.Sit(False), machine.now)
            machine.poke()
        return machine

    def give_up(self, machine: Machine) -> None:
        machine.stop()
        if self.door and self.door.rooms.get(machine.credentials.table) is machine:
            del self.door.rooms[machine.credentials.table]

    def _settled(self, view: View) -> bool:
        if self.watching or view.link != "ok":
            return view.link == "ok"
        member = view.table.members.get(view.me or "")
        return bool(member and member.at_table and not member.quit and member.presence == "here")

    def _machine(self, table_id: str, code: str | None, hints: tuple[str, ...]) -> Machine:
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
        )
        if isinstance(store, Folder) and not self.watching:
            try:
                replica.restore(*store.stored(), store.seat)
            except StorageError:
                store.close()
                raise
            code = store.code
            self.notices += filter(None, [store.notice])
        machine = Machine(Node(replica, self.addresses, hints), code)
        if self.door:
            self.door.rooms[table_id] = machine
        return machine

    def _store(self, table_id: str, code: str | None) -> Store:
        if not self.keep:
            return Store()
        try:
            return Folder(table_id, None if self.watching else self.identity, code, not self.door)
        except (StorageError, TableError) as error:
            if self.door or (isinstance(error, TableError) and not self.watching):
                raise  # others would count on a copy that is not there
            if isinstance(error, StorageError):
                self.notices.append(f"This game will not be kept. {error}")
            return Store()
