"""The types that screens draw. `msgspec.to_builtins` turns any of them into JSON."""

from typing import Literal

from msgspec import Struct

BLANK = -1  # the face of a die under a cup; UNKNOWN (0) is one that should have been shown

Tone = Literal["plain", "strong", "muted", "notice", "good", "bad"]
# call: the cups are still down. count: they are being lifted. over: the winner is shown.
Moment = Literal["lobby", "lots", "cast", "play", "call", "count", "verdict", "over"]
Presence = Literal["", "offline", "away", "left", "removed"]


class _Data(Struct, frozen=True, omit_defaults=True):
    def __repr__(self) -> str:
        return type(self).__name__  # keeps a cup out of logs and crash reports


class Phrase(_Data, frozen=True):
    text: str = ""
    tone: Tone = "plain"


class Deed(_Data, frozen=True):
    """A sentence in two parts, so that a screen can cut or colour the name."""

    who: str  # "Ann", "You", "Ann and Bo"
    what: str  # "loses a die"
    brief: str = ""  # "-1 die"
    tone: Tone = "strong"

    def __str__(self) -> str:
        return f"{self.who} {self.what}"


class DieModel(_Data, frozen=True):
    face: int  # 1 to 6, UNKNOWN or BLANK
    look: Literal["plain", "lit", "dim"] = "plain"  # lit: it counts. dim: it does not
    number: int = 0  # its turn in a reveal's count, from 1
    rerolled: bool = False


class SeatModel(_Data, frozen=True):
    name: str
    label: str  # the name, or "You"
    bot: bool
    purse: int | None  # None in a game without money
    dice: tuple[DieModel, ...] = ()  # as this viewer may see them; in place order if `one_cup`
    dice_left: int | None = None  # None in a game where seats own no dice
    face_up: bool = False  # everyone sees its dice
    in_game: bool = True
    to_move: bool = False
    may_call: bool = False  # while the table waits for calls
    presence: Presence = ""
    at: str = ""  # for a phone, whose laptop holds its seat, where several laptops serve phones
    role: str = ""  # "dealer"
    idle: str = ""  # why it is not in this hand: "folded", "sitting out", "out"
    last_move: str = ""  # "3 fives", "took the cup"
    result: Deed | None = None  # what the hand or the game has just brought it
    note: Phrase = Phrase()  # the most telling of `result`, `idle` and `last_move`


class Claim(_Data, frozen=True):
    """A bid, made or on offer."""

    number: int  # the count, or a total
    face: int | None  # None for a total
    words: str  # "3 fives", "a total of 7"
    label: str  # "3 fives", "total 7"
    short: str  # "3×5", "7"
    typed: str  # "3x5", "total 7"


class MoveModel(_Data, frozen=True):
    """One of this hand's moves."""

    seat: str
    words: str
    bid: Claim | None = None


class Odds(_Data, frozen=True):
    """The chance that a bid is true, from the dice alone."""

    chance: float
    percent: str
    basis: str  # "given your cup", "on 24 unseen dice"
    text: str  # a whole line, which holds `percent` unless the cup settles the bid


class Fact(_Data, frozen=True):
    value: int
    label: str  # "dice in play"
    text: str  # "24 dice"


class Special(_Data, frozen=True):
    """A hand with rules of its own."""

    title: str  # "Duel"
    hint: str  # "Bid the total of both dice"
    rules: tuple[str, ...] = ()  # in place of the house rules and the order of bids, if any


class CallModel(_Data, frozen=True):
    seat: str
    deed: Deed  # "Ann" "calls"
    cry: str  # "Raider!"
    risk: str = ""  # "risking 12 copper", for a call out of turn
    penalty: Deed | None = None  # "Ann" "pays 12 copper for a wrong call out of turn"


class RunningCount(_Data, frozen=True):
    """The count so far."""

    found: int
    wanted: int
    what: str  # "fives", "the total"
    faces: tuple[int, ...]  # of the dice counted
    exact: bool = False  # more than `wanted` is wrong too


class Meaning(_Data, frozen=True):
    """What a button does, for someone who has never played."""

    does: str  # "call it a lie"
    risk: str = ""  # "risk a die"


