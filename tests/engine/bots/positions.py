"""Positions for the bots' tests, reached by typed moves."""

from raider_tui.engine import Cast, Done, make_rules, new_game
from raider_tui.engine.game import Sight

SEATS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def raider(dice, *moves, **rules):
    """A hand in which the seats hold these numbers of dice. Ann opens."""
    game = new_game(make_rules("raider", changes=rules), SEATS[: len(dice)])
    return _after(game.with_dice(dice), moves)


def dudo(dice, *moves, **rules):
    game = new_game(make_rules("dudo", changes=rules), SEATS[: len(dice)])
    return _after(game.with_dice(dice), moves)


def started(key, seats):
    return _after(new_game(make_rules(key, changes={"dice": 5}), seats), ())


def cup(seats, *moves, **rules):
    """A round that Ann deals."""
    return _after(new_game(make_rules("cup", changes=rules), SEATS[:seats]), moves)


def _after(game, moves):
    game = game.apply(Cast()).apply(Done())
    for move in moves:
        game = game.play(game.turn, move)
        if game.phase in ("rolling", "handing"):
            game = game.apply(Done())
    return game


def to_move(game, cup=None, passed=None):
    return Sight(game, game.turn, cup, passed)
