"""One person's connection to a table. It outlasts a merge of lobbies, or a fork."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import structs

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.moves import Move

from ..errors import TableError
from ..keys import Identity
from ..pulse import Pulse
from ..source import Source, Subscriber
from ..table import acts
from ..table.create import fork
from ..view import Update
from .guest import GuestSeat
from .runner import Runner
from .setup import Setup, new_table_id


class Session(Source):
    def __init__(self, setup: Setup, runner: Runner, subscriber: Subscriber | None = None) -> None:
        super().__init__()
        if subscriber:
            self.subscribe(subscriber)
        self.setup = setup
        self.runner = runner
        self.leaving = False
        self.at_end: list[Callable[[], Awaitable[object]]] = []
        self._tables: set[str] = set()  # the id of each that it has been at
        self._guests: dict[bytes, GuestSeat] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._adopted = asyncio.Event()
        self._ending: asyncio.Task[None] | None = None
        self.adopt(runner)

    def play(self, move: Move, step: int) -> None:
        self.runner.node.play(move, step, self.runner.now)
        self.runner.poke()

    def ask(self, request: acts.Request) -> None:
        self.runner.node.ask(request, self.runner.now)
        self.runner.poke()

    def hurry(self) -> None:
        self.runner.node.hurry(self.runner.now)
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
        if self.runner is not old or self.leaving or self._ending:
            return self.setup.give_up(new)
        self.setup.give_up(old)
        self.adopt(new)

    async def moved_from(self, runner: Runner, seconds: float | None = None) -> None:
        """Wait until the session is at another table, or for so long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.runner is runner:
                    self._adopted.clear()
                    await self._adopted.wait()

    async def leave(self) -> None:
        """One cancellation waits for it, so that nothing is left running at exit."""
        self.leaving = True
        try:
            await self._leave()
        except asyncio.CancelledError:
            await self._leave()
            raise

    async def _leave(self) -> None:
        await self.runner.leave()
        await asyncio.shield(self._end())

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
        self._adopted.set()
        backlog, runner.backlog = runner.backlog, []
        for update in backlog:
            self._updated(update)
        while self.setup.notices:
            self.publish(Update(self.view, notice=self.setup.notices.pop(0)))

    def run_in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something for as long as the session lasts."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def fail(self, error: RaiderError) -> None:
        self.runner.stop()
        self.publish(Update(structs.replace(self.view, link="ended", error=str(error))))
        self._end()

    def _updated(self, update: Update) -> None:
        view = update.view
        if view.table.moved_to and not self.leaving:
            return  # a merged lobby has not ended: its people are on their way to the other
        self.publish(update)
        if view.link == "ended":
            self._end()

    def _guest_updated(self, key: bytes, update: Update) -> None:
        moving = update.view.table.moved_to and not self.leaving
        if (seat := self._guests.get(key)) and not moving:
            seat.hear(update)

    def _end(self) -> asyncio.Task[None]:
        self._ending = self._ending or asyncio.create_task(self._clean_up())
        return self._ending

    async def _clean_up(self) -> None:
        try:
            if self.view.link != "ended":
                self.publish(Update(structs.replace(self.view, link="ended")))
            for seat in self._guests.values():
                seat.end(self.view.error)
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            for close in self.at_end:
                await close()
        finally:
            self.ended.set()
        if self.setup.keep:
            await asyncio.to_thread(self._cache_history)

    def _cache_history(self) -> None:
        from ..history.library import cache_tables  # not needed for the first paint

        cache_tables(self._tables)
