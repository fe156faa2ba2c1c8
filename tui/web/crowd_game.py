"""The crowd's game: people who are not in the hand guess whether the standing bid is true.

Nothing about the guesses is sent until the cups are lifted, so they help no player.
"""

from collections import Counter
from collections.abc import Callable

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.moves import Claim
from raider_tui.engine.text import same_name
from raider_tui.net.event.crowd import CrowdScores, Guesser, Split
from raider_tui.net.event.last_hand import last_hand
from raider_tui.net.source import Source
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from ..present.games import presenter
from .crowd_file import CrowdFile, OpenHand, Score
from .scene_stream import Scene

_BEST = 10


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
    """It keeps its state in `file`, and sets `unsaved` when that changes."""

    def __init__(self, file: CrowdFile, changed: Callable[[], None]) -> None:
        self.people, self.unsaved = file.scores, False
        self._hands, self._changed = file.hands, changed
        self._followed: dict[str, Callable[[], None]] = {}  # the way to stop, by table
        self._splits: dict[str, tuple[Split, Scene]] = {}  # by table, for its latest call

    def add(self, who: str, score: Score) -> None:
        self.people[who], self.unsaved = score, True

    def name(self, who: str, name: str) -> None:
        """A score counts from its naming, or the luckiest of many tabs could be named."""
        score = self.people[who]
        if score.name != name:
            if not score.name:
                score.right = score.guesses = 0
            score.name, self.unsaved = name, True
            self._changed()

    def merge(self, old: str, new: str, name: str) -> None:
        """One person has had two scores, as when a watcher takes a seat."""
        if old == new or not (score := self.people.pop(old, None)):
            return
        kept = self.people.setdefault(new, Score(name))
        if score.name:
            kept.right, kept.guesses = kept.right + score.right, kept.guesses + score.guesses
        for guesses in (each for hand in self._hands.values() for each in hand.guesses.values()):
            if old in guesses:
                guesses.setdefault(new, guesses.pop(old))
        self.unsaved = True
        self._changed()

    def guess(self, who: str, source: Source | None, bid: str, truth: bool) -> None:
        """A second guess at one bid replaces the first."""
        table = source and source.view.table
        move = _standing_move(table) if table else None
        if not source or not table or move is None or bid != standing_bid(table):
            raise IllegalMove("That bid no longer stands: guess at the next.")
        hand = self._hands.get(table.id)
        if not hand or hand.number != table.hand.number:
            hand = self._hands[table.id] = OpenHand(table.hand.number)
        hand.guesses.setdefault(move, {})[who] = truth
        self.unsaved = True
        self.follow(source)

    def follow(self, source: Source) -> None:
        """Waits for the end of a hand that has been guessed at, perhaps before a restart."""
        table_id = source.view.table.id
        if table_id in self._hands and table_id not in self._followed:
            stop = source.subscribe(lambda _: self._look_at(table_id, source))
            self._followed[table_id] = stop
            self._look_at(table_id, source)

    def scores(self) -> CrowdScores:
        """A name has one row, its best."""
        named = [Guesser(s.name, s.right, s.guesses) for s in self.people.values() if s.name]
        named.sort(key=lambda each: (each.guesses - 2 * each.right, -each.right, each.name))
        best: list[Guesser] = []
        for each in named:
            room = each.guesses and len(best) < _BEST
            if room and not any(same_name(each.name, other.name) for other in best):
                best.append(each)
        splits = {table: split for table, (split, _) in self._splits.items()}
        return CrowdScores(splits, tuple(best))

    def split(self, table: Table) -> Scene:
        """The part of a scene that tells how the crowd guessed, while the verdict is on show."""
        split, scene = self._splits.get(table.id, (None, {}))
        shown = split and split.hand == table.hand.number and table.game and table.game.outcome
        return {"split": scene} if shown else {}

    def close(self) -> None:
        while self._followed:
            self._followed.popitem()[1]()

    def _look_at(self, table_id: str, source: Source) -> None:
        table, hand = source.view.table, self._hands[table_id]
        same = (table.id, table.hand.number) == (table_id, hand.number)
        behind = table.id == table_id and table.hand.number < hand.number
        over = not behind and (not same or bool(table.game and table.game.outcome))
        if over or source.view.link == "ended":
            self._followed.pop(table_id)()
        if over:
            self._settle(table_id, source)

    def _settle(self, table_id: str, source: Source) -> None:
        """Scores every bid of the hand that the lifted cups prove true or false."""
        hand, reel = self._hands.pop(table_id), last_hand(source.recent)
        marks = reel.marks() if reel and reel.key == (table_id, hand.number) else {}
        known = {at: m.verdict == "truth" for at, m in marks.items() if m.verdict != "unknown"}
        for move in known.keys() & hand.guesses.keys():
            for who, truth in hand.guesses[move].items():
                score = self.people.setdefault(who, Score())
                score.guesses += 1
                score.right += truth == known[move]
        called = max(marks, default=-1)
        if called in known and (votes := Counter(hand.guesses.get(called, {}).values())):
            split = Split(hand.number, votes[True], votes[False])
            bid = f"{table_id}:{hand.number}:{called}"
            scene = {"truth": split.truth, "bluff": split.bluff, "bid": bid, "right": known[called]}
            self._splits[table_id] = split, scene
        self.unsaved = True
        self._changed()
