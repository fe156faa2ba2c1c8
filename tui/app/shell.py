"""The players' app: the home screen, and one table at a time."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any

from textual.screen import Screen
from textual.worker import Worker

from raider_tui.engine.errors import RaiderError

from ..settings import Settings
from ..terminal.base_app import BaseApp, Joining

if TYPE_CHECKING:
    from raider_tui.net.source import Source

    from .dialogs.table_form import Plan
    from .home.screen import HomeScreen
    from .table_controller import Sitting


class RaiderApp(BaseApp):
    """With an `opener` or `joining` it goes straight to a table, and ends when that is left.

    `start` names a line of the home screen's menu to choose at once.
    """

    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-broad"), (146, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-roomy"), (42, "-tall")]

    def __init__(
        self,
        opener: "Callable[[str], Awaitable[Source]] | None" = None,
        *,
        name: str | None = None,
        interface: str | None = None,
        start: str | None = None,
        joining: Joining | None = None,
    ) -> None:
        super().__init__()
        self.interface = interface
        self.home: HomeScreen | None = None
        self.sitting: Sitting | None = None
        self.plans: dict[str, Plan] = {}  # each form as it was last filled in
        self.error: RaiderError | None = None  # why the app ended, for the command line to print
        self._opener, self._joining, self._first_errand = opener, joining, start
        self._given_name = name
        self._errand: Worker[None] | None = None

    @property
    def player(self) -> str:
        """The player's name, or nothing if they have not been asked yet."""
        return self._given_name or self.settings.name

    def change_settings(self, settings: Settings) -> None:
        if settings.name != self.settings.name:
            self._given_name = None  # the later choice counts
        super().change_settings(settings)

    def get_default_screen(self) -> Screen[Any]:
        return Screen(id="_default") if self._opener or self._joining else self._new_home()

    def _new_home(self) -> "HomeScreen":
        from .home.screen import HomeScreen

        self.home = HomeScreen(self.interface)
        return self.home

    def on_mount(self) -> None:
        if not self.home:
            self.errand(self._go_straight_in())
        elif self._first_errand:
            self.home.call_after_refresh(self.home.action_go, self._first_errand)

    async def _go_straight_in(self) -> None:
        from .join_flow import Arrival

        if self._opener and not self._joining:
            arrived = await Arrival(self).open(self._opener)
        else:
            arrived = await Arrival(self).join(self._joining or Joining())
        if not arrived:
            self.exit(return_code=int(bool(self.error)))

    def errand(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something that may ask questions, unless a doubled key has already started it."""
        if self._errand and not self._errand.is_finished:
            work.close()
        else:
            self._errand = self.run_worker(work)

    async def ask_name(self) -> str | None:
        """The player's name, asked for once and remembered. None if they would rather not."""
        if not self.player:
            from .dialogs.prompts import name_prompt

            question = name_prompt(title="Welcome to the tavern")
            if name := await self.push_screen_wait(question):
                self.change_settings(self.settings.but(name=name))
                if self.settings_problem:
                    title = "Your name was not saved"
                    self.notify(self.settings_problem, title=title, severity="warning", timeout=10)
        return self.player or None

    async def turned_away(self, why: RaiderError) -> None:
        if self.home:
            from ..widgets.dialog import Tell

            await self.push_screen_wait(Tell("That did not work", str(why)))
        else:
            self.error = why

    def sit_down(self, source: "Source") -> None:
        from .table_controller import Sitting

        if self.home:
            self.home.nearby.rest()
        self.sitting = Sitting(self, source)

    async def clear_screens(self) -> None:
        """Close everything above the home screen."""
        while len(self.screen_stack) > 1 and self.screen is not self.home:
            await self.pop_screen()

    async def stand_up(self, *, go_home: bool = False) -> None:
        """Leave the table, for the home screen if the player came from it or asks for it."""
        if not self.sitting:
            return
        await self._leave()
        if not (self.home or go_home):
            return self.exit(return_code=int(bool(self.error)))
        self.error = None
        with self.batch_update():
            await self.clear_screens()
            if not self.home:
                await self.push_screen(self._new_home())

    async def _leave(self) -> None:
        if sitting := self.sitting:
            await sitting.leave()
            self.sitting = None

    async def on_unmount(self) -> None:
        await self._leave()  # however the app ends, the table is told and the seat is kept

    def action_table_menu(self) -> None:
        if self.sitting:
            self.sitting.menu.open()
        elif self.screen is not self.home:  # a lesson, or a replay
            self.screen.dismiss()

    def action_leave_table(self) -> None:
        if self.sitting:
            self.sitting.menu.ask_to_leave()
        else:
            self.action_table_menu()

    def action_rules(self) -> None:
        from .dialogs.rules import RulesHelp

        source: Source | None = getattr(self.screen, "source", None)
        self.push_screen(RulesHelp(source.view.table.rules if source else None))
