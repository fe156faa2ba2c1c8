"""One person's connection to a table. It outlasts a merge of lobbies, or a fork."""

import asyncio
from typing import Self

from msgspec import structs

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.moves import Move

from ..crowd import CrowdScores
from ..errors import TableError
from ..keys import Identity
from ..pulse import Pulse
from ..source import Source, Subscriber
from ..table import acts
from ..table.create import fork
from ..tasks import Owner, Publisher, uninterrupted
from ..view import Update
from .guest import GuestSeat
from .runner import Runner
from .setup import Setup, new_table_id


class Session(Source, Owner):
    def __init__(self, setup: Setup, runner: Runner, subscriber: Subscriber | None = None) -> None:
        Source.__init__(self)
        Owner.__init__(self)
        if subscriber:
            self.subscribe(subscriber)
        self.setup = setup
        self.runner = runner
        self.leaving = False
        self._tables: set[str] = set()  # the id of each that it has been at
        self._guests: dict[bytes, GuestSeat] = {}
        self._crowds: dict[str, CrowdScores] = {}  # they go with it to another table
        self._adopted = Publisher[()]()

    def start(self) -> Self:
        """Takes over the runner and the setup."""
        self.at_end.push_async_callback(self._cache_history)
        self.at_end.callback(self.ended.set)
        self.at_end.push_async_exit(self.setup)
        self.at_end.callback(self._say_ended)
        self.adopt(self.runner)
        return self

    def play(self, move: Move, step: int) -> None:
        self.runner.node.play(move, step, self.runner.now)
        self.runner.poke()

    def ask(self, request: acts.Request) -> None:
        self.runner.node.ask(request, self.runner.now)
        self.runner.poke()

    def hurry(self) -> None:
        self.runner.node.hurry(self.runner.now)
        self.runner.poke()

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        self._crowds[sender] = scores
        if self.runner.node.crowd.own.put(sender, scores.at(self.runner.credentials.table)):
            self.runner.poke()

    async def add_guest(
        self, identity: Identity, playing: bool = True, pulse: Pulse | None = None
    ) -> GuestSeat:
        """Seat someone who plays through this machine. A known key gets its seat back."""
        if not self.view.me:
            raise TableError("A spectator's machine seats nobody: join the table first.")
        seat = self._guests.get(identity.key)
        if not seat or seat.ended.is_set():
            self._guests = {k: each for k, each in self._guests.items() if not each.ended.is_set()}
            seat = self._guests[identity.key] = GuestSeat(self.runner, identity, playing, pulse)
            seat.code, seat.addresses = self.code, self.addresses
        elif pulse is not seat.pulse:
            seat.pulse = pulse
            seat.move_to(self.runner)
        await seat.arrived()
        return seat

    async def carry_on(self) -> None:
        old, view = self.runner, self.view
        if view.table.fixed_host:
            raise IllegalMove("A tournament's table cannot be split: wait for the organiser.")
        if view.link == "stalled" and view.me and not old.fork:
            await old.look_for_fork()  # someone may have been a moment quicker
            view = self.view
        if old.fork and view.link != "ok":
            new = await self.setup.arrive(old.fork, self.code)
        elif view.link == "stalled" and view.me:
            table = fork(view.table, new_table_id(), view.me, view.missing)
            if view.cheat and view.cheat.name != view.me and not view.cheat.restored:
                table = table.with_member(view.cheat.name, role="removed")
            new = await self.setup.found(table, self.code)
        elif view.me:
            raise IllegalMove("The table has not stalled, so nobody needs leaving behind: play on.")
        else:
            return await super().carry_on()
        self.swap(old, new)

    def swap(self, old: Runner, new: Runner) -> None:
        """Drop one table for another, unless the session has moved on or ended meanwhile."""
        if self.runner is not old or self.leaving or self.closing:
            return self.setup.give_up(new)
        self.setup.give_up(old)
        self.adopt(new)

    async def moved_from(self, runner: Runner, seconds: float | None = None) -> None:
        """Wait until the session is at another table, or for so long."""
        await self._adopted.until(lambda: self.runner is not runner, seconds)

    async def leave(self) -> None:
        await self.close()

    async def close(self) -> None:
        """Says goodbye to the table first."""
        self.leaving = True
        try:
            await uninterrupted(self.runner.leave())
        finally:
            await super().close()

    def adopt(self, runner: Runner) -> None:
        """Show another table from now on."""
        self.runner.on_update = lambda _: None
        self.runner.on_guest_update = lambda _key, _update: None
        self.runner, self.code = runner, runner.credentials.code
        self._tables.add(runner.credentials.table)
        self.addresses = runner.node.player.arrival.addresses
        runner.on_update, runner.on_guest_update = self._updated, self._guest_updated
        for seat in self._guests.values():
            if not (seat.ended.is_set() or runner.node.ended):
                seat.move_to(runner)
        for sender, scores in self._crowds.items():
            self.share_crowd(sender, scores)
        self._adopted.publish()
        backlog, runner.backlog = runner.backlog, []
        for update in backlog:
            self._updated(update)
        while self.setup.notices:
            self.publish(Update(self.view, notice=self.setup.notices.pop(0)))

    def fail(self, error: RaiderError) -> None:
        self.runner.stop()
        self.publish(Update(structs.replace(self.view, link="ended", error=str(error))))
        self.close_soon()

    def _updated(self, update: Update) -> None:
        view = update.view
        if view.table.moved_to and not self.leaving:
            return  # a merged lobby has not ended: its people are on their way to the other
        self.publish(update)
        if view.link == "ended":
            self.close_soon()

    def _guest_updated(self, key: bytes, update: Update) -> None:
        moving = update.view.table.moved_to and not self.leaving
        if (seat := self._guests.get(key)) and not moving:
            seat.hear(update)

    def _say_ended(self) -> None:
        if not self.runner.node.view:  # the table never opened
            return
        if self.view.link != "ended":
            self.publish(Update(structs.replace(self.view, link="ended")))
        for seat in self._guests.values():
            seat.end(self.view.error)

    async def _cache_history(self) -> None:
        def cache() -> None:
            from ..history.library import cache_tables  # not needed for the first paint

            cache_tables(self._tables)

        # Caching looks at every stored table, and an organiser closes one every few seconds.
        view = self.runner.node.view
        organises = view and view.table.fixed_host and view.me == view.table.owner
        if self.setup.keep and not organises:
            await asyncio.to_thread(cache)
