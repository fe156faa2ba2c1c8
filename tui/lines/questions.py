"""What a line mode asks on the way to a table."""

import getpass
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.names import new_name
from raider_tui.engine.text import NAME_LENGTH, clean, keyword, same_name
from raider_tui.net import errors
from raider_tui.net.lan.listing import Listing, SeveralTables

from ..settings import save_settings
from .interpreter import YES
from .listings import listing_line, listing_text
from .terminal import NoAnswer, Terminal

_T = TypeVar("_T")


async def player_name(terminal: Terminal) -> str:
    if terminal.player:
        return terminal.player
    if not terminal.attended:  # the input is moves, not answers
        with suppress(OSError, KeyError, ImportError, RaiderError):
            return new_name(clean(getpass.getuser(), NAME_LENGTH))
        return "Player"
    name = await _ask_name(terminal, "What should the table call you?")
    try:
        save_settings(terminal.settings.but(name=name))
    except RaiderError as error:
        terminal.output.notice(f"Your name is not remembered. {error}")
    return name


async def _ask_name(terminal: Terminal, question: str) -> str:
    while True:
        try:
            return new_name(await terminal.ask(question))
        except RaiderError as error:
            terminal.output.error(str(error))


class LineQuestions:
    """A program is asked nothing: it gets the error instead."""

    def __init__(self, terminal: Terminal, code_given: bool) -> None:
        self._terminal, self._output, self._code_given = terminal, terminal.output, code_given

    def progress(self, words: str) -> None:
        if not self._terminal.json:
            self._output.notice(words)

    async def wait_for(self, opening: Callable[[], Awaitable[_T]], words: str) -> _T:
        return await opening()

    async def which_table(self, error: SeveralTables) -> Listing:
        if self._terminal.json:
            for listing in error.listings:
                self._output.tell("table", [], **listing_line(listing))
            raise error
        return await _or_raise(_choose(self._terminal, list(error.listings)), error)

    async def code(self, error: errors.CodeNeeded, tried: bool) -> str:
        if self._terminal.json or self._code_given:
            raise error
        self._output.notice(str(error) if tried else "This table is private.")
        return await _or_raise(self._terminal.ask("What is the table's code?"), error) or "?"

    async def another_name(self, error: errors.NameTaken, name: str) -> str:
        from raider_tui.net.storage.catalog import name_instead_of

        if not self._terminal.attended:
            raise error
        self._output.notice(f"{name} cannot be your name at this table.")
        if before := name_instead_of(name):  # a kept seat is given back only to that name
            self._output.notice(f"Last time you were {before}.")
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
