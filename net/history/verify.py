"""Checking a stored log from its first entry: every signature, commitment and rule."""

from collections.abc import Sequence
from contextlib import suppress
from os.path import expanduser
from pathlib import Path

from msgspec import Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.events import Forfeit, Played
from raider_tui.engine.text import keyword

from ..errors import BadData
from ..protocol.log import Entry, Record, follow, start_from
from ..protocol.statements import Proof, Statement
from ..storage.journal import read_journal
from ..table import acts
from .library import NoSuchGame, find_game, id_of, logs_by_table, printable, tables_named
from .summary import game_id

FINGERPRINT = 10  # bytes of a chain hash
_LOST_LOG = "has lost the end of its log, as after restoring a backup"


class Fault(Struct, frozen=True):
    entry: int
    problem: str  # a clause
    game: str | None = None  # that was running just before
    hand: int | None = None


class Trusted(Struct, frozen=True):
    """A checkpoint whose past is not in the log, so that only its host's signature backs it."""

    entry: int
    after: int  # the last entry before the gap; 0 if the log starts here
    host: str
    parent: str | None = None  # the table that holds its past, for a fork


class Foul(Struct, frozen=True):
    """Cheating that the table saw and ruled on (T3). The log of it is sound."""

    entry: int
    seat: str
    what: str


class Report(Struct):
    """The counts are of what passed, so they stop at a fault."""

    log: str
    table: str | None = None
    first: int = 0
    last: int = 0
    entries: int = 0
    signatures: int = 0
    commitments: int = 0  # that were opened and matched
    moves: int = 0
    unconfirmed: int = 0
    torn: bool = False
    fingerprints: dict[str, str] = {}  # by game, the chain hash at its end
    trusted: list[Trusted] = []
    caught: list[Foul] = []
    fault: Fault | None = None
    error: str | None = None  # why the file could not be checked at all
    cheat: str | None = None  # whose machine the fault proves to have cheated

    @property
    def ok(self) -> bool:
        return self.fault is None and self.error is None


def verify(target: str) -> list[Report]:
    """One report for a log file, or one for each copy of a stored game's log."""
    path = Path(expanduser(target))  # unlike Path's, it leaves an unknown ~user as it is
    with suppress(OSError, ValueError):
        for log in (path, path / "log"):  # a table's folder stands for the log in it
            if target and log.is_file():
                return verify_logs([log])
    if any(mark in target for mark in "/\\") or path.suffix:
        raise NoSuchGame(f"There is no log at {printable(path)}: check the path.")
    logs = logs_by_table()
    try:
        table = find_game(target).table
    except NoSuchGame:
        # Damage can hide a game from the list, and a table's games share one log anyway.
        tables, number = tables_named(target, logs), keyword(target).partition("-")[2]
        reports = verify_logs(logs[tables[0]], id_of(tables[0])) if len(tables) == 1 else []
        if not reports or (number and all(report.ok for report in reports)):
            raise
        return reports
    return verify_logs(logs[table], id_of(table))


def verify_logs(logs: Sequence[Path], table: str | None = None) -> list[Report]:
    """Copies of one table must also agree with each other."""
    checkers = [_Checker(log, table) for log in logs]
    for at, checker in enumerate(checkers):
        for other in checkers[:at]:
            checker.compare(other)
    return [checker.report for checker in checkers]


