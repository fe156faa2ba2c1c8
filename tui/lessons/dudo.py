"""The lesson of Dudo."""

from raider_tui.engine.games.dudo import ACE, Dudo, DudoRules
from raider_tui.engine.moves import Bid
from raider_tui.engine.odds import count_matching

from .cards import OTHERS_BID, Card, GuidedHand, Learner, raise_or_call


def _during(learner: Learner) -> Card:
    game, view, cup = learner.view.table.game, learner.view, learner.view.cup
    assert isinstance(game, Dudo)
    if game.caller:
        ones = ", and ones too" if game.wild and game.bid and game.bid.face != ACE else ""
        return Card("The reveal", f"Every cup lifts. The face that was bid lights up{ones}.")
    if not view.legal or not cup:
        return OTHERS_BID
    if game.bid:
        return raise_or_call(learner, game.bid, cup)
    held, face = max((count_matching(cup, face, game.wild), face) for face in range(2, 7))
    goal, wilds = Bid(held + 1, face), ", counting your ones" if ACE in cup else ""
    return Card(
        "Your first bid",
        f"You hold {Bid(held, face).words}{wilds}. A third of the other dice should match, so "
        f"*{goal.words}* is a sound start. {learner.steer(goal)}",
        goal,
    )


def _opening(learner: Learner) -> list[Card]:
    return [
        Card(
            "Dudo",
            "Everyone casts dice under a cup. *Yours are the three below*, and you cannot see "
            "the other six. Each hand, somebody loses a die. The last with any wins.",
        ),
        Card(
            "Ones are wild",
            "A bid is a claim about *all nine dice together*, and *ones count as any face*. "
            "“3 fives” says that at least three of the nine are fives or ones. It may be a lie.",
        ),
        Card(
            "Raise, or call",
            "On your turn you *raise*, to more dice of any face or as many of a higher face, "
            "or you call *Dudo!*, “I doubt it”. A call lifts the cups, and who was wrong loses.",
        ),
        Card(
            "Bidding on ones",
            "Nothing is wild for ones, so a bid on them needs *half as many*: 2 ones beats 4 "
            "sixes. To leave them, *double it and add one*. No hand opens on ones.",
        ),
    ]


def _closing(learner: Learner) -> list[Card]:
    rules = learner.view.table.rules
    assert isinstance(rules, DudoRules)
    when = ", even out of turn" if rules.calza == "anyone" else ""
    calza = Card(
        "Calza",
        f"If you think that a bid is *exactly* right, {learner.verb.lower()} "
        f"{learner.key('calza')}{when}. If it is, you win a lost die back. If not, you lose one. "
        "It needs three seats.",
    )
    palifico = Card(
        "Palifico",
        "When someone first drops to one die, the next hand is *palifico*: they pick the "
        "face, *nobody may change it*, and ones are not wild.",
    )
    return [*[calza] * (rules.calza != "off"), *[palifico] * rules.palifico]


LESSON = GuidedHand(
    rules={"dice": 3},
    seed=3,  # the learner gets to call, and is right
    opening=_opening,
    during=_during,
    closing=_closing,
)
