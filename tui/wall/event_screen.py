"""The big screen for all that a watcher follows, with the organiser's keys."""

import time
from math import ceil
from typing import TYPE_CHECKING

from textual.binding import Binding

from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.view import Update

from ..actions.command import Actor
from ..actions.menu import ABOUT
from ..crowd.terminal import Guessing
from ..menus.command_menu import CommandMenu
from ..present.closing import honours
from ..present.crowd import result_text
from ..present.tournament import timing
from .night import table_to_call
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
m    moderate: names, chat, tables and phones
t f  guess that the bid is true, or false
n    begin a new event
q    leave the big screen"""


class EventScreen(WallScreen):
    """Set `web` while phones are served. `q` closes it, or quits if it is the only screen."""

    BINDINGS = [
        Binding("right", "turn(1)"),
        Binding("left", "turn(-1)"),
        Binding("p", "pin"),
        Binding("s", "standings"),
        Binding("b", "behind"),
        Binding("c", "chat"),
        Binding("m", "moderate"),
        Binding("t", "guess('truth')"),
        Binding("f", "guess('bluff')"),
        Binding("n", "new_event"),
        Binding("y", "confirm"),
        Binding("question_mark", "keys"),
        Binding("q", "leave"),
    ]

    def __init__(
        self,
        watcher: Watcher,
        web: "WebServer | None" = None,
        behind: bool = False,
        chat: bool = True,
        menu: CommandMenu | None = None,
    ) -> None:
        super().__init__(watcher.source)
        self.watcher, self.web, self._menu = watcher, web, menu
        self.timeline.behind, self.timeline.chat = behind, chat
        self.timeline.stay_on_winner = False
        self._asked = -1e9
        self._guessing: Guessing | None = None
        self._stop_watching = watcher.subscribe(self._follow_watcher)

    def on_unmount(self) -> None:
        self._stop_watching()

    def event_info(self) -> EventInfo:
        watcher, feed, board = self.watcher, self.watcher.feed, self.watcher.tournament
        entry = feed.web_url if feed else None  # phones enter only at the organiser's page
        no_way_in = self.web.address.problem if self.web else ""
        return EventInfo(
            watcher.standings(),
            watcher.listings,
            watcher.join_help(),
            None if no_way_in else entry or (self.web.url if self.web else None),
            no_way_in or watcher.problem,
            watcher.pinned,
            self.timeline.behind,
            seats=bool(entry if feed else self.web and self.web.seats),
            crowd=watcher.crowd,
            honours=honours(closed) if (closed := watcher.just_closed) else None,
            tournament=board,
            timing=timing(feed) if feed else "",
            waits=_waits(feed) if feed else {},
            call=table_to_call(board, feed.now) if feed and board else None,
            moderation=watcher.moderation,
            private=bool(watcher.code),
        )

    def _follow_watcher(self, _: Update | None) -> None:
        if self.watcher.source is not self.timeline.source:
            self.cut_to(self.watcher.source)
        self.redraw_soon()

    def _tell(self, news: str, seconds: float = 3) -> None:
        self.app.clear_notifications()
        self.app.notify(news, timeout=seconds)
        self.redraw_soon()

    def action_turn(self, by: int) -> None:
        self.watcher.turn(by)
        self.standings_only = False
        self._tell_pin()

    def action_pin(self) -> None:
        self.watcher.pin(not self.watcher.pinned)
        self._tell_pin()

    def _tell_pin(self) -> None:
        self._tell(self.watcher.pin_text("p follows the action again"))

    def action_standings(self) -> None:
        on = self.standings_only = not self.standings_only
        self._tell("The standings stay up until you press s." if on else "Back to the game.")

    def action_behind(self) -> None:
        self.timeline.play_behind(on := not self.timeline.behind)
        self._tell("Each hand is played again when it ends." if on else "Live.")

    def action_chat(self) -> None:
        on = self.timeline.chat = not self.timeline.chat
        if self.web:
            self.web.chat = on
        self._tell(f"Chat is {'on' if on else 'off'}.")

    def play_along(self, guessing: Guessing) -> None:
        """Lets whoever is at this keyboard guess."""
        self._guessing = guessing
        guessing.subscribe(lambda *hand: self._tell(result_text(hand, guessing.record), 8))

    def action_guess(self, line: str) -> None:
        if self._guessing:
            actor = Actor(self.watcher.source, guessing=self._guessing)
            CommandMenu(self.app, lambda: actor).give(line)

    def action_moderate(self) -> None:
        def actor() -> Actor:
            return Actor(feed=self.watcher.feed, watcher=self.watcher, server=self.web)

        (self._menu or CommandMenu(self.app, actor)).choose(ABOUT)

    def action_new_event(self) -> None:
        if self.watcher.feed:
            return self._tell(f"A {self.watcher.feed.board.kind} keeps its own standings.")
        self._asked = time.monotonic()
        self._tell("Clear the standings for a new event? Press y to do it.", _ANSWER)

    def action_confirm(self) -> None:
        if time.monotonic() - self._asked < _ANSWER:
            self._asked = -1e9
            self.watcher.begin_event()
            self._tell("A new event has begun.")

    def action_keys(self) -> None:
        self._tell(_KEYS, 10)

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.call_next(self.app.action_quit)


def _waits(feed: EventFeed) -> dict[str, int]:
    left = {table.id: feed.seconds_left(table.awaited_until) for table in feed.board.current}
    return {table: ceil(seconds) for table, seconds in left.items() if seconds}
