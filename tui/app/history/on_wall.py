"""A replay on the big screen."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult

from raider_tui.net.event.last_hand import FinishedHand

from ...wall.scene import WallScene
from ...wall.screen import WallScreen
from ...wall.timeline import Timeline
from .controls import Controls, Playback
from .replaying import Replaying


class _Hindsight(Timeline):
    """Adds what the table showed only later: the cups, and which bids were bluffs."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback

    def scene(self, now: float) -> tuple[WallScene, float]:
        scene, until = super().scene(now)
        table, replay = scene.table, self._playback.replay
        if not table or not self._playback.cups_up or scene.moment not in ("play", "verdict"):
            return replace(scene, marks={}), until
        moves = [c for c in replay.this_hand if c.after.events]
        marks = FinishedHand(moves, replay.in_hindsight(table)).marks()
        cups = replay.cups(table) if scene.moment == "play" else {}
        return replace(scene, cups=cups, marks=marks), until


class WallReplay(WallScreen, Replaying):
    def __init__(self, playback: Playback) -> None:
        super().__init__(None)
        self.playback, self.controls = playback, Controls(playback, "table")
        self.timeline = _Hindsight(playback)
        self.timeline.watch(playback.replay)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.controls

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.wall:
            self.action_move(1)
