"""What the big screen shows of the crowd's game, in which onlookers guess truth or bluff."""

from msgspec import Struct


class Split(Struct, frozen=True):
    """How many people guessed each way on a bid that was called."""

    hand: int  # `Table.hand.number`
    truth: int
    bluff: int


class Guesser(Struct, frozen=True):
    name: str
    right: int
    guesses: int


class CrowdScores(Struct, frozen=True):
    splits: dict[str, Split] = {}  # by table id, for its latest call
    best: tuple[Guesser, ...] = ()  # best first
