"""The person at the laptop that runs a night, as one of its entrants."""

from dataclasses import replace

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.laptop_entry import enter_tournament
from raider_tui.net.event.tournament.organiser import Organiser
from raider_tui.net.lan.dialer import probe
from raider_tui.net.source import Source
from raider_tui.net.tasks import Publisher

from ..actions.command import Actor
from ..crowd.terminal import Guessing, guessing_at


class OwnPlayer(Publisher[()]):
    """They enter as any laptop does, so no screen but theirs is sent their cup.

    Subscribers hear of their entering, and then of all that their entry does.
    """

    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self.name = ""  # to offer them
        self.entry: Participation | None = None
        self.guessing: Guessing | None = None
        self._organiser, self._entering = organiser, False

    def actor(self, laptop: Actor, table: Source | None) -> Actor:
        """They can do all that their laptop can, and what an entrant can."""
        return replace(
            laptop, table=table, entry=self.entry, own_player=self, guessing=self.guessing
        )

    async def enter(self, name: str) -> None:
        """Raises a `RaiderError`."""
        organiser = self._organiser
        if self._entering:
            return
        self._entering = True
        try:
            await self.leave()
            listing = await probe(organiser.addresses)
            self.entry = await enter_tournament(
                name, listing, code=organiser.code, interface=organiser.interface
            )
        finally:
            self._entering = False
        self.guessing = guessing_at(self.entry, name)
        self.entry.subscribe(self.publish)
        self.publish()
        if name != organiser.state.night.at_laptop:
            organiser.record(events.PlaysHere(name))

    async def come_back(self) -> None:
        """After a restart, for someone who was playing."""
        state = self._organiser.state
        name = state.night.at_laptop
        names = ((each.name, *each.former) for each in map(state.entrant, state.playing))
        if state.phase != "over" and any(name in each for each in names):
            try:
                await self.enter(name)
            except RaiderError as error:
                self._organiser.notices.append(f"{name} is not back in the night. {error}")

    async def leave(self) -> None:
        entry, self.entry = self.entry, None
        if entry:
            await entry.leave()
