"""Run by test_third_game.py, in a process whose engine has the manual's High Die."""

import random

from raider_tui.engine import check, make_rules
from raider_tui.engine.transcript import Step, write_transcript
from raider_tui.net.codec import pack, unpack
from raider_tui.net.protocol import duties
from raider_tui.net.protocol.vault import Vault
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.state import Member, Table
from raider_tui.net.table.validate import check_sound
from tests.engine.pages import transcripts
from tests.engine.playing import SEATS


def next_act(table, vaults, rng):
    """What a seat's machine owes, or else a move; now and then a time-out or a resignation."""
    if rng.random() < 0.03 and not table.lot:
        seat = rng.choice(table.game.playing)
        return rng.choice([(reducer.HOST, acts.TimeUp()), (seat, acts.Resign())])
    for seat, vault in vaults.items():
        if duty := duties.owed(table, seat, vault):
            return seat, duty
        if legal := table.legal_moves(seat):
            return seat, acts.Play(table.step, rng.choice(legal))
    return reducer.HOST, acts.TimeUp()


def play(rng):
    seats = SEATS[: rng.randint(2, 8)]
    rules = make_rules("high", "steep", {"rake": 10})
    members = {seat: Member(seat, rng.randbytes(32)) for seat in seats}
    vaults = {seat: Vault(rng.randbytes) for seat in seats}
    table = Table(
        "0" * 20, "High", rules, members, owner="Ann", host="Ann", voters=("Ann",), version=2
    )
    table = reducer.apply(table, "Ann", acts.Start())
    start, steps = None, []
    while table.running:
        start = start or (None if table.lot else table.game)
        table = reducer.apply(table, *next_act(table, vaults, rng))
        steps += map(Step, table.events)
        assert unpack(pack(table), Table) == table
        check_sound(table)
    game = table.game
    assert sum(table.account(seat).purse for seat in seats) + game.rake == rules.purse * len(seats)
    assert {seat for seat in seats if table.account(seat).wins} == set(game.winners) != set()
    assert check(write_transcript(start, steps)).game == game
    shown = game.outcome.shown if game.outcome else {}
    for seat, faces in shown.items():
        assert faces == vaults[seat].cup(table, seat)
        assert (seat in game.winners) == (faces == max(shown.values()))
    return game


if __name__ == "__main__":
    ((text, verdict),) = transcripts("adding-a-game")
    assert check(text).as_json() == verdict
    games = [play(random.Random(seed)) for seed in range(60)]
    assert {bool(game.outcome) for game in games} == {True, False}, "showdowns and walkovers"
    print(f"played {len(games)} games of {games[0].title}")
