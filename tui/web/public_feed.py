"""Turns the table on show into two streams: state lines, and scenes for the page."""

import time
from collections import deque

from raider_tui.net.event.standings import Board
from raider_tui.net.source import Source
from raider_tui.net.view import Change, Update, View

from ..lines.state_line import state_line
from ..present.commentary import comment
from ..present.narration import Line, narrate
from . import limits
from .scene import NO_TABLE, Facts, table_scene
from .showing import Showing
from .stream import EventStream, event

_TOLD = 6  # lines of the table's story in a scene
_RECALLED = 64  # entries read back after a cut to another table
_PLACES = 20  # on each board of the standings


class PublicFeed:
    def __init__(self, showing: Showing, chat: bool, edition: str) -> None:
        self.chat = chat
        self.states = EventStream(self._new_states, self._present_state, limits.QUEUE)
        self.scenes = EventStream(self._new_scene, self._present_scene)
        self._showing, self._edition = showing, edition
        self._source: Source | None = None
        self._unsent: list[View] = []
        self._story: deque[Line] = deque(maxlen=8 * _TOLD)  # enough to leave the chat out
        self._commentary: str | None = None
        self._scene: Facts = {}
        self._seq = 0
        self._beaten = time.monotonic()

    def hear(self, update: Update | None) -> None:
        source, change = self._showing.source, update and update.change
        if source and source.view.table.private and not self._showing.code:
            source = None  # a link with no token must never show a private table
        if source is not self._source or (change and change.before is None):
            self._source, self._commentary = source, None
            self._story.clear()
            for earlier in list(source.recent)[-_RECALLED:] if source else ():
                self._note(earlier)
        elif source and change:
            self._note(change)
        if source and update and self.states:
            self._unsent.append(update.view)
            if len(self._unsent) >= limits.BATCH:
                self.states.send(self._new_states())
            self.states.wake()
        if self.scenes:
            self.scenes.wake()

    def tick(self) -> None:
        self.hear(None)  # the ways to join can change with no word from a table
        beat = time.monotonic() - self._beaten >= limits.BEAT
        if beat:
            self._beaten = time.monotonic()
        for stream, sign in ((self.states, b":\n\n"), (self.scenes, self._beat())):
            stream.tick()
            if beat:
                stream.send(sign)

    def _note(self, change: Change) -> None:
        self._story.extend(narrate(change))
        self._commentary = comment(change) or self._commentary

    def _new_states(self) -> bytes:
        views, self._unsent = self._unsent, []
        return b"".join(event(state_line(view)) for view in views)

    def _present_state(self) -> bytes:
        return event(state_line(self._source.view)) if self._source else b""

    def _new_scene(self) -> bytes:
        """Only the parts that changed: a room of phones shares one Wi-Fi."""
        view = self._source.view if self._source else None
        scene = {**(table_scene(view) if view else NO_TABLE), **self._room()}
        before, self._scene = self._scene, {**dict.fromkeys(self._scene), **scene}
        self._seq = view.seq if view else 0
        parts = {key: part for key, part in self._scene.items() if part != before.get(key)}
        return event({"type": "scene", "seq": self._seq, **parts}, "scene") if parts else b""

    def _present_scene(self) -> bytes:
        whole = {"type": "scene", "seq": self._seq, "whole": True, **self._scene}
        return event(whole, "scene") + self._beat()

    def _beat(self) -> bytes:
        """Scripts cannot see a stream's comments, so the page is sent an event."""
        return event({"type": "beat", "now": time.monotonic(), "edition": self._edition}, "beat")

    def _room(self) -> Facts:
        story = [line for line in reversed(self._story) if self.chat or line.kind != "talk"]
        return {
            "commentary": self._commentary,
            "talk": [(line.kind, line.text) for line in story[:_TOLD]],
            "standings": [_board(board) for board in self._showing.standings()],
            "join": self._showing.join_help(),
        }


def _board(board: Board) -> Facts:
    rows = [(r.place, r.name, r.wins, r.games, r.winnings) for r in board.rows[:_PLACES]]
    return {"title": f"Standings · {board.title}", "rows": rows}
