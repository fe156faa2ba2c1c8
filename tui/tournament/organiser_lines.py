"""The organiser's side in `--plain` and `--json`.

An order's warning always comes before it is carried out. A person at the keyboard is then asked.
A program or a script is not held up, and can ask `what if` beforehand.
"""

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean, keyword
from raider_tui.net.event.tournament import store

from ..lines.terminal import Terminal
from ..lines.tournament_news import TOPICS, Teller
from .next_step import next_step
from .typed_orders import HELP, LONGEST_ORDER, find_entrant, read_order
from .unfinished import how_to_resume, is_unfinished
from .venue import Setup, Venue

_YES, _NO = ("yes", "y"), ("no", "n")


async def offer_unfinished(setup: Setup, terminal: Terminal) -> Setup:
    """Before a new tournament is opened. Raises `NoAnswer`."""
    if not setup.plan or not (stored := store.left_unfinished()):
        return setup
    if not _has_person(terminal):
        terminal.output.notice(how_to_resume(stored))
        return setup
    terminal.output.notice(is_unfinished(stored))
    answer = ""
    while answer not in (*_YES, *_NO):
        answer = keyword(await terminal.ask("Go on with it? Type yes, or no to open a new one:"))
    return setup.resuming(stored.founding.id) if answer in _YES else setup


def _has_person(terminal: Terminal) -> bool:
    return terminal.console.interactive and not terminal.json


class OrganiserLines:
    def __init__(self, venue: Venue, terminal: Terminal) -> None:
        self._venue, organiser = venue, venue.organiser
        self._organiser, self._terminal, self._output = organiser, terminal, terminal.output
        self._teller = Teller(organiser, terminal.output, in_full=True)
        self._problem: str | None = None
        self._step = ""
        self._asked: tuple[str, str] | None = None  # a line that waits for a yes, and its warning

    async def run(self) -> None:
        """Until `quit` or the end of input. A tournament that runs itself outlasts its input."""
        organiser, plan = self._organiser, self._organiser.state.plan
        self._invite()
        self._hear()
        stop = organiser.subscribe(self._hear)
        try:
            while typed := await self._terminal.console.read():
                if keyword(typed.text) == "quit":
                    return
                self._obey(typed.text)
            if plan.break_seconds is not None and (plan.start_at or organiser.state.matches):
                await organiser.until(lambda: organiser.board.phase == "over")
                await organiser.until(lambda: False, organiser.board.linger)
        finally:
            stop()

    def _invite(self) -> None:
        addresses, code = list(self._organiser.addresses), self._organiser.code
        with_code = f" --code {code}" if code else ""
        sentence = (
            f"To enter, run raider-tui join{with_code}, or if that finds nothing, "
            f"raider-tui join {addresses[0]}{with_code}. Type help for the organiser's words."
        )
        self._output.tell("invite", [sentence], addresses=addresses, code=code)
        if url := self._organiser.web_url:
            self._terminal.tell_web(f"Phones enter at {url}", url, None)

    def _hear(self) -> None:
        organiser = self._organiser
        self._teller.tell_news()
        if organiser.problem and organiser.problem != self._problem:
            self._output.error(organiser.problem)
        step = next_step(organiser).typed
        if step and step != self._step and not self._terminal.json:
            self._output.notice(step)
        self._problem, self._step = organiser.problem, step

    def _obey(self, text: str) -> None:
        word, asked, self._asked = keyword(text), self._asked, None
        try:
            if asked and word in _YES:
                self._give(*asked)
            elif asked and word in ("", *_NO):
                self._output.notice("Nothing was changed.")
            elif word in ("help", "?"):
                lines = [f"{words}: {about}." for words, about in HELP.items()]
                lines.append(f"{', '.join(TOPICS)}: list them. quit: stop, keeping everything.")
                self._output.tell("answer", lines, topic="help", lines=lines)
            elif word in TOPICS:
                self._teller.answer(word)
            elif (name := _after(text, "link", "give back")) is not None:
                entrant = find_entrant(self._organiser.state, name)
                url = self._venue.link_for(entrant)
                sentence = f"Give this to {entrant.name} only, to open on the other phone: {url}"
                self._output.tell("link", [sentence], name=entrant.name, url=url)
            elif (name := _after(text, "hide")) and self._venue.hide_guesser(name):
                self._output.notice("The name is hidden.")
            elif line := _after(text, "what if"):
                warning = read_order(self._organiser, line).warning
                self._output.notice(warning or "It would change no points and no finalists.")
            elif word:
                self._give(text, asked[1] if asked and asked[0] == text else "")
        except RaiderError as error:
            self._output.error(str(error))

    def _give(self, text: str, accepted: str) -> None:
        """The line is read afresh, so a yes holds only while its warning is still true."""
        order = read_order(self._organiser, text)
        if order.warning and order.warning != accepted:
            self._output.notice(order.warning)
            if _has_person(self._terminal):
                self._asked = (text, order.warning)
                return self._output.notice(f"{order.question} Type yes or no.")
        order.do()
        self._output.notice(order.done)


def _after(text: str, *commands: str) -> str | None:
    """The rest of a line that starts with one of the commands."""
    text = clean(text, LONGEST_ORDER)
    found = (each for each in commands if f"{text.lower()} ".startswith(f"{each} "))
    return next((text[len(each) :].strip() for each in found), None)
