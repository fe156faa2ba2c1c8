"""A table's public state. It holds no secret, so a checkpoint can send all of it to anyone."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, Self, TypeVar

from msgspec import Meta, Struct, field, structs

from raider_tui.engine.awards import Feats
from raider_tui.engine.bots import Level
from raider_tui.engine.events import Event, Need
from raider_tui.engine.games import AnyGame, AnyRules
from raider_tui.engine.moves import UNKNOWN, Faces, Move
from raider_tui.engine.points import PARTS
from raider_tui.engine.rules import MAX_SEATS

from .. import limits

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=2**53)]
Minutes = Annotated[int, Meta(ge=0, le=limits.MINUTES)]
TableId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")]
Address = Annotated[str, Meta(pattern=r"\A[0-9]{1,3}(\.[0-9]{1,3}){3}:[0-9]{1,5}\Z")]
Addresses = Annotated[tuple[Address, ...], Meta(max_length=limits.ADDRESSES)]
Role = Literal["seated", "queued", "watching", "left", "removed"]
Presence = Literal["here", "dropped", "gone"]  # gone: the table has stopped waiting (T2)
Wish = Literal["start", "go on"]


class _Part(Struct, frozen=True, omit_defaults=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Member(_Part, frozen=True):
    """A person or a bot. Spectators are not members."""

    name: str
    key: bytes = b""
    level: Level | None = None  # of a bot
    role: Role = "seated"
    link: Presence = field(default="here", name="presence")  # of the machine that holds the seat
    quit: bool = False  # closed the app in mid-game, and may come back
    timeouts: Count = 0  # in a row
    addresses: Addresses = ()
    reachable: bool = False  # someone has managed to dial it
    serial: Count = 0  # of its latest act
    at: str = ""  # of a guest: the member whose machine holds this seat
    machine: bytes = b""  # the same for every name that is used on one machine
    page: Presence = "here"  # of a guest's phone, as its machine hears it (T7)
    stood_up: bool = False  # watches only until it is back (T9)
    clocked: tuple[Move, ...] = ()  # what the clock has played for it since its own last move
    sat_out: Count = 0  # hands that have gone on without its cup since then
    had: tuple[Count, Count] | None = None  # its dice and purse before the first of either
    renamed: tuple[str, ...] = ()  # the names that it has taken since it joined, latest last
    stranded: bool = False  # its phone is out of touch since its laptop changed address
    ticket: Count = 0  # orders the line, lowest first; 0 for someone with no place in it (T4)
    streak: Count = 0  # games in a row, up to the last that ended
    place: Count = 0  # in that game

    @property
    def names(self) -> tuple[str, ...]:
        """All that it has had. Nobody else may take one, and the last is shown."""
        return self.name, *self.renamed

    @property
    def presence(self) -> Presence:
        """Whether the person is in touch, on whatever device."""
        return self.page if self.link == "here" or self.page == "gone" else self.link

    @property
    def away(self) -> bool:
        """T1, T2: not waited for."""
        return self.timeouts >= 2 or self.presence == "gone"

    @property
    def at_table(self) -> bool:
        return self.role not in ("left", "removed")


class Account(_Part, frozen=True):
    """One person's evening, in one kind of money. The purse is as of the last game's end."""

    purse: Count
    brought: Count
    games: Count = 0
    wins: Count = 0
    score: Count = 0  # `points` in whole parts, so that a tie stays a tie

    @property
    def points(self) -> float:
        """P2, over all its games."""
        return 100 * self.score / PARTS


class Die(Struct, frozen=True, array_like=True):
    """A die that has been rolled. Its face follows from `seed` and the owner's secret."""

    seat: str  # who rolled it
    roll: Count
    place: Count
    commitment: bytes
    seed: bytes
    cocked: Count
    after: Count  # how many of the hand's moves came before it was rolled
    face: Annotated[int, Meta(ge=0, le=6)] = UNKNOWN  # once shown


