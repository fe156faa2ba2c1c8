"""A rival's habits at Raider Dice and Dudo, measured on the hands that it has shown."""

from collections.abc import Iterator, Sequence

from ..game import Game
from ..games.dudo import Dudo, lowest_over
from ..games.knockout import CLOSED, Knockout
from ..moves import FACES, Bid, Call, Faces
from .chances import held, reach, sides

# "Odds" are always the rival's own: the chance of a bid, given its cup.
ODDS_BANDS = (0.12, 0.27, 0.42, 0.57, 0.77)
CORNERED, EASY_RAISE = 0.35, 0.6  # limits on the odds of its likeliest raise
# What each habit is taken to be until it has been seen.
USUAL = (
    *(0.9, 0.7, 0.5, 0.3, 0.15, 0.05),  # calls, in each band of the standing bid's odds
    *(0.7, 0.3),  # calls when cornered, and when it has an easy raise
    *(0.6, 0.75, 0.15),  # openings: on its best face, their odds, and on a face that it is short of
    *(0.6, 0.6, 0.15, 0.35),  # raises: the likeliest, their odds, jumps, and on the same face
    0.25,  # changes of face to one that it is short of
)
_OPENINGS, _RAISES = 8, 11  # where each group starts
DOUBT = 4  # a habit seen this often counts half
MEMORY = 150  # older sightings fade, so that a rival who changes is followed
GAIN = 3


class Habits:
    def __init__(self) -> None:
        self._sums, self._seen = [0.0] * len(USUAL), [0.0] * len(USUAL)

    def note(self, habit: int, value: float) -> None:
        seen = self._seen[habit] + 1
        kept = min(1, MEMORY / seen)
        self._sums[habit] = (self._sums[habit] + value - USUAL[habit]) * kept
        self._seen[habit] = seen * kept

    def features(self) -> list[float]:
        """How far each habit is from the usual, then how much has been seen. All 0 at first."""
        seen = sum(self._seen)
        leanings = [GAIN * s / (n + DOUBT) for s, n in zip(self._sums, self._seen, strict=True)]
        return [*leanings, seen / (seen + MEMORY)]


def sightings(game: Game, seat: str) -> Iterator[tuple[int, float]]:
    """The `measures` of the hand just ended, if the seat's whole cup was shown to the table."""
    cup = game.outcome.shown.get(seat) if game.outcome and game.outcome.shown else None
    if isinstance(game, Knockout) and cup and all(face in FACES for face in cup):
        yield from measures(game, seat, cup)


def measures(game: Knockout, seat: str, cup: Faces) -> Iterator[tuple[int, float]]:
    """Each habit that a seat showed in the hand just ended, with its value."""
    dudo = isinstance(game, Dudo)
    if dudo and not game.wild:
        return  # a palifico hand leaves no choice of face
    mine = [held(cup, face, game.wild) for face in FACES]
    hits = [sides(face, game.wild) for face in FACES]
    unseen, standing = sum(game.cups.values()) - len(cup), None
    for played in game.history:
        move = played.move
        if played.seat == seat and (isinstance(move, Bid) or (standing and move == Call())):
            if dudo:
                lowest = lowest_over(standing)
            else:
                lowest = [standing.count + (f <= standing.face) if standing else 1 for f in FACES]
            bid = move if isinstance(move, Bid) else None
            yield from _measure(bid, standing, lowest, mine, hits, len(cup), unseen)
        standing = move if isinstance(move, Bid) else standing


def _measure(
    bid: Bid | None,
    standing: Bid | None,
    lowest: Sequence[int],
    mine: Sequence[int],
    hits: Sequence[int],
    dice: int,
    unseen: int,
) -> Iterator[tuple[int, float]]:
    """One move, which is a call if there is no bid. training/dice_tables.py measures the same."""

    def odds(count: int, face: int) -> float:
        return reach(count - mine[face - 1], (unseen, hits[face - 1] / 6))

    raises = [odds(count, face) for face, count in enumerate(lowest, 1)]
    best = max(raises)
    if standing and standing.count > mine[standing.face - 1]:
        doubted = odds(standing.count, standing.face)
        band = sum(doubted > edge for edge in ODDS_BANDS)
        yield band, bid is None
        if best < CORNERED:
            yield len(ODDS_BANDS) + 1, bid is None
        if best > EASY_RAISE and band < 4:
            yield len(ODDS_BANDS) + 2, bid is None
    if bid is None:
        return
    at, own = bid.face - 1, odds(bid.count, bid.face)
    surplus = [6 * mine[f] - dice * hits[f] if lowest[f] < CLOSED else -CLOSED for f in range(6)]
    if standing is None:
        yield from enumerate((surplus[at] == max(surplus), own, surplus[at] < 0), _OPENINGS)
        return
    follows = bid.face == standing.face
    yield from enumerate((raises[at] > best - 0.01, own, bid.count > lowest[at], follows), _RAISES)
    if not follows:
        yield len(USUAL) - 1, surplus[at] < 0
