"""Seeded evenings at which anything may happen, while the player presses any key or button."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import GAMES, make_rules
from raider_tui.net.table import acts, reducer
from raider_tui.tui.table.seat_dice import dice_of

from .rig import EIGHT, Rig, seated

ACTIONS = (
    *("bid", "hide", "back", "number(3)", "bet(1)", "face(-1)"),
    *(f"press('{name}')" for name in ("call", "fold", "reroll", "calza", "sit")),
)


def known(game, **rules):
    return {key: rules[key] for key in rules if key in GAMES[game].rules_type.settings()}


def happen(rig, rng):
    table, game = rig.table, rig.game
    seat = rng.choice(list(table.members))
    if rng.random() < 0.8:
        moves = table.legal_moves(game.turn or "") if game else []
        if moves and not table.window and rng.random() < 0.9:
            rig.moves(str(rng.choice(moves[:2] + moves[-2:])))
        elif not table.running:
            key = rng.choice(list(GAMES))
            rules = make_rules(key, changes=known(key, dice=2, purse=4))
            rig.act(table.owner, acts.Configure(rules)).act(table.owner, acts.Start())
        else:
            rig.time_up()
    elif rng.random() < 0.15:
        rig.arrive(f"Guest {rig.view.seq}")
    else:
        rig.act(
            *rng.choice(
                [
                    *[
                        (reducer.HOST, acts.Noticed(seat, each))
                        for each in ("dropped", "here", "here")
                    ],
                    *[
                        (seat, act)
                        for act in (acts.Resign(), acts.TopUp(), acts.Sit(), acts.Wake())
                    ],
                    *[(table.owner, acts.Pause(on)) for on in (True, False, False, False)],
                    (table.owner, acts.CallLastHand()),
                    (table.owner, acts.Remove(seat)),
                ]
            )
        )


@pytest.mark.parametrize("seed", range(6))
async def test_the_table_is_always_drawn_and_never_shows_a_cup_that_it_should_not(seed):
    rng = Random(seed)
    seats = EIGHT[: rng.randint(2, 8)]
    game, open_cups = list(GAMES)[seed % len(GAMES)], rng.random() < 0.3
    rules = known(game, dice=rng.randint(1, 3), purse=9, calza="anyone", open_cups=open_cups)
    rig = Rig(game, seats, rng.choice((*seats, None)), seed, **rules)
    async with seated(rig, rng.choice(((80, 24), (160, 45))), coach=seed % 3 > 0) as player:
        screen = player.screen
        for _ in range(120):
            with suppress(RaiderError):
                happen(rig, rng)
            screen.table.draw()
            rig.now += rng.choice((0.1, 0.5, 2))
            screen.table.draw()
            buttons = [action for _, action in screen.table.board.canvas.spots if action != "hint"]
            await screen.run_action(rng.choice((*ACTIONS, *buttons)))
            screen.table.draw()
            scene, drawn = screen.table.scene, screen.table.board.canvas
            screen.table.scene = None  # so that nothing is copied from the last frame
            screen.table.draw()
            assert all(map(partial(drawn.same_row, screen.table.board.canvas), range(24)))
            scene = screen.table.scene = screen.table.scene or scene
            assert scene.view is rig.view or not rig.game
            for seat in scene.seats:
                if seat.name != rig.me and not scene.view.table.game.outcome:
                    assert all(die.face < 1 for die in dice_of(scene, seat))
