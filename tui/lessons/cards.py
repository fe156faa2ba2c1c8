"""The parts of a lesson. A card is made from the table as it is, whatever the learner has done."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from raider_tui.engine.moves import Bid, Faces, Move
from raider_tui.engine.odds import count_matching
from raider_tui.engine.text import percent
from raider_tui.net.view import View

from ..present.model import TableModel


class Card(NamedTuple):
    title: str
    text: str  # *stars* pick words out; {bid} and the like stand for a terminal's own keys
    bid: Bid | None = None  # that it advises


OTHERS_BID = Card(
    "Round the table", "Now the others raise or call. Watch which faces they pick: bids give hints."
)


class Learner(ABC):
    """Someone at a lesson's table, and the words for their keys or their buttons."""

    verb: str  # "Press", "Tap"
    farewell: str  # the last card's text
    watching_reveal = False
    confirming = False  # they are being asked whether they mean to fold

    def __init__(self, view: View, model: TableModel) -> None:
        self.view, self.model = view, model

    @abstractmethod
    def key(self, action: str) -> str:
        """Starred. `action` is a move's name, "bet" or "back"."""

    @abstractmethod
    def steer(self, goal: Bid) -> str:
        """How to make this bid."""

    @abstractmethod
    def steer_picks(self, places: Sequence[int]) -> str:
        """How to reroll the dice in these places."""

    def press(self, action: str) -> str:
        return f"{self.verb} {self.key(action)}"


class GuidedHand(NamedTuple):
    rules: Mapping[str, object]  # over the house rules
    seed: int
    opening: Callable[[Learner], list[Card]]
    during: Callable[[Learner], Card]
    closing: Callable[[Learner], list[Card]]
    needs: Move | None = None  # the lesson goes on for another hand or two until this is played


def verdict(learner: Learner) -> Card:
    game, said = learner.view.table.game, learner.model.verdict
    assert game and said
    if learner.model.one_cup:
        then = "Whoever is right wins the pot, and the deal moves to the right."
    elif said.counted:
        then = "Whoever is wrong loses a die, and opens the next hand."
    else:
        then = f"So the {game.hand_word} ends with no reveal."
    return Card("The verdict" if said.counted else said.word, f"*{said.summary}* {then}")


def raise_or_call(learner: Learner, bid: Bid, cup: Faces) -> Card:
    """Works out the standing bid's chance, in a game in which everyone has a cup."""
    game, view = learner.view.table.game, learner.view
    assert game
    held, others = count_matching(cup, bid.face, game.wild), learner.model.dice_in_play - len(cup)
    chance, wilds = game.chance(bid, cup), " with ones" if held > cup.count(bid.face) else ""
    sums = (
        f"You hold {held or 'none'}{wilds}, so the other {others} dice need {bid.count - held}: "
        f"that happens {percent(chance)} of the time."
        if held < bid.count
        else "Your own cup makes that true."
    )
    raises = [move for move in view.legal if isinstance(move, Bid)]
    best = max(raises, key=lambda move: game.chance(move, cup), default=None)
    claims = f"{game.bidder} claims {bid.words}. {sums}"
    if best and game.chance(best, cup) > 1 - chance:
        advice = f"Better to raise, to *{best.words}*. {learner.steer(best)}"
        return Card("Raise, or call?", f"{claims} {advice}", best)
    advice = f"That is worth doubting. {learner.press('call')} to call it a lie."
    return Card("Raise, or call?", f"{claims} {advice}")


def wild_ones(learner: Learner) -> list[Card]:
    """For a game in which that is a house rule."""
    text = "At this table *ones count as any face*, so a one and a five make two fives."
    return [Card("Ones are wild", text)] if learner.view.table.rules.wild_ones else []
