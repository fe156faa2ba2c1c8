"""Times the wall's animations: a table's updates go in, and each instant's scene comes out."""

from collections import deque
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from msgspec import structs

from raider_tui.engine.events import NeedRoll
from raider_tui.engine.games import AnyGame
from raider_tui.net.event.last_hand import FinishedHand, comes_to_rest, last_hand
from raider_tui.net.source import Source
from raider_tui.net.table.acts import Say
from raider_tui.net.table.state import Table
from raider_tui.net.view import Update, View

from ..present.commentary import comment, verdict, victory
from ..present.reveal import reveal_steps
from ..present.status import status
from .scene import WallScene

# Seconds. A reveal is timed for the usual pause, and shrinks with a shorter one.
_USUAL_PAUSE = 4
_CALL, _COUNT, _VERDICT = 1.0, 2.0, 3.0
_WINNER = 6.0
_LEAST = 1.5  # of a verdict or a winner, however soon the next bid comes
_FLASH = 0.35
FRAME = 0.2
_TALK = 8
_LONG_PAUSE = 30  # then the standings and how to join take its place
_REPLAY, _SLOWEST, _FASTEST = 30, 2.5, 1.2  # for a whole hand played again, and for each move


class _Cue(NamedTuple):
    scene: WallScene
    seconds: float


