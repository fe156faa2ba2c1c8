"""Seeded evenings at a table, written by the host's own code as a real signed log.

There are no sockets and no clock, so that any mishap can be made to happen at any moment.
"""

from contextlib import suppress
from random import Random

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.events import NeedCast, NeedMove
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid, Call, Claim, Fold, Reroll, Take, parse_move
from raider_tui.net.codec import pack
from raider_tui.net.keys import Identity
from raider_tui.net.limits import VERSION
from raider_tui.net.protocol.duties import owed, playing
from raider_tui.net.protocol.log import Signed, first_record, sign_act, write
from raider_tui.net.protocol.statements import Statement
from raider_tui.net.protocol.vault import Vault
from raider_tui.net.table import acts
from raider_tui.net.table.clock import waiting
from raider_tui.net.table.reducer import HOST
from raider_tui.net.table.state import Member, Table
from raider_tui.net.table.terms import may_claim_lost

NAMES = ("Ann", "Bo", "Zoë", "[/]Cy", '骰子 "#1":', "Di")
NOON = 1_780_000_000


def house_rules(rng, game):
    """Any mix of the rules that change play, kept short."""
    flip = lambda: rng.random() < 0.5  # noqa: E731
    common = {
        "wild_ones": flip(),
        "open_cups": flip(),
        "rake": rng.choice([0, 5, 30]),
        "opener": rng.choice(["", "", "Bo"]),
    }
    if game == "cup":
        own = {
            "dice": rng.randint(2, 6),
            "purse": rng.choice([3, 6, 50]),
            "ante": rng.randint(1, 2),
            "feed": flip(),
            "coin": rng.choice(["copper", "gold"]),
            "window": rng.choice([0, 3]),
        }
    else:
        low = rng.randint(0, 2)
        own = {
            "dice": rng.randint(1, 3),
            "purse": rng.choice([4, 15, 2000]),
            "ante": rng.randint(0, 2),
            "min_bet": low,
            "max_bet": low * rng.randint(1, 4),
            "duel": rng.choice(["at-least", "exact"]),
            "echo": flip(),
            "folded_cups": rng.choice(["count", "out"]),
            "cocked": rng.choice([0, 40]),
        }
    return make_rules(game, changes=common | own)


