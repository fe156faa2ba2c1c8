"""`watch --behind` in a line mode: each finished hand's bids, marked as truth or bluff."""

from typing import Any

from raider_tui.engine.events import Played
from raider_tui.engine.moves import UNKNOWN, Claim
from raider_tui.net.event.last_hand import FinishedHand, last_hand
from raider_tui.net.source import Source
from raider_tui.net.view import Change

from ..present.words import faces_text
from .output import Output

_VERDICTS = {"truth": "the truth", "bluff": "a bluff", "unknown": "which rests on unseen dice"}


class BehindReporter:
    def __init__(self, source: Source, output: Output) -> None:
        self._source, self._output = source, output
        self._hand: FinishedHand | None = None

    def hear(self, change: Change) -> None:
        table, was = change.after, change.before and change.before.game
        if self._hand:
            self._hand.learn(table)
        if table.game and table.game.outcome and table.game.bid and was and not was.outcome:
            self._tell()
            self._hand = last_hand(self._source.recent)
        if hand := self._hand:
            # Under open_cups, faces come after the hand, and a machine may never send its own.
            cups = [cup for each in hand.changes for cup in hand.cups(each.after).values()]
            more_to_come = hand.end.rules.open_cups and any(UNKNOWN in cup for cup in cups)
            moved_on = table.hand.number != hand.end.hand.number and _has_move(change)
            if not more_to_come or moved_on or table.closed:
                self._tell()

    def _tell(self) -> None:
        hand, self._hand = self._hand, None
        if not hand or not hand.anything_shown or not hand.end.game:
            return
        game, marks = hand.end.game, hand.marks()
        sentences = [f"{game.hand_word.capitalize()} {game.hand} again, with the cups face up."]
        bids: list[dict[str, Any]] = []
        for change in hand.changes:
            assert change.after.game
            history = change.after.game.history
            seat, move = history[-1].seat, history[-1].move
            if not isinstance(move, Claim) or not (mark := marks.pop(len(history) - 1, None)):
                continue
            cup = hand.cups(change.after).get(seat, ())
            holding = f"held {faces_text(cup)} and " if any(cup) else ""
            sentences.append(f"{seat} {holding}bid {move.words}, {_VERDICTS[mark.verdict]}.")
            faces = [face or None for face in cup]
            bids.append({"seat": seat, "move": str(move), "cup": faces, "verdict": mark.verdict})
        self._output.tell("behind", sentences, table=hand.end.id, hand=game.hand, bids=bids)


def _has_move(change: Change) -> bool:
    return any(isinstance(event, Played) for event in change.after.events)
