"""The widget that draws a source's table. A screen adds the keys."""

from collections.abc import Mapping
from math import inf
from pathlib import Path
from time import monotonic

from textual import getters
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from raider_tui.engine.moves import Faces
from raider_tui.net.source import Source
from raider_tui.net.view import Change, Update

from ..crowd.terminal import Guessing
from ..present.absence import missed_text, welcome_text
from ..present.crowd import result_text
from ..present.model import TableModel
from ..present.narration import Line, narrate
from ..present.table import present
from ..terminal.alarm import Alarm
from ..terminal.base_app import BaseApp
from ..terminal.filters import AsciiOnly
from ..widgets.canvas import Canvas, Span
from ..widgets.cells import shorten
from .animation import BEAT, Frame
from .board import Board
from .buttons import WINDOW_BAR, controls
from .centre import draw_centre, draw_cheer
from .controls import draw_controls
from .felt import bare_table
from .follower import TableMemory
from .guessing import with_guessing
from .header import draw_header
from .input_state import InputState
from .layout import lay_out
from .scene import ButtonRow, TableScene
from .seats import draw_seats
from .talk_log import LONG

STYLESHEET = Path(__file__).with_name("table.tcss")
PEEK = 3  # seconds
_NOTE, _OVERHEARD, _WELCOME = 6, 4, 12  # seconds
_ANSWER = 0.04  # seconds
_ROOMY = 5  # seats
_SMALLEST = (60, 16)  # below this the app's notice covers the table, and nothing need be drawn


class Overlay:
    """What a lesson or a replay changes about the table. This one changes nothing."""

    guide_rows = 0  # kept free under the header
    own_seat = ""  # drawn at the bottom for a viewer who has no seat

    def cups(self) -> Mapping[str, Faces]:
        """Those to draw face up."""
        return {}

    def news(self, change: Change, me: str | None) -> list[Line]:
        return narrate(change, me)

    def controls(self, scene: TableScene) -> ButtonRow:
        return controls(scene)

    def paint(self, canvas: Canvas, scene: TableScene) -> None:
        """Called last."""


