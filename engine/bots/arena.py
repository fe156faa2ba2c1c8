"""Whole games between players that are functions, with each shown only its own `Sight`."""

from collections.abc import Callable, Mapping
from random import Random
from typing import assert_never

from ..events import Cast, Done, NeedCast, NeedHandOver, NeedMove, NeedRoll, NeedShow, Played, Shown
from ..game import Game, Sight
from ..moves import Faces, Move

Player = Callable[[Sight, Random], Move | None]


def play(
    game: Game,
    players: Mapping[str, Player],
    rng: Random,
    hands: int | None = None,
    observe: Callable[[Game], None] | None = None,
) -> Game:
    """Play from between hands to the game's end, or to the end of hand number `hands`.

    `observe` is given the position after each show of cups.
    """
    cups: dict[str, Faces] = {}
    passed: dict[str, Faces] = {}
    while need := game.need:
        match need:
            case NeedMove(seat):
                game = game.apply(_first_move(game, seat, players, cups, passed, rng))
            case NeedCast():
                if game.hand == hands:
                    break
                cups, passed = {}, {}
                game = game.apply(Cast())
            case NeedRoll(places):
                for seat, rolled in places.items():
                    old = cups.get(seat) or (0,) * len(rolled)
                    cups[seat] = tuple(
                        rng.randint(1, 6) if at in rolled else die for at, die in enumerate(old, 1)
                    )
                game = game.apply(Done())
            case NeedHandOver(giver, taker):
                cups[taker] = passed[giver] = cups.pop(giver)
                game = game.apply(Done())
            case NeedShow(seats):
                game = game.apply(Shown({seat: cups[seat] for seat in seats}))
                if observe:
                    observe(game)
            case _:
                assert_never(need)
    return game


def _first_move(
    game: Game,
    turn: str,
    players: Mapping[str, Player],
    cups: Mapping[str, Faces],
    passed: Mapping[str, Faces],
    rng: Random,
) -> Played:
    """C4, C12: seats answer in any order, and a move that waits lets all the others answer."""
    seats = [seat for seat in game.seats if seat == turn or game.legal_moves(seat)]
    rng.shuffle(seats)
    held_back = None
    for seat in seats:
        move = players[seat](Sight(game, seat, cups.get(seat), passed.get(seat)), rng)
        if move and not game.waits(move):
            return Played(seat, move)
        held_back = Played(seat, move) if move else held_back
    assert held_back, f"{turn} had the turn and made no move"
    return held_back
