"""`watch` in a line mode: whichever table the watcher has on show."""

import asyncio
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Protocol

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.text import keyword
from raider_tui.net.event.standings import Board
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..present.leaving import screen_warning
from ..typed import Quit, Show, read_command
from . import moderating
from .behind import BehindReporter
from .phones import Server, give_back
from .terminal import Terminal
from .tournament_news import Teller

_HELP = (
    "You are watching, and can type table, rules, odds, standings or quit.",
    "next: Go to another table, and stay there.",
    "pin: Stay at this table.",
    "follow: Go wherever the action is.",
    *moderating.HELP,
    "give back NAME: With --seats, get a link that moves a seat to another phone.",
)


class _Guest(Protocol):
    @property
    def name(self) -> str: ...


class _Site(Server, Protocol):
    @property
    def seats(self) -> bool: ...

    @property
    def guests(self) -> Sequence[_Guest]: ...


Serve = Callable[[Watcher], AbstractAsyncContextManager[_Site]]  # starts the page for phones


class Spectator:
    def __init__(self, args: Namespace, terminal: Terminal, serve: Serve | None) -> None:
        self._serve = serve
        self._web: _Site | None = None
        self._teller: Teller | None = None  # of a tournament
        self._args, self._terminal, self._output = args, terminal, terminal.output
        self._watcher = Watcher(
            args.target, args.code, args.interface, whole_lan=True, new_event=args.new_event
        )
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
            if web and (url := web.url):
                self._web, verb = web, "play" if web.seats else "watch"
                self._terminal.tell_web(f"Phones can {verb} at {url}", url, web.notice)
            stack.callback(watcher.subscribe(self._hear))
            stack.callback(lambda: self._terminal.warn_of_leaving(self._leaving_warning()))
            quit = await self._obey_all()
            if web and args.plain and not quit:  # started with no keyboard, to serve the phones
                await asyncio.Event().wait()

    def _leaving_warning(self) -> str:
        return screen_warning([guest.name for guest in self._web.guests] if self._web else [])

    def _hear(self, update: Update | None) -> None:
        watcher, output = self._watcher, self._output
        if watcher.feed is not (self._teller and self._teller.feed):
            feed = watcher.feed
            self._teller = Teller(feed, output, True, watcher.moderated) if feed else None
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

    async def _obey_all(self) -> bool:
        """True for `quit`, and False at the end of input."""
        while typed := await self._terminal.console.read():
            try:
                if typed.text and not self._obey(typed.text):
                    return True
            except RaiderError as error:
                self._output.error(str(error))
        return False

    def _obey(self, text: str) -> bool:
        if keyword(text) in ("next", "pin", "follow"):
            self._steer(keyword(text))
            return True
        if give_back(self._web, self._output, text):
            return True
        if done := moderating.moderate(self._watcher, text):
            self._output.notice(done)
            return True
        match read_command(text), self._on_show:
            case Quit(), _:
                return not self._terminal.may_quit(self._leaving_warning())
            case Show("help"), _:
                lines = list(_HELP)
                self._output.tell("answer", lines, topic="help", lines=lines)
            case Show("standings"), source:
                if source:
                    self._output.answer("standings", source.view)
                self._standings()
            case Show(topic), Source(view=view):
                self._output.answer(topic, view)
            case Show(), _:
                raise IllegalMove("No table is on show: wait for one, or type standings.")
            case _:
                raise IllegalMove("Spectators only watch: join the table to play or talk.")
        return True

    def _steer(self, word: str) -> None:
        watcher = self._watcher
        if watcher.target is not None:
            raise IllegalMove("Only the table that you named is watched: run watch with no table.")
        if word == "next":
            watcher.turn()
        else:
            watcher.pin(word == "pin")
        self._output.notice(watcher.pin_text("type follow to go where the action is"))

    def _standings(self) -> None:
        if self._teller:
            return self._teller.answer("standings")
        boards = self._watcher.standings()
        sentences = [sentence for board in boards for sentence in _board_text(board)]
        self._output.tell(
            "event",
            sentences or ["No game of this event has finished yet."],
            standings={board.game: [row._asdict() for row in board.rows] for board in boards},
        )


def _board_text(board: Board) -> list[str]:
    return [f"The event's standings in {board.title}:"] + [
        f"{row.place}. {row.name}: {row.wins} of {row.games} won, {row.points} points"
        + (f", {row.winnings}." if row.net else ".")
        for row in board.rows
    ]
