"""Raider Dice on the screens."""

from typing import Any

from raider_tui.engine.games.raider import Raider, RaiderRules
from raider_tui.engine.moves import Call, Fold, Move

from ..model import Meaning, Special
from .base import WILD_ONES, Guide
from .knockout import KnockoutPresenter


class RaiderPresenter(KnockoutPresenter):
    guide = Guide(
        about="A cup each. The last with dice wins the pot.",
        primer=(
            "Everyone casts a cup and sees only their own.",
            "A bid claims that at least so many dice on the whole table show a face.",
            'On your turn, raise the bid, call it a lie ("Raider!"), or fold.',
            "A call shows every cup, and whoever was wrong loses a die. A fold loses one too.",
            "Each bid and call pays the bet into the pot, and the last seat with dice takes it.",
        ),
        moves="call or fold",
        typed={"fold": "lose a die and sit out the hand.", "7, total 7": "bid in the duel."},
        how={
            "Aim": "Be the last with dice, and take the pot. You see only your cup.",
            "Bid": "Say how many dice on the whole table show a face: "
            '"3 fives" means three or more.',
            "Raise": "Bid a higher count, or the same count of a higher face. "
            "4 twos and 3 sixes both beat 3 fives.",
            "Raider!": "Call the last bid a lie, and every cup is lifted. If the bid holds you "
            "lose a die; if not, the bidder does. The loser opens the next hand.",
            "Fold": "Sit out the hand. It costs no shells, but always a die.",
            "Bets": "Each bid or call pays the bet, and a bidder may push it up.",
        },
        example=(((5, 2, 5), (6, 5), (3, 4, 5)), '"4 fives" holds; "5 fives" is a lie'),
        orders=(
            f"raise: {Raider.raise_rule}",
            "raise: more dice, or as many of a higher face",
            "count beats face",
        ),
        presets={
            "quick": "Three dice each, for a much shorter game.",
            "grist": "No ante, big bets, echoes and an exact duel.",
            "wild": "Ones match any face, so bids run higher.",
            "blacktop": "The casino's: a double ante and a 5% rake.",
        },
        timeout="fold, and lose a die",
        twists={
            "duel": "a duel's total must be exact",
            "echo": "the opener may echo a bid",
            "folded_cups": "folded cups do not count",
            "cocked": "{}% cocked cups",
        },
    )

    game: Raider

    @classmethod
    def guide_for(cls, rules: RaiderRules) -> Guide:
        *play, pot = cls.guide.primer
        how = dict(cls.guide.how)
        reach = "equal" if rules.duel == "exact" else "reach"
        how["Duel"] = f"Two seats with one die each bid a total, which both dice must {reach}."
        if not rules.max_bet:
            pot = "The last seat with dice takes the pot."
            del how["Bets"]
        unusual = {
            f"Everyone pays {rules.ante} into the pot for each hand: that is the ante.": rules.ante,
            WILD_ONES: rules.wild_ones,
            "Whoever made a hand's first bid may later repeat the standing bid.": rules.echo,
            "A folded cup no longer counts for any bid.": rules.folded_cups == "out",
        }
        extras = (text for text, on in unusual.items() if on)
        primer = (*play, *extras, pot, f"The game can end in a duel. {how['Duel']}")
        return cls.guide._replace(primer=primer, how=how)

    @classmethod
    def stakes(cls, rules: RaiderRules) -> list[str]:
        low, high = rules.min_bet, rules.max_bet
        bets = f"bets {low}–{high}" if low < high else f"bets {low}" if low else "no bets"
        return [*super().stakes(rules), bets]

    @classmethod
    def house_rules(cls, rules: RaiderRules) -> list[str]:
        unusual = {
            "echo": rules.echo,
            "folds out": rules.folded_cups == "out",
            "exact duel": rules.duel == "exact",
        }
        wilds = "ones wild" if rules.wild_ones else "no wilds"
        return [wilds, *(words for words, on in unusual.items() if on)]

    @property
    def special(self) -> Special | None:
        return Special("Duel", "Bid the total of both dice") if self.game.duel else None

    @property
    def bound(self) -> str:
        return "exactly" if self.exact else super().bound

    @property
    def scope(self) -> str:
        return "with both dice added up" if self.game.duel else super().scope

    @property
    def bet(self) -> int | None:
        game = self.game
        if not game.rules.max_bet:
            return None
        return game.bet if game.before else game.rules.min_bet

    def state_keys(self) -> dict[str, Any]:
        return {**super().state_keys(), "bet": self.game.bet}

    def idle(self, seat: str) -> str:
        game = self.game
        if seat in game.cups and not game.cup_size(seat):
            return "folded, cup out"
        return "folded" if seat in game.cups or game.dice[seat] else "out"

    def bets(self, seat: str) -> range:
        return self.game.legal_bets(seat)

    def price(self, seat: str, move: Move) -> str:
        if not isinstance(move, Fold):
            return super().price(seat, move)
        return "lose a die" if self.game.dice[seat] > 1 else "you are out"

    def meanings(self, seat: str) -> dict[str, Meaning]:
        fold = "skip hand" if self.game.dice[seat] > 1 else "last die:"
        return {**super().meanings(seat), "fold": Meaning(fold)}

    def choice(self, seat: str, move: Move) -> str:
        return "fold and lose a die" if isinstance(move, Fold) else str(move)

    def costs(self, seat: str, may_bid: bool) -> str:
        bets, cost = self.bets(seat), self.game.price(seat, Call())
        if not bets[-1]:
            return ""
        more = f", and you may bet up to {bets[-1]}" if len(bets) > 1 and may_bid else ""
        return f"A bid or a call costs {self.money(cost) if cost else 'nothing'}{more}."

    @property
    def exact(self) -> bool:
        return self.game.duel and self.game.rules.duel == "exact"

    def call_deed(self, bidder: str) -> str:
        return f"call {bidder} a raider"

    def cast_text(self, me: str | None) -> str:
        text = super().cast_text(me)
        return f"the duel, bid in totals{text.removeprefix('duel')}" if self.game.duel else text
