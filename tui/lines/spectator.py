"""`watch` in a line mode: whichever table the director has on show."""

import asyncio
import sys
from argparse import Namespace
from contextlib import AsyncExitStack

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.text import keyword
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..event.director import Director
from ..event.standings import Board
from ..typed import Quit, Show, read_command
from .hindsight import Hindsight
from .voice import Voice

_HELP = (
    "You are watching, and can type table, rules, odds, standings or quit.",
    "next: Go to another table, and stay there.",
    "pin: Stay at this table.",
    "follow: Go wherever the action is.",
)


class Spectator:
    def __init__(self, args: Namespace, voice: Voice) -> None:
        self._args, self._voice = args, voice
        self._director = Director(args.target, args.code, args.interface, new_event=args.new_event)
        self._on_show: Source | None = None
        self._hindsight: Hindsight | None = None
        self._waiting = False
        self._problem: str | None = None

    async def run(self) -> None:
        args, director = self._args, self._director
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(director)
            web = None
            if args.web is not None:
                from ..web.server import WebServer

                server = WebServer(director, args.web, args.interface, args.chat)
                web = await stack.enter_async_context(server)
            self._hear(None)
            if web:
                self._announce(web.url, web.notice)
            stack.callback(director.subscribe(self._hear))
            quit = await self._obey_all()
            if web and args.plain and not quit:  # started with no keyboard, to serve the phones
                await asyncio.Event().wait()

    def _announce(self, url: str, warning: str | None) -> None:
        sentence = f"Phones can watch at {url}"
        self._voice.tell("web", [sentence], url=url)
        if self._args.json and not self._voice.console.interactive:
            print(sentence, file=sys.stderr, flush=True)
        if warning:
            self._voice.notice(warning)

    def _hear(self, update: Update | None) -> None:
        director, voice = self._director, self._voice
        if director.source is not self._on_show:
            left, self._on_show, self._waiting = self._on_show, director.source, False
            if director.source:
                if left:
                    voice.notice(f"Now watching {director.source.view.table.name}.")
                voice.arrive(director.source)
                self._hindsight = Hindsight(director.source, voice) if self._args.behind else None
        elif update:
            voice.hear(update)
            if self._hindsight and update.change:
                self._hindsight.hear(update.change)
            if update.view.error:
                voice.error(update.view.error)
        if not self._on_show and not self._waiting:
            self._waiting = True
            if director.standings():
                self._standings()
            voice.notice(f"Waiting for a table. To play, run {director.join_help()[-1]}.")
        said, self._problem = self._problem, director.problem
        if self._problem and self._problem != said:
            voice.notice(self._problem)

    async def _obey_all(self) -> bool:
        """True for `quit`, and False at the end of input."""
        while typed := await self._voice.console.read():
            try:
                if typed.text and not self._obey(typed.text):
                    return True
            except RaiderError as error:
                self._voice.error(str(error))
        return False

    def _obey(self, text: str) -> bool:
        if keyword(text) in ("next", "pin", "follow"):
            self._steer(keyword(text))
            return True
        match read_command(text), self._on_show:
            case Quit(), _:
                return False
            case Show("help"), _:
                lines = list(_HELP)
                self._voice.tell("answer", lines, topic="help", lines=lines)
            case Show("standings"), source:
                if source:
                    self._voice.answer("standings", source.view)
                self._standings()
            case Show(topic), Source(view=view):
                self._voice.answer(topic, view)
            case Show(), _:
                raise IllegalMove("No table is on show: wait for one, or type standings.")
            case _:
                raise IllegalMove("Spectators only watch: join the table to play or talk.")
        return True

    def _steer(self, word: str) -> None:
        director = self._director
        if director.target is not None:
            raise IllegalMove("Only the table that you named is watched: run watch with no table.")
        if word == "next":
            director.turn()
        else:
            director.pin(word == "pin")
        self._voice.notice(director.pin_text("type follow to go where the action is"))

    def _standings(self) -> None:
        boards = self._director.standings()
        sentences = [sentence for board in boards for sentence in _board_text(board)]
        self._voice.tell(
            "event",
            sentences or ["No game of this event has finished yet."],
            standings={board.game: [row._asdict() for row in board.rows] for board in boards},
        )


def _board_text(board: Board) -> list[str]:
    return [f"The event's standings in {board.title}:"] + [
        f"{row.place}. {row.name}: {row.wins} of {row.games} won, {row.winnings}."
        for row in board.rows
    ]