class Roll(_Part, frozen=True):
    """A roll under way."""

    number: Count
    seats: tuple[str, ...]  # whose nonces make it
    places: dict[str, tuple[int, ...]]
    commitments: dict[str, tuple[bytes, ...]] = {}  # the nonce's, then each die's
    nonces: dict[str, bytes] = {}

    @property
    def committed(self) -> bool:
        return all(seat in self.commitments for seat in self.seats)


class Hand(_Part, frozen=True):
    """The dice of one hand. Cups hold positions in `dice`."""

    number: Count = 0  # counts on from game to game
    dice: tuple[Die, ...] = ()  # rerolled ones too
    cups: dict[str, tuple[Count, ...]] = {}
    passed: dict[str, tuple[Count, ...]] = {}  # each cup as its seat last handed it on
    answered: dict[str, bool] = {}  # at a call: whether the seat's secrets were right
    excused: tuple[str, ...] = ()  # bots whose cups were lost with a host
    take: Count = 0  # the latest take's place among the hand's moves
    take_key: bytes = b""
    sealed: bytes = b""  # the cup, for the holder of `take_key`
    giver: str | None = None  # who sealed it, until the taker moves
    keeper: str = ""  # an old host whose machine has the bots' secrets
    blamed: tuple[str, ...] = ()  # who sits the next hand out if those never come

    def faces(self, seat: str) -> Faces:
        """A cup as the table knows it: UNKNOWN for each die that has not been shown."""
        return tuple(self.dice[at].face for at in self.cups.get(seat, ()))


class Petition(_Part, frozen=True):
    """Something that is done unless the owner refuses in time."""

    name: str
    wish: Wish


