"""The lesson of Raider Dice."""

from collections import Counter

from raider_tui.engine.games.raider import Raider, RaiderRules
from raider_tui.engine.moves import Bid

from .cards import OTHERS_BID, Card, GuidedHand, Learner, raise_or_call, wild_ones


def _during(learner: Learner) -> Card:
    game, view, cup = learner.view.table.game, learner.view, learner.view.cup or ()
    assert isinstance(game, Raider)
    bid = game.bid
    if game.caller:
        return Card("The reveal", "Every cup lifts. The dice that match light up and are counted.")
    if learner.confirming:
        return Card(
            "Folding",
            "A fold loses a die for certain, while a call or a bid loses one only if it is wrong. "
            f"{learner.press('back')} to keep playing.",
        )
    if view.me not in game.playing:
        return Card("You folded", "That cost you a die. Watch the others finish the hand.")
    if not view.legal or not cup:
        return OTHERS_BID
    if not isinstance(bid, Bid):
        face, held = max(Counter(cup).items(), key=lambda pair: pair[::-1])
        goal = Bid(max(held, 2), face)
        return Card(
            "Your first bid",
            f"You hold {Bid(held, face).words}, and the other cups may hold more, so "
            f"*{goal.words}* is a sound start. {learner.steer(goal)}",
            goal,
        )
    return raise_or_call(learner, bid, cup)


def _opening(learner: Learner) -> list[Card]:
    return [
        Card(
            "Raider Dice",
            "Everyone casts dice under a cup. *Yours are the three below*, and you cannot see "
            "the other six. Each hand, somebody loses a die. The last with any takes the pot.",
        ),
        Card(
            "Bids",
            "A bid is a claim about *all nine dice together*. “2 fives” says that there are at "
            "least two fives under the three cups. It does not have to be true.",
        ),
        *wild_ones(learner),
        Card(
            "Raise, or call",
            "On your turn you *raise*, to more dice of any face or as many of a higher face, "
            "or you *call* the last bid a lie. A call lifts the cups, and who was wrong loses.",
        ),
    ]


def _closing(learner: Learner) -> list[Card]:
    rules = learner.view.table.rules
    assert isinstance(rules, RaiderRules)
    more = f", and {learner.key('bet')} raises it for everyone" * (rules.min_bet < rules.max_bet)
    bets = f"Each bid and call pays the *bet* into the pot{more}." if rules.max_bet else ""
    ante = f"Everyone pays an *ante* of {rules.ante} for each hand. " if rules.ante else ""
    fold = f"On your turn, {learner.key('fold')} sits a hand out: no shells, but *always a die*."
    exactly = "exact " if rules.duel == "exact" else ""
    duel = f"When two players have one die each, they duel: they bid the {exactly}total of both."
    unusual = {
        "Whoever made a hand's first bid may later *echo* the standing bid.": rules.echo,
        "A *folded cup* no longer counts for any bid.": rules.folded_cups == "out",
    }
    house = " ".join(text for text, on in unusual.items() if on)
    cards = {"Shells": ante + bets, "Fold": fold, "The duel": duel, "House rules": house}
    return [Card(title, text.strip()) for title, text in cards.items() if text]


LESSON = GuidedHand(
    rules={"dice": 3, "cocked": 0},
    seed=22,  # the learner gets to call, and is right
    opening=_opening,
    during=_during,
    closing=_closing,
)
