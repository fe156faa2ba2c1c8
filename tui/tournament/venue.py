"""The organiser's laptop as a whole: the event, and the page that it serves to phones."""

from typing import TYPE_CHECKING, NamedTuple

from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.tournament.open import open_tournament, resume_tournament
from raider_tui.net.event.tournament.organiser import Organiser
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.tasks import Owner

from ..actions.command import Actor, StoredNight
from ..web.guest_file import served_port
from .next_step import next_step
from .own_player import OwnPlayer
from .rating_teller import RatingTeller
from .unfinished import others_unfinished

if TYPE_CHECKING:
    from ..web.server import WebServer


class EventOptions(NamedTuple):
    plan: Plan | None  # None to resume
    private: bool = False
    phones: bool = False
    web_port: int | None = None  # None for the one that phones know, or the usual one
    port: int | None = None
    id: str | None = None  # of the tournament to resume, or its start; None for the latest
    expected: int = 0  # people, for the form's estimate
    night: bool = False  # which kind to resume, if there is no plan to say

    @classmethod
    def of(cls, night: StoredNight) -> "EventOptions":
        return cls(None, web_port=night.web_port, port=night.port, id=night.id, night=True)

    def resuming(self, stored_id: str) -> "EventOptions":
        return self._replace(plan=None, id=stored_id)


class RunningEvent(Owner):
    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self.organiser = organiser
        self.server: WebServer | None = None
        self.own_player = OwnPlayer(organiser) if organiser.board.night else None
        self._watcher: Watcher | None = None
        if self.own_player:  # they go last, so that the night does not hear them leave
            self.at_end.push_async_callback(self.own_player.leave)
        self.at_end.push_async_callback(organiser.leave)

    async def watcher(self) -> Watcher:
        """What the big screen and the public page both show."""
        if not self._watcher:
            organiser = self.organiser
            self._watcher = Watcher(code=organiser.code, interface=organiser.interface)
            self.at_end.callback(self._watcher.follow_tournament(organiser))
            await self.at_end.enter_async_context(self._watcher)
        return self._watcher

    async def serve_phones(self, port: int | None = None) -> "WebServer":
        from ..web.tournament import serve_tournament  # slow to import

        serving = serve_tournament(self.organiser, port, await self.watcher())
        self.server = server = await self.at_end.enter_async_context(serving)
        server.remote.lend(self.actor, self._headline)
        return server

    @property
    def unreachable(self) -> str:
        """Why no phone can reach this laptop, or nothing."""
        return self.server.address.problem if self.server else ""

    def actor(self) -> Actor:
        organiser = self.organiser
        return Actor(
            feed=organiser,
            organiser=organiser,
            watcher=self._watcher,
            server=self.server,
            remote=self.server.remote if self.server else None,
        )

    def _headline(self) -> list[str]:
        step = next_step(self.organiser)
        return [step.large, step.detail, self.organiser.problem or ""]


async def open_venue(setup: EventOptions, interface: str | None) -> RunningEvent:
    """A night serves phones, as does a resumed tournament that did. Raises a `RaiderError`."""
    if setup.plan:
        organiser = await open_tournament(
            setup.plan, private=setup.private, interface=interface, port=setup.port
        )
    else:
        organiser = await resume_tournament(
            setup.id, night=setup.night, interface=interface, port=setup.port
        )
        organiser.notices += [] if setup.id else others_unfinished(organiser.board.id, setup.night)
    async with RunningEvent(organiser).closed_on_error() as venue:
        await venue.at_end.enter_async_context(RatingTeller(organiser))
        if setup.phones or venue.own_player or served_port(organiser.board.id):
            await venue.serve_phones(setup.web_port)
        if venue.own_player:
            await venue.own_player.come_back()
    return venue
