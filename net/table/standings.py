"""An evening's standings, and who would pay whom."""

from typing import NamedTuple

from raider_tui.engine.money import Transfer, settle_up
from raider_tui.engine.points import PARTS, ranked

from .state import Table

HOUSE = "the house (its rake)"  # longer than any name, so it is nobody's


class TableStanding(NamedTuple):
    name: str
    purse: int
    net: int  # the purse, less all that was brought to the table
    games: int
    wins: int
    points: int
    place: int  # people who tie share one


def standings(table: Table) -> dict[str, list[TableStanding]]:
    """By kind of money, best places first. During a game, its pot is nobody's yet."""
    found = {}
    for money, accounts in table.accounts.items():
        if money == table.rules.money:
            accounts = {name: table.account(name) for name in accounts}
        places = ranked({n: (a.score, a.wins, a.purse - a.brought) for n, a in accounts.items()})
        rows = ((name, accounts[name], place) for name, place in places.items())
        found[money] = [
            TableStanding(
                name, a.purse, a.purse - a.brought, a.games, a.wins, round(a.points), place
            )
            for name, a, place in rows
        ]
    return found


def overall(table: Table) -> list[TableStanding]:
    """Over every game. Kinds of money cannot be added up, so with several it has none."""
    books = standings(table)
    if len(books) == 1:
        return books.popitem()[1]
    totals: dict[str, tuple[int, int, int]] = {}
    for name, a in (each for accounts in table.accounts.values() for each in accounts.items()):
        score, wins, games = totals.get(name, (0, 0, 0))
        totals[name] = score + a.score, wins + a.wins, games + a.games
    places = ranked({name: total[:2] for name, total in totals.items()})
    rows = ((name, *totals[name], place) for name, place in places.items())
    return [
        TableStanding(name, 0, 0, games, wins, round(100 * score / PARTS), place)
        for name, score, wins, games, place in rows
    ]


def transfers(table: Table) -> dict[str, list[Transfer]]:
    """By kind of money, the fewest payments that settle the evening. Empty during a game."""
    if table.running:
        return {}
    nets = {money: {row.name: row.net for row in rows} for money, rows in standings(table).items()}
    return {
        money: settle_up({**net, HOUSE: -sum(net.values())}) for money, net in nets.items() if money
    }
