"""The table screen, with a guide across the top who holds the table while there is reading."""

from textual import events, on
from textual.geometry import Region

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update

from ...keys import KEYS
from ...narration import Line
from ...table.canvas import Canvas, wrap
from ...table.offers import Button, Offer
from ...table.scene import Scene
from ...table.screen import TableScreen
from .lessons import Card, Lesson, verdict

_MOST_HANDS = 3
_MARK = "\u2060"  # takes no room when the text is wrapped


class LessonScreen(TableScreen):
    guide_rows = 4

    def __init__(self, source: Source, lesson: Lesson) -> None:
        super().__init__(source)
        self.lesson = lesson
        self._read = 0  # cards read since the table last stopped for them
        self._held = 0  # the hand at whose end the table last stopped

    @on(events.Unmount)
    async def _leave_table(self) -> None:
        await self.source.leave()

    @property
    def learnt(self) -> bool:
        game, needs = self.source.view.table.game, self.lesson.needs
        played = needs is None or any(move == needs for _, move in self.decisions)
        me = self.source.view.me or ""
        return played or not game or game.hand >= _MOST_HANDS or not game.in_game(me)

    def unread(self, scene: Scene) -> list[Card]:
        """The cards to be read before play goes on."""
        game = scene.latest
        if not self.guide_rows or scene.frame.reveal:
            return []
        if game.over:
            return [self.lesson.closing[-1]]
        if game.outcome:
            return [verdict(scene), *self.lesson.closing * self.learnt][self._read :]
        return (
            list(self.lesson.opening[self._read :]) if game.hand <= 1 and not game.history else []
        )

    def card(self, scene: Scene) -> Card:
        if cards := self.unread(scene):
            return cards[0]
        return self.lesson.during(scene)

    def hear(self, update: Update) -> None:
        super().hear(update)
        table = update.view.table
        game = table.game
        if self.guide_rows and game and game.outcome and table.running and self._held != game.hand:
            self._held, self._read = game.hand, 0
            if not table.paused:
                self.call_later(self.ask, acts.Pause())

    def news(self, change: Change) -> list[Line]:
        return [] if isinstance(change.act, acts.Pause) else super().news(change)  # the guide's

    def status(self) -> str | None:
        game = self.source.view.table.game
        return None if self.guide_rows and game and game.outcome else super().status()

    def offer(self, scene: Scene) -> Offer:
        return self._buttons(scene)._replace(menu=False)

    def _buttons(self, scene: Scene) -> Offer:
        cards = self.unread(scene)
        if not cards:
            return super().offer(scene)
        home = Button("Go home", "leave")
        if scene.latest.over:
            return Offer(("", "text"), [home])
        if len(cards) > 1 or not scene.latest.outcome:
            return Offer(("", "text"), [Button("Next", "bid", "button-main")])
        label = "Play on" if self.learnt else f"Another {scene.latest.hand_word}"
        return Offer(("", "text"), [Button(label, "bid", "button-main"), home])

    async def action_bid(self) -> None:
        cards = self.unread(self.scene) if self.scene else []
        if not cards or self.desk.folding:
            await super().action_bid()
            return
        if not self.desk.meant(self.source.view):
            return
        table = self.source.view.table
        if not table.running:
            await self.action_leave()
            return
        self._read += 1
        self.desk.unsettle()  # the same key bids once the cards are read
        if len(cards) == 1 and table.game and table.game.outcome:
            self.guide_rows *= not self.learnt
            if table.paused:
                self.ask(acts.Pause(False))
        self.draw()

    async def action_menu(self) -> None:
        self.tell(f"There is no menu in a lesson: {self.base.key_for('leave')} goes home.", "lamp")

    async def action_leave(self) -> None:
        self.dismiss()

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        super().paint(canvas, scene)
        if self.guide_rows:
            self._draw_card(canvas, scene.layout.guide, self.card(scene))

    def _draw_card(self, canvas: Canvas, area: Region, card: Card) -> None:
        canvas.fill(area, "note")
        width = min(area.width - 4, 100)
        left = area.x + (area.width - width) // 2
        for y in area.line_range:
            canvas.put(left - 2, y, "▌", "lamp")
        canvas.put(left, area.y, card.title, "lamp")
        text = card.text.replace("*", _MARK)
        for action in KEYS:
            text = text.replace(f"{{{action}}}", self.base.key_for(action))
        picked_out = False
        for y, row in enumerate(wrap(text, width)[: area.height - 1], area.y + 1):
            x = left
            for at, words in enumerate(row.split(_MARK)):
                picked_out ^= at > 0
                x = canvas.put(x, y, words, "lamp" if picked_out else "text")
