"""A seeded game at which one machine cheats: the host, a seat or a newcomer."""

from collections import Counter, defaultdict
from itertools import combinations

from raider_tui.engine.events import NeedShow, Recast
from raider_tui.net.codec import unpack
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.log import follow, start_from
from raider_tui.net.protocol.replica import Send
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.table import acts
from raider_tui.net.table.clock import waiting

from .cheater import PLANTED, Cheater, restart
from .people import gather, play_by_themselves, short_game
from .referee import check_money
from .world import TABLE, World, shared_checks

SHAVED = 2.5  # seconds that a host can take off a wait by the timing of its messages


def run_cheating(seed, only=None):
    """Raises AssertionError if the cheat gains something. Returns counts of what happened.

    With `only`, the cheat hosts a table with a bot, and keeps to the trick of that name.
    """
    with shared_checks():
        return CheatedGame(seed, only).run()


class CheatedGame:
    def __init__(self, seed, only=None):
        self.only = only
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.counts = Counter()
        people, bots = rng.choice([3, 3, 3, 4, 5]), 1 if only else rng.choice([0, 0, 1])
        waits = {"clock": rng.choice([6, 30]), "grace": rng.choice([6, 30])}
        rules = short_game(seed, people, dice=3, pause=0, window=0, **waits)
        self.laptops = gather(world, rules, people, bots)
        roles = ["host"] if only else ["host", "host", "host", "seat", "seat", "newcomer"]
        self.role = rng.choice(roles)
        liar = world.add("Eve") if self.role == "newcomer" else self.laptops[self.role == "seat"]
        self.honest = [laptop for laptop in self.laptops if laptop is not liar]
        self.cheater = Cheater(liar, self.honest)
        self.judge = Judge(world, self.honest, liar.name)
        play_by_themselves(world, thinking=0.5)

    def run(self):
        world, rng, liar = self.world, self.rng, self.cheater.laptop
        self.laptops[0].ask(acts.Start())
        if self.role == "newcomer":
            world.run(0.3)
            liar.start(self.laptops[0].addresses)
        assert world.run(10, lambda: liar.view and liar.view.me)
        for _ in range(rng.randint(2, 5)):
            world.run(rng.choice([0.05, 0.5, 2]) * rng.random() * 2)
            restart(liar, self.laptops[0].addresses)
            world.run(2, lambda: liar.node and liar.node.replica.log)
            if liar.node and liar.node.replica.log and not self.judge.proofs:
                tricks = self.cheater.tricks()
                trick = rng.choice([t for t in tricks if t.__name__ == self.only] or tricks)
                self.counts[trick.__name__] += 1
                trick()
            if rng.random() < 0.15:  # the honest have their troubles too
                self._blink(rng.choice(self.honest))
        world.run(2)
        world.heal()
        for laptop in self.honest:
            if not laptop.node:
                laptop.start(self.laptops[0].addresses)
        world.run(8, lambda: not any(each.view and each.view.table.keeper for each in self.honest))
        world.run(20, self.judge.settled)
        self.judge.check_the_end()
        self.counts.update({f"as {self.role}": 1, "named with proof": bool(self.judge.proofs)})
        self.counts["cups shown"] += self.judge.shows
        return self.counts

    def _blink(self, laptop):
        world = self.world
        world.split([9 if each is laptop else each.side for each in world.laptops])
        world.at(world.now + self.rng.uniform(0.5, 3), world.heal)


