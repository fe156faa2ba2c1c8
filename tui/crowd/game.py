"""The crowd's game: people who are not in the hand guess whether the standing bid is true.

Nothing about the guesses is sent until the cups are lifted, so they help no player.
"""

from collections import Counter
from collections.abc import Callable

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Claim
from raider_tui.net.crowd import TABLES, CrowdScores, Guesser, Split, best_of
from raider_tui.net.event.last_hand import last_hand
from raider_tui.net.source import Source
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from ..present.games import presenter
from .file import CrowdStore, GuessScore, OpenHand


def standing_bid(table: Table) -> str | None:
    """Names the bid that may be guessed at now."""
    return None if _standing_move(table) is None else latest_bid(table)


def latest_bid(table: Table) -> str:
    """Names the last bid of a hand that has one."""
    assert table.game
    return f"{table.id}:{table.hand.number}:{_last_claim(table.game)}"


def _last_claim(game: AnyGame) -> int:
    return max(at for at, played in enumerate(game.history) if isinstance(played.move, Claim))


def _standing_move(table: Table) -> int | None:
    game = table.game
    if not game or not game.bid or game.caller or game.outcome or game.over:
        return None
    move = _last_claim(game)
    taken = presenter(game).one_cup and move < len(game.history) - 1
    return None if taken else move


def may_guess(view: View) -> bool:
    return not view.table.game or view.me not in view.table.game.playing


class CrowdGame:
    """It is stored whenever a score changes. Open guesses wait for `save` or `close`."""

    def __init__(self, store: CrowdStore, changed: Callable[[], None]) -> None:
        self.people, self._hands = store.file.scores, store.file.hands
        self._store, self._changed, self._unsaved = store, changed, False
        self._followed: dict[str, Callable[[], None]] = {}  # the way to stop, by table
        self._splits: dict[str, Split] = {}  # by table, for its latest call

    def add(self, who: str, score: GuessScore) -> None:
        self.people[who], self._unsaved = score, True

    def name(self, who: str, name: str) -> None:
        """A score counts from its naming, or the luckiest of many tabs could be named."""
        score = self.people[who]
        if score.name != name:
            if not score.name:
                score.right = score.guesses = 0
            score.name = name
            self._scores_changed()

    def merge(self, old: str, new: str, name: str) -> None:
        """One person has had two scores, as when a watcher takes a seat."""
        if old == new or not (score := self.people.pop(old, None)):
            return
        kept = self.people.setdefault(new, GuessScore(name))
        if score.name:
            kept.right, kept.guesses = kept.right + score.right, kept.guesses + score.guesses
        for guesses in (each for hand in self._hands.values() for each in hand.guesses.values()):
            if old in guesses:
                guesses.setdefault(new, guesses.pop(old))
        self._scores_changed()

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
        self._unsaved = True
        self.follow(source)
        _keep_latest(self._hands)

    def follow(self, source: Source) -> None:
        """Waits for the end of a hand that has been guessed at, perhaps before a restart."""
        table_id = source.view.table.id
        if table_id in self._hands and table_id not in self._followed:
            stop = source.subscribe(lambda _: self._look_at(table_id, source))
            self._followed[table_id] = stop
            self._look_at(table_id, source)

    def scores(self) -> CrowdScores:
        guessers = (Guesser(s.name, s.right, s.guesses) for s in self.people.values())
        return CrowdScores(dict(self._splits), best_of(guessers))

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._store.save()

    async def close(self) -> None:
        while self._followed:
            self._followed.popitem()[1]()
        self.save()
        await self._store.close()

    def _scores_changed(self) -> None:
        self._unsaved = True
        self.save()
        self._changed()

    def _look_at(self, table_id: str, source: Source) -> None:
        table, hand = source.view.table, self._hands.get(table_id)
        if not hand:
            return self._followed.pop(table_id)()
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
                score = self.people.setdefault(who, GuessScore())
                score.guesses += 1
                score.right += truth == known[move]
        called = max(marks, default=-1)
        if called in known and (votes := Counter(hand.guesses.get(called, {}).values())):
            self._splits[table_id] = Split(hand.number, votes[True], votes[False])
            _keep_latest(self._splits)
        self._scores_changed()


def _keep_latest(by_table: dict[str, Split] | dict[str, OpenHand]) -> None:
    """A night has thousands of tables. Their ids start with the time."""
    for table in sorted(by_table)[:-TABLES]:
        del by_table[table]
