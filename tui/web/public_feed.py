"""Turns the table on show into two public streams: state lines, and scenes for the page."""

from collections.abc import Callable

from raider_tui.net.source import Source
from raider_tui.net.table.state import Table
from raider_tui.net.view import Update

from ..lines.state_line import state_line
from . import limits
from .scene import table_scene
from .scene_stream import Scene, SceneStream
from .showing import PublicView, Showing, public
from .story import Story
from .stream import EventStream, event

_TOLD = 8  # lines of the table's story in a scene


class PublicFeed:
    def __init__(
        self, showing: Showing, chat: bool, around: Callable[[Table | None], Scene], delay: float
    ) -> None:
        """`around` gives the parts of a scene that are not about its table.

        Readers hear of a change after `delay` seconds.
        """
        self.chat, self.starts_when_asked = chat, False
        self.source: Source | None = None
        self.states = EventStream(self._new_states, self._present_state, limits.QUEUE)
        self.scenes = SceneStream(self.scene)
        self._showing, self.around, self._delay = showing, around, delay
        self._unsent: list[PublicView] = []
        self._story = Story(None, None, _TOLD)
        self._table_parts: Scene | None = None  # until the next update

    def hear(self, update: Update | None) -> None:
        source, change = self._showing.source, update and update.change
        if source and source.view.table.private and not self._showing.code:
            source = None  # a link with no token must never show a private table
        if update or source is not self.source:
            self._table_parts = None
        if source is not self.source or (change and change.before is None):
            self.source, self._story = source, Story(source, None, _TOLD)
        elif source and change:
            self._story.note(change)
        # A player's view also changes for reasons of its own, which no entry has brought.
        news = update and (change or not update.view.me or update.view.link != "ok")
        if source and update and news and self.states:
            self._unsent.append(public(update.view))
            if len(self._unsent) >= limits.BATCH:
                self.states.send(self._new_states())
            self.states.wake(self._delay)
        self.scenes.wake(self._delay)

    def redraw(self) -> None:
        self._table_parts = None
        self.scenes.wake()

    def _view(self) -> PublicView | None:
        return public(self.source.view) if self.source else None

    def _new_states(self) -> bytes:
        views, self._unsent = self._unsent, []
        return b"".join(event(state_line(view)) for view in views)

    def _present_state(self) -> bytes:
        return event(state_line(view)) if (view := self._view()) else b""

    def scene(self) -> tuple[int, Scene]:
        """The table's place in its log, and all that an onlooker sees."""
        view = self._view()
        if not view or (view.table.reserved and view.table.closed):
            return 0, self.around(None)
        if self._table_parts is None:
            table = table_scene(view, self.starts_when_asked)
            self._table_parts = {**table, **self._story.parts(view, self.chat)}
        return view.seq, {**self._table_parts, **self.around(view.table)}
