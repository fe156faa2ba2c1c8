"""A replay on the table's own screen."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding

from raider_tui.engine.moves import Faces

from ...table.board import Board
from ...table.canvas import Canvas
from ...table.offers import Offer
from ...table.scene import Scene
from ...table.showing import Showing
from .controls import Controls, Playback
from .replay import Replaying


@dataclass(frozen=True, repr=False)
class _CupsUp(Scene):
    cups: dict[str, Faces]

    def lifted(self, seat: str) -> Faces | None:
        return self.cups.get(seat)


class TableReplay(Showing, Replaying):
    # The controls lie over the two rows that a live table keeps for its prompt and its keys.
    DEFAULT_CSS = "TableReplay { layers: table box; overflow: hidden; Controls { layer: box; } }"
    BINDINGS = [Binding("pageup", "scroll_log(3)"), Binding("pagedown", "scroll_log(-3)")]

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.replay)
        self.playback, self.controls = playback, Controls(playback, "wall")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.controls

    def offer(self, scene: Scene) -> Offer:
        return Offer(("", "text"))

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        frame = scene.frame
        bidding = not (scene.latest.outcome or frame.reveal or frame.shaking or frame.travel)
        if self.playback.cups_up and bidding:
            scene = _CupsUp(**vars(scene), cups=self.playback.replay.cups(scene.view.table))
        super().paint(canvas, scene)

    async def on_board_pressed(self, press: Board.Pressed) -> None:
        if press.action:
            await self.run_action(press.action)
        else:
            self.action_move(1)

    def on_board_wheeled(self, wheel: Board.Wheeled) -> None:
        if self.scene and self.scene.layout.log.contains(wheel.x, wheel.y):
            self.action_scroll_log(1 if wheel.up else -1)

    def action_scroll_log(self, back: int) -> None:
        self.talk.scroll(back)
        self.draw()

    def action_switch(self) -> None:
        self.switch(wall=True)
