"""Doing what is typed at a table, one line at a time and in order."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.errors import IllegalMove, RaiderError, UnreadableMove
from raider_tui.engine.moves import Move, in_words
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ..state_line import awaited_seat
from ..typed import CarryOn, Quit, Show, read_command
from .console import Typed
from .voice import Voice

_PINNED = re.compile(r"@([0-9]{1,15})\s+(.*)")
_CONFIRMATION = 3  # seconds that the next line waits for the last one to be confirmed


class Seat:
    def __init__(self, source: Source, voice: Voice) -> None:
        self._source, self._voice = source, voice
        self._updated = asyncio.Event()
        self._unanswered = False
        self._topping_up = False  # once the dice are in

    async def run(self) -> None:
        """Until `quit`, the end of input or the end of the table. Raises why the table ended."""
        source = self._source
        self._voice.arrive(source)
        unsubscribe = source.subscribe(self._hear)
        tasks = [asyncio.create_task(self._obey_all()), asyncio.create_task(source.ended.wait())]
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            unsubscribe()
            await source.leave()
        if source.view.error:
            raise RaiderError(source.view.error)

    def _hear(self, update: Update) -> None:
        change = update.change
        mine = change and change.author == update.view.me
        if update.refusal or (change and mine and isinstance(change.act, acts.Play | acts.Request)):
            self._unanswered = False
        self._voice.hear(update)
        self._updated.set()
        if self._topping_up and not update.view.table.in_hand:
            self._topping_up = False
            asyncio.get_running_loop().call_soon(self._top_up)

    def _top_up(self) -> None:
        try:
            self._source.ask(acts.TopUp())
        except RaiderError as error:
            self._voice.error(str(error))

    async def _obey_all(self) -> None:
        while typed := await self._voice.console.read():
            try:
                if not await self._obey(typed):
                    return
            except UnreadableMove as error:
                legal = in_words(self._source.view.legal)
                self._voice.error(f"{error} You may {legal}." if legal else str(error))
            except RaiderError as error:
                self._voice.error(str(error))

    async def _obey(self, typed: Typed) -> bool:
        """False for `quit`."""
        source, text, seen = self._source, typed.text, typed.seen
        if not text:
            await self._wake()
            return True
        if pinned := _PINNED.fullmatch(text):
            text, seen = pinned[2], (seen[0] if seen else source.view.table.id, int(pinned[1]))
        match command := read_command(text, source.view.table.rules):
            case Quit():
                return False
            case CarryOn():
                await source.carry_on()
            case Show(topic):
                self._voice.answer(topic, source.view)
                await self._wake()
            case acts.TopUp() if self._voice.patient and _sits_out(source.view):
                self._topping_up = True
                self._voice.notice("Your purse will be topped up when this round ends.")
            case _ if isinstance(command, Move):
                await self._play(command, seen)
            case _:
                await self._send(lambda: source.ask(command))
        return True

    async def _wake(self) -> None:
        """T1: any line shows that an away seat is back."""
        view = self._source.view
        if view.me and view.table.members[view.me].timeouts:
            await self._send(lambda: self._source.ask(acts.Wake()))

    async def _play(self, move: Move, seen: tuple[str, int] | None) -> None:
        source = self._source
        await self._wake()
        if seen is None:  # sent before any state was printed, so it is part of a script
            await self._until(lambda view: not _turn_to_come(view))
            seen = (source.view.table.id, source.view.table.step)
        if self._voice.patient and _held_back(move, source.view):
            self._voice.promise("You will take the cup if nobody calls.", source.view)
            await self._until(lambda view: not _held_back(move, view))
        table, step = seen
        if table != source.view.table.id:
            raise IllegalMove("That move was for the table before this one: make it again.")
        await self._send(lambda: source.play(move, step))

    async def _send(self, send: Callable[[], None]) -> None:
        """The next line may rest on this one, and `quit` must not overtake it."""
        self._unanswered = True
        send()
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONFIRMATION):
                await self._until(lambda view: not self._unanswered or view.link == "stalled")
        if self._unanswered and self._source.view.link == "stalled":
            self._voice.notice("That cannot be confirmed while the table is stalled.")

    async def _until(self, ready: Callable[[View], bool]) -> None:
        while not ready(self._source.view):
            self._updated.clear()
            await self._updated.wait()


def _held_back(move: Move, view: View) -> bool:
    game = view.table.game
    early = game and view.me and game.waits(move) and move in game.legal_moves(view.me)
    return bool(view.table.window and early and view.phase == "bidding")


def _sits_out(view: View) -> bool:
    """Of a round in play, at a game that lets a seat back in."""
    table, game, me = view.table, view.table.game, view.me or ""
    left_out = game and game.open_seats and table.in_game(me) and me not in game.playing
    return bool(left_out and table.in_hand)


def _turn_to_come(view: View) -> bool:
    if not view.me or not view.table.in_game(view.me) or view.phase == "paused":
        return False
    return not (awaited_seat(view) == view.me and view.legal and not view.table.window)
