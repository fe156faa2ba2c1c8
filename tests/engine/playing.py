"""Short ways to set up a position, and seeded random games with everything a table can do."""

import random
from collections.abc import Iterator

from raider_tui.engine import Call, Cast, Cup, Done, Raider, Reroll, Shown, make_rules, new_game
from raider_tui.engine.events import (
    BoughtIn,
    Forfeit,
    Joined,
    LastHand,
    NeedCast,
    NeedHandOver,
    NeedMove,
    NeedRoll,
    NeedShow,
    Played,
    Recast,
    Resigned,
)
from raider_tui.engine.moves import Bid, Claim, Total
from raider_tui.engine.transcript import Step

SEATS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
AWKWARD_NAMES = (
    *("[/]Bob", "A: B", "A", "#1", "cast", "done", "骰子", "Zoë", '"A"', "'''", '"""', "O'Neil'"),
    *("back\\slash\\", "two words", "x pending", "pending", "a -> b", "to", "# hand 1", "A：B"),
    *("İß", "\u0301x", "🎲", "x=TRUE", "“Q”", "A: call # x", "7", "\\u0041", "last hand", "..."),
)


def raider(seats=3, *, cups=None, purses=None, preset="standard", **rules):
    """Raider Dice before its first cast. `cups` is each seat's number of dice."""
    game = new_game(make_rules("raider", preset, rules), SEATS[: len(cups or ()) or seats], purses)
    return game.with_dice(cups) if cups else game


def cup(seats=3, *, purses=None, preset="standard", **rules):
    return new_game(make_rules("cup", preset, rules), SEATS[:seats], purses)


def play(game, *moves):
    """Play `"Ann 3x5"` and events in turn, casting, rolling and handing over as needed."""
    for move in moves:
        if not isinstance(move, str):
            game = game.apply(move)
            continue
        if isinstance(game.need, NeedCast):
            game = game.apply(Cast())
        if isinstance(game.need, NeedRoll | NeedHandOver):
            game = game.apply(Done())
        game = game.play(*move.split(" ", 1))
    return game


def cast(game, *absent):
    return play(game, Cast(absent), Done())


def shown(excused=(), **cups):
    """`shown(Ann="35", Bo="16")`."""
    return Shown({seat: tuple(map(int, faces)) for seat, faces in cups.items()}, excused)


def legal(game, seat):
    return [str(move) for move in game.legal_moves(seat)]


def random_start(rng, key):
    seats = rng.sample(AWKWARD_NAMES if rng.random() < 0.5 else SEATS, rng.randint(2, 8))
    rules = {
        "dice": rng.choice([1, 1, 2, 2, 3, 6]),
        "purse": rng.choice([3, 10, 50, 2000]),
        "ante": rng.choice([0, 1, 1, 3]),
        "rake": rng.choice([0, 0, 5, 33, 100]),
        "wild_ones": rng.random() < 0.5,
        "clock": rng.choice([60, 0, 0.00001]),
        "opener": rng.choice(["", seats[0]]),
    }
    if key == "dudo":
        rules = {name: rules[name] for name in ("clock", "opener")} | {
            "dice": rng.choice([1, 2, 2, 3, 3, 6]),
            "calza": rng.choice(["turn", "anyone", "off"]),
            "palifico": rng.random() < 0.8,
        }
        return new_game(make_rules(key, "standard", rules), seats)
    if key == "raider":
        rules["min_bet"], rules["max_bet"] = rng.choice([(0, 0), (1, 10), (0, 4), (5, 5)])
        rules["duel"] = rng.choice(["at-least", "exact"])
        rules["folded_cups"] = rng.choice(["count", "out"])
        rules["echo"] = rng.random() < 0.5
    else:
        rules["feed"] = rng.random() < 0.5
        rules["rounds"] = rng.choice([0, 0, 1, 5])
    purses = [rng.randint(0, 30) for _ in seats] if rng.random() < 0.3 else None
    return new_game(make_rules(key, "standard", rules), seats, purses)


def random_game(seed, key):
    """A start, then each step with the position that it leads to. Every event is legal."""
    rng = random.Random(f"{key} {seed}")
    start = random_start(rng, key)
    return start, list(_RandomTable(rng, start).steps())


