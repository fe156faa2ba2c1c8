"""Follows a table's changes, and keeps what the screen needs of the past."""

from collections.abc import Callable
from math import inf
from time import monotonic

from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Move
from raider_tui.engine.text import same_name
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update, View

from ..present.narration import Line
from ..present.status import unchecked_text
from ..present.verdict import prize, verdict
from ..widgets.canvas import Span
from .animation import Animation
from .talk_log import TalkLog


class TableMemory:
    def __init__(self, source: Source, news: Callable[[Change], list[Line]]) -> None:
        self.source, self._news = source, news
        self.animation, self.talk = Animation(), TalkLog()
        self.decisions: list[tuple[Sight, Move]] = []  # this game's, for the coach's review
        self.last_verdict: str | None = None
        self.prize = 0
        self.beaten: tuple[str, float] = ("", -inf)  # a call that another seat made first, and when
        self._heard = source.view

    def start_afresh(self) -> None:
        self.animation.skip()
        self.talk, self.last_verdict = TalkLog(), None
        for change in self.source.recent:
            self.talk.add(self._news(change))
            self._remember(change)
        self._tell_unchecked(self.source.view)

    def _tell_unchecked(self, view: View) -> None:
        if text := unchecked_text(view):
            self.talk.add([Line("table", None, text, minor=True)])

    def hear(self, update: Update, motion: bool) -> Span | None:
        """Returns anything that is worth a note."""
        change, note = update.change, None
        if change and change.before is None:
            self.start_afresh()
        elif change:
            self._follow(change, motion)
            note = self._note(change)
        if not set(update.view.unchecked) <= set(self._heard.unchecked):
            self._tell_unchecked(update.view)
        self._heard = update.view
        return (update.refusal, "bad") if update.refusal else note

    def _follow(self, change: Change, motion: bool) -> None:
        before, act, heard, now = change.before, change.act, self._heard, monotonic()
        rematch = before and before.number != change.after.number
        if rematch or (change.after.events and not change.live):
            self.animation.skip()
        elif change.after.rules.pause and motion:
            self.animation.see(change, now)
        self.talk.add(self._news(change), hold=self.animation.frame(now).suspense)
        self._remember(change)
        if rematch:
            self.decisions = []
        if not isinstance(act, acts.Play) or not before or not before.game:
            return
        if change.author == heard.me:
            sight = Sight(before.game, change.author, heard.cup, heard.passed)
            self.decisions.append((sight, act.move))
        elif act.move in heard.legal and change.after.game and change.after.game.caller:
            self.beaten = (str(act.move), now)

    def _remember(self, change: Change) -> None:
        was, game = change.before and change.before.game, change.after.game
        if not game or not game.hand:
            self.last_verdict = None
        elif game.outcome and change.after.events:
            self.last_verdict = verdict(game, game.outcome, self.source.view.me).summary
        if not game or not game.over:
            self.prize = 0
        elif was and not was.over:
            self.prize = prize(was, game)

    def _note(self, change: Change) -> Span | None:
        before, after, me = change.before, change.after, self.source.view.me
        match change.act:
            case acts.Say(text) if change.author != me and change.live and self._news(change):
                return f"{change.author}: {text}", "talk"
            case acts.SeatMoved() | acts.Rename() if change.live and (news := self._news(change)):
                return news[0].text, "notice"
            case acts.NewTerm(host) if before and before.host != host:
                who = "You are" if host == me else f"{host} is"
                return f"{who} now the host, and the game goes on.", "notice"
            case acts.Remove(name) if after.game and after.in_hand and same_name(name, me or ""):
                when = f"when this {after.game.hand_word} ends"
                return f"{change.author} has removed you: you go {when}.", "bad"
        return None
