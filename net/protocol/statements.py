"""What machines sign about the log, and which two such statements no honest machine makes."""

from typing import Literal, NamedTuple

from msgspec import Struct, structs

from raider_tui.engine.fair import digest

from ..keys import Identity, Key, signed_by
from ..table.state import Count

Position = tuple[Count, Count]  # of an entry: its term and index


class Statement(Struct, frozen=True, array_like=True):
    """A host `wrote` an entry. A voter `stored` one, or `voted` for a log that ends at one."""

    kind: Literal["wrote", "stored", "voted"]
    key: Key
    position: Position
    subject: Key  # the entry's chain hash, or the candidate's key
    signature: bytes = b""
    election: Count = 0  # the term voted in
    restarted: bool = False  # the voter had stopped, and has had no host since

    def message(self, table: str) -> bytes:
        if self.kind == "voted":
            return digest(
                "ballot", table, self.election, self.subject, *self.position, self.restarted
            )
        purpose = "entry" if self.kind == "wrote" else "stored"
        return digest(purpose, table, *self.position, self.subject)

    def genuine(self, table: str) -> bool:
        return signed_by(self.key, self.signature, self.message(table))

    def signed(self, table: str, identity: Identity) -> "Statement":
        return structs.replace(self, signature=identity.sign(self.message(table)))


class Proof(NamedTuple):
    """Two statements by one key that cannot both be honest."""

    first: Statement
    second: Statement

    @property
    def key(self) -> bytes:
        return self.first.key

    @property
    def offence(self) -> str | None:
        """What the signer did, as a clause. None if the two statements agree."""
        one, other = sorted(self, key=lambda statement: statement.kind == "voted")
        if one.key != other.key:
            return None
        if other.kind != "voted":
            differ = one.position == other.position and one.subject != other.subject
            return "signed two different entries for one place in the log" if differ else None
        if one.kind == "voted":
            twice = one.election == other.election and one.subject != other.subject
            return "voted for two hosts at once" if twice else None
        dropped = one.position[0] < other.election and other.position < one.position
        return "voted to drop an entry that it had stored" if dropped else None

    @property
    def restored(self) -> bool:
        """Whether the signer had restarted, and so may only have lost the end of its files."""
        return any(statement.restarted for statement in self)

    def holds(self, table: str) -> bool:
        return self.offence is not None and all(each.genuine(table) for each in self)


def hand_over(table: str, term: int, heir: bytes) -> bytes:
    """What a host signs to let `heir` stand in `term` while the table still has a host."""
    return digest("succession", table, term, heir)