class VerdictModel(_Data, frozen=True):
    word: str  # "True", "A lie", "Fold", "Void"
    tone: Tone  # how it went for a seat; for a spectator, whether the bid held
    counted: bool  # whether dice were counted against a bid
    detail: str  # "bid 4 fives, found 3", "A cup was not shown"
    deed: Deed  # who lost or won what
    summary: str  # who bid and called, what was found and what it cost, in the past tense
    holds: bool = False  # the bid was true, or the calza exact


class Ending(_Data, frozen=True):
    winners: tuple[str, ...]
    headline: str  # "Ann wins", "You win", "A tie: Ann and Bo"
    detail: str  # "after 12 hands"


class Clock(_Data, frozen=True):
    kind: str  # as `net.table.clock.Wait.kind`: "turn", "window", "rest" and so on
    seconds: float  # in all
    deadline: float  # by time.monotonic()


class TableModel(_Data, frozen=True, kw_only=True):
    name: str
    title: str  # of the game
    moment: Moment
    seats: tuple[SeatModel, ...]  # in playing order
    you: str | None
    status: str | None  # why nothing is happening
    money: str  # "shells"; empty in a game without
    house_rules: tuple[str, ...]  # "ones wild", "ante 1"
    hand_word: str
    absent: tuple[str, ...] = ()  # who is down to play, and out of touch
    awaited: tuple[str, ...] = ()  # those of them that play waits for, until `clock` runs out
    waiting_for_room: bool = False  # T8
    missed: str = ""  # what the table did in this viewer's place, until their next move
    hand: int = 0
    hand_text: str = ""  # "hand 3", "last hand"
    facts: tuple[Fact, ...] = ()
    dice_in_play: int = 0
    cup_size: int = 0  # the most dice that a cup holds
    one_cup: bool = False  # one cup goes round, and its dice keep their places
    holder: str | None = None  # of that cup
    holding: str = ""  # what the holder has done with it: "rerolled 2 dice"
    wild: bool = False  # ones count as any face in this hand
    special: Special | None = None
    pot: int | None = None  # None in a game without money
    bet: int | None = None  # None in a game without bets
    turn: str | None = None
    clock: Clock | None = None
    opening: str = ""  # what there is to say before the first bid: "Ann opens the bidding"
    moves: tuple[MoveModel, ...] = ()
    bid: Claim | None = None
    bidder: str | None = None
    bound: str = ""  # of what any bid claims: "at least", "exactly"
    scope: str = ""  # and where: "among all 15 dice"
    lower_raise: str = ""  # why a bid that looks lower than the last can be a raise
    barred: str = ""  # why a face cannot be bid
    meanings: dict[str, Meaning] = {}  # of this viewer's buttons, by "bid" or a move's name
    odds: Odds | None = None
    call: CallModel | None = None
    tally: RunningCount | None = None
    verdict: VerdictModel | None = None
    ending: Ending | None = None

    def seat(self, name: str | None) -> SeatModel | None:
        return next((seat for seat in self.seats if seat.name == name), None)


class Action(_Data, frozen=True):
    """A button: a move other than a bid, or a request to the table."""

    id: str  # a move's name, or a command's
    label: str
    typed: str  # the line that does it; "hurry" is `Source.hurry`, and may have none
    price: str = ""  # "pay 5", "lose a die", "free"
    look: Literal["main", "risk", "plain"] = "plain"
    enabled: bool = True
    confirm: str = ""  # a question to ask first
    picks_dice: bool = False  # the places picked follow `typed`, as in "reroll 1 4"


class Bidding(_Data, frozen=True):
    """All that a bid picker needs. On one face, the counts on offer have no gaps."""

    choices: tuple[Claim, ...]  # lowest first
    start: int  # the choice to open on
    echo: int | None  # the choice that repeats the standing bid
    price: str  # at the lowest bet; a higher bet costs "pay BET", and is typed "3x5 bet 10"
    min_bet: int = 0
    max_bet: int = 0


class Offer(_Data, frozen=True):
    """What this viewer can do now."""

    prompt: Phrase = Phrase()  # empty while there are bids to pick from
    actions: tuple[Action, ...] = ()
    bidding: Bidding | None = None
    timeout: str = ""  # what the clock will do on this seat's turn: "fold, losing a die"
    finished: bool = False  # this seat is out, or the game is over
