"""The two rows under a replay: its buttons and timeline, and its keys."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from raider_tui.engine.text import same_name
from raider_tui.net.history.replay import Replay

from ...widgets.footer import Footer
from ...widgets.rows import muted

SPEEDS = (0.5, 1, 2, 4)
_MOVE, _VERDICT = 1.6, 2.5  # seconds that each stays up, at the usual speed
_REVEAL = 3  # seconds more for the cups to be lifted and counted


@dataclass
class Playback:
    """What stays as it is when the viewer changes screens."""

    replay: Replay
    playing: bool = False
    speed: float = 1
    cups_up: bool = True
    wall: bool = False
    viewer: str = ""

    @property
    def own_seat(self) -> str:
        """The viewer's seat in the game, or else the first person's."""
        summary = self.replay.summary
        people = [name for name in summary.tallies if name not in summary.bots]
        return min(people, key=lambda name: not same_name(name, self.viewer), default="")

    @property
    def rest(self) -> float:
        """Seconds until the next step."""
        game = self.replay.view.table.game
        if not game or not game.outcome:
            return _MOVE / self.speed
        return (_VERDICT + _REVEAL if game.outcome.shown else _VERDICT) / self.speed


class SeekBar(Widget):
    """The whole game, with a notch where each hand starts. Click or drag to go anywhere."""

    ALLOW_SELECT = False

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay

    def render(self) -> Content:
        replay, width = self._replay, self.size.width
        starts = replay.hand_starts
        notches = set(map(self._column, starts)) if 3 * len(starts) <= width else set()
        at = self._column(replay.stop)
        return Content.assemble(
            ("".join("┿" if x in notches else "━" for x in range(at)), "$primary"),
            ("●", "bold $foreground"),
            ("".join("┼" if x in notches else "─" for x in range(at + 1, width)), "$line"),
        )

    def _column(self, stop: int) -> int:
        return round(stop * (self.size.width - 1) / max(self._replay.stops - 1, 1))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._seek(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._seek(event)

    def _seek(self, event: events.MouseEvent) -> None:
        stop = round(event.x * (self._replay.stops - 1) / max(self.size.width - 1, 1))
        if event.button == 1 and stop != self._replay.stop:
            self._replay.go_to(stop)


class Controls(Widget):
    DEFAULT_CSS = """
    Controls {
        dock: bottom; height: 2; background: $surface;
        layout: grid; grid-size: 3 2; grid-columns: 27 1fr 16; grid-rows: 1;
        Footer { column-span: 3; }
        Horizontal Button.-style-default {
            min-width: 0; margin-right: 1; background: $surface; color: $primary;
        }
        Horizontal #play { width: 7; background: $primary; color: $background; }
        Static { padding: 0 1; }
    }
    """

    def __init__(self, playback: Playback, other_screen: str) -> None:
        super().__init__()
        self._playback, self._other_screen = playback, other_screen
        self._play, self._place, self._footer = _button("Play", "play", "play"), Static(), Footer()
        self.timeline = SeekBar(playback.replay)

    def compose(self) -> ComposeResult:
        back = _button("◀◀", "hand(-1)"), _button("◀", "move(-1)")
        yield Horizontal(*back, self._play, _button("▶", "move(1)"), _button("▶▶", "hand(1)"))
        yield from (self.timeline, self._place, self._footer)

    def update(self) -> None:
        playback, replay = self._playback, self._playback.replay
        game = replay.view.table.game
        assert game
        verb = "Pause" if playback.playing else "Again" if replay.at_end else "Play"
        self._play.label = verb
        place = f"{game.hand_word} {game.hand}/{replay.summary.hands}" if game.hand else "start"
        cut_off = replay.at_end and not game.over
        self._place.update(muted("stops here" if cut_off else place), layout=False)
        labels = {"hand(1)": game.hand_word, "play": verb.lower(), "switch": self._other_screen}
        self._footer.show(labels=labels | {"next_speed": f"{playback.speed:g}×"})
        self.timeline.refresh()


def _button(label: str, action: str, id: str | None = None) -> Button:
    button = Button(label, id=id, action=f"screen.{action}", compact=True)
    button.can_focus, button.active_effect_duration = False, 0  # or a quick second click is lost
    return button
