"""The wall's sense of time: a table's updates go in, and the scene for each instant comes out."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from msgspec import structs

from raider_tui.engine.events import NeedRoll, NeedShow
from raider_tui.engine.moves import UNKNOWN, Faces
from raider_tui.net.event.last_hand import FinishedHand, comes_to_rest, last_hand
from raider_tui.net.source import Source
from raider_tui.net.table.acts import Say
from raider_tui.net.table.state import Table
from raider_tui.net.view import Update

from ..narration import status
from ..present.commentary import comment, verdict, victory
from ..widgets.dice import BLANK
from .scene import Scene

# Seconds. A reveal is timed for the usual pause, and shrinks with a shorter one.
_USUAL_PAUSE = 4
_CALL, _COUNT, _VERDICT = 1.0, 2.0, 3.0
_WINNER = 6.0
_LEAST = 1.5  # of a verdict or a winner, however soon the next bid comes
_FLASH = 0.35
_FRAME = 0.2
_TALK = 8
_HALT = 30  # of a pause, before the standings and how to join take its place
_REPLAY, _SLOWEST, _FASTEST = 30, 2.5, 1.2  # for a whole hand played again, and for each move


class _Cue(NamedTuple):
    scene: Scene
    seconds: float


class Show:
    def __init__(self) -> None:
        self.source: Source | None = None
        self.behind = False
        self.chat = True
        self.motion = True
        self.stay_on_winner = True  # when there are no standings to go on to
        self._cues: deque[_Cue] = deque()  # what is staged, ahead of the live table
        self._cued = 0.0  # when the first of them began
        self._reel: FinishedHand | None = None
        self._final: FinishedHand | None = None  # the hand that won a game at the table just left
        self._won: Table | None = None  # a game that ended while a hand was played again
        self._played: deque[tuple[str, int]] = deque(maxlen=64)
        self._line = ""
        self._bid_at = -inf
        self._halted_at: float | None = None
        self._talk = ("", -inf)

    def watch(self, source: Source | None) -> None:
        """Start afresh on a table. A hand that is being played again is seen out first."""
        if self.behind and (reel := self._unplayed()) and not reel.end.running:
            self._final = reel
        self.source, self._talk, self._halted_at = source, ("", -inf), None
        if not self._reel:
            self._cues.clear()
        recent = reversed(source.recent) if source else ()
        self._line = next(filter(None, map(comment, recent)), "")

    def play_behind(self, on: bool) -> None:
        self.behind, self._reel, self._final, self._won = on, None, None, None
        self._cues.clear()
        self._played.clear()

    def hear(self, update: Update, now: float) -> None:
        change, table = update.change, update.view.table
        if self._reel:
            self._reel.learn(table)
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
        if self._reel:
            if game.over and not was.over:
                self._won = table
            return
        if game.outcome and not was.outcome and game.rules.pause:
            self._stage([*self._reveal(table, called), *self._winner(table)], now)
        elif game.over and not was.over:
            reveal = [cue for cue in self._cues if cue.scene.moment != "winner"]
            self._stage([*reveal, *self._winner(table)], self._cued if reveal else now)

    def scene(self, now: float) -> tuple[Scene, float]:
        """The scene, and when it will change if nothing more is heard."""
        while self._cues and now >= self._cued + self._cues[0].seconds:
            self._cued += self._cues.popleft().seconds
        if not self._cues:
            self._reel = None
        if self.behind and not self._reel:
            self._next_reel(now)
        scene, until = self._staged() if self._cues else self._live(now)
        if not scene.halted:
            self._halted_at = None
        elif not self.stay_on_winner:
            self._halted_at = now if self._halted_at is None else self._halted_at
            if now < self._halted_at + _HALT:
                until = min(until, self._halted_at + _HALT)
            else:
                scene = replace(scene, moment="between")
        if self.motion and scene.moment in ("cast", "winner") and (self._cues or _rolling(scene)):
            scene, until = replace(scene, beat=int(now / _FRAME)), min(until, now + _FRAME)
        talk, said = self._talk
        if self.chat and now < said + _TALK:
            scene, until = replace(scene, talk=talk), min(until, said + _TALK)
        return scene, until

    def _stage(self, cues: list[_Cue], start: float) -> None:
        self._cues, self._cued = deque(cues), start

    def _hurry(self) -> None:
        """The next hand is under way, so the last one's verdict is cut short."""
        if not self._reel:
            self._cues = deque(_Cue(scene, min(length, _LEAST)) for scene, length in self._cues)

    def _staged(self) -> tuple[Scene, float]:
        scene, seconds = self._cues[0]
        if scene.table and self._reel and scene.moment != "winner":
            scene = replace(scene, cups=self._reel.cups(scene.table), marks=self._reel.marks())
        elif scene.table and scene.moment == "verdict" and self.source:
            table = self.source.view.table  # open cups come in just after the verdict
            if (table.id, table.hand.number) == (scene.table.id, scene.table.hand.number):
                scene = replace(scene, cups=_shown(table))
        return scene, self._cued + seconds

    def _live(self, now: float) -> tuple[Scene, float]:
        if not self.source:
            return Scene("between"), inf
        view = self.source.view
        table, game = view.table, view.table.game
        if game and game.over and self.stay_on_winner:
            return Scene("winner", table, victory(game)), inf
        if not game or game.over or (view.link == "ended" and not self.stay_on_winner):
            stale = game and game.outcome and self._line == verdict(game, game.outcome)
            line = victory(game) if game and game.over and stale else self._line
            return Scene("between", table, line), inf
        trouble = status(structs.replace(view, me=None, fork=None))
        scene = Scene("play", table, trouble or self._line, halted=view.phase == "paused")
        if game.outcome:
            return replace(scene, moment="verdict", cups=_shown(table)), inf
        if isinstance(table.need, NeedShow):
            return replace(scene, moment="call"), inf
        if view.phase == "casting":
            return replace(scene, moment="cast"), inf
        until = inf
        if view.deadline is not None and view.deadline > now and not scene.halted:
            left = ceil(view.deadline - now)
            scene, until = replace(scene, seconds=left), view.deadline - left + 1
        if self.motion and now < self._bid_at + _FLASH:
            scene, until = replace(scene, fresh=True), min(until, self._bid_at + _FLASH)
        return scene, until

    def _reveal(self, table: Table, called: str) -> Iterator[_Cue]:
        game = table.game
        assert game and game.outcome
        pace, shown = min(game.rules.pause / _USUAL_PAUSE, 1), game.outcome.shown
        if shown and self.motion:
            yield _Cue(Scene("call", table, called), _CALL * pace)
            steps = _liftings(shown, last=game.bidder)
            for cups in steps:
                yield _Cue(Scene("count", table, called, cups), _COUNT * pace / len(steps))
        yield _Cue(
            Scene("verdict", table, verdict(game, game.outcome), _shown(table)), _VERDICT * pace
        )

    def _winner(self, table: Table) -> list[_Cue]:
        game = table.game
        if not game or not game.winners:
            return []
        return [_Cue(Scene("winner", table, victory(game)), _WINNER)]

    def _unplayed(self) -> FinishedHand | None:
        reel = last_hand(self.source.recent) if self.source else None
        return reel if reel and reel.anything_shown and reel.key not in self._played else None

    def _next_reel(self, now: float) -> None:
        reel, self._final = self._final or self._unplayed(), None
        if not reel:
            if self._won:  # its last hand showed no dice
                self._stage(self._winner(self._won), now)
                self._won = None
            return
        if not reel.end.running:
            self._won = None
        game = reel.end.game
        assert game and game.outcome
        pace = min(max(_REPLAY / len(reel.changes), _FASTEST), _SLOWEST)
        cues, line = [], ""
        for change in reel.entries:
            line = comment(change) or line
            if not comes_to_rest(change):
                continue
            called = isinstance(change.after.need, NeedShow)
            cues.append(_Cue(Scene("call" if called else "play", change.after, line), pace))
        cues.append(_Cue(Scene("verdict", reel.end, verdict(game, game.outcome)), _VERDICT))
        self._stage([*cues, *self._winner(reel.end)], now)
        self._reel = reel
        self._played.append(reel.key)


def _rolling(scene: Scene) -> bool:
    table = scene.table
    return bool(table and (table.lot or isinstance(table.need, NeedRoll)))


def _shown(table: Table) -> dict[str, Faces]:
    cups = {seat: table.hand.faces(seat) for seat in table.hand.cups}
    return {seat: faces for seat, faces in cups.items() if set(faces) != {UNKNOWN}}


def _liftings(shown: dict[str, Faces], last: str | None) -> list[dict[str, Faces]]:
    """Cups one by one, the bidder's last. A lone cup gives up its dice one by one."""
    seats = sorted(shown, key=lambda seat: seat == last)
    if len(seats) > 1:
        return [{seat: shown[seat] for seat in seats[:up]} for up in range(len(seats) + 1)]
    faces = shown[seats[0]]
    return [{seats[0]: faces[:up] + (BLANK,) * (len(faces) - up)} for up in range(len(faces) + 1)]
