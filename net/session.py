"""One person's time at a table. It outlasts a merge of lobbies, or a fork."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import structs

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.moves import Move

from .machine import Machine
from .seating import Seating, new_table_id
from .source import Source
from .table import acts
from .table.founding import fork
from .view import Update


class Session(Source):
    def __init__(self, seating: Seating, machine: Machine) -> None:
        super().__init__()
        self.seating = seating
        self.machine = machine
        self.leaving = False
        self.at_end: list[Callable[[], Awaitable[object]]] = []
        self._chores: set[asyncio.Task[None]] = set()
        self._adopted = asyncio.Event()
        self._ending: asyncio.Task[None] | None = None
        if seating.door:
            seating.door.listing = lambda: self.machine.listing()
        self.adopt(machine)

    def play(self, move: Move, step: int) -> None:
        self.machine.node.play(move, step, self.machine.now)
        self.machine.poke()

    def ask(self, request: acts.Request) -> None:
        self.machine.node.ask(request, self.machine.now)
        self.machine.poke()

    def hurry(self) -> None:
        if self.view.may_hurry:
            self.machine.node.replica.wait_began = self.machine.now - self.view.table.rules.pause
            self.machine.poke()

    async def carry_on(self) -> None:
        old, view = self.machine, self.view
        if view.link == "stalled" and view.me and not old.fork:
            await old.look_for_fork()  # someone may have been a moment quicker
            view = self.view
        if old.fork and view.link != "ok":
            new = await self.seating.arrive(old.fork, self.code)
        elif view.link == "stalled" and view.me:
            table = fork(view.table, new_table_id(), view.me, view.missing)
            new = await self.seating.found(table, self.code)
        elif view.me:
            raise IllegalMove("The table has not stalled, so nobody needs leaving behind: play on.")
        else:
            return await super().carry_on()
        self.swap(old, new)

    def swap(self, old: Machine, new: Machine) -> None:
        """Drop one table for another, unless the session has moved on or ended meanwhile."""
        if self.machine is not old or self.leaving or self._ending:
            return self.seating.give_up(new)
        self.seating.give_up(old)
        self.adopt(new)

    async def moved_from(self, machine: Machine, seconds: float | None = None) -> None:
        """Wait until the session is at another table, or for so long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.machine is machine:
                    self._adopted.clear()
                    await self._adopted.wait()

    async def leave(self) -> None:
        self.leaving = True
        await self.machine.leave()
        await asyncio.shield(self._end())

    def adopt(self, machine: Machine) -> None:
        """Show another table from now on."""
        self.machine.on_update = lambda _: None
        self.machine, self.code = machine, machine.credentials.code
        self.addresses = machine.node.player.addresses
        machine.on_update = self._updated
        self._adopted.set()
        backlog, machine.backlog = machine.backlog, []
        for update in backlog:
            self._updated(update)
        while self.seating.notices:
            self.publish(Update(self.view, notice=self.seating.notices.pop(0)))

    def chore(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something for as long as the session lasts."""
        task = asyncio.create_task(work)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def fail(self, error: RaiderError) -> None:
        self.machine.stop()
        self.publish(Update(structs.replace(self.view, link="ended", error=str(error))))
        self._end()

    def _updated(self, update: Update) -> None:
        view = update.view
        if view.table.moved_to and not self.leaving:
            return  # a merged lobby has not ended: its people are on their way to the other
        self.publish(update)
        if view.link == "ended":
            self._end()

    def _end(self) -> asyncio.Task[None]:
        self._ending = self._ending or asyncio.create_task(self._clear_up())
        return self._ending

    async def _clear_up(self) -> None:
        try:
            if self.view.link != "ended":
                self.publish(Update(structs.replace(self.view, link="ended")))
            for chore in self._chores:
                chore.cancel()
            await asyncio.gather(*self._chores, return_exceptions=True)
            for close in self.at_end:
                await close()
        finally:
            self.ended.set()
