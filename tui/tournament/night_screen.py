"""A night's full screen at its own laptop: the wall, with the organiser's keys."""

from dataclasses import replace

from textual.binding import Binding

from raider_tui.engine.rules import MIN_SEATS
from raider_tui.net.event.watcher import Watcher

from ..menus.command_menu import CommandMenu
from ..wall.event_screen import EventScreen
from ..wall.scene import EventInfo
from .venue import RunningEvent

_KEYS = """\
s    start, and then standings or the game
j    play on this laptop
m    menu: the game, time, people and more
o    lists of people and tables
e    end the night
← →  another table, pinned
p    pin this table, or follow the action
b    behind, with cups face up, or live
c    chat on or off
q    quit, to go on later"""


class NightScreen(EventScreen):
    BINDINGS = [
        Binding("s", "start"),
        Binding("j", "do('play')"),
        Binding("g", "do('go on')"),
        Binding("o", "do('lists')"),
        Binding("e", "do('end')"),
        Binding("m,escape", "app.table_menu"),
        Binding("q", "do('quit')"),
    ]

    def __init__(self, venue: RunningEvent, watcher: Watcher, menu: CommandMenu) -> None:
        super().__init__(watcher, venue.server, menu=menu)
        self._venue, self._commands = venue, menu

    def event_info(self) -> EventInfo:
        info = super().event_info()
        problem = self._venue.organiser.problem or info.problem
        return replace(info, problem=problem, prompt=self._prompt())

    def _prompt(self) -> str:
        organiser, own = self._venue.organiser, self._venue.own_player
        board, entry = organiser.board, own.entry if own else None
        if board.waiting_for_room:
            return "Too few are in touch: check the Wi-Fi, or press g to go on without them"
        if board.phase == "signup":
            ready = len(organiser.state.playing) >= MIN_SEATS
            keys = ["s starts" * ready, "" if entry else "j plays on this laptop", "m is the menu"]
            return " · ".join(filter(None, keys))
        if board.phase == "round" and entry and entry.entrant.resting:
            return f"{entry.me} is resting: m is the menu"
        return "q quits, and raider-tui results prints all this" if board.phase == "over" else ""

    def action_start(self) -> None:
        if self._venue.organiser.board.phase == "signup":
            self._commands.choose("start")
        else:
            self.action_standings()

    def action_do(self, line: str) -> None:
        self._commands.choose(line)

    def action_keys(self) -> None:
        self._tell(_KEYS, 10)
