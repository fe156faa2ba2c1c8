"""How an evening at one table ends: its winners, and its awards."""

from collections.abc import Iterable

from raider_tui.engine.awards import Award, Feats, awards, feats_of_hand, outnumbered
from raider_tui.engine.games import AnyGame

from .standings import overall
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


def winners(table: Table) -> tuple[list[str], int]:
    """Over every game, whatever it was played for, and their points (P2)."""
    best = [row for row in overall(table) if row.place == 1 and row.points]
    return [row.name for row in best], best[0].points if best else 0


def awards_at(table: Table, guessers: Iterable[tuple[str, int, int]] = ()) -> list[Award]:
    """No bot is given one."""
    return awards({n: f for n, f in table.feats.items() if n not in table.bots}, guessers)


def _credit(table: Table, seat: str, feats: Feats) -> Table:
    return table.but(feats={**table.feats, seat: table.feats.get(seat, Feats()) + feats})
