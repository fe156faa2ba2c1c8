"""The lesson of Raider Dice."""

from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Bid

from ...table.scene import Scene
from .cards import HELP, Card, Lesson, best_face, raise_or_call, steer


def _during(scene: Scene) -> Card:
    game, view, cup = scene.view.table.game, scene.view, scene.view.cup or ()
    assert isinstance(game, Raider)
    bid = game.bid
    if game.caller:
        return Card("The reveal", "Every cup lifts. The dice that match light up and are counted.")
    if scene.input.confirming:
        return Card(
            "Folding",
            "A fold loses a die for certain, while a call or a bid loses one only if it is wrong. "
            "Press *esc* to keep playing.",
        )
    if view.me not in game.playing:
        return Card("You folded", "That cost you a die. Watch the others finish the hand.")
    if not view.legal or not cup:
        return Card(
            "Round the table",
            "Now the others raise or call. Watch which faces they pick: bids give hints.",
        )
    if not isinstance(bid, Bid):
        face, held = best_face(cup)
        goal = Bid(max(held, 2), face)
        return Card(
            "Your first bid",
            f"You hold {Bid(held, face).words}, and the other cups may hold more, so "
            f"*{goal.words}* is a sound start. {steer(scene, goal)}",
        )
    return raise_or_call(scene, bid, cup)


LESSON = Lesson(
    rules={"dice": 3, "cocked": 0},
    seed=22,  # the learner gets to call, and is right
    opening=(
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
        Card(
            "Raise, or call",
            "On your turn you *raise*, to more dice of any face or as many of a higher face, "
            "or you *call* the last bid a lie. A call lifts the cups, and who was wrong loses.",
        ),
    ),
    during=_during,
    closing=(
        Card(
            "Shells",
            "Each bid and call pays the *bet* into the pot, and *+* raises it for everyone. "
            "When two players have one die each, they duel: they bid the total of both.",
        ),
        Card("You are ready", f"{HELP} Finish this game, or go home and host one."),
    ),
)
