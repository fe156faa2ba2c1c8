"""A line mode from start to finish: the console, a name, the way to a table, and stopping."""

import asyncio
import getpass
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import NAME_LENGTH, clean, clean_name, keyword, same_name
from raider_tui.net import errors
from raider_tui.net.lan.listing import Listing
from raider_tui.net.source import Source

from ..settings import Settings, load_settings, save_settings
from ..signals import stop_signals
from .console import Console
from .json_voice import JsonVoice
from .listings import listing_line, listing_text
from .plain_voice import PlainVoice
from .seat import Seat
from .voice import Voice

_T = TypeVar("_T")
_LAST_WORDS = 1  # seconds for the output to be read, once we have been told to stop


class _NoAnswer(Exception):
    """A question was met with `quit` or the end of input."""


def play(args: Namespace, opener: Callable[[str], Awaitable[Source]]) -> int:
    async def sit(voice: Voice) -> None:
        await Seat(await opener(await _name(args, voice)), voice).run()

    return asyncio.run(_run(args, sit))


def join(args: Namespace) -> int:
    async def sit(voice: Voice) -> None:
        await Seat(await _join(args, voice), voice).run()

    return asyncio.run(_run(args, sit))


def watch(args: Namespace) -> int:
    async def follow(voice: Voice) -> None:
        from .spectator import Spectator

        await Spectator(args, voice).run()

    return asyncio.run(_run(args, follow))


async def _run(args: Namespace, job: Callable[[Voice], Awaitable[None]]) -> int:
    def stop() -> None:
        if not task.cancelling():  # a second cancellation would cut the leaving short
            task.cancel()

    async def work() -> None:
        voice = (JsonVoice if args.json else PlainVoice)(
            console, Settings(), vars(args).get("chat", True)
        )
        try:
            voice.settings = load_settings()
        except RaiderError as error:
            voice.notice(f"The default settings are in use. {error}")
        with suppress(_NoAnswer):
            await job(voice)

    console = Console(stop)
    task = asyncio.create_task(work())
    with stop_signals(stop):
        await asyncio.wait([task])
    await console.close(_LAST_WORDS if task.cancelled() else None)
    if console.error:
        raise console.error
    if not task.cancelled():
        task.result()
    return 0


async def _ask(voice: Voice, question: str) -> str:
    voice.console.prompt(question)
    typed = await voice.console.read()
    if typed is None or keyword(typed.text) == "quit":
        raise _NoAnswer
    return typed.text


async def _name(args: Namespace, voice: Voice) -> str:
    if name := args.name or voice.settings.name:
        return str(name)
    if args.json or not voice.console.interactive:  # the input is moves, not answers
        with suppress(OSError, KeyError, ImportError):
            name = clean(getpass.getuser(), NAME_LENGTH)
        return name or "Player"
    name = await _ask_name(voice, "What should the table call you?")
    try:
        save_settings(voice.settings.but(name=name))
    except RaiderError as error:
        voice.notice(f"Your name is not remembered. {error}")
    return name


async def _ask_name(voice: Voice, question: str) -> str:
    while True:
        try:
            return clean_name(await _ask(voice, question))
        except RaiderError as error:
            voice.error(str(error))


async def _join(args: Namespace, voice: Voice) -> Source:
    from raider_tui.net.session import connect

    name, target, code = await _name(args, voice), args.target, args.code
    while True:
        try:
            return await connect.join(
                name,
                target,
                code=code,
                spectate=args.spectate,
                interface=args.interface,
                progress=None if args.json else voice.notice,
            )
        except errors.SeveralTables as error:
            if args.json:
                for listing in error.listings:
                    voice.tell("table", [], **listing_line(listing))
                raise
            target = await _or_raise(_choose(voice, list(error.listings)), error)
        except errors.CodeNeeded as error:
            if args.json or args.code:
                raise
            voice.notice(str(error) if code else "This table is private.")
            code = await _or_raise(_ask(voice, "What is the table's code?"), error)
        except errors.NameTaken as error:
            if args.json or not voice.console.interactive:
                raise
            voice.notice(f"{name} cannot be your name at this table.")
            name = await _or_raise(_ask_name(voice, "What else should it call you?"), error)


async def _or_raise(answer: Awaitable[_T], error: RaiderError) -> _T:
    """With no answer, what led to the question is why the command failed."""
    try:
        return await answer
    except _NoAnswer:
        raise error from None


async def _choose(voice: Voice, listings: list[Listing]) -> Listing:
    voice.notice(f"There are {len(listings)} tables.")
    for number, listing in enumerate(listings, 1):
        voice.notice(f"{number}. {listing_text(listing)}")
    while True:
        typed = await _ask(voice, f"Which table? Type 1 to {len(listings)}, or its name:")
        for number, listing in enumerate(listings, 1):
            if keyword(typed) == str(number):
                return listing
        named = [listing for listing in listings if same_name(listing.name, clean(typed))]
        if len(named) == 1:
            return named[0]
        voice.error(f'"{clean(typed, 40)}" does not pick one table: type its number.')
