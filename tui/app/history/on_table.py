"""A replay on the table's own screen."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding

from raider_tui.engine.moves import Faces

from ...table import scene
from ...table.board import Board
from ...table.view import STYLESHEET, Overlay, TableView
from .controls import Controls, Playback
from .replaying import Replaying


class _CupsUp(Overlay):
    def __init__(self, playback: Playback) -> None:
        self._playback, self.own_seat = playback, playback.own_seat

    def cups(self) -> Mapping[str, Faces]:
        replay = self._playback.replay
        table = replay.view.table
        return replay.cups(table) if self._playback.cups_up and table.in_hand else {}

    def controls(self, _: scene.TableScene) -> scene.ButtonRow:
        return scene.ButtonRow()


class TableReplay(Replaying):
    CSS_PATH = STYLESHEET
    AUTO_FOCUS = ""
    # The controls lie over the two rows that a live table keeps for its prompt and its keys.
    DEFAULT_CSS = "TableReplay { layers: table box; overflow: hidden; Controls { layer: box; } }"
    BINDINGS = [Binding("pageup", "scroll_log(3)"), Binding("pagedown", "scroll_log(-3)")]

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.playback, self.controls = playback, Controls(playback, "wall")
        self.table = TableView(playback.replay, _CupsUp(playback))

    def compose(self) -> ComposeResult:
        yield self.table
        yield self.controls

    async def on_board_pressed(self, press: Board.Pressed) -> None:
        if press.action:
            await self.run_action(press.action)
        else:
            self.action_move(1)

    def on_board_wheeled(self, wheel: Board.Wheeled) -> None:
        if self.table.scene and self.table.scene.layout.log.contains(wheel.x, wheel.y):
            self.action_scroll_log(1 if wheel.up else -1)

    def action_scroll_log(self, back: int) -> None:
        self.table.scroll_log(back)
