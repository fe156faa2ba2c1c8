"""The commands in a line mode: finding a name, and the way to a table."""

import asyncio
import getpass
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import NAME_LENGTH, clean, clean_name, keyword, same_name
from raider_tui.net import errors
from raider_tui.net.lan.listing import Listing, SeveralTables
from raider_tui.net.source import Source
from raider_tui.net.tasks import race

from ..settings import save_settings
from .listings import listing_line, listing_text
from .phones import OpenPhones
from .terminal import NoAnswer, Terminal, run

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.feed import Feed

_T = TypeVar("_T")


def play(
    args: Namespace, opener: Callable[[str], Awaitable[Source]], phones: OpenPhones | None = None
) -> int:
    async def sit(terminal: Terminal) -> None:
        await terminal.sit(await opener(await _name(args, terminal)))

    return run(args, sit, phones)


def join(args: Namespace, phones: OpenPhones | None = None) -> int:
    async def sit(terminal: Terminal) -> None:
        found = await _join(args, terminal)
        feed = await _sit(args, terminal, found) if isinstance(found, Source) else found
        if feed:
            from .entrant import EntrantLines

            await EntrantLines(feed, terminal).run()

    return run(args, sit, phones)


async def _sit(args: Namespace, terminal: Terminal, table: Source) -> "Feed | None":
    """Plays at a table. From a lobby that nobody chose, it may end in a tournament instead."""
    from raider_tui.net.event.tournament.arriving import tournament_from_lobby

    async def look() -> "Feed":
        feed = await tournament_from_lobby(table, args.code, args.interface)
        return feed or await asyncio.Future["Feed"]()  # never done, so the game decides

    return await race(look(), terminal.sit(table))


async def _name(args: Namespace, terminal: Terminal) -> str:
    if name := args.name or terminal.settings.name:
        return str(name)
    if args.json or not terminal.console.interactive:  # the input is moves, not answers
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


async def _join(args: Namespace, terminal: Terminal) -> "Source | Feed":
    from raider_tui.net.event.tournament.arriving import table_or_tournament
    from raider_tui.net.session import connect

    name, target, code = await _name(args, terminal), args.target, args.code
    while True:
        try:
            joining = connect.join(
                name,
                target,
                code=code,
                spectate=args.spectate,
                interface=args.interface,
                progress=None if args.json else terminal.output.notice,
            )
            entrant = None if args.spectate else name
            return await table_or_tournament(joining, entrant, code, args.interface)
        except SeveralTables as error:
            if args.json:
                for listing in error.listings:
                    terminal.output.tell("table", [], **listing_line(listing))
                raise
            target = await _or_raise(_choose(terminal, list(error.listings)), error)
        except errors.CodeNeeded as error:
            if args.json or args.code:
                raise
            terminal.output.notice(str(error) if code else "This table is private.")
            code = await _or_raise(terminal.ask("What is the table's code?"), error)
        except errors.NameTaken as error:
            if args.json or not terminal.console.interactive:
                raise
            terminal.output.notice(f"{name} cannot be your name at this table.")
            name = await _or_raise(_ask_name(terminal, "What else should it call you?"), error)


async def _or_raise(answer: Awaitable[_T], error: RaiderError) -> _T:
    """With no answer, what led to the question is why the command failed."""
    try:
        return await answer
    except NoAnswer:
        raise error from None


async def _choose(terminal: Terminal, listings: list[Listing]) -> Listing:
    terminal.output.notice(f"There are {len(listings)} tables.")
    for number, listing in enumerate(listings, 1):
        terminal.output.notice(f"{number}. {listing_text(listing)}")
    while True:
        typed = await terminal.ask(f"Which table? Type 1 to {len(listings)}, or its name:")
        for number, listing in enumerate(listings, 1):
            if keyword(typed) == str(number):
                return listing
        named = [listing for listing in listings if same_name(listing.name, clean(typed))]
        if len(named) == 1:
            return named[0]
        terminal.output.error(f'"{clean(typed, 40)}" does not pick one table: type its number.')
