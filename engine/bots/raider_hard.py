"""`hard` at Raider Dice: a solved strategy in the endgames, and a trained network before them."""

from random import Random

from ..game import Sight
from ..games.raider import Raider
from ..moves import FACES, Bid, Call, Faces, Move
from .bets import lead, with_bet
from .chances import held, reach, sides
from .endgames import endgame_of, solved_policy
from .network import draw, trained
from .raider_reading import Reading

# The network scores COUNTS bids on each face, from the lowest legal one or from BELOW under the
# expected count, and then the call. Faces are in a set order, so that one lesson serves them all.
COUNTS, BELOW = 5, 3
CALL = 6 * COUNTS
_EDGE = 0.15  # it expects to win more than its share of the dice suggests


def hard(game: Raider, sight: Sight, rng: Random) -> Move:
    # The bet ignores the cup. Otherwise it would give away what the mixed bids hide.
    move = draw(policy(game, sight), rng)
    return with_bet(game, sight.seat, move, lead(game, sight.seat) + _EDGE)


def policy(game: Raider, sight: Sight) -> dict[Move, float]:
    """The chance of each move."""
    if not sight.cup:
        return {Reading(game, sight).best(): 1.0}
    if endgame := endgame_of(game):
        return solved_policy(endgame, game, sight.cup)
    return trained("raider").policy(*view(game, sight.seat, sight.cup))


def view(game: Raider, seat: str, cup: Faces) -> tuple[list[float], dict[int, Move]]:
    """The network's inputs and its legal outputs. training/raider_tables.py builds the same."""
    wild, total = game.rules.wild_ones, game.dice_in_play
    unseen, after = total - len(cup), game.right_of(seat, game.playing)
    bids = [(p.seat, p.move) for p in game.history if isinstance(p.move, Bid)]
    named: dict[int, list[str]] = {face: [] for face in FACES}
    turned_to: dict[int, set[str]] = {face: set() for face in FACES}
    highest = dict.fromkeys(FACES, 0)
    count = face = jump = 0
    followed = False
    for bidder, bid in bids:
        jump, followed = bid.count - count - (bid.face <= face or not count), bid.face == face
        count, face = bid.count, bid.face
        named[face].append(bidder)
        if not followed:
            turned_to[face].add(bidder)
        if bidder != seat:
            highest[face] = count
    may_echo = game.rules.echo and bool(bids) and bids[0][0] == seat
    mine = {f: held(cup, f, wild) for f in FACES}

    features: list[float] = []
    moves: dict[int, Move] = {CALL: Call()} if bids else {}
    for slot, f in enumerate(sorted(FACES, key=lambda f: (f == face, mine[f], f), reverse=True)):
        hits = sides(f, wild)
        each = hits / 6
        lowest = max(1, count + (f < face or (f == face and not may_echo)))
        start = max(lowest, mine[f] + unseen * hits // 6 - BELOW)
        for step in range(COUNTS):
            features.append(reach(start + step - mine[f], (unseen, each)))
            if start + step <= total:
                moves[slot * COUNTS + step] = Bid(start + step, f)
        features += [
            reach(start, (total, each)),
            reach(start + 2, (total, each)),
            mine[f] / 3,
            min(start - lowest, 4) / 4,
            f > face,
            wild and f == 1,
            f / 6,
            min(named[f].count(game.bidder or ""), 3) / 2,
            game.bidder in turned_to[f],
            after in named[f],
            seat in named[f],
            sum(game.cup_size(s) for s in set(named[f]) if s != seat) / 12,
            sum(game.cup_size(s) for s in turned_to[f] if s != seat) / 8,
            1 - reach(highest[f], (total, each)),
        ]

    each, short = sides(face or 1, wild) / 6, count - mine.get(face, 0)
    seats, bidder_dice = len(game.playing), game.cup_size(game.bidder or "")
    features += [
        *(reach(short - granted, (unseen, each)) for granted in range(3)),
        reach(count, (total, each)),
        *(short <= most for most in range(4)),
        *(len(bids) == made for made in range(4)),
        min(len(bids), 16) / 8,
        min(max(jump, 0), 3) / 2,
        followed,
        seats == 2,
        seats == 3,
        seats / 8,
        len(cup) / 6,
        1 / len(cup),
        unseen / 24,
        1 / unseen,
        bidder_dice / 6,
        game.cup_size(after) / 6,
        wild,
        game.rules.echo,
        may_echo,
    ]
    return features, moves
