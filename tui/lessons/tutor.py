"""Takes a learner through a lesson, and holds the table while there is reading."""

from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from .cards import Card, GuidedHand, Learner, verdict

_MOST_HANDS = 3


class Tutor:
    """Its methods that return a `Pause` leave it to the caller to ask the table."""

    def __init__(self, lesson: GuidedHand) -> None:
        self.lesson = lesson
        self.teaching = True  # until the learner plays on alone
        self._read = 0  # cards read since the table last stopped for them
        self._practised = lesson.needs is None
        self._held = 0  # the hand at whose end the table last stopped
        self._read_early = False  # the verdict was read before the table had stopped

    def learnt(self, view: View) -> bool:
        game = view.table.game
        done = not game or game.hand >= _MOST_HANDS or not game.in_game(view.me or "")
        return self._practised or done

    def unread(self, learner: Learner) -> list[Card]:
        """The cards to be read before play goes on."""
        model, lesson = learner.model, self.lesson
        if not self.teaching or learner.watching_reveal:
            return []
        ready = Card("You are ready", learner.farewell)
        if model.ending:
            return [ready]
        if model.verdict:
            closing = [*lesson.closing(learner), ready] if self.learnt(learner.view) else []
            return [verdict(learner), *closing][self._read :]
        return lesson.opening(learner)[self._read :] if model.hand <= 1 and not model.moves else []

    def card(self, learner: Learner) -> Card:
        if cards := self.unread(learner):
            return cards[0]
        if learner.model.verdict and not learner.watching_reveal:
            word = learner.model.hand_word
            return Card(f"Another {word}", "There is one more move to try. It comes in a moment.")
        return self.lesson.during(learner)

    def next_label(self, learner: Learner) -> str:
        """Of the button that turns the card."""
        if len(self.unread(learner)) > 1 or not learner.model.verdict:
            return "Next"
        return "Play on" if self.learnt(learner.view) else f"Another {learner.model.hand_word}"

    def hear(self, update: Update) -> acts.Pause | None:
        view, change = update.view, update.change
        table, game = view.table, view.table.game
        if change and change.author == view.me and isinstance(change.act, acts.Play):
            self._practised |= change.act.move == self.lesson.needs
        if self.teaching and game and game.outcome and table.running and self._held != game.hand:
            self._held, self._read, self._read_early = game.hand, 0, False
            return None if table.paused else acts.Pause()
        if self._read_early and table.paused:
            self._read_early = False
            return acts.Pause(False)
        return None

    def turn_card(self, learner: Learner) -> acts.Pause | None:
        cards, table = self.unread(learner), learner.view.table
        self._read += bool(cards)
        if len(cards) != 1 or not (table.game and table.game.outcome):
            return None
        self.teaching = not self.learnt(learner.view)
        self._read_early = not table.paused
        return acts.Pause(False) if table.paused else None
