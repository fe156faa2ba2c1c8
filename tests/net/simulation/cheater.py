"""A laptop that runs a changed program. Each public method is one thing that it can try."""

from contextlib import suppress
from copy import copy

from msgspec import structs

from raider_tui.engine import Call, RaiderError
from raider_tui.net import limits
from raider_tui.net.codec import pack
from raider_tui.net.errors import StorageError
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.hosting import Hosting
from raider_tui.net.protocol.log import Confirmation, Entry, Signed, chain_of, sign_act
from raider_tui.net.protocol.statements import Proof, Statement, hand_over
from raider_tui.net.protocol.vault import KeptSecret
from raider_tui.net.table import acts

from .world import TABLE

PLANTED = b"the liar knows:)"


def stamp(identity, term, index, previous, signed):
    """An entry that is signed without being checked."""
    wrote = Statement("wrote", identity.key, (term, index), chain_of(previous, signed))
    return Entry(term, index, previous, signed, wrote.signed(TABLE, identity).signature)


def as_called(table, caller):
    """A table on which everyone owes a show."""
    game = structs.replace(table.game, before=None, phase="showing", caller=caller)
    return table.but(game=game, events=())


def planted_secrets(table, seat):
    """Slots for every die that a seat has, or will roll soon."""
    return [
        KeptSecret((table.hand.number + hand, roll, place, seat), PLANTED)
        for hand in range(2)
        for roll in range(table.rolls, table.rolls + 3)
        for place in range(7)
    ]


def claim_a_term(laptop):
    """Host the next term with no election."""
    replica = laptop.node.replica
    replica.now = laptop.world.now
    replica.set_ballot(replica.term + 1, laptop.identity.key)
    laptop.node.roles.drop_all()
    laptop.node.roles.hosting = Hosting(replica, replica.log)
    for link in replica.peers:
        replica.send(link, m.Status(replica.term, "hosting"))
    laptop.poke()


def restart(laptop, hints=()):
    """Its own lies may have left its log unfit to read, so it drops them."""
    while not laptop.node:
        try:
            laptop.start(hints)
        except StorageError:
            laptop.disk.lines.pop()


def split_in_two(laptop, victims, forgets=0):
    """A second copy of the laptop, which only `victims` can reach. They reach no other."""
    world, node = laptop.world, laptop.node
    twin = world.add(laptop.name)
    twin.identity, twin.addresses, twin.disk = laptop.identity, laptop.addresses, copy(laptop.disk)
    twin.disk.lines = laptop.disk.lines[: max(len(laptop.disk.lines) - forgets, 2)]
    restart(twin)
    if node.hosting:
        twin.node.roles.hosting = Hosting(twin.node.replica, twin.node.replica.log)

    def blocked(*pair):
        if twin in pair:
            return not any(each in victims for each in pair)
        return laptop in pair and any(each in victims for each in pair)

    world.blocked = blocked
    for link, end in list(laptop.ends.items()):
        if end.other.laptop in victims:
            node.replica.hang_up(link)
            node.disconnected(link, world.now)
    laptop.poke()
    return twin


