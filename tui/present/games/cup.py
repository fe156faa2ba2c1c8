"""Pass the Cup on the screens."""

from collections.abc import Iterator, Mapping
from typing import Any

from raider_tui.engine.game import Outcome
from raider_tui.engine.games.cup import Cup, CupRules
from raider_tui.engine.moves import Call, Claim, Move, Reroll, Take
from raider_tui.engine.text import counted

from ..model import Deed, Fact, Meaning, Phrase
from ..words import called, deed, dice_count
from .base import WILD_ONES, Guide, Presenter


class CupPresenter(Presenter):
    guide = Guide(
        about="One cup goes round. Each round has a pot.",
        primer=(
            "One cup goes round, and only its holder sees the dice.",
            "A bid claims that at least so many dice in the cup show a face.",
            "The next seat calls the bidder a liar, or takes the cup, may reroll, and must raise.",
            "Anyone else may call too, but doubles the pot if they are wrong.",
            "A call shows the cup, and whoever was right wins the pot.",
            "Whoever has won the most at the end wins the game.",
        ),
        moves="call, take or reroll 1 4",
        typed={"take, reroll 1 4": "take the cup, and roll the dice in those places again."},
        dice="{} in one cup",
        how={
            "Aim": "Win each round's pot. There is one cup, and only its holder sees the dice.",
            "Bid": 'Say how many dice in the cup show a face: "2 fours" means two or more.',
            "Raise": "Bid more of the same face, or any count of a higher face. "
            "3 fours and 1 five both beat 2 fours.",
            "Take": "When the cup is offered to you, take it and look. Reroll any of the dice "
            "once, then you must raise. Once you take it, you cannot call.",
            "Liar!": "Call the bid, and the cup is lifted: whoever was right takes the pot. The "
            "next seat calls for free. Anyone else may, but doubles the pot if wrong.",
            "Manners": "Open low, and let the cup go round once (a lap) before you call.",
        },
        example=(((5, 2, 5, 6, 3),), '"2 fives" holds; "3 fives" is a lie'),
        orders=(
            f"raise: {Cup.raise_rule}",
            "raise: more of this face, or any of a higher face",
            "face beats count",
        ),
        presets={"high-stakes": "For silver, and every turn feeds the pot."},
        timeout="call, or make the lowest bid if you hold the cup",
        twists={
            "feed": "taking the cup costs an ante",
            "window": "{} s to call",
            "rounds": "the game ends after round {}",
        },
    )
    one_cup = True
    opens = "deal"
    missed_cast = "sit this round out"
    pays_at_end = False
    lower_raise = "a higher face always does"

    game: Cup

    @classmethod
    def guide_for(cls, rules: CupRules) -> Guide:
        unusual = {
            f"Everyone pays {rules.ante} into each round's pot: that is the ante.": rules.ante,
            WILD_ONES: rules.wild_ones,
            "Taking the cup costs another ante.": rules.feed,
            f"The game ends after round {rules.rounds}.": rules.rounds,
        }
        extras = (text for text, on in unusual.items() if on)
        return cls.guide._replace(primer=(*cls.guide.primer, *extras))

    @classmethod
    def house_rules(cls, rules: CupRules) -> list[str]:
        wilds = "ones wild" if rules.wild_ones else "no wilds"
        unusual = {"feed the pot": rules.feed, counted(rules.rounds, "round"): rules.rounds}
        return [wilds, *(words for words, on in unusual.items() if on)]

    @property
    def cup_size(self) -> int:
        return self.game.rules.dice

    @property
    def dice_in_play(self) -> int:
        return self.game.rules.dice

    @property
    def facts(self) -> tuple[Fact, ...]:
        lap = max(self.game.lap, 1)
        return (Fact(lap, "lap", f"lap {lap}"),)

    @property
    def scope(self) -> str:
        return f"in the cup of {dice_count(self.dice_in_play)}"

    @property
    def dice_are_random(self) -> bool:
        return not any(isinstance(played.move, Reroll) for played in self.game.history)

    @property
    def holder(self) -> str | None:
        return self.game.holder

    @property
    def holding(self) -> str:
        game, count = self.game, len(self.game.rerolled)
        if count:
            return f"rerolled {'it all' if count == game.rules.dice else dice_count(count)}"
        return "rerolled nothing" if game.phase == "offered" and len(game.history) > 1 else ""

    @property
    def rerolled(self) -> tuple[int, ...]:
        return self.game.rerolled

    def state_keys(self) -> dict[str, Any]:
        game = self.game
        own = {"holder": game.holder, "dealer": game.dealer, "lap": game.lap}
        return {**super().state_keys(), **own, "rerolled": list(game.rerolled)}

    def role(self, seat: str) -> str:
        return "dealer" if seat == self.game.dealer else ""

    def idle(self, seat: str) -> str:
        return "sitting out"

    def cannot_ante(self, seat: str) -> bool:
        game = self.game
        dealt_in = game.before is not None and seat in game.playing
        return game.in_game(seat) and not dealt_in and seat not in game.can_ante()

    def price(self, seat: str, move: Move) -> str:
        if isinstance(move, Claim | Reroll):
            return ""
        if isinstance(move, Call) and (cost := self.game.price(seat, move)):
            return f"costs {self.money(cost, grouped=True)} if you are wrong"
        return super().price(seat, move)

    def meanings(self, seat: str) -> dict[str, Meaning]:
        in_turn = seat == self.game.turn
        return {
            "bid": Meaning("claim at least that", "risk the pot"),
            "call": Meaning("call it a lie", "win or give away the pot" if in_turn else ""),
            "take": Meaning("look inside", "then raise"),
            "reroll": Meaning("roll any dice", "then raise"),
        }

    def choice(self, seat: str, move: Move) -> str:
        cost = self.game.price(seat, move)
        if isinstance(move, Reroll):
            return "first reroll, as in reroll 1 4"
        if isinstance(move, Take):
            return f"take the cup for {self.money(cost)}" if cost else "take the cup"
        return f"call, which costs {self.money(cost)} if you are wrong" if cost else "call for free"

    def beyond_means(self, seat: str) -> Mapping[Move, str]:
        """C5: a call out of turn needs a purse that covers the pot."""
        game = self.game
        bystander = game.phase == "offered" and seat in game.playing and seat != game.holder
        if bystander and game.price(seat, Call()) > game.purses[seat]:
            return {Call(): f"needs {self.money(game.pot, grouped=True)} in hand"}
        return {}

    def prompt(self, seat: str) -> Phrase:
        game = self.game
        if seat != game.turn:
            return Phrase(f"You may call until {game.turn} takes the cup.")
        if Take() in game.legal_moves(seat):
            return Phrase("Believe it and take the cup, or call it a lie?", "notice")
        return Phrase("You cannot take the cup, so you must call.", "notice")

    def call_deed(self, bidder: str) -> str:
        return f"call {bidder} a liar"

    def cast_text(self, me: str | None) -> str:
        game = self.game
        ante = f"everyone pays {game.rules.ante}, making " if game.rules.ante else ""
        return f"{ante}{self.money(game.pot)} in the pot. {deed(game.dealer, 'deal', me)}."

    def result(self, seat: str, outcome: Outcome, me: str | None) -> Deed | None:
        who = "You" if seat == me else seat
        if seat in outcome.losers and outcome.penalty:
            return Deed(who, f"paid {outcome.penalty:,}", f"-{outcome.penalty:,}", "bad")
        if seat == outcome.winner:
            return Deed(who, f"won {outcome.won:,}", f"+{outcome.won:,}", "good")
        return super().result(seat, outcome, me)

    def consequence(self, outcome: Outcome, me: str | None) -> Deed:
        won = self.money(outcome.won, grouped=True)
        return deed(outcome.winner, f"win {won}", me, f"+{outcome.won:,}", "good")

    def consequence_past(self, outcome: Outcome, me: str | None) -> str:
        won = f"{called(outcome.winner, me)} won {self.money(outcome.won, grouped=True)}"
        paid = f"{called(self.game.caller, me)} paid {outcome.penalty:,} and "
        return paid + won if outcome.penalty else won

    def consequences(self, outcome: Outcome) -> Iterator[tuple[str, str]]:
        if outcome.penalty and self.game.caller:
            paid = self.money(outcome.penalty)
            yield self.game.caller, f"pay {paid} for a wrong call out of turn"
        yield outcome.winner or "", f"win the pot of {self.money(outcome.won)}"

    def cast_remark(self) -> str:
        return f"{self.game.dealer} deals round {self.game.hand}."

    def verdict_remark(self, outcome: Outcome) -> str:
        return f"{outcome.winner} takes {self.money(outcome.won)}."
