"""Runs one table's `Node` on asyncio, with real links and timers."""

import asyncio
import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from .. import limits
from ..codec import unpack
from ..errors import BadData, OtherVersion, TableError
from ..lan.handshake import Credentials
from ..lan.link import Link, frame
from ..lan.listing import Listing
from ..protocol.messages import Message
from ..protocol.node import Node
from ..protocol.replica import Connect, HangUp, Send
from ..tasks import FAULT, Owner, Publisher, report
from ..view import Update, View

if TYPE_CHECKING:
    from ..lan.dialer import Contact

_DIAL = 2.5  # seconds; a fresh call gets through sooner than TCP's later retries
_FRESH = 2  # seconds since a link was heard from, for it to need no second
_KEPT_FOR_MEMBERS = 64  # connections


class Runner:
    def __init__(self, node: Node, code: str | None, owner: Owner) -> None:
        replica = node.replica
        self.node, self._owner = node, owner
        self.credentials = Credentials(replica.identity, replica.table_id, code, self._knows)
        self.fork: Listing | None = None  # where members of this table have carried on
        self.backlog: list[Update] = []
        self.on_update: Callable[[Update], None] = self.backlog.append
        self.on_guest_update: Callable[[bytes, Update], None] = lambda _key, _update: None
        self._loop = asyncio.get_running_loop()
        self._links: dict[int, Link] = {}
        self._numbers = itertools.count(1)
        self._dials: dict[object, asyncio.Task[None]] = {}
        self._dialling: set[tuple[str, ...]] = set()
        self._other_versions: set[tuple[str, ...]] = set()
        self._timer: asyncio.Handle | None = None
        self._poked = self._stopped = False
        self._stepped = Publisher[()]()

    @property
    def now(self) -> float:
        return self._loop.time()

    def listing(self) -> Listing | None:
        view = self.node.view
        if not view or view.table.closed or view.link == "ended":
            return None
        return Listing.of(view.table, self.node.hosting is not None, view.link == "stalled")

    def poke(self) -> None:
        """Step soon, once for everything that has arrived."""
        if not self._poked and not self._stopped:
            self._poked = True
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_soon(self._step)

    async def wait_for_view(
        self, ready: Callable[[View], object], seconds: float | None = None
    ) -> bool:
        """False if time ran out or the node ended first."""
        in_time = await self._stepped.until(
            lambda: self._stopped or (self.node.view and ready(self.node.view)), seconds
        )
        return in_time and not self._stopped

    async def leave(self) -> None:
        self.node.leave(self.now)
        self.poke()
        await self.wait_for_view(lambda _: False)

    def stop(self) -> None:
        """At once, and without a word to anyone."""
        if self._stopped:
            return
        self._stopped = True
        self._stepped.publish()
        if self._timer:
            self._timer.cancel()
        for dial in self._dials.values():
            dial.cancel()
        for link in self._links.values():
            link.close()
        self.node.replica.store.close(unused=not self.node.was_here)

    def has_room_for(self, key: bytes) -> bool:
        kept = 0 if self._knows(key) else _KEPT_FOR_MEMBERS
        return not self._stopped and len(self._links) < limits.CONNECTIONS - kept

    def attach(self, link: Link, key: bytes, dialled: bool) -> None:
        if self._stopped:
            return link.close()
        number = next(self._numbers)
        self._links[number] = link
        self.node.connected(number, key, dialled, self.now)
        link.listen(partial(self._receive, number), partial(self._lost, number))
        self.poke()

    async def call(self, addresses: tuple[str, ...], key: bytes | None, seconds: float) -> None:
        """Raises a `TableError` that says why not."""
        from ..lan.dialer import enter, reach  # a game alone loads no TLS

        self._dialling.add(addresses)
        try:
            reached = await reach(addresses, seconds, partial(self._wanted, key))
            await enter(reached, self.credentials)
        finally:
            self._dialling.discard(addresses)
        self.attach(reached.link, reached.key, dialled=True)

    def dial(self, addresses: tuple[str, ...], key: bytes | None = None) -> None:
        async def quietly() -> None:
            try:
                await self.call(addresses, key, _DIAL)
            except OtherVersion as error:  # the table would only seem stalled
                if self.node.view and addresses not in self._other_versions:
                    self._other_versions.add(addresses)
                    self.on_update(Update(self.node.view, notice=str(error)))
            except TableError:
                pass  # the node asks again for as long as it cares
            finally:
                del self._dials[addresses, key]

        # A second call would cost a second try at a private table's code.
        needless = not key and (addresses in self._dialling or self._linked(addresses))
        if not (self._stopped or needless or (addresses, key) in self._dials):
            self._dials[addresses, key] = self._owner.spawn(quietly())

    async def look_for_fork(self) -> None:
        """Ask the people who are in touch whether they have carried on. `fork` then says."""
        from ..lan.dialer import fork_among

        view = self.node.view
        assert view
        others = [
            m for m in view.table.people if not m.at and m.name not in (view.me, *view.missing)
        ]
        self.fork = await fork_among(others, view.table.id) or self.fork

    def _linked(self, addresses: tuple[str, ...]) -> bool:
        peers = self.node.replica.peers
        fresh = (n for n, peer in peers.items() if peer.dialled and peer.heard > self.now - _FRESH)
        return any(self._links[n].address in addresses for n in fresh if n in self._links)

    def _wanted(self, key: bytes | None, reached: "Contact") -> bool:
        replica, listing = self.node.replica, reached.listing
        member = replica.member(reached.key)
        named = self.node.view and self.node.view.cheat
        cheat = bool(member and named and named.name == member.name)
        if member and listing and listing.parent == replica.table_id and not cheat:
            self.fork = listing
            self.node.note_fork(listing.host or member.name)
            self.poke()
            return False
        own = self.node.player.arrival.addresses
        hosts_here = listing and listing.id == replica.table_id and listing.hosting
        if reached.key == replica.identity.key and hosts_here and reached.link.address not in own:
            self.node.meet_twin()
            self.poke()
        if key:
            return reached.key == key
        return reached.key != replica.identity.key and bool(
            listing and listing.id == replica.table_id
        )

    def _knows(self, key: bytes) -> bool:
        member = self.node.replica.member(key)
        return member is not None and not member.at and member.role != "removed"

    def _receive(self, number: int, body: bytes) -> None:
        if self.node.receive(number, unpack(body, Message), self.now):
            self.poke()
        following = self.node.following
        if following and following.link == number:
            self._links[number].limit = limits.FRAME

    def _lost(self, number: int, error: BadData | None) -> None:
        if error:
            self.node.misbehaved(number, error, self.now)
        else:
            self._links.pop(number, None)
            self.node.disconnected(number, self.now)
        self.poke()

    def _step(self) -> None:
        """A fault ends this table alone. Its log is whole, so it can be opened again."""
        self._poked, self._timer = False, None
        try:
            self._step_node()
        except Exception as fault:
            report(fault)
            node, view = self.node, self.node.view
            way = "" if view and view.table.fixed_host else " To go on, run raider-tui resume."
            node.ended, node.error = True, TableError(f"{FAULT} at this table.{way}")
            self.stop()
            if view:
                self.on_update(Update(structs.replace(view, link="ended", error=str(node.error))))

    def _step_node(self) -> None:
        output = self.node.step(self.now)
        encoded: tuple[object, bytes] = (None, b"")
        for action in output.actions:
            match action:
                case Send(number, message) if number in self._links:
                    if message is not encoded[0]:
                        encoded = (message, frame(message))
                    self._links[number].send(encoded[1])
                case HangUp(number) if number in self._links:
                    self._links.pop(number).close()
                case Connect(addresses, key):
                    self.dial(addresses, key)
        if self.node.ended:
            self.stop()
        elif output.wake < math.inf:
            self._timer = self._loop.call_at(output.wake, self._step)
        self._stepped.publish()
        for update in output.updates:
            self.on_update(update)
        for key, updates in output.guests.items():
            for update in updates:
                self.on_guest_update(key, update)