class Table(_Part, frozen=True):
    id: TableId
    name: str
    rules: AnyRules  # of the running game, or the next
    members: dict[str, Member]  # longest at the table first
    owner: str
    host: str
    voters: tuple[str, ...]
    private: bool = False
    elected: bool = False  # opened by `join`, so it may merge into another lobby
    parent: TableId | None = None  # the table that it forked from
    start_at: Count = 0
    number: Count = 0  # of the game, from 1
    game: AnyGame | None = None  # None in the lobby; a finished game stays until the next
    forked: bool = False  # this game began at the parent table
    lot: bool = False  # the first opener is being drawn
    accounts: dict[str, dict[str, Account]] = {}  # by money, then by name
    rakes: dict[str, Count] = {}  # by money, from finished games
    hand: Hand = Hand()  # it stays until the next cast
    previous: Hand | None = None  # with open_cups, for secrets that come late
    roll: Roll | None = None
    rolls: Count = 0
    step: Count = 0  # the turn that a move answers
    window: bool = False  # C12: some moves are held back
    wait: Count = 0  # changes whenever the clock starts again
    paused: Literal["", "owner", "resume"] = ""
    closed: bool = False
    moved_to: Addresses = ()  # where a merged lobby went
    night: Addresses = ()  # where a table that has become one goes on
    events: tuple[Event, ...] = ()  # what the latest entry did to the game
    version: Count = 1  # whose rules the next entry follows
    # An event's: its owner is the only host and voter, and nobody stands in for them.
    fixed_host: bool = field(default=False, name="organised")
    reserved: dict[str, bytes] = {}  # keys, by name. If any, nobody else sits, and no bot
    begun: bool = False  # this game has had a move, or has ended a hand
    closing: bool = False  # it closes once the call is settled
    benched: tuple[str, ...] = ()  # seats that sit out the next cast
    petition: Petition | None = None
    held: bool = False  # a fixed host has stopped the clock for the room (T8)
    minutes: Minutes = 0  # that a game is given; 0 for no limit
    elapsed: Count = 0  # whole minutes of this game, while it is timed
    feats: dict[str, Feats] = {}  # by name, for the evening's awards
    faced: dict[str, Count] = {}  # the most dice that each seat has faced with one, in this game

    @property
    def running(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def need(self) -> Need:
        return self.game.need if self.game and not self.lot else None

    @property
    def in_hand(self) -> bool:
        return self.lot or bool(self.game and self.game.before)

    @property
    def free_seats(self) -> int:
        return max(MAX_SEATS - len(self.names("seated")) - len(self.names("queued")), 0)

    @property
    def solo(self) -> bool:
        """Whether it is one person's, and off the network."""
        people = [member for member in self.members.values() if not member.level]
        return len(people) == 1 and not people[0].addresses

    @property
    def keeps_seats(self) -> bool:
        """P7: whether a seat outlasts any absence. Version 2 gave reserved ones up."""
        return bool(self.reserved) and self.version > 2

    def is_majority(self, votes: int) -> bool:
        return 2 * votes > len(self.voters)

    @property
    def acting_owner(self) -> str:
        """The owner, or while they are cut off the longest-seated person who is not."""
        people = [m for m in self.people if m.presence == "here"]
        if self.fixed_host or not people or self.members[self.owner] in people:
            return self.owner
        return min(people, key=lambda member: member.role != "seated").name

    def has_full_powers(self, name: str) -> bool:
        """Whether someone may do what cannot be undone. A stand-in waits out the owner's grace."""
        gone = self.members[self.owner].presence == "gone"
        return name == self.acting_owner and (name == self.owner or gone)

    @property
    def keeper(self) -> str:
        """The old host that the hand is waiting for, if any."""
        return self.hand.keeper if self.in_hand else ""

    def machine_of(self, name: str) -> Member:
        """The member whose machine holds a seat."""
        member = self.members[name]
        return self.members[self.host if member.level else member.at or name]

    def people_at(self, machine: str) -> list[str]:
        """A machine's own person and its guests."""
        return [m.name for m in self.members.values() if machine in (m.name, m.at)]

    @property
    def people(self) -> list[Member]:
        return [m for m in self.members.values() if m.at_table and not m.level]

    @property
    def bots(self) -> list[str]:
        return [m.name for m in self.members.values() if m.level]

    def names(self, role: Role) -> list[str]:
        return [member.name for member in self.members.values() if member.role == role]

    def with_key(self, key: bytes) -> Member | None:
        for member in self.members.values():
            if member.key == key:
                return member
        return None

    def in_game(self, name: str) -> bool:
        return self.game is not None and self.running and self.game.in_game(name)

    def has_cup(self, name: str) -> bool:
        """Whether a call would wait for this seat's cup, even if it has left the game."""
        return self.in_hand and name in self.hand.cups

    def has_other_laptops(self, name: str | None) -> bool:
        """Whether anyone is here but this person and the phones that they serve."""
        return any(name not in (member.name, member.at) for member in self.people)

    def is_out(self, name: str) -> bool:
        """Whether a seat has lost the running game. Where seats are open, it must have stood up."""
        game = self.game
        if not game or not self.running or name not in game.purses or game.in_game(name):
            return False
        return not game.open_seats or self.members[name].role not in ("seated", "queued")

    def account(self, name: str) -> Account:
        """A member's account in the money now played for, with the running game's purse."""
        start = self.rules.purse
        account = self.accounts.get(self.rules.money, {}).get(name, Account(start, start))
        if self.game and self.running and name in self.game.purses:
            return account.but(purse=self.game.purses[name])
        return account

    def legal_moves(self, name: str) -> list[Move]:
        if not self.game or self.paused or self.lot or self.keeper:
            return []
        game = self.game
        return [move for move in game.legal_moves(name) if not (self.window and game.waits(move))]

    def with_member(self, name: str, /, **changes: Any) -> Self:
        return self.but(members={**self.members, name: self.members[name].but(**changes)})

    def with_account(self, name: str, account: Account) -> Self:
        money = self.rules.money
        accounts = {**self.accounts.get(money, {}), name: account}
        return self.but(accounts={**self.accounts, money: accounts})


def per_table(work_out: Callable[[Table], T]) -> Callable[[Table], T]:
    """Remembers the answer for the latest table, which each heartbeat asks about again."""
    latest: list[tuple[Table, T]] = []

    @wraps(work_out)
    def remembering(table: Table) -> T:
        for asked, answer in latest:
            if asked is table:
                return answer
        answer = work_out(table)
        latest[:] = [(table, answer)]
        return answer

    return remembering
