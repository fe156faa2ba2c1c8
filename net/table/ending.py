"""How an evening at one table ends: its winners, and its awards."""

from collections.abc import Iterable

from raider_tui.engine.awards import Award, Feats, awards, feats_of_hand, outnumbered
from raider_tui.engine.games import AnyGame
from raider_tui.engine.points import PARTS

from .standings import standings
from .state import Table


def note_feats(table: Table, before: AnyGame) -> Table:
    """After each event. They are kept in the table, so that a screen that came late agrees."""
    game = table.game
    assert game
    if game.outcome and not before.outcome:
        for seat, feats in feats_of_hand(before, game.outcome):
            table = _credit(table, seat, feats)
        faced = {s: max(dice, table.faced.get(s, 0)) for s, dice in outnumbered(game).items()}
        table = table.but(faced=table.faced | faced)
    if game.over:
        for seat in game.winners:
            table = _credit(table, seat, Feats(comeback=table.faced.get(seat, 0)))
        table = table.but(faced={})
    return table


def winners(table: Table) -> tuple[list[str], float]:
    """Over every game, whatever it was played for, and their points (P2)."""
    books = standings(table)
    merits: dict[str, tuple[int, int, int]] = {}
    for money, rows in books.items():
        for row in rows:
            score, wins, _ = merits.get(row.name, (0, 0, 0))
            net = row.net if len(books) == 1 else 0  # kinds of money cannot be compared
            merits[row.name] = score + table.accounts[money][row.name].score, wins + row.wins, net
    top = max(merits.values(), default=(0, 0, 0))
    names = [name for name in merits if merits[name] == top and top[0]]
    return names, 100 * top[0] / PARTS


def awards_at(table: Table, guessers: Iterable[tuple[str, int, int]] = ()) -> list[Award]:
    """No bot is given one."""
    return awards({n: f for n, f in table.feats.items() if n not in table.bots}, guessers)


def _credit(table: Table, seat: str, feats: Feats) -> Table:
    return table.but(feats={**table.feats, seat: table.feats.get(seat, Feats()) + feats})
