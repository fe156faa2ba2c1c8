"""What holds in every position of seeded random games. RAIDER_GAMES=N plays N of each game."""

import os
import random
from contextlib import suppress
from functools import cache

import msgspec
import pytest

from raider_tui.engine import (
    Bid,
    Call,
    Calza,
    Cast,
    Cup,
    Done,
    Fold,
    IllegalMove,
    Reroll,
    Shown,
    Take,
    Total,
    check,
    parse_move,
)
from raider_tui.engine.events import (
    BoughtIn,
    Event,
    Forfeit,
    Joined,
    LastHand,
    NeedCast,
    NeedMove,
    Played,
    Recast,
    Resigned,
)
from raider_tui.engine.games import GAMES as REGISTERED
from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.knockout import Knockout
from raider_tui.engine.transcript import write_transcript
from tests.engine.playing import random_game

GAMES = max(150, int(os.environ.get("RAIDER_GAMES") or 0))

pytestmark = pytest.mark.parametrize("key", REGISTERED)
played = cache(random_game) if GAMES < 1000 else random_game


def games(key):
    return (played(seed, key) for seed in range(GAMES))


def positions(key, share=1.0):
    rng = random.Random(0)
    for start, steps in games(key):
        yield from (g for g in (start, *(game for _, game in steps)) if rng.random() < share)


def money(game):
    return sum(game.purses.values()) + game.pot + game.rake


def test_the_random_games_reach_every_event_and_every_ending(key):
    events = {type(step.event) for _, steps in games(key) for step, _ in steps}
    endings = {game.outcome.how for game in positions(key) if game.outcome}
    own = {"raider": ["void"], "cup": ["forfeit"], "dudo": ["void", "calza"]}
    assert events == set(Event.__args__) - ({Joined, BoughtIn} if key != "cup" else set())
    assert endings == {"call", "folds", *own[key]}
    assert {len(start.seats) for start, _ in games(key)} == set(range(2, 9))


def test_money_is_conserved(key):
    for start, steps in games(key):
        before = start
        for step, game in steps:
            match step.event:
                case Joined(seat, purse):
                    added = purse - before.purses.get(seat, 0)
                case BoughtIn(seat):
                    added = game.rules.purse - before.purses[seat]
                case _:
                    added = 0
            assert money(game) == money(before) + added
            assert min(*game.purses.values(), game.pot, game.rake) >= 0
            assert not isinstance(game, Cup) or money(game) == sum(game.brought.values())
            before = game


def test_every_game_ends_with_the_pot_paid(key):
    for start, steps in games(key):
        game = steps[-1][1] if steps else start
        assert (game.over, game.pot, game.turn) == (True, 0, None)
        assert game.winners or not game.seats
        if isinstance(game, Knockout):
            assert game.last_hand or game.winners == game.alive == (game.winner,)


def test_places_rank_every_seat_and_put_the_last_one_standing_first(key):
    for start, steps in games(key):
        game = steps[-1][1] if steps else start
        assert game.places.keys() == game.purses.keys()
        if isinstance(game, Knockout):
            assert {seat for seat, place in game.places.items() if place == 1} == {*game.winners}
            assert list(game.places)[len(game.alive) :] == list(reversed(game.out))
            assert all(0 <= dice <= game.rules.dice for dice in game.dice.values())


def test_the_table_never_waits_on_a_seat_that_cannot_act(key):
    for game in positions(key):
        if isinstance(game.need, NeedMove):
            assert game.in_game(game.need.seat)
            assert game.timeout_move() in game.legal_moves(game.need.seat)
        else:
            assert not any(game.legal_moves(seat) for seat in game.seats)
        if isinstance(game.need, NeedCast):
            assert game.in_game(game.turn) and game.can_cast(())


def test_the_legal_moves_are_exactly_those_accepted(key):
    rng = random.Random(1)
    for game in positions(key, 0.03):
        most = max(game.dice_in_play if isinstance(game, Knockout) else 6, 1) + 1
        moves = [Bid(count, face) for count in range(most + 1) for face in range(8)]
        moves += [*map(Total, range(1, 14)), Call(), Calza(), Fold(), Take(), Reroll()]
        for seat in {game.turn, *rng.sample(game.seats, min(1, len(game.seats)))} - {None}:
            accepted = []
            for move in moves:
                with suppress(IllegalMove):
                    after = game.play(seat, move)
                    accepted.append(move)
                    if after.outcome is None:
                        assert game.purses[seat] - after.purses[seat] <= game.price(seat, move)
            listed = game.legal_moves(seat)
            assert sorted(listed, key=str) == sorted(accepted, key=str)
            assert [parse_move(str(move)) for move in listed] == listed


def test_any_event_is_applied_or_refused_as_illegal(key):
    rng = random.Random(2)
    for game in positions(key, 0.15):
        names = [*game.purses, "Nobody", "", "\x1b[2J"]
        seat, other = rng.choice(names), rng.choice(names)
        seat = game.turn if game.turn and rng.random() < 0.4 else seat
        number = rng.choice([-1, 0, 1, 2, 6, 7, 2**63])
        faces = tuple(rng.randint(0, 7) for _ in range(rng.randint(0, 3)))
        moves = [Bid(1, 6, number), Bid(number, number), Total(7, number), Reroll(faces), Call()]
        events = [
            *(Played(seat, move) for move in moves),
            *(Cast((seat, other)), Cast(game.seats), Done(), Recast(), LastHand()),
            *(Shown({seat: faces}, (other,)), Shown({}), Forfeit(seat), Forfeit(seat, other)),
            *(Joined(seat, number), BoughtIn(seat), Resigned(seat)),
        ]
        for event in events:
            try:
                after = game.apply(event)
            except IllegalMove as error:
                assert str(error).endswith(".") and str(error).isprintable()
                continue
            assert min(after.purses.values()) >= 0
            if isinstance(after.need, NeedMove):
                after.play(after.need.seat, after.timeout_move())


def test_positions_and_events_survive_msgpack(key):
    for game in positions(key):
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=AnyGame) == game
    for _, steps in games(key):
        events = [step.event for step, _ in steps]
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(events), type=list[Event]) == events


def test_a_transcript_gives_the_same_position_wherever_it_stops(key):
    rng = random.Random(3)
    for start, steps in games(key):
        for end in (len(steps), rng.randint(0, len(steps))):
            text = write_transcript(start, [step for step, _ in steps[:end]])
            verdict = check(text.encode())
            assert verdict.error is None, text
            assert verdict.game == (steps[end - 1][1] if end else start), text


def test_a_transcript_can_start_between_any_two_hands(key):
    rng = random.Random(4)
    for _, steps in games(key):
        pauses = [at for at, (_, game) in enumerate(steps) if isinstance(game.need, NeedCast)]
        if not pauses:
            continue
        at = rng.choice(pauses)
        fork, final = steps[at][1], steps[-1][1]
        text = write_transcript(fork, [step for step, _ in steps[at + 1 :]])
        verdict = check(text)
        assert verdict.error is None, text
        # The record of the hand before the fork is not carried, and a finished hand replaces it.
        kept = ["seats", "purses", "pot", "rake", "winners", "hand", "rules"]
        for field in final.__struct_fields__ if final.hand > fork.hand else kept:
            assert getattr(verdict.game, field) == getattr(final, field), text
