"""Rivals that learn, kept for measuring. No bot is trained or tuned against them.

They share no code with the bots. Each is told the position and its own cup, and then how the hand
ended. `exploring` falls from 1 to 0 over its practice, and at 0 it stops learning.
"""

from collections import defaultdict
from math import exp

from raider_tui.engine import Bid, Call, Cup, Reroll, Take
from raider_tui.engine.odds import count_matching, matches

_RAISES, _OPENINGS = 11, 24  # the lowest bids, which are those that it weighs


def _bids(game):
    return [played.move for played in game.history if isinstance(played.move, Bid)]


def _held(game, cup):
    return [0, *(count_matching(cup, face, game.wild) for face in range(1, 7))]


def _dice_moves(sight):
    game = sight.game
    bids = [move for move in game.legal_moves(sight.seat) if isinstance(move, Bid)]
    return [*bids[:_RAISES], Call()] if game.bid else bids[:_OPENINGS]


def _dice_choices(sight):
    game, held, dice = sight.game, _held(sight.game, sight.cup), len(sight.cup)
    bid, bids = game.bid, _bids(game)
    follows = len(bids) > 1 and bids[-2].face == bid.face
    return {
        move: (dice, bid, held[bid.face], follows, len(bids) == 1)
        if move == Call()
        else (dice, bid, move, held[move.face])
        for move in _dice_moves(sight)
    }


def _cup_choices(sight):
    game, bid = sight.game, sight.game.bid
    legal = game.legal_moves(sight.seat)
    if game.phase == "offered":
        known = sight.passed if len(_bids(game)) > 1 else ()
        kept = [die for at, die in enumerate(known, 1) if at not in game.rerolled]
        seen = bid, count_matching(kept, bid.face, game.wild), game.rules.dice - len(kept)
        return {move: (move == Take(), *seen) for move in legal}
    held = _held(game, sight.cup)
    choices = {
        move: (move, max(move.count - held[move.face], 0), bool(bid), len(game.rerolled))
        for move in legal
        if isinstance(move, Bid) and move.count <= max(held[move.face] + 1, legal[0].count)
    }
    for face in range(bid.face, 7) if Reroll() in legal else ():
        places = [at for at, die in enumerate(sight.cup, 1) if not matches(die, face, game.wild)]
        choices.setdefault(Reroll(tuple(places)), (bid, face, held[face]))
    return choices


def choices(sight):
    """Each move that it weighs, with what it notices about that move."""
    return _cup_choices(sight) if isinstance(sight.game, Cup) else _dice_choices(sight)


class _Means:
    """Running means that favour recent results, since its own later play changes them."""

    def __init__(self):
        self.mean, self.count = defaultdict(float), defaultdict(int)

    def add(self, key, value):
        count = self.count[key] = self.count[key] + 1
        self.mean[key] += (value - self.mean[key]) / min(count + 1, 300)

    def hoped(self, key, exploring):
        """The mean, with a bonus for what is little tried. Once practice is over, a penalty."""
        return self.mean[key] + (exploring or -0.5) / (1 + self.count[key]) ** 0.5


class Table:
    """A lookup table of how often each choice has won. It learns from wins and losses alone."""

    def __init__(self):
        self.exploring, self._results, self._made = 1.0, _Means(), []

    def __call__(self, sight, rng):
        keys = choices(sight)
        move = max(keys, key=lambda move: self._results.hoped(keys[move], self.exploring))
        self._made.append(keys[move])
        return move

    def learn(self, game, seat):
        for key in self._made if self.exploring else ():
            self._results.add(key, 1 if game.outcome.winner == seat else -1)
        self._made.clear()


class Gradient:
    """Mixes its choices, and shifts the mix towards those that win (REINFORCE)."""

    def __init__(self):
        self.exploring, self._liking, self._made = 1.0, defaultdict(float), []

    def __call__(self, sight, rng):
        keys = choices(sight)
        weights = [exp(self._liking[key]) for key in keys.values()]
        if not self.exploring:
            return max(keys, key=lambda move: self._liking[keys[move]])
        (move,), total = rng.choices(list(keys), weights), sum(weights)
        self._made += [
            (k, (m == move) - w / total) for (m, k), w in zip(keys.items(), weights, strict=True)
        ]
        return move

    def learn(self, game, seat):
        for key, slope in self._made:
            self._liking[key] += (0.3 if game.outcome.winner == seat else -0.3) * slope
        self._made.clear()


class Reader:
    """Tallies the cups that its rival shows after each pair of bids, and so the odds of every bid.

    It learns apart what a raise is worth when it is true and when it is false.
    """

    def __init__(self):
        self.exploring, self._results, self._made = 1.0, _Means(), []
        # By situation, face and count: how many of the rival's cups held at least that many.
        self._tallies = defaultdict(lambda: [[0] * 8 for _ in range(7)])

    def __call__(self, sight, rng):
        game, held, dice = sight.game, _held(sight.game, sight.cup), len(sight.cup)
        bids = _bids(game)
        situations = [(dice,), (dice, game.bid), (dice, *bids[-2:], len(bids) <= 2)]
        tallies = [self._tallies[situation] for situation in situations]

        def odds(bid):
            short, chance = min(max(bid.count - held[bid.face], 0), 7), 0.5
            for tally in tallies:  # a rare situation leans on the more general one
                chance = (tally[bid.face][short] + 3 * chance) / (tally[bid.face][0] + 3)
            return chance

        def worth(move):
            if move == Call():
                return 1 - 2 * odds(game.bid)
            true, key = odds(move), (dice, game.bid, move)
            if_true = self._results.hoped((key, True), self.exploring)
            return true * if_true + (1 - true) * self._results.hoped((key, False), self.exploring)

        move = max(_dice_moves(sight), key=worth)
        self._made.append((tallies, game.bid, move))
        return move

    def learn(self, game, seat):
        (rival,) = set(game.seats) - {seat}
        mine, theirs = (_held(game, game.outcome.shown[each]) for each in (seat, rival))
        for tallies, standing, move in self._made if self.exploring else ():
            for tally in tallies:
                for face in range(1, 7):
                    for count in range(theirs[face] + 1):
                        tally[face][count] += 1
            if move != Call():
                true = mine[move.face] + theirs[move.face] >= move.count
                key = len(game.outcome.shown[seat]), standing, move
                self._results.add((key, true), 1 if game.outcome.winner == seat else -1)
        self._made.clear()
