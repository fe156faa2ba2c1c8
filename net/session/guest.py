"""The seat of someone who plays through this machine, such as on a phone."""

from collections.abc import Callable

from msgspec import structs

from raider_tui.engine.moves import Move

from ..errors import TableError, Unreachable
from ..keys import Identity
from ..protocol.guests import Person
from ..pulse import Pulse
from ..source import Source
from ..table.acts import Request
from ..view import Update
from .runner import Runner

_ARRIVING = 10  # seconds


class GuestSeat(Source):
    """Its views hold this guest's cup. No other source on the machine is given it."""

    def __init__(
        self, runner: Runner, identity: Identity, playing: bool, pulse: Pulse | None
    ) -> None:
        super().__init__()
        self.identity, self._playing, self.pulse = identity, playing, pulse
        self._stop_hearing: Callable[[], None] = lambda: None
        self.move_to(runner)
        assert runner.node.view
        blank = structs.replace(runner.node.view, me=None, cup=None, passed=None, legal=())
        self.view = self._person.viewer.view or blank

    def move_to(self, runner: Runner) -> None:
        self._runner = runner
        self._person: Person = runner.node.add_guest(
            self.identity, self._playing, runner.now, self.pulse
        )
        self._stop_hearing()
        if self.pulse:
            self._stop_hearing = self.pulse.subscribe(runner.poke)
        runner.poke()

    async def arrived(self) -> None:
        """Returns at once for someone whom the table knows and cannot reach its host."""
        if not await self.until(self._settled, _ARRIVING):
            await self.leave()
            raise Unreachable("This table has no working host just now: try again.")

    def hear(self, update: Update) -> None:
        if self.ended.is_set():
            return
        self.publish(update)
        if member := update.view.table.members.get(update.view.me or ""):
            self._playing = member.role != "watching" or member.stood_up
        if update.view.link == "ended":
            self._stop_hearing()
            self.ended.set()

    def end(self, error: str | None = None) -> None:
        self.hear(Update(structs.replace(self.view, link="ended", legal=(), error=error)))

    def play(self, move: Move, step: int) -> None:
        self._check_open()
        self._runner.node.play(move, step, self._runner.now, self._person)
        self._runner.poke()

    def ask(self, request: Request) -> None:
        self._check_open()
        self._runner.node.ask(request, self._runner.now, self._person)
        self._runner.poke()

    async def leave(self) -> None:
        """The machine still shows this guest's cup if it is owed, and tells the table."""
        if not self.ended.is_set():
            self._person.leave()
            self._runner.poke()
            self.end()

    def _check_open(self) -> None:
        if self.ended.is_set():
            raise self._person.error or TableError(self.view.error or "You have left this table.")

    def _settled(self) -> bool:
        self._check_open()
        view = self.view
        member = view.table.members.get(view.me or "")
        if member and view.link != "ok":
            return True
        return bool(member and member.at_table and not member.quit)
