"""The table screen as the players' app shows it, with their settings and their rating."""

from raider_tui.net.source import Source
from raider_tui.net.view import Change, View

from ..menus.command_menu import CommandMenu
from ..present.narration import Line
from ..present.waiting import is_waiting, time_left_text
from ..rating_news import after_game
from ..table.scene import ButtonRow, TableScene
from ..table.screen import TableScreen
from ..table.view import Overlay
from ..terminal.alarm import Alarm
from .lobby.words import host_addresses
from .talk import heard

LINGER = 12  # seconds for which a finished game stays up before the lobby covers it
_RETRY = 2  # seconds, while the player is typing or reading a dialog


class _Overlay(Overlay):
    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self.rating = ""  # how the game that has ended moved it

    def news(self, change: Change, me: str | None) -> list[Line]:
        return heard(change, me, self._screen.app.settings)

    def controls(self, scene: TableScene) -> ButtonRow:
        controls = super().controls(scene)
        waits = is_waiting(scene.view) and bool(host_addresses(scene.view))
        controls = controls._replace(practice=waits)
        words, ink = controls.prompt or ("", "plain")
        if not scene.model.ending:
            if not (waits and words) or scene.frame.step:
                return controls
            both = f"{words} {time_left_text(scene.view)}"
            return controls._replace(prompt=(both, ink)) if scene.fits(both) else controls
        self._screen.show_ending()
        if not self.rating or ink != "plain":  # a question or a warning matters more
            return controls
        both = f"{self.rating} {words}"
        return controls._replace(prompt=(both if scene.fits(both) else self.rating, ink))


class GameScreen(TableScreen):
    def __init__(self, source: Source, menu: CommandMenu) -> None:
        self._overlay, self._commands = _Overlay(self), menu
        super().__init__(source, self._overlay, menu)
        self._ended: tuple[str, int] | None = None  # the latest game whose ending was drawn
        self._lobby_alarm = Alarm(self, self._go_to_lobby)

    def show_ending(self) -> None:
        """Called whenever a game's result is drawn, which is only after its last reveal."""
        view = self.source.view
        table, game = view.table, view.table.game
        if not game or self._ended == (table.id, table.number):
            return
        self._ended, self._overlay.rating = (table.id, table.number), ""
        if host_addresses(view):
            self._lobby_alarm.set(LINGER)
        if view.me in game.purses:
            self.run_worker(self._read_rating(view), group="rating", exclusive=True)

    def _go_to_lobby(self) -> None:
        if self.source.view.table.running:
            return
        if self.app.screen is self and not self.focused:
            self._commands.choose("lobby")
        else:
            self._lobby_alarm.set(_RETRY)

    async def _read_rating(self, view: View) -> None:
        self._overlay.rating, habit = await after_game(view)
        if habit and not self.source.view.table.running:
            self.table.follower.talk.add([Line("verdict", view.me, habit)])
        self.table.redraw()
