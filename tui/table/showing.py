"""Following a source and drawing it. `screen.py` adds what the keys do."""

from math import inf
from pathlib import Path
from time import monotonic
from typing import cast

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen

from raider_tui.engine.game import Sight
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Call, Move
from raider_tui.engine.text import same_name
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update

from ..narration import Line, narrate, status
from ..terminal.alarm import Alarm
from ..terminal.base_app import BaseApp
from ..terminal.filters import AsciiOnly
from ..widgets.cells import shorten
from .board import Board
from .canvas import Canvas, Span
from .centre import draw_centre, draw_cheer, verdict
from .controls import draw_controls
from .desk import Desk
from .felt import bare_table
from .header import draw_header
from .layout import lay_out
from .log import LONG, Log
from .offers import WINDOW_BAR, Offer, hurry, offer
from .scene import Scene
from .seats import draw_seats
from .stage import BEAT, Stage

_NOTE, _OVERHEARD = 6, 4  # seconds
_ROOMY = 5  # seats
_SMALLEST = (60, 16)  # below this the app's notice covers the table, and nothing need be drawn


class Showing(Screen[None]):
    CSS_PATH = Path(__file__).with_name("table.tcss")
    AUTO_FOCUS = ""
    guide_rows = 0

    class Stale(Message):
        """The picture is out of date."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.board = Board()
        self.desk = Desk(source.view)
        self.stage = Stage()
        self.talk = Log()
        self.scene: Scene | None = None
        self.decisions: list[tuple[Sight, Move]] = []  # this game's, for the coach's review
        self.covering = False  # the player has covered the cup
        self.peek_until = 0.0  # with the hidden cup setting
        self.beaten_at = -inf  # when someone else last called a bid that this player could call
        self._heard = source.view
        self._last_verdict: str | None = None
        self._prize = 0
        self._note: tuple[Span, float] | None = None
        self._stale = False
        self._alarm = Alarm(self, self.redraw)
        self._rung: tuple[str, int, bool] | None = None

    @property
    def base(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def coaching(self) -> bool:
        return self.base.settings.coach and self.source.view.table.rules.coach

    @property
    def covered(self) -> bool:
        return monotonic() >= self.peek_until if self.base.settings.hidden_cup else self.covering

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.board.set_class(self._colours == "256", "-palette")
        self._start_afresh()
        self._stop_hearing = self.source.subscribe(self.hear)

    def on_unmount(self) -> None:
        self._stop_hearing()

    def on_screen_resume(self) -> None:
        self.desk.unsettle()  # the key that closed a dialog may come twice
        self.redraw()

    def on_board_resized(self) -> None:
        self.draw()

    def on_showing_stale(self) -> None:
        self._stale = False
        self.draw()

    def redraw(self) -> None:
        """Soon, and once for a whole burst of updates."""
        if not self._stale:
            self._stale = True
            self.post_message(self.Stale())

    def tell(self, text: str | None, ink: str = "bad", seconds: float = _NOTE) -> None:
        self._note = ((text, ink), monotonic() + seconds) if text else None
        self.redraw()

    def hear(self, update: Update) -> None:
        change = update.change
        if change and change.before is None:
            self._start_afresh()
        elif change:
            self._follow(change)
        if update.refusal:
            self.tell(update.refusal)
        self._heard = update.view
        self.redraw()

    def _start_afresh(self) -> None:
        self.stage.skip()
        self.talk, self._last_verdict = Log(), None
        for change in self.source.recent:
            self.talk.add(self.news(change))
            self._remember(change)

    def _follow(self, change: Change) -> None:
        me, now = self.source.view.me, monotonic()
        rematch = change.before and change.before.number != change.after.number
        if rematch or (change.after.events and not change.live):
            self.stage.skip()
        elif change.after.rules.pause and not self.base.settings.reduced_motion:
            self.stage.see(change, now)
        reveal = self.stage.frame(now).reveal
        self.talk.add(self.news(change), hold=bool(reveal and not reveal.verdict))
        self._remember(change)
        before, act = change.before, change.act
        if rematch:
            self.decisions = []
        if isinstance(act, acts.Play) and change.author == me and before and before.game:
            heard = self._heard
            self.decisions.append((Sight(before.game, me, heard.cup, heard.passed), act.move))
        elif isinstance(act, acts.Play) and act.move == Call() and act.move in self._heard.legal:
            self.beaten_at = now
        if isinstance(act, acts.Say) and change.author != me and change.live:
            self._overhear(f"{change.author}: {act.text}")
        if isinstance(act, acts.NewTerm) and before and before.host != act.host:
            host = "You are" if act.host == me else f"{act.host} is"
            self.tell(f"{host} now the host, and the game goes on.", "lamp")
        game = change.after.game if change.after.in_hand else None
        if isinstance(act, acts.Remove) and game and same_name(act.name, me or ""):
            self.tell(f"{change.author} has removed you: you go when this {game.hand_word} ends.")

    def _overhear(self, words: str) -> None:
        """A short log soon loses a line of talk, so it is shown over the keys as well."""
        scene, note = self.scene, self._note
        urgent = note and note[0][1] != "talk"
        if scene and scene.layout.log.height < LONG and not (urgent or scene.typing):
            self.tell(shorten(words, self.board.size.width - 3), "talk", _OVERHEARD)

    def _remember(self, change: Change) -> None:
        game = change.after.game
        if not game or not game.hand:
            self._last_verdict = None
        elif game.outcome and change.after.events:
            self._last_verdict = verdict(game)
        was = change.before and change.before.game
        if not game or not game.over:
            self._prize = 0
        elif isinstance(game, Raider) and len(game.winners) == 1 and was and not was.over:
            self._prize = max(game.purses[game.winners[0]] - was.purses[game.winners[0]], 0)

    def draw(self) -> None:
        view, now = self.source.view, monotonic()
        game, (width, height) = view.table.game, self.board.size
        if not game or width < _SMALLEST[0] or height < _SMALLEST[1]:
            return
        if self.desk.follow(view) and self._note and self._note[0][1] == "good":
            self._note = None  # the coach's hint was for the turn before
        frame = self.stage.frame(now)
        if not frame.reveal or frame.reveal.verdict:
            self.talk.release()
        if self._note and now >= self._note[1]:
            self._note = None
        seats = frame.reveal.before.seats if frame.reveal else game.seats
        seats = seats or (view.table.owner,)
        at = seats.index(view.me) if view.me in seats else 0
        # The one cup takes the room of a die.
        dice = min(game.rules.dice + (not isinstance(game, Raider)), 6)
        base = self.base
        ascii = any(isinstance(each, AsciiOnly) for each in base.get_line_filters())
        self.scene = scene = Scene(
            view=view,
            latest=game,
            desk=self.desk,
            frame=frame,
            layout=lay_out(width, height, len(seats), dice, bool(view.me), self.guide_rows),
            seats=(*seats[at:], *seats[:at]),
            now=now,
            key_for=base.key_for,
            ascii=ascii,
            flat=ascii or self._few_colours(),
            covered=self.covered,
            coach=self.coaching,
            status=self.status(),
            note=self._note[0] if self._note else None,
            last_verdict=self._last_verdict,
            prize=self._prize,
            typing=self.focused is not None,
        )
        # An outline only tangles with the borders of seats that stand shoulder to shoulder.
        felt = None if scene.flat and len(seats) > _ROOMY else scene.layout.felt
        canvas = bare_table(width, height, felt, scene.flat).copy()
        self.paint(canvas, scene)
        self.board.show(canvas)
        self._ring(scene)
        self._wake_for(scene)

    def news(self, change: Change) -> list[Line]:
        return narrate(change, self.source.view.me)

    def status(self) -> str | None:
        return status(self.source.view)

    def offer(self, scene: Scene) -> Offer:
        return offer(scene)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        draw_cheer(canvas, scene)
        draw_centre(canvas, scene)
        draw_seats(canvas, scene)
        self.talk.draw(canvas, scene.layout.log)
        draw_header(canvas, scene)
        draw_controls(canvas, scene, self.offer(scene))

    @property
    def _colours(self) -> str | None:
        return "truecolor" if self.app.is_headless else self.app.console.color_system

    def _few_colours(self) -> bool:
        few = self._colours in (None, "standard", "windows")
        return few or self.app.no_color or self.app.theme == "high-contrast"

    def _ring(self, scene: Scene) -> None:
        """Once when the turn comes, and once more when its clock is nearly out."""
        view, game = scene.view, scene.latest
        if not view.legal or game.turn != view.me:
            return
        # Taking the cup and rerolling are steps of one turn.
        bids = sum(played.seat != view.me for played in game.history)
        turn = (view.table.id, view.table.hand.number << 16 | bids, bool(hurry(scene)))
        if turn != self._rung and self.base.settings.bell:
            self.app.bell()
        self._rung = turn

    def _wake_for(self, scene: Scene) -> None:
        """One timer, for the next moment at which the picture changes by itself."""
        now = scene.now
        waits = [BEAT] * self.stage.busy(now)
        if left := scene.left("turn") or scene.left("rest"):
            waits.append(left % 1 + 0.01)
        if scene.left("window") and (wait := scene.view.wait):
            step = (wait.seconds or 0) / WINDOW_BAR
            waits.append(1 if self.base.settings.reduced_motion else min(max(step, BEAT), 1))
        ends = (self.peek_until, self._note[1] if self._note else 0)
        waits += [end - now + 0.01 for end in ends if end > now]
        self._alarm.set(min(waits, default=inf))
