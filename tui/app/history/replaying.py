"""A replay's keys and pacing, the same on the table's screen and the big one."""

from math import inf

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from ...terminal.alarm import Alarm
from ..dialogs.rules import RulesHelp
from .controls import SPEEDS, Controls, Playback


class Replaying(Screen[None]):
    """Mixed into a screen that draws a source."""

    BINDINGS = [
        Binding("right,enter", "move(1)", "move", key_display="←→"),
        Binding("left,backspace", "move(-1)"),
        Binding("down", "hand(1)", "hand", key_display="↑↓"),
        Binding("up", "hand(-1)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(-1)"),
        Binding("space", "play", "play"),
        Binding("equals_sign", "next_speed", "speed", key_display="-+"),
        Binding("plus", "speed(1)"),
        Binding("minus", "speed(-1)"),
        Binding("c", "cups", "cups"),
        Binding("w", "switch", "wall"),
        Binding("question_mark", "rules", "rules"),
        Binding("q,escape", "leave", "leave"),
    ]
    playback: Playback
    controls: Controls

    def on_mount(self) -> None:
        replay = self.playback.replay
        self._next_step = Alarm(self, self._step)
        self._stop_pacing = replay.subscribe(lambda _: self._pace())
        if replay.notices:
            self.notify(" ".join(replay.notices), severity="warning", timeout=10)
            replay.notices.clear()
        self._pace()

    def on_unmount(self) -> None:
        self._stop_pacing()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self.controls.region.contains(event.screen_x, event.screen_y):
            self.action_move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self.controls.region.contains(event.screen_x, event.screen_y):
            self.action_move(-1)

    def action_move(self, by: int) -> None:
        replay, self.playback.playing = self.playback.replay, False
        if by < 0:
            replay.back()
        elif replay.at_end:
            replay.go_to(replay.stop)  # skips what is left of the last reveal
        else:
            self._step()

    def action_hand(self, by: int) -> None:
        replay = self.playback.replay
        replay.next_hand() if by > 0 else replay.previous_hand()

    def action_go_to(self, stop: int) -> None:
        self.playback.replay.go_to(stop % self.playback.replay.stops)

    def action_play(self) -> None:
        playback = self.playback
        playback.playing = not playback.playing
        if not playback.playing:
            self._pace()
        elif playback.replay.at_end:
            playback.replay.go_to(0)
        else:
            self._step()

    def action_speed(self, by: int) -> None:
        at = SPEEDS.index(self.playback.speed) + by
        self.playback.speed = SPEEDS[max(0, min(at, len(SPEEDS) - 1))]
        self._pace()

    def action_next_speed(self) -> None:
        self.action_speed(-len(SPEEDS) if self.playback.speed == SPEEDS[-1] else 1)

    def action_cups(self) -> None:
        playback = self.playback
        playback.cups_up = not playback.cups_up
        self.app.clear_notifications()
        up = "Cups are face up wherever the table showed them later."
        self.notify(up if playback.cups_up else "Cups stay down until they are shown.", timeout=3)
        playback.replay.go_to(playback.replay.stop)

    def action_rules(self) -> None:
        self.playback.playing = False
        self._pace()
        self.app.push_screen(RulesHelp(self.playback.replay.view.table.rules))

    def action_leave(self) -> None:
        if self.app.screen is self:  # a second key may already be on its way
            self.dismiss()

    def action_switch(self) -> None:
        if self.app.screen is self:
            self.playback.wall = not self.playback.wall
            self.dismiss()

    def _step(self) -> None:
        replay = self.playback.replay
        replay.go_to(replay.stop)  # no animation may lag behind the step
        replay.forward()

    def _pace(self) -> None:
        """After any change: bring the controls up to date, and time the next step afresh."""
        playback = self.playback
        playback.playing &= not playback.replay.at_end
        self._next_step.set(playback.rest if playback.playing else inf)
        self.controls.update()
