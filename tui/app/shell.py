"""The players' app: the home screen, and one table at a time."""

from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from textual.screen import Screen
from textual.worker import Worker

from raider_tui.engine.errors import RaiderError

from ..terminal.base_app import BaseApp
from .destination import Joining, Opener, Serving
from .messages import BecameNight, HomeChoice, LeaveTable

if TYPE_CHECKING:
    from raider_tui.net.source import Source

    from ..tournament.venue import EventOptions, RunningEvent
    from .destination import Reached
    from .home.screen import HomeScreen
    from .table_controller import TableController
    from .tournament_controller import TournamentController

_UNSEEN = 0.6  # seconds; most tables are reached sooner


class RaiderApp(BaseApp):
    """With a `destination` or an `event` it goes straight there, and ends on leaving.

    Whatever the first paint does not need is imported when it is first used.
    """

    def __init__(
        self,
        destination: Joining | Opener | None = None,
        *,
        name: str | None = None,
        interface: str | None = None,
        serving: Serving | None = None,
        event: "EventOptions | None" = None,
    ) -> None:
        super().__init__(name=name)
        self.interface = interface
        self.home: HomeScreen | None = None
        self.controller: TableController | TournamentController | None = None
        self._destination, self._event = destination, event
        self._tournament: RunningEvent | None = None  # that this laptop is running
        self._serving = serving  # at the destination
        self._flow: Worker[None] | None = None

    def get_default_screen(self) -> Screen[Any]:
        return Screen(id="_default") if self._destination or self._event else self._new_home()

    def _new_home(self) -> "HomeScreen":
        from .home.screen import HomeScreen

        self.home = HomeScreen(self.interface)
        self.add_size_classes(self.home)
        return self.home

    def on_mount(self) -> None:
        if self._destination:
            self._run_flow(self._go_straight_in(self._destination))
        elif self._event:
            self._run_flow(self._open_event(self._event))

    async def _open_event(self, setup: "EventOptions") -> None:
        from ..tournament.opening import open_as_asked

        if venue := await open_as_asked(self, setup, self.interface):
            return await self._run_event(venue)
        self.exit(return_code=int(bool(self.error)))

    async def _run_event(self, venue: "RunningEvent") -> None:
        """Shows a night or a tournament that is open here, and closes it when it is left."""
        from ..tournament.organiser_screen import OrganiserScreen

        if venue.own_player:
            from .night_controller import NightController

            self.controller = NightController(self, venue, self.home)
            return
        self._tournament = venue
        await self.push_screen_wait(OrganiserScreen(venue))
        self._tournament = None
        if not self.home:
            self.exit()

    def _run_flow(self, flow: Coroutine[Any, Any, None]) -> None:
        """Runs something that may ask questions, unless a doubled key has already started it."""
        if self._flow and not self._flow.is_finished:
            flow.close()
        else:
            self._flow = self.run_worker(flow)

    async def _go_straight_in(self, destination: Joining | Opener) -> None:
        from .join_flow import JoinFlow

        try:
            if source := await JoinFlow(self, self.interface, _UNSEEN).reach(destination):
                return self._sit_down(source, self._serving)
        except RaiderError as error:
            self.error = error
        self.exit(return_code=int(bool(self.error)))

    def on_home_choice(self, choice: HomeChoice) -> None:
        from .menu_actions import MenuActions

        assert self.home
        actions = MenuActions(self, self.home, self.interface, self._sit_down, self._run_event)
        self._run_flow(actions.run(choice.action, choice.table))

    def _sit_down(self, source: "Reached", serving: Serving | None = None) -> None:
        from raider_tui.net.source import Source

        from .table_controller import TableController

        if not isinstance(source, Source):
            from .tournament_controller import TournamentController

            self.controller = TournamentController(self, source, self.home)
            if serving:
                self.notify("Phones enter a tournament only at the organiser's link.")
            return
        self.controller = TableController(self, source, self.interface, self.home, serving)
        if source.view.table.elected:
            self.run_worker(self._look_for_tournament(source, serving), group="table")

    async def _look_for_tournament(self, lobby: "Source", serving: Serving | None) -> None:
        from raider_tui.net.event.tournament.arriving import tournament_from_lobby

        async def move(feed: "Reached") -> None:
            await self._leave()
            self._sit_down(feed, serving)

        code = self._destination.code if isinstance(self._destination, Joining) else None
        if feed := await tournament_from_lobby(lobby, code, self.interface):
            self.run_worker(move(feed))  # leaving cancels the table's workers, this one included

    def on_became_night(self, _: BecameNight) -> None:
        self._run_flow(self._go_to_night())

    async def _go_to_night(self) -> None:
        """Opens the night on the owner's laptop, and follows it from any other."""
        from ..tournament.venue import EventOptions, open_venue
        from ..widgets.dialog import MessageDialog
        from .table_controller import TableController

        if not isinstance(table := self.controller, TableController):
            return
        try:
            if stored := table.phones.night:
                await self._leave()
                await self._run_event(await open_venue(EventOptions.of(stored), self.interface))
            else:
                night = await table.phones.follow_to_night()
                await self._leave()
                self._sit_down(night)
        except RaiderError as error:
            way = " To open it, run raider-tui night --resume." * bool(table.phones.night)
            await self.push_screen_wait(MessageDialog("The night is not open", f"{error}{way}"))
            self.controller, table.error = table, error
            await self._stand_up(go_home=False)

    def on_leave_table(self, message: LeaveTable) -> None:
        self._run_flow(self._stand_up(message.go_home))

    async def _stand_up(self, go_home: bool) -> None:
        if not (controller := self.controller):
            return
        await self._leave()
        if not (self.home or go_home):
            self.error = controller.error
            return self.exit(return_code=int(bool(self.error)))
        with self.batch_update():
            await self.close_down_to(self.home)
            if not self.home:
                await self.push_screen(self._new_home())

    async def _leave(self) -> None:
        if self.controller:
            await self.controller.leave()
            self.controller = None

    async def on_unmount(self) -> None:
        await self._leave()  # however the app ends, the table is told and the seat is kept

    def leaving_warning(self) -> str:
        if self._tournament:
            from ..actions.general import quit_warning

            return quit_warning(self._tournament.actor())
        return self.controller.leaving_warning() if self.controller else ""

    def action_table_menu(self) -> None:
        if self.controller:
            self.controller.open()

    def action_practise(self) -> None:
        from .learn import practise

        if at := self.controller:
            self.run_worker(practise(self, at.waiting_for, at.refresh), group="table")

    def action_leave_table(self) -> None:
        if self.controller:
            self.controller.choose("quit")

    def action_settings(self) -> None:
        from .dialogs.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def action_doctor(self) -> None:
        from .dialogs.doctor import Doctor

        self.push_screen(Doctor(self.interface))

    def action_season(self) -> None:
        from .history.season import SeasonScreen

        self.push_screen(SeasonScreen())

    def action_rules(self) -> None:
        from .dialogs.rules import RulesHelp

        source: Source | None = getattr(self.screen, "source", None)
        awaited = self.controller.waiting_for() if self.controller else None
        self.push_screen(RulesHelp(source.view.table.rules if source else awaited))
