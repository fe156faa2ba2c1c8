"""The commands in a line mode: finding a name, and the way to a table."""

import asyncio
import getpass
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import NAME_LENGTH, clean, clean_name, keyword, same_name
from raider_tui.net import errors
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.lan.listing import Listing, SeveralTables
from raider_tui.net.source import Source
from raider_tui.net.tasks import race

from ..actions import joining
from ..actions.command import StoredNight
from ..settings import save_settings
from .entrant import EntrantLines
from .interpreter import YES
from .listings import listing_line, listing_text
from .terminal import NoAnswer, OpenPhones, Terminal, run

_T = TypeVar("_T")
RunNight = Callable[[Terminal, StoredNight], Awaitable[None]]


def play(
    args: Namespace,
    opener: Callable[[str], Awaitable[Source]],
    phones: OpenPhones,
    run_night: RunNight,
) -> int:
    async def sit(terminal: Terminal) -> None:
        table = await opener(await _name(args, terminal))
        await _go_on(terminal, await terminal.sit(table), run_night)

    return run(args, sit, phones)


def join(args: Namespace, phones: OpenPhones, run_night: RunNight) -> int:
    async def sit(terminal: Terminal) -> None:
        ask, name = _Questions(args, terminal), await _name(args, terminal)
        found = await joining.join(ask, args.interface, name, args.target, args.code, args.spectate)
        event = await _sit(args, terminal, found) if isinstance(found, Source) else found
        await _go_on(terminal, event, run_night)

    return run(args, sit, phones)


async def _go_on(
    terminal: Terminal, event: EventFeed | StoredNight | None, run_night: RunNight
) -> None:
    if isinstance(event, StoredNight):
        await run_night(terminal, event)
    elif event:
        await EntrantLines(event, terminal).run()


async def _sit(
    args: Namespace, terminal: Terminal, table: Source
) -> EventFeed | StoredNight | None:
    """Plays at a table. From a lobby that nobody chose, it may end in a tournament instead."""
    from raider_tui.net.event.tournament.arriving import tournament_from_lobby

    async def look() -> EventFeed:
        feed = await tournament_from_lobby(table, args.code, args.interface)
        return feed or await asyncio.Future[EventFeed]()  # never done, so the game decides

    return await race(look(), terminal.sit(table))


async def _name(args: Namespace, terminal: Terminal) -> str:
    if name := args.name or terminal.settings.name:
        return str(name)
    if not terminal.attended:  # the input is moves, not answers
        with suppress(OSError, KeyError, ImportError):
            name = clean(getpass.getuser(), NAME_LENGTH)
        return name or "Player"
    name = await _ask_name(terminal, "What should the table call you?")
    try:
        save_settings(terminal.settings.but(name=name))
    except RaiderError as error:
        terminal.output.notice(f"Your name is not remembered. {error}")
    return name


async def _ask_name(terminal: Terminal, question: str) -> str:
    while True:
        try:
            return clean_name(await terminal.ask(question))
        except RaiderError as error:
            terminal.output.error(str(error))


class _Questions:
    """A program is asked nothing: it gets the error instead."""

    def __init__(self, args: Namespace, terminal: Terminal) -> None:
        self._args, self._terminal, self._output = args, terminal, terminal.output

    def progress(self, words: str) -> None:
        if not self._args.json:
            self._output.notice(words)

    async def wait_for(self, opening: Callable[[], Awaitable[_T]], words: str) -> _T:
        return await opening()

    async def which_table(self, error: SeveralTables) -> Listing:
        if self._args.json:
            for listing in error.listings:
                self._output.tell("table", [], **listing_line(listing))
            raise error
        return await _or_raise(_choose(self._terminal, list(error.listings)), error)

    async def code(self, error: errors.CodeNeeded, tried: bool) -> str:
        if self._args.json or self._args.code:
            raise error
        self._output.notice(str(error) if tried else "This table is private.")
        return await _or_raise(self._terminal.ask("What is the table's code?"), error) or "?"

    async def another_name(self, error: errors.NameTaken, name: str) -> str:
        if not self._terminal.attended:
            raise error
        self._output.notice(f"{name} cannot be your name at this table.")
        return await _or_raise(_ask_name(self._terminal, "What else should it call you?"), error)

    async def would_watch(self, error: errors.TableFull) -> bool:
        question = f"{error} Watch it? Type yes or no:"
        if not self._terminal.attended or keyword(await self._terminal.ask(question)) not in YES:
            raise error
        return True


async def _or_raise(answer: Awaitable[_T], error: RaiderError) -> _T:
    """With no answer, what led to the question is why the command failed."""
    try:
        return await answer
    except NoAnswer:
        raise error from None


async def _choose(terminal: Terminal, listings: list[Listing]) -> Listing:
    from raider_tui.net.session.find import seats_held

    held = seats_held(listings)
    terminal.output.notice(f"There are {len(listings)} tables.")
    for number, listing in enumerate(listings, 1):
        mark = f" Your seat is here, as {held[listing.id]}." if listing.id in held else ""
        terminal.output.notice(f"{number}. {listing_text(listing)}{mark}")
    while True:
        typed = await terminal.ask(f"Which table? Type 1 to {len(listings)}, or its name:")
        for number, listing in enumerate(listings, 1):
            if keyword(typed) == str(number):
                return listing
        named = [listing for listing in listings if same_name(listing.name, clean(typed))]
        if len(named) == 1:
            return named[0]
        terminal.output.error(f'"{clean(typed, 40)}" does not pick one table: type its number.')