class TableView(Widget):
    app = getters.app(BaseApp)
    BLANK = True  # the board covers it

    class Stale(Message, bubble=False):
        """The picture is out of date."""

    def __init__(
        self, source: Source, overlay: Overlay | None = None, guessing: Guessing | None = None
    ) -> None:
        super().__init__()
        self.guessing = guessing
        self.source, self.overlay = source, overlay or Overlay()
        self.board, self.input = Board(), InputState(source.view)
        self.follower = TableMemory(
            source, lambda change: self.overlay.news(change, source.view.me)
        )
        self.scene: TableScene | None = None
        self._covering = False  # the player has covered the cup
        self._peek_until = 0.0  # with the hidden cup setting
        self._note: tuple[Span, float] | None = None
        self._stale = False
        self._sent_at: int | None = None  # the entry on show when a move was sent, until a draw
        self._under_controls = Canvas(0, 0)
        self._alarm = Alarm(self, self.redraw)
        self._rung: tuple[str, int, int, bool] | None = None
        self._model: tuple[object, TableModel] | None = None

    @property
    def coaching(self) -> bool:
        return self.app.settings.coach and self.source.view.table.rules.coach

    @property
    def covered(self) -> bool:
        return monotonic() >= self._peek_until if self.app.settings.hidden_cup else self._covering

    def toggle_cover(self) -> None:
        if self.app.settings.hidden_cup:
            self._peek_until = monotonic() + PEEK if self.covered else 0
        else:
            self._covering = not self._covering
        self._note = None  # a hint may speak of the cup
        self.draw()

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.board.set_class(self._colours == "256", "-palette")
        self.follower.start_afresh()
        if missed := missed_text(self.source.view.table, self.source.view.me):
            self.tell(missed, "notice", _WELCOME)
        self._stops = [self.source.subscribe(self._hear)]
        if self.guessing:
            self._stops.append(self.guessing.subscribe(self._hear_score))

    def on_unmount(self) -> None:
        for stop in self._stops:
            stop()

    def _hear_score(self, right: int, guesses: int) -> None:
        assert self.guessing
        words = result_text((right, guesses), self.guessing.record)
        self.follower.talk.add([Line("verdict", self.source.view.me, words)], hold=True)
        self.redraw()

    def on_board_resized(self) -> None:
        self.draw()

    def on_table_view_stale(self) -> None:
        self._stale = False
        self.draw()

    def redraw(self) -> None:
        """Soon, and once for a whole burst of updates."""
        if not self._stale:
            self._stale = True
            self.post_message(self.Stale())

    def tell(self, text: str | None, ink: str = "bad", seconds: float = _NOTE) -> None:
        """Show a passing note, or with None take it away."""
        self._note = ((text, ink), monotonic() + seconds) if text else None
        self.redraw()

    def await_answer(self) -> None:
        """Draws that a move is on its way only if it is slow: drawing would hold the move up."""
        self._note, self._sent_at = None, self.source.view.seq
        self._alarm.set(_ANSWER)

    def scroll_log(self, back: int) -> None:
        self.follower.talk.scroll(back)
        self.draw()

    def _hear(self, update: Update) -> None:
        note = self.follower.hear(update, motion=not self.app.settings.reduced_motion)
        if note and note[1] != "talk":
            self.tell(*note)
        elif note and (scene := self.scene) and scene.layout.log.height < LONG:
            # A short log soon loses a line of talk, so it is shown over the keys as well.
            urgent = self._note and self._note[0][1] != "talk"
            if not urgent and not scene.typing:
                self.tell(shorten(note[0], self.board.size.width - 3), "talk", _OVERHEARD)
        if update.change and (welcome := welcome_text(update.change, update.view.me)):
            self.tell(welcome, "notice", _WELCOME)
        if self._sent_at != update.view.seq:
            self.redraw()

    def draw(self) -> None:
        view, now, self._sent_at = self.source.view, monotonic(), None
        width, height = self.board.size
        if not view.table.game or width < _SMALLEST[0] or height < _SMALLEST[1]:
            return
        if self.input.follow(view, self.covered) and self._note and self._note[0][1] == "good":
            self._note = None  # the coach's hint was for the turn before
        if self._note and now >= self._note[1]:
            self._note = None
        follower, frame = self.follower, self.follower.animation.frame(now)
        if not frame.suspense:
            follower.talk.release()
        model = self._present(frame)
        seats = model.seats
        own = view.me or self.overlay.own_seat
        at = next((n for n, seat in enumerate(seats) if seat.name == own), 0)
        dice = min(model.cup_size + model.one_cup, 6)  # the one cup takes the room of a die
        rows = self.overlay.guide_rows
        ascii = any(isinstance(each, AsciiOnly) for each in self.app.get_line_filters())
        last = self.scene
        self.scene = scene = TableScene(
            view=view,
            model=model,
            input=self.input,
            frame=frame,
            layout=lay_out(width, height, max(len(seats), 1), dice, bool(view.me), rows),
            seats=(*seats[at:], *seats[:at]),
            now=now,
            key_for=self.app.key_for,
            ascii=ascii,
            flat=ascii or self._few_colours(),
            covered=self.covered,
            coach=self.coaching,
            note=self._note[0] if self._note else None,
            last_verdict=follower.last_verdict,
            prize=follower.prize,
            typing=self.screen.focused is not None,
        )
        # An outline only tangles with the borders of seats that stand shoulder to shoulder.
        felt = None if scene.flat and len(seats) > _ROOMY else scene.layout.felt
        canvas = bare_table(width, height, felt, scene.flat, ascii).copy()
        if frame.cheer:
            draw_cheer(canvas, scene)
        draw_centre(canvas, scene)
        draw_seats(canvas, scene, last, self._under_controls)
        follower.talk.draw(canvas, scene.layout.log)
        draw_header(canvas, scene)
        self._under_controls = canvas
        self.draw_controls()
        self._ring(scene)
        self._wake_for(scene)

    def draw_controls(self) -> None:
        """Over the table as it was last drawn, which is all that a key of the picker needs."""
        if scene := self.scene:
            canvas, scene.controls = self._under_controls.copy(), self.overlay.controls(scene)
            if self.guessing:
                scene.controls = with_guessing(scene.controls, scene, self.guessing)
            draw_controls(canvas, scene)
            self.overlay.paint(canvas, scene)
            self.board.show(canvas)

    def _present(self, frame: Frame) -> TableModel:
        """Most frames, and every turn of the picker, draw the same model as the one before."""
        at_rest = not (frame.step or frame.shaking or frame.travel)
        asked = (self.source.view, frame.step, self.overlay.cups() if at_rest else {}, self.covered)
        if not self._model or self._model[0] != asked:
            self._model = asked, present(*asked)
        return self._model[1]

    @property
    def _colours(self) -> str | None:
        return "truecolor" if self.app.is_headless else self.app.console.color_system

    def _few_colours(self) -> bool:
        few = self._colours in (None, "standard", "windows")
        return few or self.app.no_color or self.app.theme == "high-contrast"

    def _ring(self, scene: TableScene) -> None:
        """Once when the turn comes, and once more when its clock is nearly out."""
        model, table = scene.model, scene.view.table
        if not scene.view.legal or model.turn != model.you:
            return
        # Taking the cup and rerolling are steps of one turn.
        others_moves = sum(move.seat != model.you for move in model.moves)
        turn = (table.id, table.hand.number, others_moves, bool(scene.hurry))
        if turn != self._rung and self.app.settings.bell:
            self.app.bell()
        self._rung = turn

    def _wake_for(self, scene: TableScene) -> None:
        """One timer, for the next moment at which the picture changes by itself."""
        now, clock = scene.now, scene.model.clock
        waits = [BEAT] if self.follower.animation.busy(now) else []
        if left := scene.left("turn") or scene.left("rest") or scene.countdown:
            waits.append(left % 1 + 0.01)
        if clock and scene.left("window"):
            step = clock.seconds / WINDOW_BAR
            waits.append(1 if self.app.settings.reduced_motion else min(max(step, BEAT), 1))
        ends = (self._peek_until, self._note[1] if self._note else 0)
        waits += [end - now + 0.01 for end in ends if end > now]
        self._alarm.set(min(waits, default=inf))
