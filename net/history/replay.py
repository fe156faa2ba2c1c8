"""A stored game as a source for the screens, to be stepped through in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from msgspec import structs

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedCast, NeedMove
from raider_tui.engine.moves import UNKNOWN, Faces, Move

from ..source import RECENT, Source
from ..table.acts import Checkpoint, Request, Say
from ..table.state import Table
from ..view import Change, Update, View
from .library import NoSuchGame, StoredGame
from .records import final_hands


class Replay(Source):
    """It rests only at stops: after each cast, move, remark and verdict.

    Stepping on publishes each entry as a live table would. Any other jump refills `recent`, and
    publishes a change with no `before`, as when a latecomer arrives.
    """

    def __init__(self, stored: StoredGame) -> None:
        super().__init__()
        self.summary = stored.summary
        self._changes = _trimmed(stored.changes)
        self._hands = final_hands(stored.changes)
        self._stops = _stops(self._changes)
        self._hand_stops = _hand_stops([self._changes[at].after for at in self._stops])
        self.notices = [str(damage) for damage in stored.damage]
        self.stop = 0
        self.go_to(0)

    @property
    def stops(self) -> int:
        return len(self._stops)

    @property
    def at_end(self) -> bool:
        return self.stop == self.stops - 1

    @property
    def hands(self) -> list[int]:
        """The numbers of the hands that are stored."""
        return list(self._hand_stops)

    @property
    def hand_starts(self) -> list[int]:
        return sorted(self._hand_stops.values())

    @property
    def this_hand(self) -> list[Change]:
        """The entries of the hand on the table, so far."""
        number = self.view.table.hand.number
        return [change for change in self.recent if change.after.hand.number == number]

    def play(self, move: Move, step: int) -> None:
        raise IllegalMove("This is a replay, so nothing can be played: start a game to play.")

    def ask(self, request: Request) -> None:
        raise IllegalMove("This is a replay, so nothing can be changed: start a game to play.")

    def forward(self) -> None:
        if self.at_end:
            return
        self.stop += 1
        for change in self._changes[self._stops[self.stop - 1] + 1 : self._stops[self.stop] + 1]:
            self.publish(Update(View(change.seq, change.after), change))

    def back(self) -> None:
        self.go_to(self.stop - 1)

    def next_hand(self) -> None:
        starts = [*self.hand_starts, self.stops - 1]
        self.go_to(starts[min(bisect_right(starts, self.stop), len(starts) - 1)])

    def previous_hand(self) -> None:
        """To the start of this hand, or from there to the start of the one before."""
        starts = [0, *self.hand_starts]
        self.go_to(starts[max(bisect_left(starts, self.stop) - 1, 0)])

    def go_to_hand(self, number: int) -> None:
        if number not in self._hand_stops:
            hands, game = self.hands, self.view.table.game
            assert game
            way = f"choose from {hands[0]} to {hands[-1]}" if hands else "leave out --hand"
            raise NoSuchGame(f"{game.hand_word.capitalize()} {number} is not stored here: {way}.")
        self.go_to(self._hand_stops[number])

    def go_to(self, stop: int) -> None:
        self.stop = max(0, min(stop, self.stops - 1))
        at = self._stops[self.stop]
        change = self._changes[at]
        past = self._changes[max(at + 1 - RECENT, 0) : at + 1]
        self.recent.clear()
        self.recent.extend(structs.replace(each, live=False) for each in past)
        table = change.after.but(events=())
        jump = Change(change.seq, "", Checkpoint(table, self.summary.time), None, table, live=False)
        self.view = View(jump.seq, table)
        for subscriber in self._subscribers:  # not `publish`: the jump is no part of the story
            subscriber(Update(self.view, jump))

    def in_hindsight(self, table: Table) -> Table:
        """A table of this game, with every die of its hand that was shown in the end."""
        return table.but(hand=self._hands[table.hand.number])

    def cups(self, table: Table) -> dict[str, Faces]:
        """What the cups held at that moment, for those of which anything was shown later."""
        dice = self._hands[table.hand.number].dice
        cups = {seat: tuple(dice[at].face for at in cup) for seat, cup in table.hand.cups.items()}
        return {seat: faces for seat, faces in cups.items() if set(faces) != {UNKNOWN}}


def _trimmed(changes: Sequence[Change]) -> Sequence[Change]:
    """Without what the table did after the game, but for the cups that it opened."""
    end = next((at for at, c in enumerate(changes) if not c.after.running), len(changes) - 1)
    hand = changes[-1].after.hand
    return changes[
        : next(at for at in range(end, len(changes)) if changes[at].after.hand == hand) + 1
    ]


def _stops(changes: Sequence[Change]) -> list[int]:
    """A stop lies just before the next thing worth seeing, so it includes late open cups."""
    stops, due = [], False
    for at, change in enumerate(changes):
        table = change.after
        if table.events or isinstance(change.act, Say) or not change.before or at == 0:
            if due:
                stops.append(at - 1)
            settled = table.need is None or isinstance(table.need, NeedMove | NeedCast)
            due = settled or at == 0
    return [*stops, len(changes) - 1]


def _hand_stops(tables: Sequence[Table]) -> dict[int, int]:
    """By its number in the game, the first stop of each hand."""
    found: dict[int, int] = {}
    for stop, table in enumerate(tables):
        if table.game and table.game.hand and (stop or table.in_hand):
            found.setdefault(table.game.hand, stop)
    return found
