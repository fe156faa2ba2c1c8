"""Dudo on the screens."""

from collections.abc import Iterator, Sequence
from typing import Any

from raider_tui.engine.game import Outcome
from raider_tui.engine.games.dudo import Dudo, DudoRules
from raider_tui.engine.moves import Bid, Calza, Claim, Move, face_name

from ..model import Deed, Meaning, Phrase, Special
from ..words import called, deed, dice_count
from .base import Guide
from .knockout import KnockoutPresenter

_CALZA = {"turn": "calza", "anyone": "calza by anyone", "off": "no calza"}


class DudoPresenter(KnockoutPresenter):
    guide = Guide(
        about="The classic. Ones are wild, and no money.",
        primer=(
            "Everyone casts a cup and sees only their own. Ones, called aces, are wild.",
            "A bid claims that at least so many dice on the whole table show a face.",
            'On your turn, raise the bid, or call it a lie ("Dudo!").',
            "A call shows every cup, and whoever was wrong loses a die.",
            "The last seat with dice wins.",
        ),
        moves="call or calza",
        typed={"calza": "say that the standing bid is exactly right."},
        how={
            "Aim": "Be the last with dice. You see only your cup.",
            "Bid": "Say how many dice on the whole table show a face. Ones, called aces, are "
            "wild. A hand cannot be opened on them.",
            "Raise": "Bid a higher count, or the same count of a higher face. To go to ones, "
            "halve the count and round up. To leave them, double it and add one.",
            "Dudo!": "Call the last bid a lie, and every cup is lifted. If the bid holds you "
            "lose a die; if not, the bidder does. The loser opens the next hand.",
            "Calza!": "Say that the bid is exactly right. If it is you win back a die; if not, "
            "you lose one. It needs three seats in the game.",
            "Palifico": "A seat that first drops to one die opens a hand in which ones are not "
            "wild, the face cannot change, and there is no calza.",
        },
        example=(((5, 2, 1), (6, 5), (3, 4, 5)), 'with the one, "4 fives" is spot on'),
        orders=(
            "raise: more dice, a higher face, or half as many ones",
            "ones halve the count",
        ),
        presets={
            "quick": "Three dice each, for a much shorter game.",
            "simple": "Only bids and calls: no calza, no palifico.",
        },
        timeout="call, or open with the lowest bid",
        twists={
            "calza=anyone": "calza may be said out of turn",
            "calza=off": "there is no calza",
            "palifico": "there is no palifico",
        },
    )
    lower_raise = "ones need half as many"

    game: Dudo

    @classmethod
    def guide_for(cls, rules: DudoRules) -> Guide:
        guide, how, primer = cls.guide, dict(cls.guide.how), list(cls.guide.primer)
        if rules.calza == "off":
            guide = guide._replace(moves="call", typed={})
            del how["Calza!"]
            how["Palifico"] = how["Palifico"].replace(
                ", the face cannot change, and there is no calza", ", and the face cannot change"
            )
        else:
            when = "Even out of turn, you" if rules.calza == "anyone" else "On your turn you"
            primer.append(
                f"{when} may say calza, that the bid is exactly right: "
                "you win a die back, or lose one."
            )
        if rules.palifico:
            primer.append(
                "A seat's first drop to one die brings a palifico hand, with one face and no wilds."
            )
        else:
            del how["Palifico"]
        return guide._replace(primer=tuple(primer), how=how)

    @classmethod
    def house_rules(cls, rules: DudoRules) -> list[str]:
        found = ["ones wild", _CALZA[rules.calza]]
        return found if rules.palifico else [*found, "no palifico"]

    @property
    def special(self) -> Special | None:
        game = self.game
        if not game.palifico:
            return None
        face = f"{face_name(game.bid.face)} only" if game.bid else "the first bid fixes the face"
        rules = ("palifico", "no wilds", face, "raise: more dice")
        return Special("Palifico", "No wilds, and one face only", rules)

    def rules_in_force(self, house: tuple[str, ...]) -> tuple[str, ...]:
        """D5, D6: both need three seats."""
        game, rules = self.game, self.game.rules
        lost = ["calza"] * (rules.calza != "off") + ["palifico"] * rules.palifico
        if len(game.alive) != 2 or game.palifico or game.calza_said or not lost:
            return super().rules_in_force(house)
        kept = (rule for rule in house if "calza" not in rule or rules.calza == "off")
        return (*kept, f"no {' or '.join(lost)} with two seats")

    @property
    def barred(self) -> str:
        opening = self.game.wild and not self.game.bid
        return "Ones are wild, so no hand opens on them" if opening else ""

    def state_keys(self) -> dict[str, Any]:
        return {**super().state_keys(), "palifico": self.game.palifico}

    def price(self, seat: str, move: Move) -> str:
        if not isinstance(move, Calza):
            return ""
        return "exact wins a die" if self._has_room(seat) else "exactly right"

    def meanings(self, seat: str) -> dict[str, Meaning]:
        prize = "win a die back or lose one" if self._has_room(seat) else "risk a die, none to win"
        return {**super().meanings(seat), "calza": Meaning("call it exact", prize)}

    def bids_text(self, bids: Sequence[Claim]) -> str:
        """D3: ones have counts of their own."""
        ones = [bid for bid in bids if isinstance(bid, Bid) and bid.face == 1]
        spans: list[Sequence[Claim]] = [[bid for bid in bids if bid not in ones], ones]
        return " or ".join(map(super().bids_text, filter(len, spans)))

    def choice(self, seat: str, move: Move) -> str:
        if not isinstance(move, Calza):
            return str(move)
        prize = "win a die back" if self._has_room(seat) else "lose nothing"
        return f"say calza, to {prize} if the bid is exactly right and lose a die if not"

    def _has_room(self, seat: str) -> bool:
        return self.game.dice[seat] < self.game.rules.dice

    def prompt(self, seat: str) -> Phrase:
        if seat == self.game.turn:
            return super().prompt(seat)
        return Phrase(f"Waiting for {self.game.turn}… You may say calza out of turn.")

    @property
    def cry(self) -> str:
        return "Calza!" if self.exact else self.game.call_word

    @property
    def exact(self) -> bool:
        return self.game.calza_said

    def call_deed(self, bidder: str) -> str:
        return f"call dudo on {bidder}"

    def cast_text(self, me: str | None) -> str:
        text = super().cast_text(me)
        if not self.game.palifico:
            return text
        rules = f"{dice_count(self.dice_in_play)}, no wilds and one face only"
        return text.replace("palifico", f"palifico, with {rules}", 1)

    def result(self, seat: str, outcome: Outcome, me: str | None) -> Deed | None:
        if outcome.how != "calza" or seat != outcome.winner:
            return super().result(seat, outcome, me)
        words = ("won a die back", "+1 die") if outcome.regained else ("spot on", "spot on")
        return Deed("You" if seat == me else seat, *words, "good")

    def consequence(self, outcome: Outcome, me: str | None) -> Deed:
        if outcome.regained:
            return deed(outcome.winner, "win a die back", me, "+1 die", "good")
        return super().consequence(outcome, me)

    def consequence_past(self, outcome: Outcome, me: str | None) -> str:
        if outcome.regained:
            return f"{called(outcome.winner, me)} won a die back"
        return super().consequence_past(outcome, me)

    def consequences(self, outcome: Outcome) -> Iterator[tuple[str, str]]:
        if outcome.how == "calza" and (seat := outcome.winner):
            back = f"win a die back, making {self.game.dice[seat]}"
            yield seat, back if outcome.regained else "have a full cup already, so nobody loses"
        yield from super().consequences(outcome)

    def cast_remark(self) -> str:
        if self.game.palifico:
            return f"Palifico! {self.game.turn} picks the only face."
        return super().cast_remark()
