"""The organiser's side in `--plain` and `--json`."""

from raider_tui.engine.text import keyword
from raider_tui.net.event.tournament import store

from ..lines.interpreter import NO, YES
from ..lines.terminal import Terminal
from ..lines.tournament_news import Teller
from .next_step import next_step
from .unfinished import how_to_resume, is_unfinished
from .venue import Setup, Venue


async def offer_unfinished(setup: Setup, terminal: Terminal) -> Setup:
    """Before a new tournament is opened. Raises `NoAnswer`."""
    if not setup.plan or not (stored := store.left_unfinished()):
        return setup
    if not terminal.attended:
        terminal.output.notice(how_to_resume(stored))
        return setup
    terminal.output.notice(is_unfinished(stored))
    answer = ""
    while answer not in (*YES, *NO):
        answer = keyword(await terminal.ask("Go on with it? Type yes, or no to open a new one:"))
    return setup.resuming(stored.founding.id) if answer in YES else setup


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
            if await self._terminal.obey_all(self._venue.actor, self._teller.answer):
                return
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
        if self._venue.server:
            self._terminal.tell_web("Phones enter at {}", self._venue.server)

    def _hear(self) -> None:
        organiser = self._organiser
        self._teller.tell_news()
        if organiser.problem and organiser.problem != self._problem:
            self._output.error(organiser.problem)
        step = next_step(organiser).typed
        if step and step != self._step and not self._terminal.json:
            self._output.notice(step)
        self._problem, self._step = organiser.problem, step
