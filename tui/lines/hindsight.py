"""`watch --behind` in a line mode: each finished hand's bids, marked as truth or bluff."""

from typing import Any

from raider_tui.engine.events import Played
from raider_tui.engine.moves import UNKNOWN, Claim
from raider_tui.net.event.last_hand import FinishedHand, last_hand
from raider_tui.net.source import Source
from raider_tui.net.view import Change

from ..narration import faces_text
from .voice import Voice

_VERDICTS = {"truth": "the truth", "bluff": "a bluff", "unknown": "which rests on unseen dice"}


class Hindsight:
    def __init__(self, source: Source, voice: Voice) -> None:
        self._source, self._voice = source, voice
        self._reel: FinishedHand | None = None

    def hear(self, change: Change) -> None:
        table, was = change.after, change.before and change.before.game
        if self._reel:
            self._reel.learn(table)
        if table.game and table.game.outcome and table.game.bid and was and not was.outcome:
            self._tell()
            self._reel = last_hand(self._source.recent)
        if reel := self._reel:
            # Under open_cups, faces come after the hand, and a machine may never send its own.
            cups = [cup for each in reel.changes for cup in reel.cups(each.after).values()]
            more_to_come = reel.end.rules.open_cups and any(UNKNOWN in cup for cup in cups)
            moved_on = table.hand.number != reel.end.hand.number and _has_move(change)
            if not more_to_come or moved_on or table.closed:
                self._tell()

    def _tell(self) -> None:
        reel, self._reel = self._reel, None
        if not reel or not reel.anything_shown or not reel.end.game:
            return
        game, marks = reel.end.game, reel.marks()
        sentences = [f"{game.hand_word.capitalize()} {game.hand} again, with the cups face up."]
        bids: list[dict[str, Any]] = []
        for change in reel.changes:
            assert change.after.game
            history = change.after.game.history
            seat, move = history[-1].seat, history[-1].move
            if not isinstance(move, Claim) or not (mark := marks.pop(len(history) - 1, None)):
                continue
            cup = reel.cups(change.after).get(seat, ())
            holding = f"held {faces_text(cup)} and " * any(cup)
            sentences.append(f"{seat} {holding}bid {move.words}, {_VERDICTS[mark.verdict]}.")
            faces = [face or None for face in cup]
            bids.append({"seat": seat, "move": str(move), "cup": faces, "verdict": mark.verdict})
        self._voice.tell("behind", sentences, table=reel.end.id, hand=game.hand, bids=bids)


def _has_move(change: Change) -> bool:
    return any(isinstance(event, Played) for event in change.after.events)
