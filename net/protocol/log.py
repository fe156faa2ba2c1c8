"""The signed, chained log: writing an entry, checking one, and the part kept in memory."""

from typing import NamedTuple

from msgspec import Struct

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.fair import digest

from ..codec import pack, unpack
from ..errors import MISFIT, BadData
from ..keys import Identity, signed_by
from ..table import reducer
from ..table.acts import Act, Checkpoint, Join, NewTerm
from ..table.checkpoint import compared
from ..table.state import Count, Table
from ..table.validate import check_sound
from ..view import Change
from .statements import Position, Statement


class Signed(Struct, frozen=True, array_like=True):
    """An act as its author sent it. The host's and bots' acts rest on the entry's signature."""

    author: str
    act: bytes
    serial: Count = 0
    signature: bytes = b""

    def __repr__(self) -> str:
        return f"Signed(author={self.author!r}, serial={self.serial})"


class Entry(Struct, frozen=True, array_like=True):
    term: Count
    index: Count
    previous: bytes  # the chain hash of the entry before
    signed: Signed
    signature: bytes  # the host's


class Record(NamedTuple):
    """An entry that has been checked, with the table after it."""

    entry: Entry
    chain: bytes
    act: Act
    table: Table

    @property
    def seq(self) -> int:
        return self.entry.index

    @property
    def term(self) -> int:
        return self.entry.term

    @property
    def position(self) -> Position:
        return self.entry.term, self.entry.index

    @property
    def host_key(self) -> bytes:
        return self.table.members[self.table.host].key

    @property
    def written(self) -> Statement:
        return Statement("wrote", self.host_key, self.position, self.chain, self.entry.signature)

    def stored_by(self, key: bytes, signature: bytes = b"") -> Statement:
        return Statement("stored", key, self.position, self.chain, signature)

    def change_from(self, before: "Record | None", live: bool = True) -> Change:
        was = before.table if before else None
        return Change(self.seq, self.entry.signed.author, self.act, was, self.table, live)


class Confirmation(Struct, frozen=True, array_like=True):
    """With the host's signature on the entry, these show that most voters have stored it."""

    index: Count
    receipts: dict[str, bytes]  # by voter


def receipts(record: Record, confirmation: Confirmation) -> list[Statement]:
    table, signatures = record.table, confirmation.receipts
    names = (name for name in table.voters if name != table.host and name in signatures)
    return [record.stored_by(table.members[name].key, signatures[name]) for name in names]


def check_confirmation(record: Record, confirmation: Confirmation) -> None:
    stored = sum(each.genuine(record.table.id) for each in receipts(record, confirmation))
    if not record.table.is_majority(1 + stored):
        raise BadData("a confirmation without a majority's signatures")


def sign_act(identity: Identity, table: str, author: str, serial: int, act: Act) -> Signed:
    data = pack(act)
    return Signed(author, data, serial, identity.sign(digest("act", table, author, serial, data)))


def vouching(table: str, guest: bytes) -> bytes:
    """What a member signs to say that a guest is on its machine."""
    return digest("guest", table, guest)


def ballots(last: Record, term: int, act: NewTerm) -> list[Statement]:
    """The votes in a term's first entry. Each is for the log as it ended at `last`."""
    members = last.table.members
    host = members[act.host].key
    return [
        Statement(
            "voted", members[name].key, last.position, host, vote, term, name in act.restarted
        )
        for name, vote in act.votes.items()
        if name in last.table.voters
    ]


def first_record(table: Table, host: Identity, time: int) -> Record:
    act = Checkpoint(table, time)
    return _stamp(host, 1, 1, b"", Signed(reducer.HOST, pack(act)), act, table)


def write(last: Record, term: int, signed: Signed, host: Identity) -> Record:
    """The host's next entry. Raises the `RaiderError` that the author should see."""
    act, table = admit(last.table, signed)
    return _stamp(host, term, last.seq + 1, last.chain, signed, act, table)


