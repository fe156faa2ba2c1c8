"""How an evening ends: the ranking over every game (N4), and awards read from the games."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec import Struct

from . import points
from .game import Game, Outcome
from .moves import Bid, Claim, Reroll
from .odds import count_matching
from .text import counted

_Who = TypeVar("_Who")
_Scores = dict[str, tuple[int, str]]  # by name: the merit, and its figure in words


class Feats(Struct, frozen=True, array_like=True):
    """What one person did, in one game or in many."""

    calls: int = 0
    right_calls: int = 0
    true_when_called: int = 0  # bids
    bluff: tuple[int, int, int] = (0, 0, 0)  # the wildest uncalled bid: dice short, count, face
    comeback: int = 0  # the most dice that they faced with one, in a game that they won

    def __add__(self, other: "Feats") -> "Feats":
        return Feats(
            self.calls + other.calls,
            self.right_calls + other.right_calls,
            self.true_when_called + other.true_when_called,
            max(self.bluff, other.bluff),
            max(self.comeback, other.comeback),
        )


class NightTally(Struct, frozen=True, array_like=True):
    """N4: one person's results."""

    points: int = 0
    wins: int = 0
    games: int = 0

    def __add__(self, other: "NightTally") -> "NightTally":
        return NightTally(
            self.points + other.points, self.wins + other.wins, self.games + other.games
        )

    def __neg__(self) -> "NightTally":
        return NightTally(-self.points, -self.wins, -self.games)

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.wins, -self.games


class Award(NamedTuple):
    title: str
    names: tuple[str, ...]
    figure: str


def tallies_of(places: Mapping[_Who, int]) -> dict[_Who, NightTally]:
    """N4, for one game: a point for each rival with a worse place."""
    return {
        who: NightTally(sum(other > place for other in places.values()), int(place == 1), 1)
        for who, place in places.items()
    }


def ranked(tallies: Mapping[_Who, NightTally]) -> dict[_Who, int]:
    """N4: everyone's place, best first."""
    return points.ranked({who: tally.merit for who, tally in tallies.items()})


def winners(tallies: Mapping[_Who, NightTally]) -> list[_Who]:
    """Nobody wins an evening at which nobody beat anyone."""
    return [who for who, place in ranked(tallies).items() if place == 1 and tallies[who].points]


def feats_in(positions: Iterable[Game]) -> dict[str, Feats]:
    """By seat, from every position of one game in order."""
    feats: defaultdict[str, Feats] = defaultdict(Feats)
    faced: defaultdict[str, int] = defaultdict(int)
    won: tuple[str, ...] = ()
    for before, game in pairwise(positions):
        if game.outcome and not before.outcome:
            for seat, feat in feats_of_hand(before, game.outcome):
                feats[seat] += feat
            for seat, dice in outnumbered(game).items():
                faced[seat] = max(faced[seat], dice)
        won = game.winners
    for seat in (each for each in won if faced[each]):
        feats[seat] += Feats(comeback=faced[seat])
    return dict(feats)


def outnumbered(game: Game) -> dict[str, int]:
    """The dice that face each seat which has one left, if a rival has more."""
    dice = {seat: game.dice_left(seat) for seat in game.seats}
    return {s: sum(dice.values()) - 1 for s in dice if dice[s] == 1 < max(dice.values())}


def awards(
    feats: Mapping[str, Feats], guessers: Iterable[tuple[str, int, int]] = ()
) -> list[Award]:
    """Those that anyone has earned. A guesser is a name, how often right, and how many guesses."""

    def best(merit: Callable[[Feats], int], figure: Callable[[Feats], str]) -> _Scores:
        return {name: (merit(each), figure(each)) for name, each in feats.items()}

    def sharpness(right: int, tries: int) -> int:
        """Right less wrong, and then the number right. 0 for someone who never was."""
        return right and (2 * right - tries + 10**6) * 10**6 + right

    contests = {
        "Best bluff": best(
            lambda f: (f.bluff[0] * 100 + f.bluff[1]) * 10 + f.bluff[2], _bluff_text
        ),
        "Sharpest caller": best(
            lambda f: sharpness(f.right_calls, f.calls),
            lambda f: f"right in {f.right_calls} of {counted(f.calls, 'call')}",
        ),
        "Most wrongly doubted": best(
            lambda f: f.true_when_called,
            lambda f: f"called on {counted(f.true_when_called, 'true bid')}",
        ),
        "Best comeback": best(
            lambda f: f.comeback, lambda f: f"won from one die against {f.comeback}"
        ),
        "Best guesser": {
            name: (sharpness(right, tries), f"right {right} of {counted(tries, 'time')}")
            for name, right, tries in guessers
        },
    }
    tops = {title: max(scores.values(), default=(0, "")) for title, scores in contests.items()}
    return [
        Award(title, tuple(name for name, score in contests[title].items() if score == top), top[1])
        for title, top in tops.items()
        if top[0]
    ]


def _bluff_text(feats: Feats) -> str:
    short, count, face = feats.bluff
    found = count - short or "none"
    return f"got away with {Bid(count, face).words}, with {found} there" if short else ""


def feats_of_hand(game: Game, outcome: Outcome) -> Iterator[tuple[str, Feats]]:
    """`game` is the position as the cups were lifted. Tables' stored logs depend on the result."""
    if outcome.true is None or not game.caller or not game.bidder:
        return
    yield game.caller, Feats(calls=1, right_calls=int(outcome.true == (outcome.how == "calza")))
    if outcome.how == "call" and outcome.true:
        yield game.bidder, Feats(true_when_called=1)
    faces = tuple(face for cup in outcome.shown.values() for face in cup)
    called = True  # the last bid was, so it fooled nobody
    for played in () if outcome.missing else reversed(game.history):
        move = played.move
        if isinstance(move, Reroll):  # earlier bids were about other dice
            return
        if isinstance(move, Bid) and not called:
            found = count_matching(faces, move.face, game.wild)
            if move.count > found:
                yield played.seat, Feats(bluff=(move.count - found, move.count, move.face))
        called = called and not isinstance(move, Claim)