class Evening:
    def __init__(self, seed, rules, people=NAMES[:2], name="The Blacktop", time=NOON, **table):
        self.rng, self.time = Random(seed), time
        self.vault = Vault(self.rng.randbytes)
        self.people = {who: Identity(who, self.rng.randbytes(32)) for who in NAMES}
        for who in (who for who in people if who not in NAMES):
            self.people[who] = Identity(who, self.rng.randbytes(32))
        host = self.people[people[0]]
        members = {host.name: Member(host.name, host.key)}
        table_id = self.rng.randbytes(10).hex()
        table = Table(table_id, name, rules, members, host.name, host.name, (host.name,), **table)
        self.records = [first_record(table.but(version=VERSION), host, time)]
        for who in people[1:]:
            self.arrive(who)

    @property
    def table(self):
        return self.records[-1].table

    @property
    def entries(self):
        return [record.entry for record in self.records]

    @property
    def results(self):
        """By number, each game's last position."""
        tables = (record.table for record in self.records)
        return {table.number: table.game for table in tables if table.game and not table.lot}

    def act(self, author, act, term=0, host=None):
        table, last = self.table, self.records[-1]
        if author in self.people:
            serial = table.members[author].serial + 1 if author in table.members else 1
            signed = sign_act(self.people[author], table.id, author, serial, act)
        else:
            signed = Signed(author, pack(act))
        self.records.append(write(last, term or last.term, signed, self.people[host or table.host]))

    def arrive(self, who):
        self.act(who, acts.Join(self.people[who].key, ()))

    def checkpoint(self):
        self.time += 10
        self.act(HOST, acts.Checkpoint(self.table.but(events=()), self.time))

    def start(self):
        self.act(self.table.acting_owner, acts.Start())

    def move(self, seat, move):
        move = parse_move(move) if isinstance(move, str) else move
        self.act(seat, playing(self.table, seat, move, self.table.step, self.vault))

    def do_duty(self):
        for seat in self.table.members:
            if self.table.members[seat].link == "here" and (
                duty := owed(self.table, seat, self.vault)
            ):
                self.act(seat, duty)
                return True
        return False

    def time_up(self):
        if isinstance(self.table.need, NeedCast):
            self.checkpoint()
        self.act(HOST, acts.TimeUp())

    def settle(self):
        """Do whatever needs no decision, until a seat must move or the game is over."""
        while self.do_duty() or self.table.running:
            if any(owed(self.table, seat, self.vault) for seat in self.table.members):
                continue
            if not self.table.running or waiting(self.table).kind == "turn":
                return
            self.time_up()

    def play_game(self, hands=6):
        """A game with no mishaps, whose last hand is called if it runs long."""
        self.start()
        self.settle()
        while self.table.running:
            if self.table.game.hand >= hands and not self.table.game.last_hand:
                self.act(self.table.acting_owner, acts.CallLastHand())
            self.any_move(self.table.game.turn)
            self.settle()
        return self

    def any_move(self, seat):
        rng, game, legal = self.rng, self.table.game, self.table.legal_moves(seat)
        bids = [move for move in legal if isinstance(move, Claim)][:9]
        odds = {Call: 0.4, Fold: 0.1, Take: 0.7, Reroll: 0.8}
        weights = [1 / len(bids)] * len(bids) if bids else []
        others = [move for move in legal if not isinstance(move, Claim)]
        move = rng.choices(bids + others, weights + [odds[type(move)] for move in others])[0]
        if isinstance(move, Reroll):
            places = range(1, game.rules.dice + 1)
            move = Reroll(tuple(sorted(rng.sample(places, rng.randint(1, len(places))))))
        elif isinstance(move, Bid) and game.key == "raider" and rng.random() < 0.3:
            move = Bid(move.count, move.face, rng.choice(game.legal_bets(seat)))
        self.move(seat, move)

    def carouse(self, entries):
        """Play on, with everything that can happen at a table, and stop wherever that leaves it."""
        for _ in range(20 * entries):
            if len(self.records) >= entries or self.table.closed:
                break
            with suppress(RaiderError):  # the table refuses a mishap that does not fit the moment
                self._mishap() if self.rng.random() < 0.12 else self._carry_on()
        return self

    def _carry_on(self):
        table, rng = self.table, self.rng
        if self.do_duty():
            return
        if not table.running:
            if rng.random() < 0.5:
                rules = house_rules(rng, rng.choice(["raider", "cup"]))
                self.act(table.acting_owner, acts.Configure(rules))
            self.act(rng.choice([*table.members]), acts.TopUp()) if rng.random() < 0.3 else None
            return self.start()
        if isinstance(table.need, NeedCast) and table.game.open_seats and rng.random() < 0.1:
            return self.act(min(table.game.seats, key=table.game.purses.get), acts.TopUp())
        movers = [seat for seat in table.game.seats if table.legal_moves(seat)]
        if (
            not isinstance(table.need, NeedMove)
            or not movers
            or (table.window and rng.random() < 0.8)
        ):
            return self.time_up()
        self.any_move(table.game.turn if rng.random() < 0.9 and not table.window else movers[0])

    def _mishap(self):
        table, rng = self.table, self.rng
        owner, guest = table.acting_owner, rng.choice(NAMES[1:])
        mishaps = [
            (8, self.time_up),
            (5, lambda: self.arrive(guest)),
            (3, lambda: self.act(guest, acts.Resign())),
            (2, lambda: self.act(guest, acts.Leave())),
            (2, lambda: self.act(guest, acts.Sit())),
            (6, lambda: self.act(rng.choice(NAMES), acts.TopUp())),
            (2, lambda: self.act(guest, acts.Say("[b]liar[/]"))),
            (2, lambda: self.act(HOST, acts.Noticed(guest, "dropped"))),
            (2, lambda: self.act(HOST, acts.Noticed(guest, "here"))),
            (1, lambda: self.act(owner, acts.AddBot())),
            (0.7, lambda: self.act(owner, acts.Remove(rng.choice([guest, *table.bots])))),
            (1, lambda: self.act(owner, acts.CallLastHand())),
            (0.3, lambda: self.act(owner, acts.Cancel())),
            (0.3, lambda: self.act(owner, acts.Close())),
            (3, self.checkpoint),
            (1.5, self.new_term),
            (12, self.cheat),
        ]
        rng.choices([do for _, do in mishaps], [weight for weight, _ in mishaps])[0]()

    def new_term(self, lost=True):
        table, term = self.table, self.records[-1].term + 1
        host = self.people[table.host]
        head, lost = self.records[-1].position, lost and may_claim_lost(table, host.name, True)
        vote = Statement("voted", host.key, head, host.key, b"", term, True).signed(table.id, host)
        votes = {host.name: vote.signature}
        self.act(HOST, acts.NewTerm(host.name, votes, lost, True, VERSION, (host.name,)), term)
        if self.table.paused:
            self.act(host.name, acts.Pause(False))
        if self.table.keeper:
            self.time_up()

    def cheat(self):
        """Show the wrong secrets, or hand on a cup of rubbish, if either is due."""
        for seat in self.table.members:
            match owed(self.table, seat, self.vault):
                case acts.Show(hand, secrets):
                    return self.act(seat, acts.Show(hand, tuple(s[::-1] for s in secrets)))
                case acts.HandOn(step, sealed):
                    self.act(seat, acts.HandOn(step, sealed[::-1]))
                    taker = self.table.game.turn
                    return self.act(
                        taker, acts.Accuse(step + 1, self.vault.take_key(self.table, taker))
                    )


def rough_evening(seed, entries=250):
    rng = Random(seed)
    rules = house_rules(rng, ("raider", "cup")[seed % 2])
    return Evening(seed, rules, NAMES[: rng.randint(2, 4)], time=NOON + seed).carouse(entries)
