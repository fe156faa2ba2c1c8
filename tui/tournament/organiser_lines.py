"""The organiser's side in `--plain` and `--json`."""

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean, keyword

from ..lines.terminal import Terminal
from ..lines.tournament_news import TOPICS, Teller
from .next_step import next_step
from .typed_orders import HELP, find_entrant, read_order
from .venue import Venue


class OrganiserLines:
    def __init__(self, venue: Venue, terminal: Terminal) -> None:
        self._venue, organiser = venue, venue.organiser
        self._organiser, self._terminal, self._output = organiser, terminal, terminal.output
        self._teller = Teller(organiser, terminal.output, in_full=True)
        self._problem: str | None = None
        self._step = ""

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
        word = keyword(text)
        try:
            if word in ("help", "?"):
                lines = [f"{words}: {about}." for words, about in HELP.items()]
                lines.append(f"{', '.join(TOPICS)}: list them. quit: stop, keeping everything.")
                self._output.tell("answer", lines, topic="help", lines=lines)
            elif word in TOPICS:
                self._teller.answer(word)
            elif word.startswith("link "):
                entrant = find_entrant(self._organiser.state, clean(text)[len("link ") :])
                url = self._venue.link_for(entrant)
                sentence = f"Give this to {entrant.name} only, to open on the other phone: {url}"
                self._output.tell("link", [sentence], name=entrant.name, url=url)
            elif word.startswith("hide ") and self._venue.hide_guesser(clean(text)[len("hide ") :]):
                self._output.notice("The name is hidden.")
            elif word:
                order = read_order(self._organiser, text)
                order.do()
                self._output.notice(order.done)
        except RaiderError as error:
            self._output.error(str(error))
