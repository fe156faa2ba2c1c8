"""`raider-tui watch`: the big screen, its watcher, and the server for phones."""

import asyncio
import time
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from textual.binding import Binding

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.view import Update

from ..present.tournament import timing
from ..settings import Settings
from ..terminal.base_app import BaseApp
from .scene import EventInfo
from .screen import WallScreen

if TYPE_CHECKING:
    from ..web.server import WebServer

_ANSWER = 10  # seconds in which to confirm a new event
_KEYS = """\
← →  another table, pinned
p    pin this table, or follow the action
s    standings, or the game
b    behind, with cups face up, or live
c    chat on or off
n    begin a new event
q    quit"""


class WallApp(BaseApp):
    """If it has to stop, `error` says why."""

    BINDINGS = [
        Binding("right", "turn(1)"),
        Binding("left", "turn(-1)"),
        Binding("p", "pin"),
        Binding("s", "standings"),
        Binding("b", "behind"),
        Binding("c", "chat"),
        Binding("n", "new_event"),
        Binding("y", "confirm"),
        Binding("question_mark", "keys"),
        Binding("q", "quit"),
    ]

    def __init__(
        self,
        target: str | None = None,
        *,
        code: str | None = None,
        behind: bool = False,
        web_port: int | None = None,
        interface: str | None = None,
        chat: bool = True,
        new_event: bool = False,
        settings: Settings | None = None,
    ) -> None:
        super().__init__(settings)
        self.error: RaiderError | None = None
        self.watcher = Watcher(
            target, code, interface, whole_lan=True, patient=True, new_event=new_event
        )
        self.web: WebServer | None = None
        self.big_screen = WallScreen(None, self._info)
        timeline = self.big_screen.timeline
        timeline.behind, timeline.chat, timeline.stay_on_winner = behind, chat, False
        self._web_port = web_port
        self._asked = -1e9

    def get_default_screen(self) -> WallScreen:
        return self.big_screen

    def on_mount(self) -> None:
        self.watcher.subscribe(self._hear)
        self.call_after_refresh(self._begin)

    def _begin(self) -> None:
        self.run_worker(self._watch())

    async def _watch(self) -> None:
        try:
            async with AsyncExitStack() as stack:
                if self._web_port is not None:
                    await self._serve_phones(stack, self._web_port)
                await stack.enter_async_context(self.watcher)
                self._hear(None)
                await asyncio.Future()
        except RaiderError as error:
            self.error = error
            self.exit(return_code=1)

    async def _serve_phones(self, stack: AsyncExitStack, port: int) -> None:
        from ..web.server import WebServer

        chat = self.big_screen.timeline.chat
        web = WebServer(self.watcher, port, self.watcher.interface, chat)
        self.web = await stack.enter_async_context(web)
        if web.notice:
            self.notify(web.notice, timeout=20)
        self._hear(None)

    def _hear(self, _: Update | None) -> None:
        if self.watcher.source is not self.big_screen.timeline.source:
            self.big_screen.cut_to(self.watcher.source)
        self.big_screen.redraw_soon()

    def _info(self) -> EventInfo:
        watcher, feed = self.watcher, self.watcher.feed
        return EventInfo(
            watcher.standings(),
            watcher.listings,
            watcher.join_help(),
            self.web.url if self.web else feed.web_url if feed else None,
            watcher.problem,
            watcher.pinned,
            self.big_screen.timeline.behind,
            crowd=watcher.crowd,
            tournament=watcher.tournament,
            timing=timing(feed) if feed else "",
            moderation=watcher.moderation,
        )

    def _tell(self, news: str, seconds: float = 3) -> None:
        self.clear_notifications()
        self.notify(news, timeout=seconds)
        self.big_screen.redraw_soon()

    def action_turn(self, by: int) -> None:
        self.watcher.turn(by)
        self.big_screen.standings_only = False
        self._tell_pin()

    def action_pin(self) -> None:
        self.watcher.pin(not self.watcher.pinned)
        self._tell_pin()

    def _tell_pin(self) -> None:
        self._tell(self.watcher.pin_text("p follows the action again"))

    def action_standings(self) -> None:
        on = self.big_screen.standings_only = not self.big_screen.standings_only
        self._tell("The standings stay up until you press s." if on else "Back to the game.")

    def action_behind(self) -> None:
        timeline = self.big_screen.timeline
        timeline.play_behind(not timeline.behind)
        self._tell("Each hand is played again when it ends." if timeline.behind else "Live.")

    def action_chat(self) -> None:
        timeline = self.big_screen.timeline
        timeline.chat = not timeline.chat
        if self.web:
            self.web.chat = timeline.chat
        self._tell(f"Chat is {'on' if timeline.chat else 'off'}.")

    def action_new_event(self) -> None:
        self._asked = time.monotonic()
        self._tell("Clear the standings for a new event? Press y to do it.", _ANSWER)

    def action_confirm(self) -> None:
        if time.monotonic() - self._asked < _ANSWER:
            self._asked = -1e9
            self.watcher.begin_event()
            self._tell("A new event has begun.")

    def action_keys(self) -> None:
        self._tell(_KEYS, 10)
