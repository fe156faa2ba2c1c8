"""The crowd's game: people who are not in the hand guess whether the standing bid is true.

Nothing about the guesses leaves this module until the cups are lifted, so they help no player.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.moves import Claim
from raider_tui.net.event.crowd import CrowdScores, Guesser, Split
from raider_tui.net.event.last_hand import last_hand
from raider_tui.net.source import Source
from raider_tui.net.table.state import Table
from raider_tui.net.view import Update, View

from ..present.games import presenter
from .scene_stream import Scene

_BEST = 10


@dataclass(eq=False)
class Record:
    """One person's guesses so far. With no name, they count only towards the split."""

    name: Callable[[], str] = str
    right: int = 0
    guesses: int = 0


@dataclass
class _Hand:
    number: int
    source: Source
    unsubscribe: Callable[[], None]
    guesses: dict[int, dict[Record, bool]] = field(default_factory=dict)  # by the bid's move


def standing_bid(table: Table) -> str | None:
    """Names the bid that may be guessed at now."""
    move = _standing_move(table)
    return None if move is None else f"{table.id}:{table.hand.number}:{move}"


def _standing_move(table: Table) -> int | None:
    game = table.game
    if not game or not game.bid or game.caller or game.outcome or game.over:
        return None
    move = max(at for at, played in enumerate(game.history) if isinstance(played.move, Claim))
    taken = presenter(game).one_cup and move < len(game.history) - 1
    return None if taken else move


def may_guess(view: View) -> bool:
    return not view.table.game or view.me not in view.table.game.playing


class CrowdGame:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._hands: dict[str, _Hand] = {}  # by table
        self._splits: dict[str, tuple[Split, Scene]] = {}  # by table, for its latest call
        self._scorers: set[Record] = set()

    def guess(self, who: Record, source: Source | None, bid: str, truth: bool) -> None:
        """A second guess at one bid replaces the first."""
        table = source and source.view.table
        move = _standing_move(table) if table else None
        if not source or not table or move is None or bid != standing_bid(table):
            raise IllegalMove("That bid no longer stands: guess at the next.")
        hand = self._hands.get(table.id)
        if not hand or hand.number != table.hand.number:
            self._forget(table.id)
            unsubscribe = source.subscribe(lambda update: self._hear(table.id, update))
            hand = self._hands[table.id] = _Hand(table.hand.number, source, unsubscribe)
        hand.guesses.setdefault(move, {})[who] = truth

    def scores(self) -> CrowdScores:
        named = [Guesser(name, r.right, r.guesses) for r in self._scorers if (name := r.name())]
        named.sort(key=lambda each: (each.guesses - 2 * each.right, -each.right, each.name))
        splits = {table: split for table, (split, _) in self._splits.items()}
        return CrowdScores(splits, tuple(named[:_BEST]))

    def split(self, table: Table) -> Scene:
        """The part of a scene that tells how the crowd guessed, while the verdict is on show."""
        split, scene = self._splits.get(table.id, (None, {}))
        shown = split and split.hand == table.hand.number and table.game and table.game.outcome
        return {"split": scene} if shown else {}

    def close(self) -> None:
        for table_id in list(self._hands):
            self._forget(table_id)

    def _forget(self, table_id: str) -> None:
        if hand := self._hands.pop(table_id, None):
            hand.unsubscribe()

    def _hear(self, table_id: str, update: Update) -> None:
        table, hand = update.view.table, self._hands.get(table_id)
        same = hand and (table.id, table.hand.number) == (table_id, hand.number)
        if hand and same and table.game and table.game.outcome:
            self._settle(table, hand)
        elif same and update.view.link != "ended":
            return
        self._forget(table_id)

    def _settle(self, table: Table, hand: _Hand) -> None:
        """Scores every bid of the hand that the lifted cups prove true or false."""
        reel = last_hand(hand.source.recent)
        marks = reel.marks() if reel and reel.key == (table.id, hand.number) else {}
        known = {at: m.verdict == "truth" for at, m in marks.items() if m.verdict != "unknown"}
        for move in known.keys() & hand.guesses.keys():
            for who, truth in hand.guesses[move].items():
                who.guesses += 1
                who.right += truth == known[move]
                self._scorers.add(who)
        called = max(marks, default=-1)
        if called in known and (votes := Counter(hand.guesses.get(called, {}).values())):
            split = Split(hand.number, votes[True], votes[False])
            bid = f"{table.id}:{hand.number}:{called}"
            scene = {"truth": split.truth, "bluff": split.bluff, "bid": bid, "right": known[called]}
            self._splits[table.id] = split, scene
        self._changed()
