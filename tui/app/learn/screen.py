"""The table screen, with a guide across the top who holds the table while there is reading."""

from textual import events, on

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update

from ...keys import KEYS
from ...present.narration import Line
from ...table.scene import Button, Controls, Scene
from ...table.screen import TableScreen
from ...table.view import Overlay
from ...widgets.canvas import Canvas, wrap
from .cards import Card, Lesson, verdict

_MOST_HANDS = 3
_MARK = "\u2060"  # takes no room when the text is wrapped


class Guide(Overlay):
    guide_rows = 4

    def __init__(self, source: Source, lesson: Lesson) -> None:
        self.source, self.lesson = source, lesson
        self.read = 0  # cards read since the table last stopped for them
        self.practised = lesson.needs is None

    @property
    def learnt(self) -> bool:
        game, me = self.source.view.table.game, self.source.view.me or ""
        return self.practised or not game or game.hand >= _MOST_HANDS or not game.in_game(me)

    def unread(self, scene: Scene) -> list[Card]:
        """The cards to be read before play goes on."""
        model = scene.model
        if not self.guide_rows or scene.frame.step:
            return []
        if model.ending:
            return [self.lesson.closing[-1]]
        if model.verdict:
            return [verdict(scene), *(self.lesson.closing if self.learnt else ())][self.read :]
        return list(self.lesson.opening[self.read :]) if model.hand <= 1 and not model.moves else []

    def card(self, scene: Scene) -> Card:
        if cards := self.unread(scene):
            return cards[0]
        if scene.model.verdict and not scene.frame.step:
            word = scene.model.hand_word
            return Card(f"Another {word}", "There is one more move to try. It comes in a moment.")
        return self.lesson.during(scene)

    def news(self, change: Change, me: str | None) -> list[Line]:
        guides_own = isinstance(change.act, acts.Pause)
        return [] if guides_own else super().news(change, me)

    def controls(self, scene: Scene) -> Controls:
        cards, home = self.unread(scene), Button("Go home", "leave", "leave")
        if not cards:
            return super().controls(scene)._replace(menu=False)
        if scene.model.ending:
            return Controls(buttons=(home,), menu=False)
        if len(cards) > 1 or not scene.model.verdict:
            return Controls(buttons=(Button("Next", "bid", "bid", "button-main"),), menu=False)
        label = "Play on" if self.learnt else f"Another {scene.model.hand_word}"
        return Controls(buttons=(Button(label, "bid", "bid", "button-main"), home), menu=False)

    def paint(self, canvas: Canvas, scene: Scene) -> None:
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


class LessonScreen(TableScreen):
    def __init__(self, source: Source, lesson: Lesson) -> None:
        self.guide = Guide(source, lesson)
        super().__init__(source, self.guide)
        self._held = 0  # the hand at whose end the table last stopped
        self._read_early = False  # the verdict was read before the table had stopped

    @on(events.Mount)
    def _follow_table(self) -> None:
        self._stop_following = self.source.subscribe(self._hear)

    @on(events.Unmount)
    async def _leave_table(self) -> None:
        self._stop_following()
        await self.source.leave()

    def _hear(self, update: Update) -> None:
        guide, table = self.guide, update.view.table
        played = [move for _, move in self.table.follower.decisions]
        guide.practised = guide.practised or guide.lesson.needs in played
        game = table.game
        if guide.guide_rows and game and game.outcome and table.running and self._held != game.hand:
            self._held, guide.read, self._read_early = game.hand, 0, False
            if not table.paused:
                self.call_later(self.actions.ask, acts.Pause())
        elif self._read_early and table.paused:
            self._read_early = False
            self.call_later(self.actions.ask, acts.Pause(False))

    async def action_bid(self) -> None:
        guide, table = self.guide, self.source.view.table
        cards = guide.unread(self.table.scene) if self.table.scene else []
        if not cards or self.input.confirming:
            await super().action_bid()
            return
        if not self.input.meant(self.source.view):
            return
        if not table.running:
            await self.action_leave()
            return
        guide.read += 1
        self.input.unsettle()  # the same key bids once the cards are read
        if len(cards) == 1 and table.game and table.game.outcome:
            if guide.learnt:
                guide.guide_rows = 0
            self._read_early = not table.paused
            if table.paused:
                self.actions.ask(acts.Pause(False))
        self.table.draw()

    async def action_menu(self) -> None:
        leave = self.app.key_for("leave")
        self.table.tell(f"There is no menu in a lesson: {leave} goes home.", "notice")

    async def action_leave(self) -> None:
        self.dismiss()
