"""One player against a table of another, with the seats rotated. Each result has a 95% interval."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from raider_tui.engine import Bot, make_rules, new_game
from raider_tui.engine.bots.arena import play

Z = 1.96
EVENING = 50  # games, after which a bot forgets its rivals
CUP_ROUNDS = 4  # Pass the Cup has no set end. In this many, each of 2 or 4 seats deals as often.
NAMES = tuple(f"Seat {n}" for n in range(1, 9))  # none of them has a character


class Seated:
    """A `Bot` as a player of the arena."""

    def __init__(self, level, seed):
        self.bot = Bot(level, seed)

    def __call__(self, sight, rng):
        return self.bot.move(sight.game, sight.seat, sight.cup)


def _games(rules, player, rival, seats, games, seed, hands=None):
    """`player` is a function, or a level, which is one `Bot` for each evening."""
    rng, names = Random(seed), NAMES[:seats]
    for game in range(games):
        if game % EVENING == 0:
            seated = Seated(player, rng.random()) if isinstance(player, str) else player
        players = dict.fromkeys(names, rival) | {names[0]: seated}
        start = new_game(rules, names[game % seats :] + names[: game % seats])
        observe = seated.bot.observe if isinstance(player, str) else None
        yield names[0], play(start, players, rng, hands, observe)


def wilson(won, tries):
    share, pull = won / tries, Z * Z / tries
    middle = (share + pull / 2) / (1 + pull)
    half = Z * sqrt((share * (1 - share) + pull / 4) / tries) / (1 + pull)
    return share, middle - half, middle + half


def wins(player, rival, seats, games, seed, game="raider", preset="standard"):
    """The share of games won. Its interval is wider than Wilson's if the evenings differ more."""
    ends = _games(make_rules(game, preset), player, rival, seats, games, seed)
    won = [end.winner == seat for seat, end in ends]
    share, low, high = wilson(sum(won), games)
    evenings = [fmean(won[at : at + EVENING]) for at in range(0, games, EVENING)]
    half = Z * stdev(evenings) / sqrt(len(evenings)) if len(evenings) > 1 else 0
    return share, min(low, share - half), max(high, share + half)


def coins(player, rival, seats, games, seed, preset="standard"):
    """The coins gained a round at Pass the Cup."""
    rules = make_rules("cup", preset)
    ends = _games(rules, player, rival, seats, games, seed, CUP_ROUNDS)
    gains = [(end.purses[seat] - rules.purse) / end.hand for seat, end in ends]
    mean, half = fmean(gains), Z * stdev(gains) / sqrt(games)
    return mean, mean - half, mean + half


def learnt(learner, rival, game, dice, practice, hands, seed, **rules):
    """The share of hands that a learner wins after its practice, against a level or a function.

    They take turns to open, and to hold each number of dice, so an even match gives half.
    """
    rng, pair = Random(seed), NAMES[:2]
    seated = Seated(rival, seed) if isinstance(rival, str) else rival
    observe = seated.bot.observe if isinstance(rival, str) else None
    starts = [new_game(make_rules(game, changes=rules), seats) for seats in (pair, pair[::-1])]
    if dice:
        starts = [start.with_dice(held) for held in (dice, dice[::-1]) for start in starts]
    players, won = dict(zip(pair, (learner, seated), strict=True)), 0
    for hand in range(practice + hands):
        learner.exploring = max(0, 1 - hand / practice)
        end = play(starts[hand % len(starts)], players, rng, 1, observe)
        learner.learn(end, pair[0])
        won += hand >= practice and end.outcome.winner == pair[0]
    return wilson(won, hands)
