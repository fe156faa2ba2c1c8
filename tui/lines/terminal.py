"""A line mode's standard input and output, from start to finish."""

import asyncio
import json
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.text import keyword
from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.source import Source
from raider_tui.net.tasks import Owner, race

from ..failures import show_failures
from ..present.leaving import leaving_warning
from ..settings import Settings, load_settings
from ..signals import stop_signals
from .console import Console, Typed
from .json_output import JsonOutput
from .output import Output
from .phones import OpenPhones, Switch, give_back
from .plain_output import PlainOutput
from .seat import LineSeat, NotConfirmed, Refused

_LAST_WORDS = 1  # seconds for the output to be read, once we have been told to stop


class NoAnswer(Exception):
    """A question was met with `quit` or the end of input."""


class Terminal:
    def __init__(self, args: Namespace, console: Console, open_phones: OpenPhones | None) -> None:
        self._open_phones = open_phones
        self._phones: Switch | None = None
        self._warned = ""
        self.console, self.json = console, bool(args.json)
        self.settings, problem = Settings(), None
        try:
            self.settings = load_settings()
        except RaiderError as error:
            problem = f"The default settings are in use. {error}"
        chat = vars(args).get("chat", True)
        self.output: Output = (
            JsonOutput(lambda line: console.print(json.dumps(line)), chat)
            if args.json
            else PlainOutput(console, self.settings, chat)
        )
        console.seen = lambda: self.output.seen
        if problem:
            self.output.notice(problem)

    async def ask(self, question: str) -> str:
        """Raises `NoAnswer`."""
        self.console.prompt(question)
        typed = await self.console.read()
        if typed is None or keyword(typed.text) == "quit":
            raise NoAnswer
        return typed.text

    def tell_web(self, sentence: str, url: str, warning: str | None) -> None:
        self.output.tell("web", [sentence], url=url)
        if self.json and not self.console.interactive:  # a person may be watching the program
            print(sentence, file=sys.stderr, flush=True)
        if warning:
            self.output.notice(warning)

    def may_quit(self, warning: str) -> bool:
        """A person at the keyboard is warned once. A program or a script is not held up."""
        if not warning or warning == self._warned or self.json or not self.console.interactive:
            return True
        self._warned = warning
        self.output.notice(f"{warning} Type quit again to leave.")
        return False

    def warn_of_leaving(self, warning: str) -> None:
        """Call it on every way out, before anything is closed."""
        if warning and warning != self._warned:
            self.output.notice(warning)

    async def sit(self, source: Source) -> None:
        """Play, and then leave the table. Raises `RaiderError` if the table ended badly."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(source.leave)
            if self._open_phones:
                self._phones = await self._open_phones(source)
                stack.push_async_callback(self._phones.close)
                stack.callback(lambda: self.warn_of_leaving(leaving_warning(source.view)))
            await self.play(ModeratedSource(source))
        if source.view.error:
            raise RaiderError(source.view.error)

    async def play(self, source: Source) -> bool:
        """Until the table ends (True), or until `quit` or the end of input (False)."""
        self.output.arrive(source)
        self._tell_phones()
        unsubscribe, seat = source.subscribe(self.output.hear), LineSeat(source, self.output)
        try:
            return bool(await race(self._obey_all(seat, source), source.ended.wait()))
        finally:
            unsubscribe()
            seat.close()

    async def obey(self, seat: LineSeat, typed: Typed) -> bool:
        """Carry out one line, and print what is wrong with it. False for `quit`."""
        try:
            return await self._obey_phones(typed.text) or await seat.obey(typed.text, typed.seen)
        except Refused:
            pass  # the output has told of it, from the update that brought it
        except NotConfirmed as error:
            if error.stalled:
                self.output.notice(str(error))
        except RaiderError as error:
            self.output.error(str(error))
        return True

    async def _obey_phones(self, text: str) -> bool:
        """Whether the line was about phones."""
        if keyword(text) not in ("phones", "phones on", "phones off"):
            return give_back(self._phones, self.output, text)
        if not self._phones:
            raise IllegalMove("Phones cannot sit at this table.")
        if keyword(text) == "phones off":
            await self._phones.stop()
            self.output.notice("Phones are off.")
        else:
            await self._phones.start()
            self._tell_phones()
        return True

    def _tell_phones(self) -> None:
        if self._phones and (url := self._phones.url):
            sentence = f"Phones can sit at {url} and this laptop could read their cups."
            self.tell_web(sentence, url, self._phones.notice)

    async def _obey_all(self, seat: LineSeat, source: Source) -> None:
        while typed := await self.console.read():
            if not await self.obey(seat, typed) and self.may_quit(leaving_warning(source.view)):
                return


Job = Callable[[Terminal], Awaitable[object]]


def run(args: Namespace, job: Job, phones: OpenPhones | None = None) -> int:
    """Do a job until it ends, a signal comes or the output is closed. Returns the exit code."""
    return asyncio.run(_run(args, job, phones))


async def _run(args: Namespace, job: Job, phones: OpenPhones | None) -> int:
    async def work() -> None:
        terminal = Terminal(args, console, phones)
        show_failures(terminal.output.notice)
        with suppress(NoAnswer):
            await job(terminal)

    def stop() -> None:
        owner.close_soon()

    console = Console(stop)
    async with Owner() as owner:
        task = owner.spawn(work(), Exception)
        with stop_signals(stop):
            await asyncio.wait([task])
    await console.close(_LAST_WORDS if task.cancelled() else None)
    if console.error:
        raise console.error
    if not task.cancelled():
        task.result()
    return 0