def admit(table: Table, signed: Signed) -> tuple[Act, Table]:
    act: Act = unpack(signed.act, Act)
    member = table.members.get(signed.author)
    if not isinstance(act, Join) and (signed.author == reducer.HOST or (member and member.level)):
        return act, reducer.apply(table, signed.author, act)
    key = act.key if isinstance(act, Join) else member.key if member else b""
    message = digest("act", table.id, signed.author, signed.serial, signed.act)
    if not signed_by(key, signed.signature, message):
        raise BadData("an act that its seat did not sign")
    if member and member.key == key and signed.serial <= member.serial:
        raise IllegalMove("That act has been played already.")
    table = reducer.apply(table, signed.author, act)
    if isinstance(act, Join) and act.at:
        machine = table.members[act.at].key
        if not signed_by(machine, act.vouch, vouching(table.id, key)):
            raise BadData("a guest that its machine did not vouch for")
    return act, table.with_member(signed.author, serial=signed.serial)


def follow(last: Record, entry: Entry) -> Record:
    """Check the next entry's chain, signatures and rules. Raises `BadData`."""
    if entry.index != last.seq + 1 or entry.previous != last.chain:
        raise BadData("an entry that does not continue the log")
    try:
        act, table = admit(last.table, entry.signed)
    except BadData:
        raise
    except RaiderError as error:
        raise BadData(f"an entry against the rules ({str(error).rstrip('.')})") from None
    except MISFIT:
        # Only a checkpoint that was taken on trust can lead to a position that no game reaches.
        raise BadData("an entry that does not fit the table") from None
    if isinstance(act, NewTerm):
        _check_votes(last, entry.term, act)
    elif entry.term != last.term:
        raise BadData("a new term with no election")
    return _vouched(entry, act, table)


def start_from(entry: Entry) -> Record:
    """Take a checkpoint on its host's word, as a spectator does. Raises `BadData`."""
    act = unpack(entry.signed.act, Act)
    if not isinstance(act, Checkpoint) or entry.signed.author != reducer.HOST:
        raise BadData("a log that does not start with a checkpoint")
    check_sound(act.table)
    return _vouched(entry, act, compared(act.table, act.table.version))


def chain_of(previous: bytes, signed: Signed) -> bytes:
    return digest("chain", previous, signed.author, signed.serial, signed.act, signed.signature)


def _stamp(
    host: Identity, term: int, index: int, previous: bytes, signed: Signed, act: Act, table: Table
) -> Record:
    chain = chain_of(previous, signed)
    signature = Statement("wrote", host.key, (term, index), chain).signed(table.id, host).signature
    return Record(Entry(term, index, previous, signed, signature), chain, act, table)


def _vouched(entry: Entry, act: Act, table: Table) -> Record:
    record = Record(entry, chain_of(entry.previous, entry.signed), act, table)
    if not record.written.genuine(table.id):
        raise BadData("an entry that the host did not sign")
    return record


def _check_votes(last: Record, term: int, act: NewTerm) -> None:
    table, votes = last.table, ballots(last, term, act)
    if act.version == 1:  # its ballots named only the term and the candidate
        message = digest("vote", table.id, term, table.members[act.host].key)
        good = sum(signed_by(vote.key, vote.signature, message) for vote in votes)
    else:
        good = sum(v.genuine(table.id) and (v.restarted or not act.resumed) for v in votes)
    if term <= last.term or not table.is_majority(good):
        raise BadData("a new term without a majority's votes")


class Log:
    """The latest records, with no gaps. The first is always confirmed."""

    def __init__(self, first: Record, keep: int) -> None:
        self.records = [first]
        self._keep = keep
        self.confirmed = first
        self.checkpoint = first.seq  # the latest that is confirmed

    @property
    def head(self) -> Record:
        return self.records[-1]

    def get(self, index: int) -> Record | None:
        at = index - self.records[0].seq
        return self.records[at] if 0 <= at < len(self.records) else None

    def entries(self, after: int, upto: int) -> list[Entry]:
        base = self.records[0].seq
        return [record.entry for record in self.records[after + 1 - base : upto + 1 - base]]

    def append(self, record: Record) -> None:
        self.records.append(record)

    def cut(self, last: int) -> None:
        assert last >= self.confirmed.seq
        del self.records[last + 1 - self.records[0].seq :]

    def confirm_next(self) -> Record:
        base = self.records[0].seq
        record = self.confirmed = self.records[self.confirmed.seq + 1 - base]
        if isinstance(record.act, Checkpoint):
            self.checkpoint = record.seq
            del self.records[: max(record.seq - self._keep - base, 0)]
        return record
