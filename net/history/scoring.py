"""Decides which finished games count in an event's standings, and what each person gets.

It reads only entries that this machine has checked. A checkpoint's totals are its host's word.
"""

from collections.abc import Set

from msgspec import Struct

from raider_tui.engine.events import Cast, Forfeit, Played, Resigned
from raider_tui.engine.game import Game
from raider_tui.engine.points import points

from ..table import acts
from ..table.state import Member, Table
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
        self._put_out: dict[str, set[str]] = {}  # by seat, who removed it or stopped its wait
        self._harmed: set[str] = set()  # those of them that it has cost something

    def see(self, change: Change) -> None:
        table, act = change.after, change.act
        for seat in table.game.purses if table.game and table.running else ():
            if seat not in self._opening_net:
                self._opening_net[seat] = _net(table, seat)
        if isinstance(act, acts.Play):
            self._moved.add(change.author)
        if (before := change.before) and (deciders := _deciders(change, before)):
            for was in before.people:
                if before.in_game(was.name) and _is_put_out(was, table.members[was.name]):
                    self._put_out.setdefault(was.name, set()).update(deciders)
        for seat in self._put_out.keys() - self._harmed:
            member = table.members[seat]
            if _acted_for(seat, change):
                self._harmed.add(seat)
            elif member.role == "seated" and not member.away:
                del self._put_out[seat]  # it is back, and has lost nothing

    @property
    def moved(self) -> Set[str]:
        """The seats that were seen to make a move of their own."""
        return self._moved

    def scores(self, table: Table) -> dict[str, Score]:
        """For the table at the game's end. Empty unless two or more people played the game out."""
        game = table.game
        assert game
        people = {name for name, member in table.members.items() if not member.level}
        # Nobody may gain by putting a rival out, nor spoil the game for the others.
        for seat, deciders in self._put_out.items():
            if seat not in game.winners:
                people -= {seat, *deciders}
        places = {seat: place for seat, place in game.places.items() if seat in people}
        if table.forked or stopped_early(game) or len(self._moved.intersection(places)) < 2:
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


def stopped_early(game: Game) -> bool:
    """Whether the last hand was called before every seat could have opened one."""
    return game.last_hand and game.hand < len(game.seats)


def _deciders(change: Change, before: Table) -> set[str]:
    """Whose choice an entry is, if it is one that can put a seat out ahead of the rules."""
    act, asked = change.act, before.petition
    asker = {asked.name} if asked and asked.wish == "go on" else set()
    if isinstance(act, acts.GoOn):
        return {change.author, *asker}
    if isinstance(act, acts.Remove | acts.Skip | acts.StandUp):
        return {change.author}
    return asker if isinstance(act, acts.TimeUp) else set()


def _is_put_out(was: Member, now: Member) -> bool:
    if now.role == "removed":
        return was.role != "removed"
    return not was.away and (now.away or now.role != was.role)


def _acted_for(seat: str, change: Change) -> bool:
    """Whether the table has moved or given up something in a seat's place."""
    if change.author == seat and isinstance(change.act, acts.Play):
        return False
    game = change.after.game
    for event in change.after.events:
        if isinstance(event, Played | Forfeit | Resigned) and event.seat == seat:
            return True
        if isinstance(event, Cast) and seat in event.absent:
            return True
    return bool(change.after.events and game and game.outcome and seat in game.outcome.missing)


def _net(table: Table, name: str) -> int:
    """A person's winnings at this table, as last booked."""
    account = table.accounts.get(table.rules.money, {}).get(name)
    return account.purse - account.brought if account else 0