class Timeline:
    def __init__(self) -> None:
        self.source: Source | None = None
        self.behind = False
        self.chat = True
        self.motion = True
        self.stay_on_winner = True  # when there are no standings to go on to
        self._cues: deque[_Cue] = deque()  # scenes that are shown ahead of the live table
        self._cued = 0.0  # when the first of them began
        self._replaying: FinishedHand | None = None
        self._final: FinishedHand | None = None  # the hand that won a game at the table just left
        self._won: Table | None = None  # a game that ended while a hand was played again
        self._played: deque[tuple[str, int]] = deque(maxlen=64)
        self._line = ""
        self._bid_at = -inf
        self._paused_at: float | None = None
        self._talk = ("", -inf)

    def watch(self, source: Source | None) -> None:
        """Start afresh on a table. A hand that is being played again is seen out first."""
        if self.behind and (hand := self._unplayed()) and not hand.end.running:
            self._final = hand
        self.source, self._talk, self._paused_at = source, ("", -inf), None
        if not self._replaying:
            self._cues.clear()
        recent = reversed(source.recent) if source else ()
        self._line = next((line for c in recent if c.before and (line := comment(c))), "")

    def play_behind(self, on: bool) -> None:
        self.behind = on
        self.drop_cues()
        self._played.clear()

    def drop_cues(self) -> None:
        """Go straight to the live table."""
        self._replaying = self._final = self._won = None
        self._cues.clear()

    def hear(self, update: Update, now: float) -> None:
        change, table = update.change, update.view.table
        if self._replaying:
            self._replaying.learn(table)
        if not change:
            return
        if change.before is None:
            self.watch(self.source)
            return
        called, self._line = self._line, comment(change) or self._line
        was, game = change.before.game, table.game
        if isinstance(change.act, Say) and change.live:
            self._talk = (f"{change.author}: {change.act.text}", now)
        if not (change.live and was and game and table.events):
            return
        if game.bid and (game.bid, game.bidder) != (was.bid, was.bidder):
            self._bid_at = now
            self._hurry()
        if self._replaying:
            if game.over and not was.over:
                self._won = table
        elif game.outcome and not was.outcome and game.rules.pause:
            self._cue([*self._reveal(was, table, called), *_winner(table)], now)
        elif game.over and not was.over:
            reveal = [cue for cue in self._cues if cue.scene.step]
            self._cue([*reveal, *_winner(table)], self._cued if reveal else now)

    def scene(self, now: float) -> tuple[WallScene, float]:
        """The scene, and when it will change if nothing more is heard."""
        while self._cues and now >= self._cued + self._cues[0].seconds:
            self._cued += self._cues.popleft().seconds
        if not self._cues:
            self._replaying = None
        if self.behind and not self._replaying:
            self._replay_next(now)
        scene, until = self._cued_scene() if self._cues else self._live_scene(now)
        if not scene.paused:
            self._paused_at = None
        elif not self.stay_on_winner:
            self._paused_at = now if self._paused_at is None else self._paused_at
            if now < self._paused_at + _LONG_PAUSE:
                until = min(until, self._paused_at + _LONG_PAUSE)
            else:
                scene = replace(scene, between=True)
        if self.motion and (
            self._cues[0].scene.moment == "over" if self._cues else _rolling(scene)
        ):
            scene, until = replace(scene, beat=int(now / FRAME)), min(until, now + FRAME)
        talk, said = self._talk
        if self.chat and now < said + _TALK:
            scene, until = replace(scene, talk=talk), min(until, said + _TALK)
        return scene, until

    def _cue(self, cues: list[_Cue], start: float) -> None:
        self._cues, self._cued = deque(cues), start

    def _hurry(self) -> None:
        """The next hand is under way, so the last one's verdict is cut short."""
        if not self._replaying:
            self._cues = deque(_Cue(scene, min(length, _LEAST)) for scene, length in self._cues)

    def _cued_scene(self) -> tuple[WallScene, float]:
        scene, seconds = self._cues[0]
        if scene.table and self._replaying and scene.moment != "over":
            hand = self._replaying
            scene = replace(scene, cups=hand.cups(scene.table), marks=hand.marks())
        elif scene.table and scene.moment == "verdict" and self.source:
            table = self.source.view.table  # open cups come in just after the verdict
            if (table.id, table.hand.number) == (scene.table.id, scene.table.hand.number):
                scene = replace(scene, view=_still(scene.table.but(hand=table.hand)))
        return scene, self._cued + seconds

    def _live_scene(self, now: float) -> tuple[WallScene, float]:
        if not self.source:
            return WallScene(), inf
        view = structs.replace(self.source.view, me=None, cup=None, legal=(), fork=None)
        game = view.table.game
        if game and game.over and self.stay_on_winner:
            return WallScene(view, victory(game)), inf
        if not game or game.over or (view.link == "ended" and not self.stay_on_winner):
            stale = game and game.outcome and self._line == verdict(game, game.outcome)
            line = victory(game) if game and game.over and stale else self._line
            return WallScene(view, line, between=True), inf
        scene, until = WallScene(view, status(view) or self._line), inf
        playing, awaited = scene.moment == "play", scene.model.awaited or view.table.petition
        deadline = view.deadline if (playing or awaited) and not scene.paused else None
        if deadline is not None and deadline > now:
            left = ceil(deadline - now)
            line = (awaited and status(view, left)) or scene.line
            scene, until = replace(scene, line=line, seconds=left), deadline - left + 1
        if playing and self.motion and now < self._bid_at + _FLASH:
            scene, until = replace(scene, fresh=True), min(until, self._bid_at + _FLASH)
        return scene, until

    def _reveal(self, before: AnyGame, table: Table, called: str) -> list[_Cue]:
        game, view = table.game, _still(table)
        assert game and game.outcome
        pace = min(game.rules.pause / _USUAL_PAUSE, 1)
        *steps, last = reveal_steps(before, game, _COUNT * pace)
        cues = [  # the call itself is held for longer, to be read across a room
            _Cue(
                WallScene(view, called, step),
                _CALL * pace if step.stage == "call" else step.seconds,
            )
            for step in (steps if self.motion else ())
        ]
        return [*cues, _Cue(WallScene(view, verdict(game, game.outcome), last), _VERDICT * pace)]

    def _unplayed(self) -> FinishedHand | None:
        hand = last_hand(self.source.recent) if self.source else None
        return hand if hand and hand.anything_shown and hand.key not in self._played else None

    def _replay_next(self, now: float) -> None:
        hand, self._final = self._final or self._unplayed(), None
        if not hand:
            if self._won:  # its last hand showed no dice
                self._cue(_winner(self._won), now)
                self._won = None
            return
        if not hand.end.running:
            self._won = None
        before, game = hand.entries[-1].after.game, hand.end.game
        assert before and game and game.outcome
        pace = min(max(_REPLAY / len(hand.changes), _FASTEST), _SLOWEST)
        cues, line = [], ""
        for change in hand.entries:
            line = comment(change) or line
            if comes_to_rest(change):
                cues.append(_Cue(WallScene(_still(change.after), line), pace))
        ending = WallScene(
            _still(hand.end), verdict(game, game.outcome), reveal_steps(before, game)[-1]
        )
        self._cue([*cues, _Cue(ending, _VERDICT), *_winner(hand.end)], now)
        self._replaying = hand
        self._played.append(hand.key)


def _still(table: Table) -> View:
    """A view with no clock or link, of a moment that has passed."""
    return View(0, table)


def _winner(table: Table) -> list[_Cue]:
    game = table.game
    return [_Cue(WallScene(_still(table), victory(game)), _WINNER)] if game and game.winners else []


def _rolling(scene: WallScene) -> bool:
    table = scene.table
    casting = scene.moment in ("lots", "cast") and not scene.paused
    return bool(casting and table and (table.lot or isinstance(table.need, NeedRoll)))