class Judge:
    """It keeps its own copy of every story that an honest machine has confirmed."""

    def __init__(self, world, honest, liar):
        self.world, self.honest, self.liar = world, honest, liar
        first = world.laptops[0].node.replica.log.records
        self.records = {first[0].chain: start_from(first[0].entry)}
        for record in first[1:]:
            self._replay(record.entry)
        self.chains = {laptop: {} for laptop in honest}  # of confirmed entries, by index
        self.proofs = {}
        self.stopped = {}  # the error with which each last left the table
        self.shows = 0
        self._signed = defaultdict(set)  # by key, all that an honest machine has signed
        self._steady_since = dict.fromkeys(honest, world.now)
        self._began = {laptop: {} for laptop in honest}  # what each saw begin, in steady touch
        self._asked = {}
        world.observers.append(self.observe)
        world.taps.append(self._tap)

    def observe(self, laptop, output):
        if laptop not in self.chains:
            return
        node = laptop.node
        for update in output.updates:
            if update.change:
                self._accepted(laptop, update.change)
            if update.view.link != "ok":
                self._steady_since[laptop] = None
            elif self._steady_since[laptop] is None:
                self._steady_since[laptop] = self.world.now
            self._check_names(laptop, update)
        for action in output.actions:
            if isinstance(action, Send):
                self._sent(laptop, action)
        planted = any(kept.secret == PLANTED for kept in laptop.disk.seat.secrets)
        assert not planted, "the cheat chose an honest machine's secret"
        if node.ended:
            self.stopped[laptop] = str(node.error)
            self._began[laptop].clear()

    def settled(self):
        return len(self.proofs) == len(self.honest) or not (self.proofs or self._differ())

    def check_the_end(self):
        if self.proofs or self._differ():
            assert self.proofs, "two stories were told, and nobody has proof"
            # A machine that has left, naming the cheat for something else, can be sent nothing.
            gone = [who for who, why in self.stopped.items() if not who.node and self.liar in why]
            unaware = [each.name for each in self.honest if each not in (*self.proofs, *gone)]
            assert not unaware, f"two stories were told, and {unaware} have no proof"
        for statements in self._signed.values():
            by_place = Counter(s.position for s in statements if s.kind != "voted")
            twice = [s for s in statements if s.kind == "voted" or by_place[s.position] > 1]
            for pair in ((one, other) for one in twice for other in statements):
                assert not Proof(*pair).offence, "an honest machine could be named"

    def _differ(self):
        return any(
            other.get(index, chain) != chain
            for one, other in combinations(self.chains.values(), 2)
            for index, chain in list(one.items())[-40:]
        )

    def _replay(self, entry):
        last = self.records.get(entry.previous)
        assert last and last.seq + 1 == entry.index, (
            "an honest machine took an entry that continues no log"
        )
        record = follow(last, entry)
        return self.records.setdefault(record.chain, record)

    def _accepted(self, laptop, change):
        held = laptop.node.replica.log.get(change.seq)
        record = self.records.get(held.chain) or self._replay(held.entry)
        assert record.table == change.after, "an honest machine took a result against the rules"
        assert self.chains[laptop].setdefault(change.seq, record.chain) == record.chain
        check_money(record.table)
        if change.before:
            self._check_recast(change)
            self._check_time(laptop, change)

    def _check_recast(self, change):
        before, after = change.before, change.after
        if any(isinstance(event, Recast) for event in after.events):
            assert before.keeper and before.bots, "a hand was cast again for nothing"
            free = before.keeper == self.liar and before.in_game(self.liar)
            assert not free or self.liar in after.benched, "the cheat rolled again for free"

    def _check_time(self, laptop, change):
        before, after, now = change.before, change.after, self.world.now
        began, steady = self._began[laptop], self._steady_since[laptop]
        match change.act:
            case acts.TimeUp() if before.wait in began:
                waited = now - began[before.wait]
                assert waited > waiting(before).seconds - SHAVED, "an early time-out was taken"
            case acts.Noticed(name, "gone") if name in began:
                assert now - began[name] > before.rules.grace - SHAVED, "a seat was given up early"
            case acts.Voters(names) if before.running:
                for name in {*before.voters} - {*names}:
                    rival = before.in_game(name) and before.members[name].presence != "gone"
                    if rival and name in began:
                        assert now - began[name] > before.rules.grace - SHAVED, "a vote went early"
        news = [after.wait] if after.wait != before.wait else []
        if isinstance(change.act, acts.Noticed):
            news.append(change.act.name)
        for what in news:
            began.pop(what, None)
            stored = laptop.node.replica.log.head.seq - change.seq < 3
            if change.live and stored and steady and now > steady + 2:
                began[what] = now

    def _check_names(self, laptop, update):
        view = update.view
        if view.cheat:
            assert view.cheat.name == self.liar, "an honest machine was named"
            assert laptop.node.replica.proof.holds(TABLE)
            self.proofs[laptop] = laptop.node.replica.proof
        for words in filter(None, (view.error, update.notice)):
            blamed = [each.name for each in self.honest if each.name in words]
            assert not blamed, f"an honest machine was named: {words}"

    def _tap(self, laptop, message):
        if isinstance(message, m.AskVote):
            self._asked[laptop] = message

    def _sent(self, laptop, send):
        replica, message, key = laptop.node.replica, send.message, laptop.identity.key
        match message:
            case m.Submit(signed) if isinstance(act := unpack(signed.act, acts.Act), acts.Show):
                self.shows += 1
                tables = (self.records[chain].table for chain in self.chains[laptop].values())
                called = (t.hand.number for t in tables if isinstance(t.need, NeedShow))
                assert act.hand in called, "a cup was shown before a confirmed call"
            case m.Ack(_, stored, receipts):
                for index, receipt in enumerate(receipts, stored + 1 - len(receipts)):
                    if receipt and (record := replica.log.get(index)):
                        self._signed[key].add(record.stored_by(key))
            case m.Append(entries=entries):
                records = filter(None, (replica.log.get(entry.index) for entry in entries))
                self._signed[key] |= {r.written for r in records if r.host_key == key}
            case m.Vote(term, signature, restarted) if signature and laptop in self._asked:
                head = self._asked[laptop].head
                vote = Statement("voted", key, head, replica.voted, signature, term, restarted)
                if vote.genuine(TABLE):
                    self._signed[key].add(vote)
