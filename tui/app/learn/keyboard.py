"""A learner at the terminal: the lesson names their keys, one at a time."""

from collections.abc import Sequence

from raider_tui.engine.moves import Bid, face_name
from raider_tui.engine.text import listed

from ...lessons.cards import Learner
from ...table.scene import TableScene

_KEYS = {"take": "{bid}", "back": "esc", "bet": "+"}


class KeyboardLearner(Learner):
    verb = "Press"
    farewell = (
        "*{hint}* asks the coach, *{hide}* covers your cup, *{talk}* talks, *{rules}* has the "
        "rules. Play on, or leave with *{leave}*."
    )

    def __init__(self, scene: TableScene) -> None:
        super().__init__(scene.view, scene.model)
        self._input = scene.input
        self.watching_reveal, self.confirming = bool(scene.frame.step), bool(scene.input.confirming)

    def key(self, action: str) -> str:
        return f"*{_KEYS.get(action, f'{{{action}}}')}*"

    def steer(self, goal: Bid) -> str:
        picker = self._input.bidding
        if not picker or not picker.claim.face:
            return "Press *esc* to go back to your bid."
        if picker.claim.face != goal.face:
            return f"Press *{goal.face}* to pick {face_name(goal.face)}, or click that face."
        if picker.claim.number != goal.count:
            arrow = "↑" if picker.claim.number < goal.count else "↓"
            return f"Press *{arrow}* until the count is {goal.count}."
        return "That is it: press *{bid}* to bid."

    def steer_picks(self, places: Sequence[int]) -> str:
        picks = self._input.picks
        if picks is None:
            return "Press *{reroll}* to pick dice."
        if left := sorted(picks ^ set(places)):
            return f"Press {listed(f'*{place}*' for place in left)}, or click those dice."
        return "Now press *{bid}* to roll them."
