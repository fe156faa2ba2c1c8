"""A bot for an evening: it moves, learns from the hands that are shown, and talks."""

from random import Random

from ..errors import BadSetting, IllegalMove, suggest
from ..events import NeedMove
from ..game import Game, Sight
from ..moves import FACES, Bid, Faces, Move
from ..text import clean, keyword
from .characters import character_of, remark
from .levels import LEVELS, Level
from .mind import Mind


class Bot:
    """Plays any game. The same seed, given the same positions, makes the same moves."""

    def __init__(self, level: str = "hard", seed: int | None = None) -> None:
        named = [each for each in LEVELS if each == keyword(str(level))]
        if not named:
            typed = clean(str(level), 40)
            raise BadSetting(f'There is no level "{typed}": {suggest(typed, LEVELS)}')
        self.level: Level = named[0]
        self._mind = Mind(Random(seed))
        # A move's draws depend on the cup, so talk has its own.
        self._talk = Random(self._mind.rng.getrandbits(64))
        self._bid_with: dict[str, tuple[int, Faces]] = {}  # by seat: the hand, and the cup
        self._observed: Game | None = None
        self._heard: dict[str, object] = {}

    def move(
        self, game: Game, seat: str, cup: Faces | None, passed: Faces | None = None
    ) -> Move | None:
        """Its move, or None to let a bid pass out of turn.

        `passed` is the cup as the seat last handed it on, if this bot did not make that bid.
        """
        need = game.need
        if not isinstance(need, NeedMove):
            raise IllegalMove("Nobody has a move now: ask when the game is waiting for one.")
        if seat not in game.seats:
            raise IllegalMove(f"{clean(seat, 40)} has no seat in this game: name one that has.")
        if seat != need.seat and not game.legal_moves(seat):
            return None
        size = game.cup_size(seat)
        cup = tuple(cup) if cup and size else None
        for dice, wanted in ((cup, size), (passed, max(map(game.cup_size, game.seats)))):
            if dice and (len(dice) != wanted or not all(face in FACES for face in dice)):
                raise IllegalMove(f"{seat}'s cup needs {wanted} faces from 1 to 6.")
        hand, bid_with = self._bid_with.get(seat, (0, None))
        sight = Sight(game, seat, cup, passed or (bid_with if hand == game.hand else None))
        self._mind.character = character_of(seat)
        move = _decide(self.level, sight, self._mind)
        if cup and isinstance(move, Bid):
            self._bid_with[seat] = game.hand, cup
        return move

    def observe(self, game: Game) -> None:
        """Learn from a hand that has just ended. Any other position, or a repeat, is ignored."""
        last, self._observed = self._observed, game
        if not game.outcome or (last and _moment(last) == _moment(game)):
            return
        self._bid_with.clear()
        if self.level == "hard":
            self._mind.memory.observe(game)

    def talk(self, game: Game, seat: str) -> str | None:
        """Now and then, a remark on the latest move or result. It is never shown a cup."""
        if not game.rules.bot_talk or self._heard.get(seat) == _moment(game):
            return None
        self._heard[seat] = _moment(game)
        return remark(game, seat, self._talk)


def _moment(game: Game) -> object:
    return game.hand, game.history, game.outcome


def _decide(level: Level, sight: Sight, mind: Mind) -> Move | None:
    # Imported on first use, because this package is on the app's start-up path.
    from .policies import policy_of

    return policy_of(sight.game).players[level](sight.game, sight, mind)


def choose(level: Level, sight: Sight, rng: Random) -> Move | None:
    """The move of a bot with no character and no memory, for a seat that has one."""
    return _decide(level, sight, Mind(rng))


def thinking_time(sight: Sight, rng: Random) -> float:
    """Seconds to wait before moving. The cup does not count, so it is no tell."""
    game, need = sight.game, sight.game.need
    mid_turn = bool(game.history) and game.history[-1].seat == sight.seat
    seconds = rng.triangular(0.7, 1.6, 0.9) if mid_turn else rng.triangular(0.7, 2.5, 1.2)
    if isinstance(need, NeedMove) and sight.seat != need.seat and need.window:
        seconds = min(seconds, 0.8 * need.window)  # C12: before the cup can be taken
    return min(seconds, game.rules.clock / 2) if game.rules.clock else seconds
