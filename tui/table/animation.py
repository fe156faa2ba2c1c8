"""Times the table's animations. They only lag what is drawn: moves go by the real table."""

from typing import NamedTuple

from raider_tui.engine.events import Cast, Done, NeedHandOver, NeedRoll, Played, Recast, Shown
from raider_tui.net.view import Change

from ..present.reveal import RevealStep, reveal_steps

BEAT = 1 / 15  # seconds a frame
_SHAKE, _COCKED, _TRAVEL, _LINGER, _CHEER = 0.6, 0.9, 0.55, 1.3, 2.4


class Frame(NamedTuple):
    """One moment of an animation. The default is a table at rest."""

    shaking: dict[str, tuple[int, ...]] = {}  # by seat, places counting from 1
    cocked: tuple[str, ...] = ()
    travel: tuple[str, str] | None = None  # the cup's giver and taker
    step: RevealStep | None = None  # of a reveal
    flying: bool = False  # a lost die leaves the table
    cheer: bool = False
    far: float = 0  # through this part of the animation, from 0 to 1
    beat: int = 0

    @property
    def suspense(self) -> bool:
        """Whether a reveal has yet to reach its verdict."""
        return self.step is not None and self.step.stage != "verdict"

    def rising(self, seat: str | None) -> bool:
        """Whether this seat's cup is half off its dice."""
        return self.step is not None and self.step.stage == "lift" and self.step.lifted[-1] == seat


class Animation:
    def __init__(self) -> None:
        self._cues: list[tuple[float, float, Frame]] = []  # start, end, what is shown between
        self.started = 0.0

    def skip(self) -> None:
        self._cues = []

    def busy(self, now: float) -> bool:
        return bool(self._cues) and now < self._cues[-1][1]

    def see(self, change: Change, now: float) -> None:
        before, game = change.before, change.after.game
        if not before or not before.game or not game:
            return
        for event in change.after.events:
            match event, before.need, game.need:
                case Cast() | Recast(), _, _:
                    self.skip()
                case Done(), NeedRoll(places), _:
                    self._cast(change, places, now)
                case Played(), _, NeedHandOver(giver, taker):
                    self._play(now, (_TRAVEL, Frame(travel=(giver, taker))))
                case Shown(), _, _ if game.outcome and game.outcome.shown:
                    *steps, last = reveal_steps(before.game, game)
                    cues = [(step.seconds, Frame(step=step)) for step in steps]
                    cues.append((last.seconds, Frame(step=last, flying=True)))
                    if game.over:
                        cues.append((_LINGER, Frame(step=last)))
                    self._play(now, *cues)
        if game.over and not before.game.over:
            start = self._cues[-1][1] if self.busy(now) else now
            self._cues.append((start, start + _CHEER, Frame(cheer=True)))

    def frame(self, now: float) -> Frame:
        for start, end, frame in self._cues:
            if start <= now < end:
                gone = now - start
                return frame._replace(far=gone / (end - start), beat=int(gone / BEAT))
        return Frame()

    def _cast(self, change: Change, places: dict[str, tuple[int, ...]], now: float) -> None:
        hand = change.after.hand
        cocked = tuple(s for s in places if s in hand.cups and hand.dice[hand.cups[s][0]].cocked)
        cues = [(_SHAKE, Frame(shaking=places))]
        if cocked:
            again = {seat: places[seat] for seat in cocked}
            cues.append((_COCKED, Frame(shaking=again, cocked=cocked)))
        self._play(now, *cues)

    def _play(self, now: float, *cues: tuple[float, Frame]) -> None:
        self._cues, self.started = [], now
        for seconds, frame in cues:
            self._cues.append((now, now + seconds, frame))
            now += seconds