class _RandomTable:
    def __init__(self, rng, game):
        self.rng, self.game = rng, game
        self.trouble = rng.choice([0, 0.03, 0.15])
        self.cups = {}

    def steps(self) -> Iterator:
        for _ in range(5000):
            if self.game.over:
                return
            troubles = self._troubles() if self.rng.random() < self.trouble else []
            step = Step(self.rng.choice(troubles)) if troubles else self._usual()
            self.game = self.game.apply(step.event)
            yield step, self.game
        raise AssertionError("the game does not end")

    def _some(self, seats):
        return tuple(seat for seat in seats if self.rng.random() < 0.4)

    def _usual(self):
        game, rng = self.game, self.rng
        match game.need:
            case NeedCast():
                # Pass the Cup can go on all night, until the table closes.
                return Step(LastHand() if isinstance(game, Cup) and game.hand >= 8 else Cast())
            case NeedRoll(places, fresh=fresh):
                faces = {s: tuple(rng.randint(1, 6) for _ in at) for s, at in places.items()}
                for seat, at in places.items():
                    kept = {} if fresh else self.cups[seat]
                    self.cups[seat] = kept | dict(zip(at, faces[seat], strict=True))
                return Step(Done(), {seat: faces[seat] for seat in self._some(faces)})
            case NeedHandOver(giver, taker):
                self.cups[taker] = self.cups.pop(giver)
                return Step(Done())
            case NeedShow(seats):
                return Step(self._shown(seats))
        seat = rng.choice([seat for seat in game.seats if game.legal_moves(seat)])
        seat = game.turn if rng.random() < 0.8 else seat
        return Step(Played(seat, self._move(seat)))

    def _shown(self, seats, excused=()):
        return Shown({seat: tuple(self.cups[seat].values()) for seat in seats}, excused)

    def _move(self, seat):
        game, rng = self.game, self.rng
        moves = game.legal_moves(seat)
        bids = [move for move in moves if isinstance(move, Claim)]
        others = [move for move in moves if not isinstance(move, Claim)]
        if bids and (not others or rng.random() < 0.6):
            bid = rng.choice(bids if rng.random() < 0.2 else bids[:8])
            if not isinstance(game, Raider) or rng.random() < 0.7:
                return bid
            bet = rng.choice(game.legal_bets(seat))
            return Total(bid.total, bet) if game.duel else Bid(bid.count, bid.face, bet)
        move = rng.choice(others)
        if isinstance(move, Reroll):
            places = range(1, game.rules.dice + 1)
            return Reroll(tuple(rng.sample(places, rng.randint(0, len(places)))))
        return Call() if Call() in others and rng.random() < 0.2 else move

    def _troubles(self):
        game, rng, need = self.game, self.rng, self.game.need
        troubles = [Resigned(seat) for seat in game.seats if game.in_game(seat)]
        troubles = [rng.choice(troubles)] if troubles else []
        troubles += [LastHand()] if rng.random() < 0.15 else []
        troubles += [] if isinstance(need, NeedCast) else [Recast()]
        match need:
            case NeedCast():
                absent = self._some(game.seats)
                troubles += [Cast(absent)] * 2 if game.can_cast(absent) else []
                troubles += self._comings() if game.open_seats else []
            case NeedRoll(seats=seats):
                troubles += [Forfeit(rng.choice(seats))] * 3
            case NeedHandOver(giver, taker):
                troubles += [Forfeit(giver), Forfeit(giver, taker), Forfeit(taker, giver)]
            case NeedShow(seats):
                troubles += [self._shown(self._some(seats), self._some(seats))] * 4
            case NeedMove(seat) if isinstance(game, Cup) and game.phase == "holding":
                troubles += [Forfeit(seat, game.bidder), Forfeit(rng.choice(game.playing))]
        return troubles

    def _comings(self):
        game, rng = self.game, self.rng
        names = [name for name in (*AWKWARD_NAMES, *SEATS) if name not in game.seats]
        name = rng.choice([name for name in game.purses if name in names] or names)
        joins = [Joined(name, rng.randint(0, 60))] * 3 if len(game.seats) < 8 else []
        return joins + [BoughtIn(s) for s in game.seats if game.purses[s] < game.rules.purse][:2]
