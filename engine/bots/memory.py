"""What `hard` remembers of its rivals for the evening, and when that lets it leave safe play.

With two seats, safe play is worth a known par to each. A hand that is played to the rival's habits
instead is staked on credit: it adds what it wins beyond par, and pays what it falls short. Shown
hands are the only other source of credit, so a rival who beats the reading gains no more than
those allow.
"""

from collections import defaultdict

from ..game import Game
from ..games.knockout import Knockout
from .habits import Habits, sightings

# A hand is worth 1 if won and -1 if lost.
EARLY_HANDS, EARLY_CREDIT, LATER_CREDIT = 40, 0.3, 0.02  # for each hand shown
_STAKE = 2  # the most that one hand can fall short
_MOST_CREDIT = 30  # so that a rival who changes its ways cannot win back the whole evening


class _Rival:
    def __init__(self) -> None:
        self.habits, self.shown, self.credit = Habits(), 0, 0.0


class Memory:
    def __init__(self) -> None:
        # By game and name, since people play each game differently.
        self._rivals: defaultdict[tuple[str, str], _Rival] = defaultdict(_Rival)
        self._staked: dict[str, tuple[int, _Rival, float]] = {}  # by seat: hand, rival and par

    def habits(self, game: Game, seat: str) -> list[float]:
        return self._rivals[game.key, seat].habits.features()

    def departs(self, game: Game, seat: str, rival: str, par: float) -> bool:
        """Whether a seat plays this hand to its one rival's habits. If so, the hand is staked."""
        known = self._rivals[game.key, rival]
        self._staked.pop(seat, None)
        if known.credit >= _STAKE:
            self._staked[seat] = game.hand, known, par
        return seat in self._staked

    def observe(self, game: Game) -> None:
        outcome = game.outcome
        assert outcome
        for seat, (hand, rival, par) in self._staked.items():
            if hand == game.hand and outcome.winner:
                rival.credit += (1 if outcome.winner == seat else -1) - par
        self._staked.clear()
        if not outcome.shown:
            return
        # Where no habits are measured, later hands tell it nothing new to stake on.
        later = LATER_CREDIT if isinstance(game, Knockout) else 0
        for seat in dict.fromkeys(played.seat for played in game.history):
            rival = self._rivals[game.key, seat]
            rival.shown += 1
            earned = EARLY_CREDIT if rival.shown <= EARLY_HANDS else later
            rival.credit = min(rival.credit + earned, _MOST_CREDIT)
            for habit, value in sightings(game, seat):
                rival.habits.note(habit, value)
