"""The timing of animations. It only ever lags what is drawn: moves go by the real table."""

from typing import NamedTuple

from raider_tui.engine.events import Cast, Done, NeedRoll, Played, Recast, Shown
from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.moves import Bid, Faces, Take
from raider_tui.engine.odds import matches
from raider_tui.net.view import Change

BEAT = 1 / 15  # seconds a frame
_SHAKE, _COCKED, _TRAVEL = 0.6, 0.9, 0.55
_BREATH, _LIFT, _COUNT, _LEAVE, _LINGER, _CHEER = 0.45, 0.3, 0.2, 0.7, 1.3, 2.4


class Reveal(NamedTuple):
    before: AnyGame  # the game until the verdict, so that no purse or count gives it away
    lifted: tuple[str, ...]
    counted: int  # how many of `counting` are lit
    verdict: bool
    leaving: float | None  # how far the lost die has flown, from 0 to 1
    rising: float | None = None  # how far the last of `lifted` is off its dice


class Frame(NamedTuple):
    """One moment of the show. The default is a table at rest."""

    beat: int = 0
    shaking: dict[str, tuple[int, ...]] = {}  # by seat, places counting from 1
    cocked: tuple[str, ...] = ()
    travel: tuple[str, str, float] | None = None  # from, to, how far
    reveal: Reveal | None = None
    cheer: float | None = None


def lifting_order(game: AnyGame) -> list[str]:
    """Round the table, with the bidder's cup last."""
    shown = game.outcome.shown if game.outcome else {}
    at = game.seats.index(game.bidder) + 1 if game.bidder in game.seats else 0
    order = [seat for seat in (*game.seats[at:], *game.seats[:at]) if seat in shown]
    return order + [seat for seat in shown if seat not in order]


def counts(game: AnyGame, face: int) -> bool:
    """Whether a die counts towards the standing bid. In a duel, both do."""
    return not isinstance(game.bid, Bid) or matches(face, game.bid.face, game.rules.wild_ones)


def as_laid_out(game: AnyGame, faces: Faces) -> list[tuple[int, int]]:
    """Positions and faces. Dice are sorted for easy counting, unless places matter (C8)."""
    dice = list(enumerate(faces))
    return dice if isinstance(game, Cup) else sorted(dice, key=lambda die: die[1])


def counting(game: AnyGame) -> list[tuple[str, int]]:
    """The shown dice that count, as seat and position, in the order that they light up."""
    shown: dict[str, Faces] = game.outcome.shown if game.outcome else {}
    return [
        (seat, at)
        for seat in lifting_order(game)
        for at, face in as_laid_out(game, shown[seat])
        if counts(game, face)
    ]


class Stage:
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
            match event, before.need:
                case Cast() | Recast(), _:
                    self.skip()
                case Done(), NeedRoll(places):
                    self._cast(change, places, now)
                case Played(seat, Take()), _ if game.bidder:
                    self._play(now, (_TRAVEL, Frame(travel=(game.bidder, seat, 0))))
                case Shown(), _ if game.outcome and game.outcome.shown:
                    self._play(now, *_reveal(before.game, game))
        if game.over and not before.game.over:
            start = self._cues[-1][1] if self.busy(now) else now
            self._cues.append((start, start + _CHEER, Frame(cheer=0)))

    def frame(self, now: float) -> Frame:
        for start, end, frame in self._cues:
            if start <= now < end:
                far = (now - start) / (end - start)
                if frame.travel:
                    return frame._replace(travel=(*frame.travel[:2], far))
                if frame.reveal and frame.reveal.leaving is not None:
                    return frame._replace(reveal=frame.reveal._replace(leaving=far))
                if frame.reveal and frame.reveal.rising is not None:
                    return frame._replace(reveal=frame.reveal._replace(rising=far))
                cheer = None if frame.cheer is None else far
                return frame._replace(beat=int((now - start) / BEAT), cheer=cheer)
        return Frame()

    def _cast(self, change: Change, places: dict[str, tuple[int, ...]], now: float) -> None:
        hand = change.after.hand
        cocked = tuple(s for s in places if s in hand.cups and hand.dice[hand.cups[s][0]].cocked)
        steps = [(_SHAKE, Frame(shaking=places))]
        if cocked:
            again = {seat: places[seat] for seat in cocked}
            steps.append((_COCKED, Frame(shaking=again, cocked=cocked)))
        self._play(now, *steps)

    def _play(self, now: float, *steps: tuple[float, Frame]) -> None:
        self._cues, self.started = [], now
        for seconds, frame in steps:
            self._cues.append((now, now + seconds, frame))
            now += seconds


def _reveal(before: AnyGame, game: AnyGame) -> list[tuple[float, Frame]]:
    state = Reveal(before, (), 0, verdict=False, leaving=None)
    steps, lit = [(_BREATH, state)], counting(game)
    for seat in lifting_order(game):
        state = state._replace(lifted=(*state.lifted, seat))
        steps += [(_LIFT, state._replace(rising=0)), (_COUNT, state)]
        for _ in (die for die in lit if die[0] == seat):
            state = state._replace(counted=state.counted + 1)
            steps.append((_COUNT, state))
    steps.append((_COUNT, state))
    # The next cast does not wait for us, and the verdict needs time to be read.
    allowed = 5 if game.over else game.rules.pause * 0.55
    haste = min(allowed / sum(seconds for seconds, _ in steps), 1)
    steps = [(seconds * haste, each) for seconds, each in steps]
    state = state._replace(verdict=True)
    steps.append((_LEAVE, state._replace(leaving=0)))
    if game.over:
        steps.append((_LINGER, state))
    return [(seconds, Frame(reveal=each)) for seconds, each in steps]
