"""What the big screen shows of the crowd's game, in which onlookers guess truth or bluff."""

from msgspec import Struct

from ..table.state import Count


class Split(Struct, frozen=True):
    """How many people guessed each way on a bid that was called."""

    hand: Count  # `Table.hand.number`
    truth: Count
    bluff: Count


class Guesser(Struct, frozen=True):
    name: str
    right: Count
    guesses: Count


class CrowdScores(Struct, frozen=True):
    splits: dict[str, Split] = {}  # by table id, for its latest call
    best: tuple[Guesser, ...] = ()  # best first
