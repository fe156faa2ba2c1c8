"""A finished hand, to be played again with the cups face up.

It is made from the public log alone, so a die that the table has not shown stays unknown.
"""

from collections.abc import Reversible
from typing import Literal, NamedTuple

from raider_tui.engine.events import NeedMove, NeedShow
from raider_tui.engine.moves import Bid, Claim, Faces

from ..table.state import Table
from ..view import Change


class Mark(NamedTuple):
    """How a bid stood against the dice when it was made."""

    verdict: Literal["truth", "bluff", "unknown"]  # unknown: it rests on dice that were not shown
    found: int  # matching dice among those shown, or a duel's total


class FinishedHand:
    def __init__(self, entries: list[Change], end: Table) -> None:
        self.entries = entries  # from the first bid, up to the call or the last move before the end
        self.changes = list(filter(comes_to_rest, entries))
        self.end = end
        self._hand = end.hand

    @property
    def key(self) -> tuple[str, int]:
        return self.end.id, self._hand.number

    @property
    def anything_shown(self) -> bool:
        return any(die.face for die in self._hand.dice)

    def learn(self, table: Table) -> None:
        """Under open_cups, faces arrive after the hand has ended."""
        for hand in (table.hand, table.previous):
            if hand and (table.id, hand.number) == self.key:
                self._hand = hand

    def cups(self, table: Table) -> dict[str, Faces]:
        """What each cup held at that moment of the hand."""
        dice = self._hand.dice
        return {seat: tuple(dice[at].face for at in cup) for seat, cup in table.hand.cups.items()}

    def marks(self) -> dict[int, Mark]:
        """For each bid, by its place among the hand's moves."""
        marks: dict[int, Mark] = {}
        for change in self.changes:
            game = change.after.game
            if not game or not game.bid or not isinstance(game.history[-1].move, Claim):
                continue
            cups = self.cups(change.after)
            faces = tuple(face for seat in cups if game.cup_size(seat) for face in cups[seat])
            found = sum(map(game.counts, faces) if isinstance(game.bid, Bid) else faces)
            mark = Mark("truth" if game.chance(game.bid, faces) else "bluff", found)
            marks.setdefault(
                len(game.history) - 1, mark if game.settled_by(faces) else Mark("unknown", found)
            )
        return marks


def comes_to_rest(change: Change) -> bool:
    """False while a roll or a hand-over is still under way."""
    return isinstance(change.after.need, NeedMove | NeedShow)


def last_hand(recent: Reversible[Change]) -> FinishedHand | None:
    """The latest hand that ended after a bid. A hand that is still in play is never returned."""
    later: list[Table] = []
    changes: list[Change] = []
    end: Table | None = None
    for change in reversed(recent):
        table, game = change.after, change.after.game
        if end is None:
            later.append(table)
            was = change.before and change.before.game
            if game and game.outcome and game.bid and was and not was.outcome:
                end = table
        elif (table.id, table.hand.number) != (end.id, end.hand.number):
            break
        elif game and game.bid and table.events:
            changes.append(change)
    if end is None or not any(map(comes_to_rest, changes)):
        return None
    hand = FinishedHand(changes[::-1], end)
    for table in reversed(later):
        hand.learn(table)
    return hand
