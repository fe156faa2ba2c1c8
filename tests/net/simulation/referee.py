"""What must hold in every history, checked on each step of each laptop."""

from raider_tui.engine.events import NeedShow
from raider_tui.net.codec import unpack
from raider_tui.net.protocol.messages import Append, Submit
from raider_tui.net.protocol.replica import Send
from raider_tui.net.table import acts


class Referee:
    def __init__(self, world):
        self.hosts = {}  # by term
        self.confirmed = {}  # by index
        self.latest = None  # the furthest confirmed record
        self._latest_term = 0  # the term in which it was confirmed
        self.honest = True  # if not, laptops may stop and hand-overs be disputed
        self._called, self._committed, self._looked_at = set(), set(), set()
        world.observers.append(self.observe)

    def observe(self, laptop, output):
        node = laptop.node
        replica = node.replica
        if self.honest and node.error:
            too_late = self.latest and self.latest.table.closed and not node.was_here
            assert too_late and "has closed" in str(node.error), f"{laptop.name!r}: {node.error}"
        for update in output.updates:
            if update.change:
                self._confirmed(replica, update.change)
        if node.hosting and self.hosts.get(replica.term) != laptop.name:
            assert replica.term not in self.hosts, f"two hosts in term {replica.term}"
            self.hosts[replica.term] = laptop.name
            self._has_everything(replica)
        for action in output.actions:
            if isinstance(action, Send) and isinstance(action.message, Submit):
                self._sent(action.message.signed)
            elif isinstance(action, Send) and isinstance(action.message, Append):
                for entry in action.message.entries:
                    self._sent(entry.signed)

    def _confirmed(self, replica, change):
        record = replica.log.get(change.seq)
        if not record:  # a spectator keeps few
            return
        known = self.confirmed.setdefault(change.seq, record)
        assert known.chain == record.chain, f"confirmed entry {change.seq} changed"
        if known is not record:
            return
        if not self.latest or record.seq > self.latest.seq:
            self.latest, self._latest_term = record, replica.term
        table = record.table
        if isinstance(table.need, NeedShow):
            self._called.add(table.hand.number)
        if table.roll and table.roll.committed:
            self._committed.add(table.roll.number)
        disputed = self.honest and isinstance(record.act, acts.Accuse)
        assert not disputed, "an honest hand-over was disputed"
        check_money(table)

    def _has_everything(self, replica):
        if self.latest and replica.term > self._latest_term:
            held = replica.log.get(self.latest.seq)
            assert held and held.chain == self.latest.chain, "a new host lost a confirmed entry"

    def _sent(self, signed):
        if signed.act in self._looked_at:
            return
        self._looked_at.add(signed.act)
        act = unpack(signed.act, acts.Act)
        if isinstance(act, acts.Show):
            assert act.hand in self._called, "a cup was shown before its call was confirmed"
        if isinstance(act, acts.OpenNonce):
            assert act.roll in self._committed, "a nonce was opened before all were committed"


def check_money(table):
    money, game = table.rules.money, table.game
    accounts = [table.account(name) for name in table.accounts.get(money, {})]
    in_play = game.pot + game.rake if table.running else 0
    held = sum(account.purse for account in accounts) + in_play + table.rakes.get(money, 0)
    assert held == sum(account.brought for account in accounts), "money was not conserved"
