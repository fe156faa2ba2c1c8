"""Decides which finished games count in an event's standings, and what each person gets.

It reads only entries that this machine has checked. A checkpoint's totals are its host's word.
"""

from msgspec import Struct

from raider_tui.engine.points import points
from raider_tui.engine.text import same_name

from ..table import acts
from ..table.state import Table
from ..view import Change


class Score(Struct, frozen=True):
    games: int = 0
    wins: int = 0
    points: float = 0  # P2
    net: dict[str, int] = {}  # winnings, by money

    def __add__(self, other: "Score") -> "Score":
        monies = {**self.net, **other.net}
        net = {money: self.net.get(money, 0) + other.net.get(money, 0) for money in monies}
        return Score(
            self.games + other.games, self.wins + other.wins, self.points + other.points, net
        )


class GameRecord:
    """What has been seen of one game. Give it each of the game's changes, in order."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._opening_net: dict[str, int] = {}
        self._moved: set[str] = set()
        self._excluded: set[str] = set()

    def see(self, change: Change) -> None:
        table, act = change.after, change.act
        for seat in table.game.purses if table.game and table.running else ():
            if seat not in self._opening_net:
                self._opening_net[seat] = _net(table, seat)
        if isinstance(act, acts.Play):
            self._moved.add(change.author)
        elif isinstance(act, acts.Remove) and (before := change.before):
            # An owner must not gain by removing a rival, nor spoil the game for the others.
            for member in before.people:
                if same_name(member.name, act.name) and before.in_game(member.name):
                    self._excluded |= {member.name, change.author}

    def scores(self, table: Table) -> dict[str, Score]:
        """For the table at the game's end. Empty unless two or more people played the game out."""
        game = table.game
        assert game
        people = {name for name, member in table.members.items() if not member.level}
        places = {s: place for s, place in game.places.items() if s in people - self._excluded}
        stopped_early = game.last_hand and game.hand < len(game.seats)
        if table.forked or stopped_early or len(self._moved.intersection(places)) < 2:
            return {}
        all_tied = len(set(places.values())) == 1
        money, earned = table.rules.money, points(places)
        return {
            seat: Score(
                games=1,
                wins=int(seat in game.winners and not all_tied),
                points=earned[seat],
                net={money: _net(table, seat) - self._opening_net.get(seat, 0)} if money else {},
            )
            for seat in places
        }


def _net(table: Table, name: str) -> int:
    """A person's winnings at this table, as last booked."""
    account = table.accounts.get(table.rules.money, {}).get(name)
    return account.purse - account.brought if account else 0
