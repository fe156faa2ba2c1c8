"""What the guide says. Each card is made from the table as it is, whatever the learner has done."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Bid, Faces, Move, Take, face_name
from raider_tui.engine.text import listed, percent

from ...present.words import deed
from ...table.scene import Scene


class Card(NamedTuple):
    title: str
    text: str  # *stars* pick words out; {bid} and the like stand for the learner's own keys


class Lesson(NamedTuple):
    rules: Mapping[str, object]
    seed: int
    opening: tuple[Card, ...]
    during: Callable[[Scene], Card]
    closing: tuple[Card, ...]
    needs: Move | None = None  # the lesson goes on for another hand or two until this is played


def verdict(scene: Scene) -> Card:
    game, me = scene.view.table.game, scene.view.me
    assert game and game.outcome
    outcome = game.outcome
    if outcome.how != "call" or not game.bid:
        return Card("No call", f"One seat is left, so the {game.hand_word} ends with no reveal.")
    right = "true, so the caller was wrong" if outcome.true else "a lie, so the bidder is caught"
    found = (
        f"The bid was {game.bid.words}, and the count came to *{outcome.found}*. It was {right}."
    )
    if isinstance(game, Cup):
        wins = deed(outcome.winner, "win", me)
        return Card("The verdict", f"{found} *{wins} the pot*, and the deal moves to the right.")
    loses = deed(outcome.losers[0], "lose", me)
    return Card("The verdict", f"{found} *{loses} a die*, and the loser opens the next hand.")


def _steer(scene: Scene, goal: Bid) -> str:
    """The next key on the way from the picker's bid to this one."""
    picker = scene.input.bidding
    if not picker or not picker.claim.face:
        return "Press *esc* to go back to your bid."
    if picker.claim.face != goal.face:
        return f"Press *{goal.face}* to pick {face_name(goal.face)}, or click that face."
    if picker.claim.number != goal.count:
        arrow = "↑" if picker.claim.number < goal.count else "↓"
        return f"Press *{arrow}* until the count is {goal.count}."
    return "That is it: press *{bid}* to bid."


def _best_face(cup: Faces) -> tuple[int, int]:
    """The face that the cup has most of, and how many."""
    return max(Counter(cup).items(), key=lambda pair: pair[::-1])


def _raider(scene: Scene) -> Card:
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
        face, held = _best_face(cup)
        goal = Bid(max(held, 2), face)
        return Card(
            "Your first bid",
            f"You hold {Bid(held, face).words}, and the other cups may hold more, so "
            f"*{goal.words}* is a sound start. {_steer(scene, goal)}",
        )
    held, others = cup.count(bid.face), game.dice_in_play - len(cup)
    chance = game.chance(bid, cup)
    sums = (
        f"You hold {held or 'none'}, so the other {others} dice need {bid.count - held}: "
        f"that happens {percent(chance)} of the time."
        if held < bid.count
        else "Your own cup makes that true."
    )
    raises = [move for move in view.legal if isinstance(move, Bid)]
    best = max(raises, key=lambda move: game.chance(move, cup), default=None)
    if best and game.chance(best, cup) > 1 - chance:
        advice = f"Better to raise, to *{best.words}*. {_steer(scene, best)}"
    else:
        advice = "That is worth doubting. Press *{call}* to call *Raider!*"
    return Card("Raise, or call?", f"{game.bidder} claims {bid.words}. {sums} {advice}")


def _cup(scene: Scene) -> Card:
    game, view, cup = scene.view.table.game, scene.view, scene.view.cup
    assert isinstance(game, Cup)
    if game.caller:
        return Card("The showdown", "The cup is lifted. A true bid wins the pot; a lie loses it.")
    if game.holder == view.me and game.phase in ("holding", "rolling") and cup:
        return _holding(scene, game, cup)
    if game.phase == "offered" and game.turn == view.me and game.bid:
        if Take() not in game.legal_moves(view.me or ""):
            return Card("No higher bid", "Nothing beats that bid, so press *{call}* to call it.")
        when = "When the bar runs out, press" if view.table.window else "Press"
        return Card(
            "Believe it, or call",
            f"{game.bidder} claims {game.bid.words}. You are next, so a call is free. Once you "
            f"take the cup you cannot call, and must raise. {when} *{{bid}}* to take it.",
        )
    return Card(
        "The cup goes round",
        "You see which dice the others reroll, but not their faces. Let the cup come round.",
    )


def _holding(scene: Scene, game: Cup, cup: Faces) -> Card:
    bids = [move for move in game.legal_moves(game.holder or "") if isinstance(move, Bid)]
    if not bids:
        return Card("Rolling", "The others see which dice you rerolled, but not their faces.")
    true = [bid for bid in bids if game.chance(bid, cup) == 1]
    if not game.bid:
        return Card(
            "Open low",
            f"It is the custom to start small and let the cup go round. *{true[0].words}* is "
            f"true. {_steer(scene, true[0])}",
        )
    if scene.input.picking:
        # The face that needs the fewest new dice, and of those the one with most dice to roll.
        aim = min(bids, key=lambda bid: (bid.count - cup.count(bid.face), bid.count))
        places = [place for place, face in enumerate(cup, 1) if face != aim.face]
        if places:
            return Card(
                "Reroll",
                f"You must beat {game.bid.words}, and may first reroll any dice, once. Try for "
                f"more {face_name(aim.face)}. {_steer_picks(scene, places)}",
            )
    if true:
        text = f"The cup holds *{true[0].words}*, so you can raise honestly."
        return Card("Raise", f"{text} {_steer(scene, true[0])}")
    text = f"No true bid is high enough, but only you know that. Bluff *{bids[0].words}*."
    return Card("Bluff", f"{text} {_steer(scene, bids[0])}")


def _steer_picks(scene: Scene, places: Sequence[int]) -> str:
    picks = scene.input.picks
    if picks is None:
        return "Press *{reroll}* to pick dice."
    if left := sorted(picks ^ set(places)):
        return f"Press {listed(f'*{place}*' for place in left)}, or click those dice."
    return "Now press *{bid}* to roll them."


_HELP = (
    "*{hint}* asks the coach, *{hide}* covers your cup, *{talk}* talks, *{rules}* has the rules."
)
LESSONS = {
    Raider.key: Lesson(
        rules={"dice": 3, "cocked": 0},
        seed=1,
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
        during=_raider,
        closing=(
            Card(
                "Shells",
                "Each bid and call pays the *bet* into the pot, and *+* raises it for everyone. "
                "When two players have one die each, they duel: they bid the total of both.",
            ),
            Card("You are ready", f"{_HELP} Finish this game, or go home and host one."),
        ),
    ),
    Cup.key: Lesson(
        rules={},
        seed=1,
        opening=(
            Card(
                "Pass the Cup",
                "One cup of five dice goes round, and *only its holder sees them*. You are the "
                "dealer, so that is you. Everyone has put a coin in the pot.",
            ),
            Card(
                "Bids",
                "A bid claims what the cup holds: “2 threes” means at least two. To raise, name "
                "*more of that face, or any number of a higher face*. So 1 four beats 3 threes.",
            ),
            Card(
                "Take it, or call",
                "The next player *calls* the bid a lie, or *takes* the cup, looks, may reroll, and "
                "raises. Anyone else may call too, but *doubles the pot* if they are wrong.",
            ),
        ),
        during=_cup,
        closing=(Card("You are ready", f"{_HELP} Play more rounds, or go home and host a table."),),
        needs=Take(),
    ),
}
