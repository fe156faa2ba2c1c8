"""Near-equilibrium play of a two-seat hand of Raider Dice or Dudo, with any number of dice."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from ..games.dudo import Dudo, lowest_over
from ..games.knockout import CLOSED, Knockout
from ..moves import FACES, Bid, Call, Faces, Move
from .chances import held, reaches, sides
from .cups import shares_of
from .network import shares
from .stored import CALL, load

Kind = Literal["plain", "wild", "dudo"]  # the first two are Raider Dice
_IDLE = 0.75  # an opening bid that is this likely to be true says next to nothing


class Solution(Struct, frozen=True):
    """`moves` has each history of bids, as rungs, after which the solver let a seat raise.

    Its value is a move, a rung or CALL, for each of that seat's shares that bids its way there.
    """

    value: float  # to the opener, from -1 to 1
    moves: dict[bytes, bytes]


class HeadsUp(NamedTuple):
    dice: tuple[int, int]  # the opener's first
    kind: Kind = "plain"

    @property
    def dudo(self) -> bool:
        return self.kind == "dudo"

    @property
    def wild(self) -> bool:
        return self.kind != "plain"

    @property
    def name(self) -> str:
        return "heads-up-{}-{}v{}".format(self.kind, *self.dice)

    @property
    def thorough(self) -> bool:
        """Whether each seat is solved apart, against a rival who may always raise.

        Wild aces draw the bidding out past the tree's edges. It takes three times as long, so it
        is done for the hands of a game with the usual five dice.
        """
        return self.wild and max(self.dice) <= 5

    @property
    def floor(self) -> int:
        """The lowest count that it opens on. Starting lower mostly draws the bidding out."""
        if sum(self.dice) <= 5:  # with so few, to hand over the lead is worth too much
            return 1
        chances = reaches(sum(self.dice), sides(2, self.wild))
        return next(count for count in range(1, CLOSED) if chances[count] < _IDLE)

    def lowest(self, count: int, face: int) -> list[int]:
        """For each face, the lowest count that follows a bid, or that opens if the count is 0."""
        if not count:
            return [CLOSED if self.dudo and f == 1 else self.floor for f in FACES]
        return lowest_over(Bid(count, face)) if self.dudo else [count + (f <= face) for f in FACES]

    def solution(self) -> Solution:
        return _solution(self.name)


@lru_cache(maxsize=48)
def _solution(name: str) -> Solution:
    return load(name, Solution)


# Hands of three dice or fewer are in endgames.py.
HANDS = tuple(
    HeadsUp((one, other), kind)
    for kind in get_args(Kind)
    for one, other in product(FACES, repeat=2)
    if one + other > 3
)


def rung(count: int, face: int) -> int:
    return 6 * (count - 1) + face - 1


def heads_up_of(game: Knockout) -> HeadsUp | None:
    dudo = isinstance(game, Dudo)
    if len(game.cups) != 2 or game.dice_in_play <= 3 or (dudo and not game.wild):
        return None
    opener = game.history[0].seat if game.history else game.turn
    assert opener
    kind: Kind = "dudo" if dudo else "wild" if game.wild else "plain"
    return HeadsUp((game.cups[opener], game.dice_in_play - game.cups[opener]), kind)


def safe_policy(hand: HeadsUp, game: Knockout, cup: Faces) -> dict[Move, float] | None:
    """The chance of each move, or None once the bidding has left the solved tree."""
    bids = [played.move for played in game.history if isinstance(played.move, Bid)]
    if bids and bids[0].count < hand.floor:  # an idle opening passes the lead
        hand, bids = hand._replace(dice=hand.dice[::-1]), bids[1:]
    history = bytes(rung(bid.count, bid.face) for bid in bids)
    moves = hand.solution().moves
    span = shares_of(len(cup))[tuple(sorted(cup))]
    start, stop = span.start, span.stop
    for made in range(len(history) % 2, len(history), 2):  # its own bids
        then = moves.get(history[:made], b"")
        start, stop = then.count(history[made], 0, start), then.count(history[made], 0, stop)
    past_a_leaf = not hand.thorough and history[:-1] not in moves
    if start == stop or past_a_leaf or len(set(history)) < len(history):
        return None
    if history not in moves:  # the solver took this bid to be called
        proved = held(cup, bids[-1].face, hand.wild) >= bids[-1].count
        return None if proved else {Call(): 1.0}
    chosen = Counter(moves[history][start:stop])
    return shares({Call() if r == CALL else Bid(1 + r // 6, 1 + r % 6): chosen[r] for r in chosen})
