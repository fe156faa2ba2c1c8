"""Carries out lines that are typed at a table, in a terminal or through the web server."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.errors import IllegalMove, RaiderError, UnreadableMove
from raider_tui.engine.moves import Move, in_words
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ..present.table import awaited_seat
from ..typed import CarryOn, Command, Quit, Show, SkipToResult, read_at_table
from .output import Output, Seen

_PINNED = re.compile(r"@([0-9]{1,15})\s+(.*)")
_CONFIRMATION = 3  # seconds that the next line waits for the last one to be confirmed


class Refused(RaiderError):
    """The host would not take what was sent."""


class NotConfirmed(RaiderError):
    """What was sent has had no answer yet, and may still get one."""

    def __init__(self, stalled: bool) -> None:
        why = "while the table is stalled" if stalled else "yet, since the table has not answered"
        super().__init__(f"That cannot be confirmed {why}.")
        self.stalled = stalled


class LineSeat:
    """It gives `output` only the answers to questions. The caller gives it the table's updates."""

    def __init__(self, source: Source, output: Output) -> None:
        self._source, self._output = source, output
        self._updated = asyncio.Event()
        self._unanswered = False
        self._refusal: str | None = None
        self._topping_up = False  # once the dice are in
        self.close = source.subscribe(self._hear)

    def _hear(self, update: Update) -> None:
        change = update.change
        mine = change and change.author == update.view.me
        if update.refusal or (change and mine and isinstance(change.act, acts.Play | acts.Request)):
            self._unanswered, self._refusal = False, update.refusal
        self._updated.set()
        if self._topping_up and not update.view.table.in_hand:
            self._topping_up = False
            asyncio.get_running_loop().call_soon(self._top_up)

    def _top_up(self) -> None:
        try:
            self._source.ask(acts.TopUp())
        except RaiderError as error:
            self._output.error(str(error))

    async def obey(self, text: str, seen: Seen | None = None) -> bool:
        """Returns once the line is confirmed, with False for `quit`. Raises a `RaiderError`.

        A move answers the step that was `seen`. With none, it waits for this seat's turn.
        """
        source = self._source
        if not text:
            await self._wake()
            return True
        if pinned := _PINNED.fullmatch(text):
            text, seen = pinned[2], (seen[0] if seen else source.view.table.id, int(pinned[1]))
        match command := self._read(text):
            case Quit():
                return False
            case CarryOn():
                await source.carry_on()
            case SkipToResult():
                source.skip_to_result()
                await self._until(lambda view: not view.may_skip or view.link != "ok")
            case Show(topic):
                self._output.answer(topic, source.view)
                await self._wake()
            case acts.TopUp() if self._output.patient and _sits_out(source.view):
                self._topping_up = True
                self._output.notice("Your purse will be topped up when this round ends.")
            case _ if isinstance(command, Move):
                await self._play(command, seen)
            case _:
                await self._send(lambda: source.ask(command))
        return True

    def _read(self, text: str) -> Command:
        view = self._source.view
        try:
            return read_at_table(text, view.table)
        except UnreadableMove as error:
            legal = f" You may {in_words(view.legal)}." if view.legal else ""
            raise UnreadableMove(f"{error}{legal}") from None

    async def _wake(self) -> None:
        """T1: any line shows that an away seat is back."""
        view = self._source.view
        if view.me and view.table.members[view.me].timeouts:
            with suppress(NotConfirmed, Refused):
                await self._send(lambda: self._source.ask(acts.Wake()))

    async def _play(self, move: Move, seen: Seen | None) -> None:
        source = self._source
        await self._wake()
        if seen is None:  # sent before any state was printed, so it is part of a script
            await self._until(lambda view: not _turn_to_come(view))
            seen = (source.view.table.id, source.view.table.step)
        if self._output.patient and _held_back(move, source.view):
            self._output.promise("You will take the cup if nobody calls.", source.view)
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
        if self._unanswered:
            raise NotConfirmed(stalled=self._source.view.link == "stalled")
        if self._refusal:
            raise Refused(self._refusal)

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
