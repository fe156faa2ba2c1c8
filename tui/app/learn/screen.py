"""The table screen, with a guide across the top who holds the table while there is reading."""

from textual import events, on

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update

from ...keys import KEYS
from ...lessons.cards import Card, GuidedHand
from ...lessons.tutor import Tutor
from ...present.narration import Line
from ...table.scene import Button, ButtonRow, TableScene
from ...table.screen import TableScreen
from ...table.view import Overlay
from ...widgets.canvas import Canvas, wrap
from .keyboard import KeyboardLearner

_MARK = "\u2060"  # takes no room when the text is wrapped


class LessonOverlay(Overlay):
    guide_rows = 4

    def __init__(self, lesson: GuidedHand) -> None:
        self.tutor = Tutor(lesson)

    def unread(self, scene: TableScene) -> list[Card]:
        return self.tutor.unread(KeyboardLearner(scene))

    def card(self, scene: TableScene) -> Card:
        return self.tutor.card(KeyboardLearner(scene))

    def news(self, change: Change, me: str | None) -> list[Line]:
        guides_own = isinstance(change.act, acts.Pause)
        return [] if guides_own else super().news(change, me)

    def controls(self, scene: TableScene) -> ButtonRow:
        cards, home = self.unread(scene), Button("Done", "leave", "leave")
        if not cards:
            return super().controls(scene)._replace(menu=False)
        if scene.model.ending:
            return ButtonRow(buttons=(home,), menu=False)
        label = self.tutor.next_label(KeyboardLearner(scene))
        turn = Button(label, "bid", "bid", "button-main")
        return ButtonRow(buttons=(turn,) if label == "Next" else (turn, home), menu=False)

    def paint(self, canvas: Canvas, scene: TableScene) -> None:
        if not self.guide_rows:
            return
        area, card = scene.layout.guide, self.card(scene)
        canvas.fill(area, "note")
        width = min(area.width - 4, 100)
        left = area.x + (area.width - width) // 2
        for y in area.line_range:
            canvas.write(left - 2, y, "▌", "notice")
        canvas.write(left, area.y, card.title, "notice")
        text = card.text.replace("*", _MARK)
        for action in KEYS:
            text = text.replace(f"{{{action}}}", scene.key_for(action))
        picked_out = False
        for y, row in enumerate(wrap(text, width)[: area.height - 1], area.y + 1):
            x = left
            for at, words in enumerate(row.split(_MARK)):
                picked_out ^= at > 0
                x = canvas.write(x, y, words, "notice" if picked_out else "plain")


class _NoMenu(Overlay):
    def controls(self, scene: TableScene) -> ButtonRow:
        return super().controls(scene)._replace(menu=False)


class PracticeScreen(TableScreen):
    """It owns its table, and leaving it never leaves the real one below."""

    DEFAULT_CLASSES = "-practice"

    def __init__(self, source: Source, overlay: Overlay | None = None) -> None:
        super().__init__(source, overlay or _NoMenu())

    @on(events.Unmount)
    async def _leave_table(self) -> None:
        await self.source.leave()

    async def action_menu(self) -> None:
        leave = self.app.key_for("leave")
        self.table.tell(f"There is no menu in a practice: {leave} leaves it.", "notice")

    async def action_leave(self) -> None:
        self.dismiss()


class LessonScreen(PracticeScreen):
    def __init__(self, source: Source, lesson: GuidedHand) -> None:
        self.guide = LessonOverlay(lesson)
        super().__init__(source, self.guide)

    @on(events.Mount)
    def _follow_table(self) -> None:
        self.source.subscribe(self._hear)  # until the table is left, with this screen

    def _hear(self, update: Update) -> None:
        if pause := self.guide.tutor.hear(update):
            self.call_later(self.actions.ask, pause)

    async def action_bid(self) -> None:
        guide, scene = self.guide, self.table.scene
        if not scene or not guide.unread(scene) or self.input.confirming:
            await super().action_bid()
            return
        if not self.input.meant(self.source.view):
            return
        if not self.source.view.table.running:
            await self.action_leave()
            return
        self.input.unsettle()  # the same key bids once the cards are read
        learner = KeyboardLearner(scene)
        learner.view = self.source.view  # the table may have stopped since it was drawn
        if pause := guide.tutor.turn_card(learner):
            self.actions.ask(pause)
        if not guide.tutor.teaching:
            guide.guide_rows = 0
        self.table.draw()
