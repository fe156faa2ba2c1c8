"""What a screen is given: the public table, plus this machine's own cup."""

from typing import Literal

from msgspec import Struct

from raider_tui.engine.events import NeedCast, NeedRoll
from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Faces, Move

from .crowd import NO_SCORES, CrowdScores
from .table.acts import Act
from .table.clock import Wait, waiting
from .table.state import Table

Phase = Literal["lobby", "casting", "bidding", "reveal", "paused", "over"]
# seeking: the host is lost, and another is being elected. stalled: there is no quorum.
Link = Literal["ok", "seeking", "stalled", "ended"]


class Change(Struct, frozen=True):
    """One confirmed entry. `after.events` holds what it did to the game."""

    seq: int
    author: str  # empty for the host's own entries
    act: Act
    before: Table | None  # None at the checkpoint that a latecomer starts from
    after: Table
    live: bool = True  # False while catching up


class Cheat(Struct, frozen=True):
    """Someone whose machine is proved to have told two stories."""

    name: str
    offence: str  # a clause: "voted for two hosts at once"
    restored: bool = False  # it may be honest, and have been restored from a backup


class View(Struct, frozen=True):
    seq: int
    table: Table
    me: str | None = None  # None for a spectator
    cup: Faces | None = None  # the dice that this seat holds now
    passed: Faces | None = None  # the cup as it last handed it on; for the coach, never shown
    legal: tuple[Move, ...] = ()  # empty while its own move is on its way
    deadline: float | None = None  # when `wait` runs out, by time.monotonic()
    link: Link = "ok"
    missing: tuple[str, ...] = ()  # the voters that a stalled table needs
    fork: str | None = None  # who has carried on at a forked table
    error: str | None = None  # why the link ended, unless by leaving or closing
    cheat: Cheat | None = None  # the table is then stalled for good, and `missing` names them
    unchecked: tuple[str, ...] = ()  # players' machines that this one cannot compare logs with
    crowd: CrowdScores = NO_SCORES  # from every laptop at this table

    def __repr__(self) -> str:
        return f"View(seq={self.seq})"  # keeps a cup out of logs and crash reports

    @property
    def phase(self) -> Phase:
        table, need = self.table, self.table.need
        if table.closed or (table.game and table.game.over):
            return "over"
        if table.paused or self.link == "stalled":
            return "paused"
        if not table.game:
            return "lobby"
        if isinstance(need, NeedCast):
            return "reveal" if table.game.outcome else "casting"
        return "casting" if table.lot or (isinstance(need, NeedRoll) and need.fresh) else "bidding"

    @property
    def wait(self) -> Wait | None:
        return waiting(self.table)

    @property
    def may_hurry(self) -> bool:
        """Whether the rest after a hand keeps nobody but this person waiting."""
        table, resting = self.table, self.wait is not None and self.wait.kind == "rest"
        alone = [member.name for member in table.people] == [self.me]
        return resting and alone and bool(table.game and table.game.outcome)

    @property
    def may_skip(self) -> bool:
        """Whether this person is out, and only bots are left to play the game to its end."""
        table, game = self.table, self.table.game
        if not game or table.paused or [member.name for member in table.people] != [self.me]:
            return False
        return table.is_out(self.me or "") and game.minutes() is not None

    @property
    def owns(self) -> bool:
        """Whether this person owns the table, or stands in for an owner who is cut off."""
        return self.me == self.table.acting_owner

    @property
    def sight(self) -> Sight | None:
        """What the coach may know."""
        game = self.table.game
        return Sight(game, self.me, self.cup, self.passed) if game and self.me else None


class Update(Struct, frozen=True):
    """A new view. With no `change`, only this machine's own situation is new."""

    view: View
    change: Change | None = None
    refusal: str | None = None  # the host's answer to something that this machine asked
    notice: str | None = None  # worth telling, but nothing was refused
