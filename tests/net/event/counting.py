"""Standings that follow a table, and what they hold."""

from raider_tui.net.event.standings import Standings


def counting(table, standings=None):
    standings = standings or Standings()
    catch_up(standings, table)
    table.subscribe(lambda update: standings.count(update.change))
    return standings


def catch_up(standings, table):
    """Returns how many games were new."""
    return sum(map(standings.count, table.recent))


def rows(standings, game="raider"):
    return {row.name: row for b in standings.boards() if b.game == game for row in b.rows}


def games(standings):
    return {name: row.games for name, row in rows(standings).items()}
