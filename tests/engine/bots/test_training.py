"""The trainer's fast tables play the engine's games, and show the network what a bot shows it."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from msgspec import structs

from raider_tui.engine import (
    Bid,
    Call,
    Calza,
    Cast,
    Cup,
    CupRules,
    Done,
    Dudo,
    DudoRules,
    Raider,
    RaiderRules,
    Shown,
    Take,
)
from raider_tui.engine.bots import BOT_NAMES, cup_hard, dice_view
from raider_tui.engine.bots.habits import Habits, measures
from raider_tui.engine.bots.network import Network
from raider_tui.engine.bots.training.cup_tables import MAY_REROLL, OFFERED, CupTables
from raider_tui.engine.bots.training.dice_tables import DiceTables
from raider_tui.engine.bots.training.evenings import Evenings
from raider_tui.engine.bots.training.learning import Model, TrainingPlan, learn
from raider_tui.engine.game import Sight
from raider_tui.engine.odds import count_matching

ROW = np.arange(1)


def same_view(tables, features, moves):
    fast, legal = tables.view(ROW)
    np.testing.assert_allclose(fast[0, : len(features)], features, atol=1e-5)
    assert np.flatnonzero(legal[0]).tolist() == sorted(moves)


def same_truths(tables, game, dice, moves):
    truths = tables.truths(ROW)[0]
    for output, move in moves.items():
        if bid := move if isinstance(move, Bid) else game.bid:
            found = count_matching(dice, bid.face, game.wild)
            assert truths[output] == (found == bid.count if move == Calza() else found >= bid.count)


def dealt(tables):
    """The engine's position for a table's hand."""
    seats = BOT_NAMES[: tables.seats[0]]
    if tables.dudo[0]:
        rules = DudoRules(dice=int(tables.most[0]), calza="turn" if tables.calza[0] else "off")
        game = structs.replace(Dudo.start(seats, rules), due=seats[: int(tables.palifico[0])])
    else:
        rules = RaiderRules(wild_ones=bool(tables.wild[0]), echo=bool(tables.echo[0]))
        game = Raider.start(seats, rules)
    return game.with_dice(tables.dice[0, : len(seats)].tolist()).apply(Cast()).apply(Done())


def test_dice_tables_match_the_engine_and_measure_the_same_habits():
    rng, endings = np.random.default_rng(1), set()
    evenings = Evenings(rng)
    for _ in range(300):
        evenings.sums[:] = evenings.seen[:] = 0
        tables = DiceTables(evenings, 1)
        start = game = dealt(tables)
        if isinstance(game, Raider) and game.duel:
            continue
        shows = zip(game.seats, tables.shows[0], strict=False)
        cups = {seat: tuple(np.repeat(range(1, 7), each).tolist()) for seat, each in shows}
        while tables.live[0]:
            features, moves = dice_view.view(game, game.turn, cups[game.turn])
            same_view(tables, features, moves)
            same_truths(tables, game, sum(cups.values(), ()), moves)
            if rng.random() < 0.7:
                tables.spar(ROW)
                bid = Bid(int(tables.count[0]), int(tables.face[0]))
                game = game.play(game.turn, bid if tables.live[0] else Call())
            else:
                output = dice_view.CALZA if Calza() in moves.values() else rng.choice(list(moves))
                tables.play(ROW, np.array([output]))
                game = game.play(game.turn, moves[output])
        game = game.apply(Shown(cups))
        endings.add((game.key, game.wild, game.outcome.how, game.outcome.true))
        change = np.array([game.dice[seat] - start.dice[seat] for seat in game.seats])
        shared = np.where(change, change, -change.sum() / (len(change) - 1))
        assert tables.rewards[0, : len(change)] == pytest.approx(shared * (len(change) / 2) ** 0.5)
        if not tables.echo[0] and game.outcome.how == "call":
            for seat, player in zip(game.seats, tables.player[0], strict=False):
                habits = Habits()
                for measure in measures(game, seat, cups[seat]):
                    habits.note(*measure)
                fast = evenings.habits()[tables.evening[0], player]
                assert habits.features() == pytest.approx(fast, abs=1e-5)
    assert {("dudo", False, "call", False), ("dudo", True, "calza", True)} < endings


class Recorded(CupTables):
    def play(self, rows, outputs):
        self.output = int(outputs[0])
        super().play(rows, outputs)


def test_cup_tables_match_the_engine():
    rng = np.random.default_rng(1)
    for _ in range(150):
        tables = Recorded(1, rng)
        seats, dice = BOT_NAMES[: tables.seats[0]], int(tables.dice[0])
        rules = CupRules(
            dice=dice,
            wild_ones=bool(tables.wild[0]),
            feed=bool(tables.feed[0]),
            rake=int(tables.rake[0]),
            ante=100,
            purse=100_000,
        )
        game, passed = Cup.start(seats, rules).apply(Cast()).apply(Done()), {}
        while tables.live[0]:
            seat, phase = seats[tables.actor[0]], tables.phase[0]
            cup = tuple(tables.cup[0, :dice].tolist())
            sight = Sight(game, seat, cup if seat == game.holder else None, passed.get(seat))
            features, moves = cup_hard.view(game, sight, phase == MAY_REROLL)
            same_view(tables, features, moves)
            same_truths(tables, game, cup, moves)
            if rng.random() < 0.7:
                tables.spar(ROW)
            else:
                tables.play(ROW, np.array([rng.choice(list(moves))]))
            move = moves[tables.output]
            if move and move != Take():
                game = game.play(seat, move)
            elif phase == OFFERED and tables.phase[0] == MAY_REROLL:
                passed[game.holder] = cup
                game = game.play(game.turn, Take())
            if game.phase in ("rolling", "handing"):
                game = game.apply(Done())
        purses = game.apply(Shown({game.holder: cup})).purses
        gains = [(purses[seat] - rules.purse) / 100 / (len(seats) / 2) for seat in seats]
        assert tables.rewards[0, : len(seats)] == pytest.approx(gains, abs=1e-4)


def test_the_integer_network_scores_as_the_trained_one_does():
    rng = np.random.default_rng(1)
    features, legal = DiceTables(Evenings(rng), 20).view(np.arange(20))
    model = Model(features.shape[1], legal.shape[1], rng)
    model.weights[-1] *= 20
    trained = model.forward(features)[-1][:, : model.moves]
    network = Network(model.layers())
    assert trained.std() > 0.2
    np.testing.assert_allclose(
        [network.scores(row.tolist()) for row in features], trained, atol=0.04
    )


def test_a_few_rounds_of_training_improve_play():
    reports, rng = [], np.random.default_rng(1)
    learn(
        partial(DiceTables, Evenings(rng)),
        TrainingPlan(4, (0.05, 0.01), batch=256),
        rng,
        reports.append,
    )
    first, *_, last = (float(report.split()[4]) for report in reports)
    assert last > first + 0.1


def train(*flags):
    command = [sys.executable, "-m", "raider_tui.engine.bots.training", *map(str, flags)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_the_seed_decides_what_training_writes(tmp_path):
    written = []
    for run, seed in enumerate([1, 1, 2]):
        out = tmp_path / str(run)
        assert (
            train("--only", "cup", "--effort", 0.001, "--seed", seed, "--out", out).returncode == 0
        )
        written.append((out / "cup.bin").read_bytes())
    assert written[0] == written[1] != written[2]


def test_training_refuses_a_place_that_it_cannot_write_to(tmp_path):
    (tmp_path / "file").touch()
    refused = train("--out", tmp_path / "file")
    assert refused.returncode == 1
    assert refused.stderr.endswith("name another --out.\n") and refused.stderr.count("\n") == 1
