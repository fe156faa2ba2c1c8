"""`watch` in a line mode: whichever table the watcher has on show."""

import asyncio
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from raider_tui.net.event.standings import GameRanking
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..actions.command import Actor, Server
from ..actions.general import quit_warning
from ..crowd.terminal import Guessing
from .behind import BehindReporter
from .terminal import Terminal
from .tournament_news import EventNarrator

Serve = Callable[[Watcher], AbstractAsyncContextManager[Server]]  # starts the page for phones


class Spectator:
    def __init__(self, args: Namespace, terminal: Terminal, serve: Serve | None) -> None:
        self._serve = serve
        self._web: Server | None = None
        self._teller: EventNarrator | None = None  # of a tournament
        self._args, self._terminal, self._output = args, terminal, terminal.output
        self._watcher = Watcher(
            args.target, args.code, args.interface, whole_lan=True, new_event=args.new_event
        )
        name = terminal.player
        self._guessing = Guessing(self._watcher, self._watcher, lambda: name, name, "")
        self._on_show: Source | None = None
        self._behind: BehindReporter | None = None
        self._waiting = False
        self._problem: str | None = None

    async def run(self) -> None:
        args, watcher = self._args, self._watcher
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(watcher)
            web = await stack.enter_async_context(self._serve(watcher)) if self._serve else None
            self._hear(None)
            if web:
                self._web, verb = web, "play" if args.seats else "watch"
                self._terminal.tell_web(f"Phones can {verb} at {{}}", web)
            stack.callback(watcher.subscribe(self._hear))
            stack.callback(lambda: self._terminal.warn_of_leaving(quit_warning(self._actor())))
            quit = await self._terminal.obey_all(self._actor, self._answer)
            if web and args.plain and not quit:  # started with no keyboard, to serve the phones
                await asyncio.Event().wait()

    def _actor(self) -> Actor:
        watcher, guessing = self._watcher, self._guessing
        return Actor(
            self._on_show, watcher.feed, watcher=watcher, server=self._web, guessing=guessing
        )

    def _hear(self, update: Update | None) -> None:
        watcher, output = self._watcher, self._output
        if watcher.feed is not (self._teller and self._teller.feed):
            feed = watcher.feed
            self._teller = EventNarrator(feed, output, True, watcher.moderated) if feed else None
        if self._teller and not update:
            self._teller.tell_news()
        if watcher.source is not self._on_show:
            left, self._on_show, self._waiting = self._on_show, watcher.source, False
            if watcher.source:
                if left:
                    output.notice(f"Now watching {watcher.source.view.table.name}.")
                output.arrive(watcher.source)
                self._behind = BehindReporter(watcher.source, output) if self._args.behind else None
        elif update:
            output.hear(update)
            if self._behind and update.change:
                self._behind.hear(update.change)
            if update.view.error:
                output.error(update.view.error)
        if not (self._on_show or self._waiting or watcher.tournament):
            self._waiting = True
            if watcher.standings():
                self._standings()
            output.notice(f"Waiting for a table. To play, run {watcher.join_help()[-1]}.")
        said, self._problem = self._problem, watcher.problem
        if self._problem and self._problem != said:
            output.notice(self._problem)

    def _answer(self, topic: str) -> None:
        if self._teller:
            self._teller.answer(topic)
        elif topic == "standings":
            self._standings()

    def _standings(self) -> None:
        boards = self._watcher.standings()
        sentences = [sentence for board in boards for sentence in _board_text(board)]
        self._output.tell(
            "event",
            sentences or ["No game of this event has finished yet."],
            standings={board.game: [row._asdict() for row in board.rows] for board in boards},
        )


def _board_text(board: GameRanking) -> list[str]:
    return [f"The event's standings in {board.title}:"] + [
        f"{row.place}. {row.name}: {row.wins} of {row.games} won, {row.points} points"
        + (f", {row.winnings}." if row.net else ".")
        for row in board.rows
    ]
