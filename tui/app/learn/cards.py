"""The parts of a lesson. A card is made from the table as it is, whatever the learner has done."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from raider_tui.engine.moves import Bid, Faces, Move, face_name
from raider_tui.engine.odds import count_matching
from raider_tui.engine.text import percent

from ...present.words import deed
from ...table.scene import Scene

HELP = "*{hint}* asks the coach, *{hide}* covers your cup, *{talk}* talks, *{rules}* has the rules."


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
    if outcome.how == "calza" and game.bid:
        right = "spot on, so nobody loses" if outcome.true else "not exact, so it costs a die"
        text = f"The bid was {game.bid.words}, and the count came to *{outcome.found}*."
        return Card("The verdict", f"{text} The calza was {right}.")
    if outcome.how != "call" or not game.bid:
        return Card("No call", f"One seat is left, so the {game.hand_word} ends with no reveal.")
    right = "true, so the caller was wrong" if outcome.true else "a lie, so the bidder is caught"
    found = (
        f"The bid was {game.bid.words}, and the count came to *{outcome.found}*. It was {right}."
    )
    if scene.model.one_cup:
        wins = deed(outcome.winner, "win", me)
        return Card("The verdict", f"{found} *{wins} the pot*, and the deal moves to the right.")
    loses = deed(outcome.losers[0], "lose", me)
    return Card("The verdict", f"{found} *{loses} a die*, and the loser opens the next hand.")


def steer(scene: Scene, goal: Bid) -> str:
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


def best_face(cup: Faces) -> tuple[int, int]:
    """The face that the cup has most of, and how many."""
    return max(Counter(cup).items(), key=lambda pair: pair[::-1])


def raise_or_call(scene: Scene, bid: Bid, cup: Faces) -> Card:
    """Works out the standing bid's chance, in a game in which everyone has a cup."""
    game, view = scene.view.table.game, scene.view
    assert game
    held, others = count_matching(cup, bid.face, game.wild), scene.model.dice_in_play - len(cup)
    chance, wilds = game.chance(bid, cup), " with ones" if held > cup.count(bid.face) else ""
    sums = (
        f"You hold {held or 'none'}{wilds}, so the other {others} dice need {bid.count - held}: "
        f"that happens {percent(chance)} of the time."
        if held < bid.count
        else "Your own cup makes that true."
    )
    raises = [move for move in view.legal if isinstance(move, Bid)]
    best = max(raises, key=lambda move: game.chance(move, cup), default=None)
    if best and game.chance(best, cup) > 1 - chance:
        advice = f"Better to raise, to *{best.words}*. {steer(scene, best)}"
    else:
        advice = f"That is worth doubting. Press *{{call}}* to call *{game.call_word}*"
    return Card("Raise, or call?", f"{game.bidder} claims {bid.words}. {sums} {advice}")