class _Checker:
    def __init__(self, log: Path, table: str | None) -> None:
        self.report = Report(printable(log), table)
        self._confirmed: dict[int, Statement] = {}  # what the host signed
        self._names: dict[bytes, str] = {}  # by key, whose machine holds it
        self._last: Record | None = None
        self._read(log)

    def compare(self, other: "_Checker") -> None:
        differing = (i for i, c in self._confirmed.items() if other._confirmed.get(i, c) != c)
        if (index := next(differing, None)) and self.report.ok:
            problem = f"the copy in {other.report.log} holds another signed entry in its place"
            self.report.fault = Fault(index, problem)
            self._name(Proof(self._confirmed[index], other._confirmed[index]))

    def _name(self, proof: Proof) -> None:
        """Report whoever a proof holds against."""
        name, report = self._names.get(proof.key), self.report
        if name and proof.holds(report.table or ""):
            report.cheat = None if proof.restored else name
            offence = _LOST_LOG if proof.restored else proof.offence
            report.fault = Fault(proof.first.position[1], f"{name}'s machine {offence}")

    def _read(self, log: Path) -> None:
        report = self.report
        try:
            journal = read_journal(log)
        except RaiderError as error:
            report.error = printable(str(error))
            return None
        held = {entry.index for entry in journal.entries}
        for entry in journal.entries:
            try:
                record = self._next(entry, held)
            except BadData as error:
                index = report.last + 1 if self._last else max(entry.index, 1)
                return self._fail(index, f"it is {error}")
            self._count(record)
            if entry.index <= journal.confirmed:
                self._confirmed[entry.index] = record.written
            else:
                report.unconfirmed += 1
        report.torn = journal.torn
        if journal.proof:
            self._fail(report.last, "the proof of cheating that is stored there does not hold")
            self._name(journal.proof)
        elif journal.damage:
            self._fail(report.last + 1, "the file fails a checksum there")
        elif journal.lost:
            self._fail(report.last + 1, "it was confirmed, but is missing")
        elif not journal.entries:
            report.error = f"{report.log} holds no entries: verify another player's copy."

    def _next(self, entry: Entry, held: set[int]) -> Record:
        last = self._last
        if last and entry.index == last.seq + 1:
            return follow(last, entry)
        misplaced = BadData(f"missing or moved, and entry {entry.index} is in its place")
        if last and (entry.index <= last.seq or last.seq + 1 in held):
            raise misplaced
        try:
            record = start_from(entry)
        except BadData as error:
            raise misplaced if last else error from None
        table = record.table
        if table.id != (self.report.table or table.id):
            raise BadData("a checkpoint of another table")
        if last:
            _check_gap(last, record)
        if record.seq > 1 or table.parent or table.game or table.accounts:
            parent = table.parent if record.seq == 1 else None
            self.report.trusted.append(Trusted(record.seq, self.report.last, table.host, parent))
        return record

    def _count(self, record: Record) -> None:
        report, before, table = self.report, self._last, record.table
        seat = record.entry.signed.author
        report.table, report.first, report.last = table.id, report.first or record.seq, record.seq
        report.entries += 1
        self._names |= {member.key: member.at or name for name, member in table.members.items()}
        report.signatures += 1 + bool(record.entry.signed.signature)
        report.moves += sum(isinstance(event, Played) for event in table.events)
        match record.act:
            case acts.OpenNonce():
                report.commitments += 1
            case acts.OpenCups(_, secrets):
                report.commitments += len(secrets)
            case acts.Show(_, shown) if table.hand.answered.get(seat):
                report.commitments += len(shown)
            case acts.Show():
                report.caught.append(Foul(record.seq, seat, "a show of the wrong secrets"))
            case acts.Accuse():
                loser = next(e.seat for e in table.events if isinstance(e, Forfeit))
                what = "a false accusation" if loser == seat else "a false hand-over"
                report.caught.append(Foul(record.seq, loser, what))
        joined = before and before.seq + 1 == record.seq
        if before and joined and before.table.running and table.game and table.game.over:
            report.fingerprints[game_id(table.id, table.number)] = record.chain[:FINGERPRINT].hex()
        self._last = record

    def _fail(self, index: int, problem: str) -> None:
        table = self._last.table if self._last else None
        if table and table.game and table.running:
            game = game_id(table.id, table.number)
            self.report.fault = Fault(index, problem, game, table.game.hand or None)
        else:
            self.report.fault = Fault(index, problem)


def _check_gap(last: Record, record: Record) -> None:
    """What cannot have changed, however many entries were missed."""
    was, now = last.table, record.table
    if record.term < last.term or now.number < was.number or now.rolls < was.rolls:
        raise BadData("missing, and the checkpoint after the gap goes back in time")
    # A name that has played is never given to anybody else.
    played = {name for accounts in was.accounts.values() for name in accounts} & was.members.keys()
    if any(n not in now.members or now.members[n].key != was.members[n].key for n in played):
        raise BadData("missing, and the checkpoint after the gap changes the players' keys")
