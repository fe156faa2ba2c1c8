"""The lesson of Dudo."""

from raider_tui.engine.games.dudo import ACE, Dudo
from raider_tui.engine.moves import Bid
from raider_tui.engine.odds import count_matching

from ...table.scene import Scene
from .cards import HELP, Card, Lesson, raise_or_call, steer


def _during(scene: Scene) -> Card:
    game, view, cup = scene.view.table.game, scene.view, scene.view.cup
    assert isinstance(game, Dudo)
    if game.caller:
        ones = ", and ones too" if game.wild and game.bid and game.bid.face != ACE else ""
        return Card("The reveal", f"Every cup lifts. The face that was bid lights up{ones}.")
    if not view.legal or not cup:
        return Card(
            "Round the table",
            "Now the others raise or call. Watch which faces they pick: bids give hints.",
        )
    if game.bid:
        return raise_or_call(scene, game.bid, cup)
    held, face = max((count_matching(cup, face, game.wild), face) for face in range(2, 7))
    goal, wilds = Bid(held + 1, face), ", counting your ones" if ACE in cup else ""
    return Card(
        "Your first bid",
        f"You hold {Bid(held, face).words}{wilds}. A third of the other dice should match, so "
        f"*{goal.words}* is a sound start. {steer(scene, goal)}",
    )


LESSON = Lesson(
    rules={"dice": 3},
    seed=3,  # the learner gets to call, and is right
    opening=(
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
    ),
    during=_during,
    closing=(
        Card(
            "Bidding on ones",
            "Ones are half as likely, so you may *halve the count* to bid on them: 2 ones beats "
            "4 sixes. To leave them, *double it and add one*. The picker offers only legal bids.",
        ),
        Card(
            "Calza",
            "If you think that a bid is *exactly* right, press *{calza}* to say calza. If it is, "
            "you win a lost die back. If it is not, you lose one.",
        ),
        Card(
            "Palifico",
            "When someone first drops to one die, the next hand is *palifico*: they pick the "
            "face, *nobody may change it*, and ones are not wild.",
        ),
        Card("You are ready", f"{HELP} Finish this game, or go home and host one."),
    ),
)
