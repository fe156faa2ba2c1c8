"""`raider-tui watch`: the big screen, its watcher, and the server for phones."""

import asyncio
from contextlib import AsyncExitStack

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.watcher import Watcher

from ..crowd.terminal import Guessing
from ..menus.phone_news import show_phone_news
from ..present.leaving import screen_warning
from ..settings import Settings
from ..terminal.base_app import BaseApp
from .event_screen import EventScreen


class WallApp(BaseApp):
    def __init__(
        self,
        target: str | None = None,
        *,
        code: str | None = None,
        behind: bool = False,
        web_port: int | None = None,
        seats: bool = False,
        interface: str | None = None,
        chat: bool = True,
        new_event: bool = False,
        settings: Settings | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(settings, name)
        self.watcher = Watcher(
            target, code, interface, whole_lan=True, patient=True, new_event=new_event
        )
        self.big_screen = EventScreen(self.watcher, behind=behind, chat=chat)
        self._web_port, self._seats = web_port, seats

    def get_default_screen(self) -> EventScreen:
        return self.big_screen

    def leaving_warning(self) -> str:
        web = self.big_screen.web
        return screen_warning([guest.name for guest in web.guests] if web else [])

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    def _begin(self) -> None:
        self.run_worker(self._watch())

    async def _watch(self) -> None:
        try:
            async with AsyncExitStack() as stack:
                if self._web_port is not None:
                    await self._serve_phones(stack, self._web_port)
                watcher, name = await stack.enter_async_context(self.watcher), self.player
                self.big_screen.play_along(Guessing(watcher, watcher, lambda: name, name, ""))
                self.big_screen.redraw_soon()
                await asyncio.Future()
        except RaiderError as error:
            self.error = error
            self.exit(return_code=1)

    async def _serve_phones(self, stack: AsyncExitStack, port: int) -> None:
        from ..web.server import WebServer

        screen = self.big_screen
        web = WebServer(
            self.watcher, port, self.watcher.interface, screen.timeline.chat, self._seats
        )
        screen.web = await stack.enter_async_context(web)
        show_phone_news(self, web)
        screen.redraw_soon()
