"""Carries out typed lines: in `--plain` and `--json`, and from a phone's seat."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import to_builtins

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import keyword
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ..actions.command import Actor, Order, PhoneLink
from ..actions.parse import help_rows, read
from ..answers import TOPICS
from ..present.crowd import guessers_text
from ..present.table import awaited_seat
from ..rating_news import season_answer
from .output import Output, Seen

YES, NO = ("yes", "y"), ("no", "n")
_PINNED = re.compile(r"(?:@([0-9]{1,15})\s+)?(.*)", re.DOTALL)
_CONFIRMATION = 3  # seconds that the next line waits for the last one to be confirmed


class HostRefused(RaiderError):
    """The host would not take what was sent."""


class NotConfirmed(RaiderError):
    """What was sent has had no answer yet, and may still get one."""

    def __init__(self, stalled: bool) -> None:
        why = "while the table is stalled" if stalled else "yet, since the table has not answered"
        super().__init__(f"That cannot be confirmed {why}.")
        self.stalled = stalled


def unpinned(text: str) -> tuple[str, int | None]:
    """`@12 call` gives the line, and the step that it answers."""
    found = _PINNED.fullmatch(text)
    assert found
    return found[2], int(found[1]) if found[1] else None


class Interpreter:
    """It gives `output` only answers and warnings. The caller gives it the table's updates."""

    def __init__(self, output: Output, actor: Callable[[], Actor]) -> None:
        self._output, self._actor = output, actor
        self._asked: tuple[str, str] | None = None  # a line that waits for a yes, and the question

    async def obey(self, text: str, seen: Seen | None = None, asking: bool = False) -> str:
        """Returns the order's topic, once the line is confirmed. Raises a `RaiderError`.

        A move answers the step that was `seen`. With none, it waits for this seat's turn.
        A warning always comes first, and with `asking` the order then waits for a yes.
        """
        actor, output = self._actor(), self._output
        (text, step), asked, self._asked = unpinned(text), self._asked, None
        if asked and keyword(text) in ("", *NO):
            output.notice("Nothing was changed.")
            return ""
        if not text:
            await _wake(actor)
            return ""
        repeated = asked and text == asked[0] and output.patient
        agreed = asked if repeated or keyword(text) in YES else None
        text = agreed[0] if agreed else text
        order = read(actor, text)  # afresh, so a yes holds only while its question is still true
        if not isinstance(order, Order):
            if step is not None:
                seen = seen[0] if seen else actor.view.table.id, step
            # An entrant's script must not wait for a turn at a table that may go.
            await self._play(actor, order, seen or (output.seen if actor.entry else None))
            return ""
        if order.confirm and (text, order.confirm) != agreed:
            if asking:
                self._asked = text, order.confirm
                sentences = [order.warning, f"{order.question} Type yes or no."]
                output.tell("question", sentences, text=order.confirm)
                return ""
            if order.warning:
                output.notice(order.warning)
        await self._carry_out(actor, order)
        return order.topic

    async def _carry_out(self, actor: Actor, order: Order) -> None:
        output = self._output
        if order.request:
            return await _send(actor.source, order.do)
        if isinstance(done := await order.run(), PhoneLink):
            output.tell(done.kind, [done.text, done.url], name=done.name, url=done.url)
            if actor.organiser and done.kind == "give_back":  # as 1.1 told an organiser's program
                output.tell("link", [], name=done.name, url=done.url)
        elif done:
            output.notice(done)
        if order.topic == "help":
            lines = [f"{typed}: {meaning}" for typed, meaning in help_rows(actor)]
            output.tell("answer", lines, topic="help", lines=lines)
        elif order.topic == "guessers" and actor.guessing:
            scores = actor.guessing.everyones
            output.tell("guessers", guessers_text(scores), best=to_builtins(scores.best))
        elif order.topic == "season":
            lines = await _season(actor)
            output.tell("answer", lines, topic="season", lines=lines)
        elif order.topic in TOPICS and actor.table:
            output.answer(order.topic, actor.view)
        if order.topic in ("help", *TOPICS):
            await _wake(actor)

    async def _play(self, actor: Actor, move: Move, seen: Seen | None) -> None:
        source = actor.source
        await _wake(actor)
        if seen is None:  # sent before any state was printed, so it is part of a script
            await source.until(lambda: not _turn_to_come(source.view))
            seen = (source.view.table.id, source.view.table.step)
        if self._output.patient and _held_back(move, source.view):
            self._output.promise("You will take the cup if nobody calls.", source.view)
            await source.until(lambda: not _held_back(move, source.view))
        table, step = seen
        if table != source.view.table.id:
            raise IllegalMove("That move was for the table before this one: make it again.")
        await _send(source, partial(source.play, move, step))


async def _season(actor: Actor) -> list[str]:
    view = actor.view if actor.table else None
    name = actor.entry.me if actor.entry else view.me if view else None
    private = bool((view and view.table.private) or (actor.feed and actor.feed.code))
    return await season_answer(name or "", view, private)


async def _wake(actor: Actor) -> None:
    """T1: any line shows that an away seat is back."""
    if actor.member and actor.member.timeouts:
        with suppress(NotConfirmed, HostRefused):
            await _send(actor.source, partial(actor.source.ask, acts.Wake()))


async def _send(source: Source, send: Callable[[], object]) -> None:
    """Waits for the answer, since the next line may rest on this one."""
    refusals: list[str | None] = []

    def hear(update: Update) -> None:
        change = update.change
        mine = change and change.author == update.view.me
        if update.refusal or (change and mine and isinstance(change.act, acts.Play | acts.Request)):
            refusals.append(update.refusal)

    stop = source.subscribe(hear)
    try:
        send()
        await source.until(lambda: refusals or source.view.link == "stalled", _CONFIRMATION)
    finally:
        stop()
    if not refusals:
        raise NotConfirmed(stalled=source.view.link == "stalled")
    if refusals[-1]:
        raise HostRefused(refusals[-1])


def _held_back(move: Move, view: View) -> bool:
    game = view.table.game
    early = game and view.me and game.waits(move) and move in game.legal_moves(view.me)
    return bool(view.table.window and early and view.phase == "bidding")


def _turn_to_come(view: View) -> bool:
    if not view.me or not view.table.in_game(view.me) or view.phase == "paused":
        return False
    return not (awaited_seat(view) == view.me and view.legal and not view.table.window)
