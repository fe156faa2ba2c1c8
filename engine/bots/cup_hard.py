"""`hard` at Pass the Cup: solved play for two seats, and a network that calls, rerolls and bids."""

from ..game import Sight
from ..games.cup import Cup
from ..moves import FACES, UNKNOWN, Bid, Call, Faces, Move, Reroll, Take
from .chances import held, reach, sides
from .cup_heads_up import cup_heads_up_of, safe_policy
from .cup_reading import CupReading, remembered, reroll_for, untouched
from .mind import Mind
from .network import draw, trained

# The network's outputs: 36 bids, face by face; 6 rerolls that keep a face; 6 that keep a face and
# one die more, as a bluff; the call; and going on, which is to take, to let pass or not to reroll.
KEEP, KEEP_MORE, CALL, GO_ON = 36, 42, 48, 49
RECALLED = 3  # the bids that it looks back on


def hard(game: Cup, sight: Sight, mind: Mind) -> Move | None:
    rng, holding = mind.rng, game.phase == "holding"
    if holding and not sight.cup:
        return CupReading(game, sight).best()
    if solved := cup_heads_up_of(game):
        par = solved.turn(0).value if sight.seat == game.dealer else -solved.turn(0).value
        departs = mind.memory.departs(
            game, sight.seat, game.right_of(sight.seat, game.playing), par
        )
        if not departs and (policy := safe_policy(solved, game, sight)):
            return draw(policy, rng)
    network = trained("cup")
    may_reroll = holding and Reroll() in game.legal_moves(sight.seat)
    move = draw(network.policy(*view(game, sight, may_reroll)), rng)
    if may_reroll and move is None:
        return draw(network.policy(*view(game, sight, may_reroll=False)), rng)
    return move


def _moves(game: Cup, seat: str, cup: Faces, may_reroll: bool) -> dict[int, Move | None]:
    legal = game.legal_moves(seat)
    if game.phase == "offered":
        if seat != game.turn:
            return {CALL: Call(), GO_ON: None}
        return {CALL if move == Call() else GO_ON: move for move in legal}
    if not may_reroll:
        return {6 * bid.face + bid.count - 7: bid for bid in legal if isinstance(bid, Bid)}
    moves: dict[int, Move | None] = {GO_ON: None}
    for face in FACES:
        if places := reroll_for(cup, face, game.rules.wild_ones):
            moves[KEEP + face - 1] = Reroll(places)
        if len(places) > 1:
            spare = max(places, key=lambda at: cup[at - 1])
            moves[KEEP_MORE + face - 1] = Reroll(tuple(at for at in places if at != spare))
    return moves


def view(game: Cup, sight: Sight, may_reroll: bool) -> tuple[list[float], dict[int, Move | None]]:
    """The network's inputs and its legal outputs. training/cup_tables.py builds the same."""
    seat, dice, wild = sight.seat, game.rules.dice, game.rules.wild_ones
    cup, holding = remembered(game, sight), game.phase == "holding"
    unseen = cup.count(UNKNOWN)
    turns = [(0, 0, 0)] * RECALLED  # count, face and dice rerolled, latest first
    rolled = 0
    for played in game.history:
        if isinstance(played.move, Reroll):
            rolled = len(played.move.places)
        elif isinstance(played.move, Bid):
            turns, rolled = [(played.move.count, played.move.face, rolled), *turns[:-1]], 0
    count, face, _ = turns[0]
    known_to_next = untouched(game, game.right_of(seat, game.playing)) if holding else set()
    exposed = tuple(cup[at - 1] for at in known_to_next)

    features: list[float] = []
    for f in FACES:
        have, each = held(cup, f, wild), sides(f, wild) / 6
        lowest = 7 if f < face else count + 1 if f == face else 1
        features += [reach(n - have, (unseen, each)) for n in range(1, 7)]
        features += [
            reach(lowest - have, (unseen, each)),
            reach(lowest - have, (dice - have, each)),
            held(exposed, f, wild) / 2,
            *(f == turn[1] for turn in turns),
        ]

    short = count - held(cup, face, wild) if count else 0
    each, seats = sides(face or 1, wild) / 6, len(game.playing)
    kept_unseen = sum(d == UNKNOWN and at not in game.rerolled for at, d in enumerate(cup, 1))
    assert game.holder
    distance = (game.playing.index(seat) - game.playing.index(game.holder)) % seats
    features += [
        *(count == n for n in range(7)),
        *(len(game.rerolled) == n for n in range(7)),
        *(reach(short - granted, (unseen, each)) for granted in range(3)),
        reach(short - kept_unseen, (len(game.rerolled), each)),
        *(short <= most for most in range(3)),
        *(turn[0] / 3 for turn in turns),
        *((dice - turn[2]) / 3 if turn[2] else 0 for turn in turns),
        *(turn[1] == face for turn in turns[1:]),
        unseen / 3,
        kept_unseen / 3,
        len(exposed) / 3,
        holding,
        may_reroll,
        distance == 1,
        distance == 2,
        distance / 4,
        seats == 2,
        seats == 3,
        seats / 8,
        dice / 3,
        dice <= 2,
        wild,
        3 * game.price(seat, Take()) / max(game.pot, 1),
        min(game.rules.rake, 50) / 50,
    ]
    return features, _moves(game, seat, cup, may_reroll)
