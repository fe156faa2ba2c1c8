"""What screens ask of a game. The defaults suit any game, and a presenter overrides the rest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Claim, Faces, Move

from ..model import Deed, Fact, Meaning, Phrase, Special
from ..words import amount, called, deed, dice_count, how_long

WILD_ONES = "Ones are wild: they count as any face."


class Guide(NamedTuple):
    """A game's rules in short."""

    about: str  # one line, for a menu
    primer: tuple[str, ...]  # a few sentences
    moves: str  # what can be typed besides a bid: "call or fold"
    typed: Mapping[str, str] = {}  # for `help`: its own moves, and what each does
    dice: str = "{} each"  # {} is the `dice` setting
    how: Mapping[str, str] = {}  # the rules page: a word for the margin, and what it means
    example: tuple[tuple[Faces, ...], str] | None = None  # cups, and bids on fives against them
    orders: tuple[str, ...] = ()  # the order of bids, longest wording first; none without bids
    presets: Mapping[str, str] = {}  # a line about each
    timeout: str = ""  # what the clock does on your turn, to follow "you"
    twists: Mapping[str, str] = {}  # by "setting" or "setting=value", what a change means


class Presenter:
    """One position of one game. Deeds are in the second person: "lose a die"."""

    guide: ClassVar[Guide]
    one_cup: ClassVar[bool] = False  # one cup goes round, and its dice keep their places
    opens: ClassVar[str] = "open"  # what the first seat of a hand does
    missed_cast: ClassVar[str] = "sit the hand out"
    costs_a_die: ClassVar[bool] = False  # a fold, or a missed roll
    pays_at_end: ClassVar[bool] = True  # the pot goes to the winner of the game
    lower_raise: ClassVar[str] = ""  # why a bid that looks lower than the last can be a raise

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    # The house rules. `rules` are of this presenter's game.

    @classmethod
    def guide_for(cls, rules: Any) -> Guide:
        """The guide, teaching what these rules turn on and nothing that they turn off."""
        return cls.guide

    @classmethod
    def stakes(cls, rules: Any) -> list[str]:
        return [f"ante {rules.ante}" if rules.ante else "no ante"]

    @classmethod
    def house_rules(cls, rules: Any) -> list[str]:
        """What a player must keep in view besides the stakes, most telling first."""
        return []

    # The table.

    @property
    def cup_size(self) -> int:
        """The most dice that a cup holds."""
        return max([1, *map(self.game.cup_size, self.game.seats)])

    @property
    def dice_in_play(self) -> int:
        return sum(map(self.game.cup_size, self.game.seats))

    @property
    def facts(self) -> tuple[Fact, ...]:
        dice = self.dice_in_play
        return (Fact(dice, "dice in play", dice_count(dice)),)

    @property
    def special(self) -> Special | None:
        return None

    def rules_in_force(self, house: tuple[str, ...]) -> tuple[str, ...]:
        """The house rules as they apply to this hand."""
        return self.special.rules if self.special and self.special.rules else house

    @property
    def barred(self) -> str:
        """Why a face cannot be bid, if the standing bid does not show why."""
        return ""

    @property
    def dice_are_random(self) -> bool:
        """Whether the odds of fresh dice hold for those that a seat cannot see."""
        return True

    @property
    def bound(self) -> str:
        """What a bid says of its number."""
        return "at least"

    @property
    def scope(self) -> str:
        """Which dice a bid is about."""
        return f"among all {dice_count(self.dice_in_play)}"

    @property
    def tension(self) -> Literal["", "last die", "duel"]:
        """How near the end is, for a screen that chooses between tables."""
        return ""

    @property
    def bet(self) -> int | None:
        return None

    @property
    def holder(self) -> str | None:
        return None

    @property
    def holding(self) -> str:
        return ""

    @property
    def rerolled(self) -> tuple[int, ...]:
        return ()

    @property
    def out(self) -> tuple[str, ...]:
        """The seats that have been knocked out, first out first."""
        return ()

    def state_keys(self) -> dict[str, Any]:
        """This game's part of the `state` line of `--json`."""
        dice = {seat: self.game.cup_size(seat) for seat in self.game.seats}
        return {"dice": dice, "dice_in_play": self.dice_in_play}

    # A seat.

    def dice_left(self, seat: str) -> int | None:
        return None

    def dice_under_cup(self, seat: str) -> int:
        return self.game.cup_size(seat)

    def role(self, seat: str) -> str:
        return ""

    def idle(self, seat: str) -> str:
        """Why a seat is not in this hand."""
        return "out"

    def cannot_ante(self, seat: str) -> bool:
        """Whether a seat must top up before it is dealt in again."""
        return False

    # What a seat may do.

    def bets(self, seat: str) -> range:
        return range(1)

    def price(self, seat: str, move: Move) -> str:
        """For a button."""
        cost = self.game.price(seat, move)
        return f"pay {cost:,}" if cost else "free" if self.game.rules.money else ""

    def meanings(self, seat: str) -> dict[str, Meaning]:
        """What each button does and risks, by "bid" or the name of its move."""
        return {}

    def bids_text(self, bids: Sequence[Claim]) -> str:
        """The legal bids, to follow "You may bid"."""
        return f"from {bids[0].words} to {bids[-1].words}" if len(bids) > 1 else bids[0].words

    def choice(self, seat: str, move: Move) -> str:
        """A move other than a bid, to follow "You may"."""
        cost = self.game.price(seat, move)
        return f"{move} for {self.money(cost)}" if cost else str(move)

    def costs(self, seat: str, may_bid: bool) -> str:
        """A sentence on prices that `choice` leaves out."""
        return ""

    def beyond_means(self, seat: str) -> Mapping[Move, str]:
        """Moves that only a seat's purse rules out, and what each needs."""
        return {}

    def prompt(self, seat: str) -> Phrase:
        """For a seat that has a move, but no bid to pick."""
        return Phrase("Your turn.", "notice")

    # What has happened.

    def money(self, count: int, grouped: bool = False) -> str:
        return amount(count, self.game.rules.money, grouped)

    @property
    def cry(self) -> str:
        """What the caller has said."""
        return self.game.call_word

    @property
    def exact(self) -> bool:
        """Whether the count under way must equal the bid."""
        return False

    def call_deed(self, bidder: str) -> str:
        return "call"

    def cast_text(self, me: str | None) -> str:
        """What follows "Hand 3: "."""
        game, special = self.game, self.special
        facts = [special.title.lower() if special else dice_count(self.dice_in_play)]
        if game.rules.money:
            facts.append(f"{self.money(game.pot)} in the pot")
        opens = f" {deed(game.turn, self.opens, me)}." if game.turn and not game.outcome else ""
        return f"{', '.join(facts)}.{opens}"

    def result(self, seat: str, outcome: Outcome, me: str | None) -> Deed | None:
        """What the hand has brought a seat, in the past tense, to stand under its name."""
        who = "You" if seat == me else seat
        if seat in outcome.losers:
            return Deed(who, "lost", "loses", "bad")
        won = Deed(who, f"won the {self.game.hand_word}", "wins", "good")
        return won if seat == outcome.winner else None

    def consequence(self, outcome: Outcome, me: str | None) -> Deed:
        """The one thing to say of who lost or won."""
        return deed(outcome.winner, f"win the {self.game.hand_word}", me, "wins", "good")

    def consequence_past(self, outcome: Outcome, me: str | None) -> str:
        """A clause for the middle of a sentence."""
        return f"{called(outcome.winner, me)} won"

    def consequences(self, outcome: Outcome) -> Iterator[tuple[str, str]]:
        """Each seat and its deed, for the log."""
        if outcome.winner:
            yield outcome.winner, f"win the {self.game.hand_word}"

    # The commentary.

    def dropping_out(self, outcome: Outcome) -> str:
        """What the last seat to leave a hand does, if that ends it with no call."""
        return "drops out"

    def cast_remark(self) -> str:
        return f"{dice_count(self.dice_in_play)} under the cups. {self.game.turn} opens."

    def verdict_remark(self, outcome: Outcome) -> str:
        return f"{self.consequence(outcome, None)}."

    def victory_remark(self, winner: str) -> str:
        return f"{winner} wins {how_long(self.game)}."