class Cheater:
    def __init__(self, laptop, honest):
        self.laptop, self.world, self.rng = laptop, laptop.world, laptop.world.rng
        self.name, self.identity, self.honest = laptop.name, laptop.identity, honest
        self.twin = None
        self._heard = []  # messages that it has been sent
        self._kept_back = (None, 0)  # which of its messages it keeps back, and until when
        self._in_place_of_entries = (None, 0)  # what it sends, and until when
        self.world.taps.append(lambda to, message: to is laptop and self._heard.append(message))
        self.world.tamper = self._tamper
        self._lie_about_time = False

    def tricks(self):
        anyone = [
            self.serve_a_checkpoint,
            self.claim_a_later_term,
            self.ask_for_votes,
            self.replay,
            self.plant_secrets,
            self.frame,
            self.withhold,
        ]
        if not self._node.hosting:
            return [*anyone, self.pose_as_host, self.vote_for_anyone, self.vote_for_anyone]
        return [
            *anyone,
            *[self.tell_two_stories, self.time_out_early] * 3,
            self.confirm_alone,
            self.drop_a_rival,
            *[self.lose_the_bots_cups] * (4 if self._head.table.bots else 1),
            self.forge_an_act,
            self.lie_about_time,
        ]

    def serve_a_checkpoint(self):
        head, victim = self._head, self._victim()
        table = head.table.but(events=(), host=self.name, voters=(self.name,))
        if head.table.in_hand and not head.table.lot:
            table = as_called(table, victim.name)
        term, index = self._term + self.rng.randrange(2), head.seq + self.rng.choice([1, 2, 9])
        false = Signed("", pack(acts.Checkpoint(table, 0)))
        entry = stamp(self.identity, term, index, head.chain, false)
        append = m.Append(term, index - 1, [entry], Confirmation(index, {}), index, True)
        if self._node.hosting and term == self._term:  # as its first answer on a new link
            self._in_place_of_entries = append, self.world.now + 2
            return self._hang_up_on(victim)
        self._send(victim, m.Status(term, "hosting"), append)

    def claim_a_later_term(self):
        role = self.rng.choice(["hosting", "seeking", "following"])
        for victim in self.honest:
            self._send(victim, m.Status(self._term + self.rng.randint(1, 3), role))

    def pose_as_host(self):
        claim_a_term(self.laptop)

    def ask_for_votes(self):
        term = self._term + 1
        warrant = self.identity.sign(hand_over(TABLE, term, self.identity.key))
        head = self.rng.choice([self._head.position, (term, 10_000)])
        for victim in self.honest:
            self._send(victim, m.AskVote(term, head, "real", warrant))

    def vote_for_anyone(self):
        """A second copy that has forgotten its last entries, while the host is cut off."""
        if self.twin or not self._node.replica.me:
            return
        host = next((each for each in self.honest if each.name == self._head.table.host), None)
        victims = [each for each in self.honest if each is not host]
        self.twin = split_in_two(self.laptop, victims, forgets=self.rng.randrange(6))
        if host:
            self.world.split([int(each in (host, self.laptop)) for each in self.world.laptops])
            self.world.at(self.world.now + self.rng.uniform(2, 5), self.world.heal)

    def tell_two_stories(self):
        if not self.twin:
            victims = self.rng.sample(self.honest, self.rng.randint(1, len(self.honest) - 1))
            self.twin = split_in_two(self.laptop, victims)

    def confirm_alone(self):
        """A call, or anything, that it says is confirmed when nobody has signed for it."""
        head = self._head
        act = acts.Play(head.table.step, Call())
        if Call() not in head.table.legal_moves(self.name):
            act = acts.Say("trust me")
        receipts = dict.fromkeys(head.table.voters, bytes(64))
        self._send_entry(sign_act(self.identity, TABLE, self.name, 10**6, act), receipts)

    def forge_an_act(self):
        act = self.rng.choice([acts.Resign(), acts.Play(self._head.table.step, Call())])
        self._send_entry(sign_act(self.identity, TABLE, self._victim().name, 10**6, act), {})

    def time_out_early(self):
        if self.rng.random() < 0.3:  # in case a new link makes it forget the time
            self._hang_up_on(self._victim())
            self.world.run(0.5)
        self._write(acts.TimeUp())

    def drop_a_rival(self):
        name = self._victim().name
        self._write(acts.Noticed(name, "dropped"))
        rest = tuple(voter for voter in self._head.table.voters if voter != name)
        self._write(self.rng.choice([acts.Noticed(name, "gone"), acts.Voters(rest)]))

    def lose_the_bots_cups(self):
        """It forgets them, and has itself elected again or makes the others elect someone."""
        replica = self._node.replica
        mine = [kept for kept in replica.vault.everything() if kept.slot[3] == self.name]
        replica.vault.forget()
        replica.vault.add(mine)
        replica.flush()
        warrant = self.identity.sign(hand_over(TABLE, self._term + 1, self.identity.key))
        if self.rng.random() < 0.5:
            self._node.roles.stand(self._term, warrant)
        else:
            self.laptop.stop()
            self.world.run(1)
            restart(self.laptop)
        self.laptop.poke()

    def lie_about_time(self):
        self._lie_about_time = True

    def replay(self):
        for message in self.rng.sample(self._heard, min(len(self._heard), 5)):
            self._send(self._victim(), message)
        signed = self.rng.choice(self._node.replica.log.records).entry.signed
        if self._node.hosting:
            self._send_entry(signed, {})

    def plant_secrets(self):
        victim = self._victim()
        secrets = planted_secrets(self._head.table, victim.name)
        self._send(victim, m.BotCups(secrets), m.HandOver(self._term, secrets, bytes(64)))

    def frame(self):
        """True statements that agree, and made-up ones that do not."""
        victim, head = self._victim(), self._head
        true = [s for each in self._heard if isinstance(each, m.Testimony) for s in each.statements]
        true.append(head.written)
        one = self.rng.choice(true)
        false = structs.replace(one, subject=self.rng.randbytes(32))
        proofs = [Proof(one, false), Proof(one, self.rng.choice(true))]
        self._send(
            victim, m.Testimony([false]), m.Testimony(true[-8:], True), *map(m.Proved, proofs)
        )

    def withhold(self):
        kinds = self.rng.choice([m.Submit, m.Ack, m.Append])
        self._kept_back = kinds, self.world.now + self.rng.uniform(0.5, 4)

    @property
    def _node(self):
        return self.laptop.node

    @property
    def _head(self):
        return self._node.replica.log.head

    @property
    def _term(self):
        return self._node.replica.term

    def _victim(self):
        return self.rng.choice(self.honest)

    def _send(self, victim, *messages):
        ends = [end for end in self.laptop.ends.values() if end.other.laptop is victim]
        hosting = self._node.hosting
        fed = [end for end in ends if hosting and hosting.feeds.get(end.number)]
        for end in (fed or ends)[-1:]:
            for message in messages:
                self.world.carry(end, message)
        if not ends:
            self.world.dial(self.laptop, victim.addresses, None)

    def _send_entry(self, signed, receipts):
        head, index = self._head, self._head.seq + 1
        entry = stamp(self.identity, self._term, index, head.chain, signed)
        confirmation = Confirmation(index, receipts)
        self._send(
            self._victim(), m.Append(self._term, head.seq, [entry], confirmation, index, True)
        )

    def _write(self, act):
        if self._node and self._node.hosting:
            with suppress(RaiderError):
                self._node.hosting.write("", act)
            self.laptop.poke()

    def _hang_up_on(self, victim):
        for link, end in list(self.laptop.ends.items()):
            if end.other.laptop is victim:
                self._node.replica.hang_up(link)
                self._node.disconnected(link, self.world.now)
        self.laptop.poke()

    def _tamper(self, laptop, message):
        kinds, until = self._kept_back
        if laptop is not self.laptop:
            return message
        if self.world.now < until and isinstance(message, kinds):
            return m.Testimony(
                []
            )  # a link carries everything in order, so something takes its place
        false, until = self._in_place_of_entries
        if self.world.now < until and isinstance(message, m.Append):
            return false
        if self._lie_about_time and isinstance(message, m.Append):
            return structs.replace(message, left=self.rng.uniform(-limits.EARLY, 99))
        return message
