"""What the network is shown of a hand of Raider Dice or Dudo, as in training/dice_tables.py."""

from ..games.dudo import Dudo, lowest_over
from ..games.knockout import Knockout
from ..games.raider import Raider
from ..moves import FACES, Bid, Call, Calza, Faces, Move
from .chances import held, reaches, sides

# The network scores COUNTS bids on each face, from the lowest legal one or from BELOW under the
# expected count, and then the call and calza. Faces are sorted, so one lesson serves them all.
COUNTS, BELOW = 5, 3
CALL, CALZA = 6 * COUNTS, 6 * COUNTS + 1
_NO_BID = Bid(0, 0)


def _jump(game: Knockout, before: Bid, bid: Bid, echoes: bool) -> int:
    """How far a bid's count was above the lowest that its face allowed."""
    if not before.count:
        return max(bid.count - 1, 0)
    if isinstance(game, Dudo) and game.wild:
        return bid.count - lowest_over(before)[bid.face - 1]
    return bid.count - before.count - (bid.face < before.face + (not echoes))


def view(game: Knockout, seat: str, cup: Faces) -> tuple[list[float], dict[int, Move]]:
    """The network's inputs, but for the rivals' habits, and its legal outputs."""
    wild, total, dice = game.wild, game.dice_in_play, len(cup)
    unseen, after = total - dice, game.right_of(seat, game.playing)
    made = [(p.seat, p.move) for p in game.history if isinstance(p.move, Bid)]
    named: dict[int, list[str]] = {face: [] for face in FACES}
    turned_to: dict[int, set[str]] = {face: set() for face in FACES}
    highest = dict.fromkeys(FACES, 0)
    before = bid = _NO_BID
    for bidder, next_bid in made:
        before, bid = bid, next_bid
        named[bid.face].append(bidder)
        if bid.face != before.face:
            turned_to[bid.face].add(bidder)
        if bidder != seat:
            highest[bid.face] = bid.count
    count, face, lowest_counts = bid.count, bid.face, game.lowest_counts(seat)
    mine = {f: held(cup, f, wild) for f in FACES}
    order = sorted(FACES, key=lambda f: (f == face, mine[f], f), reverse=True)

    by_face = []
    moves: dict[int, Move] = {CALL: Call()} if made else {}
    for slot, f in enumerate(order):
        hits, lowest = sides(f, wild), lowest_counts[f - 1]
        start = max(lowest, mine[f] + unseen * hits // 6 - BELOW)
        for step in range(min(COUNTS, total + 1 - start)):
            moves[slot * COUNTS + step] = Bid(start + step, f)
        given_cup, public = reaches(unseen, hits), reaches(total, hits)
        by_face.append(
            [
                *(given_cup[start + step - mine[f]] for step in range(COUNTS)),
                public[start],
                public[start + 1],
                mine[f] / 3,
                min(start - lowest, 4) / 4,
                f > face,
                wild and f == 1,
                f / 6,
                f == before.face,
                min(named[f].count(game.bidder or ""), 3) / 2,
                game.bidder in turned_to[f],
                after in named[f],
                seat in named[f],
                sum([game.cup_size(s) for s in set(named[f]) if s != seat]) / 12,
                sum([game.cup_size(s) for s in turned_to[f] if s != seat]) / 8,
                1 - public[highest[f]],
            ]
        )

    hits, short = sides(order[0], wild), count - mine.get(face, 0)
    seats, after_dice = len(game.playing), game.cup_size(after)
    echo = isinstance(game, Raider) and game.rules.echo
    calza = isinstance(game, Dudo) and game.may_calza(seat)
    if calza:
        moves[CALZA] = Calza()
    jump = _jump(game, before, bid, echo and bool(made) and made[0][0] == game.bidder)
    return [
        *(value for feature in zip(*by_face, strict=True) for value in feature),
        *(reaches(unseen, hits)[short - granted] if made else 0 for granted in range(-1, 3)),
        reaches(total, hits)[count],
        1 - reaches(total, sides(before.face or 1, wild))[before.count],
        *(short <= most for most in range(4)),
        *(len(made) == n for n in range(4)),
        *(value == n for value in (count, face, dice, after_dice) for n in FACES),
        min(len(made), 16) / 8,
        min(jump, 3) / 2,
        seats == 2,
        seats == 3,
        seats / 8,
        dice / 6,
        unseen / 24,
        1 / unseen,
        game.cup_size(game.bidder or "") / 6,
        wild,
        echo,
        isinstance(game, Raider) and game.may_echo(seat),
        isinstance(game, Dudo),
        isinstance(game, Dudo) and game.palifico,
        calza,
        calza and dice < game.rules.dice,
    ], moves
