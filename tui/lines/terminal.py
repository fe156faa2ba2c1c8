"""A line mode's standard input and output, from start to finish."""

import asyncio
import json
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import keyword, listed
from raider_tui.net.tasks import Owner

from ..actions.command import Actor, Server
from ..failures import show_failures
from ..settings import Settings, load_settings
from ..signals import stop_signals
from .console import Console
from .interpreter import HostRefused, Interpreter, NotConfirmed
from .json_output import JsonOutput
from .output import Output
from .plain_output import PlainOutput

_LAST_WORDS = 1  # seconds for the output to be read, once we have been told to stop


class NoAnswer(Exception):
    """A question was met with `quit` or the end of input."""


class Terminal:
    def __init__(self, args: Namespace, console: Console) -> None:
        self.quit = False  # whether that has been typed
        self._followed: Server | None = None
        self._wifi: str | None = vars(args).get("wifi")
        self.console, self.json = console, bool(args.json)
        self.attended = console.interactive and not self.json  # a person is there to be asked
        self.settings, problem = Settings(), None
        try:
            self.settings = load_settings()
        except RaiderError as error:
            problem = f"The default settings are in use. {error}"
        self.player: str = vars(args).get("name") or self.settings.name  # empty until it is asked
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

    def tell_web(self, sentence: str, server: Server) -> None:
        """Gives the link, where `sentence` has `{}`, and from then on the server's news."""

        def link(url: str) -> None:
            words = sentence.format(url)
            self.output.tell("web", [words], url=url)
            if self.json and not self.console.interactive:  # a person may be watching the program
                print(words, file=sys.stderr, flush=True)
            if others := listed(f"{ip} ({kind})" for ip, kind in server.other_addresses):
                self.output.notice(f"The page is also at {others}: type address to choose.")

        def request(asked: tuple[int, str, str] | None) -> None:
            if asked:
                phone, name, question = asked
                words = f"{question} Type let in {phone}, or keep out {phone}."
                self.output.tell("seat_request", [words], phone=phone, name=name, text=question)

        link(server.url)
        if server is not self._followed:
            self._followed = server
            if self._wifi:
                self.output.notice(f'Phones must first join the Wi-Fi "{self._wifi}".')
            server.follow(link, self.output.notice, request)

    def warn_of_leaving(self, warning: str) -> None:
        """Call it on every way out, before anything is closed. `quit` has warned already."""
        if warning and not self.quit:
            self.output.notice(warning)

    async def obey_all(self, actor: Callable[[], Actor], show: Callable[[str], object]) -> bool:
        """True for `quit`, and False at the end of input. `show` gets each order's topic."""
        interpreter = Interpreter(self.output, actor)
        self.output.play_along(actor().guessing)
        while not self.quit and (typed := await self.console.read()):
            try:
                topic = await interpreter.obey(typed.text, typed.seen, self.attended)
                self.output.play_along(actor().guessing)  # the line may have entered them
                self.quit = topic == "quit"
                show(topic)
            except HostRefused:
                pass  # the output has told of it, from the update that brought it
            except NotConfirmed as error:
                if error.stalled:
                    self.output.notice(str(error))
            except RaiderError as error:
                self.output.error(str(error))
        return self.quit


Job = Callable[[Terminal], Awaitable[object]]


def run(args: Namespace, job: Job) -> int:
    """Do a job until it ends, a signal comes or the output is closed. Returns the exit code."""
    return asyncio.run(_run(args, job))


async def _run(args: Namespace, job: Job) -> int:
    async def work() -> None:
        terminal = Terminal(args, console)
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
