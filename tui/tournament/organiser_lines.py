"""The organiser's side in `--plain` and `--json`."""

from contextlib import ExitStack

from raider_tui.engine.text import keyword
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net.event.tournament import store

from ..actions.command import Actor
from ..lines.entrant import OwnNews
from ..lines.interpreter import NO, YES
from ..lines.terminal import Terminal
from ..lines.tournament_news import EventNarrator
from .next_step import next_step
from .unfinished import how_to_resume, is_unfinished
from .venue import EventOptions, RunningEvent


async def offer_unfinished(setup: EventOptions, terminal: Terminal) -> EventOptions:
    """Before a new tournament is opened. Raises `NoAnswer`."""
    if not setup.plan or not (stored := store.left_unfinished(setup.night)):
        return setup
    if not terminal.attended:
        terminal.output.notice(how_to_resume(stored))
        return setup
    terminal.output.notice(is_unfinished(stored))
    answer = ""
    while answer not in (*YES, *NO):
        answer = keyword(await terminal.ask("Go on with it? Type yes, or no to open a new one:"))
    return setup.resuming(stored.founding.id) if answer in YES else setup


def _runs_itself(state: Tournament) -> bool:
    plan = state.plan
    if plan.night:
        return bool(plan.start_at or (plan.minutes and state.phase != "signup"))
    return plan.break_seconds is not None and bool(plan.start_at or state.matches)


class OrganiserLines:
    def __init__(self, venue: RunningEvent, terminal: Terminal, name: str | None = None) -> None:
        """`name` is for the laptop's own player at a night, if they type `play` alone."""
        self._venue, organiser = venue, venue.organiser
        self._organiser, self._terminal, self._output = organiser, terminal, terminal.output
        self._teller = EventNarrator(organiser, terminal.output, in_full=True)
        self._problem: str | None = None
        self._step = ""
        self._own, self._own_news = venue.own_player, OwnNews(terminal.output)
        if self._own:
            self._own.name = name or ""

    async def run(self) -> None:
        """Until `quit` or the end of input. An event that runs itself outlasts its input."""
        organiser = self._organiser
        self._invite()
        self._hear()
        with ExitStack() as stack:
            for news in filter(None, (organiser, self._own)):
                stack.callback(news.subscribe(self._hear))
            stack.callback(self._own_news.in_view.show, None)
            if await self._terminal.obey_all(self._actor, self._answer):
                return
            if _runs_itself(organiser.state):
                await organiser.until(lambda: organiser.board.phase == "over")
                await organiser.until(lambda: False, organiser.board.linger)

    def _actor(self) -> Actor:
        laptop = self._venue.actor()
        return self._own.actor(laptop, self._own_news.in_view.source) if self._own else laptop

    def _answer(self, topic: str) -> None:
        self._teller.answer(topic)
        if entry := self._own and self._own.entry:
            self._own_news.answer(topic, entry)
        organiser = self._organiser
        for sentence in organiser.origins.sentences(organiser.state) if topic == "entrants" else ():
            self._output.notice(sentence)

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
        if entry := self._own and self._own.entry:
            self._own_news.tell(entry)
        if organiser.problem and organiser.problem != self._problem:
            self._output.error(organiser.problem)
        step = next_step(organiser).typed
        if step and step != self._step and not self._terminal.json:
            self._output.notice(step)
        self._problem, self._step = organiser.problem, step
