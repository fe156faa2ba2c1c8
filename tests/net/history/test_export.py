"""`check` accepts every export, and reaches the position that the table did."""

import tomllib
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec import structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.transcript import Verdict, check
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import find_game, load_game, read_library
from raider_tui.net.table import acts

from .evening import NAMES, Evening, rough_evening
from .keeping import keep


def result(game):
    return Verdict(game).as_json() | {"winners": game.winners, "hand": game.hand}


def checked(summary):
    export = export_game(load_game(summary))
    verdict = check(export.text)
    assert verdict.ok, (verdict, export.text)
    return export, verdict.game


def prove(seeds):
    """Export every game of these evenings, whole and as a latecomer stored it. Counts the cases."""
    seen, results, whole = Counter(), {}, set()
    for seed in seeds:
        evening = rough_evening(seed)
        starts = [r.seq for r in evening.records[1:] if isinstance(r.act, acts.Checkpoint)]
        first = Random(seed).choice(starts) if starts and seed % 3 == 0 else 1
        keep(evening, evening.entries[first - 1 :])
        results |= {(evening.table.id, n): game for n, game in evening.results.items()}
        running = (r.table for r in evening.records[first - 1 :] if not r.table.lot)
        whole |= {(table.id, table.number) for table in running if table.running}
        cancelled = (b.table for a, b in pairwise(evening.records) if a.table.running)
        whole -= {(table.id, table.number) for table in cancelled if not table.game}
        seen.update(type(record.act).__name__ for record in evening.records)
    library = read_library()
    assert not library.damage
    assert {(game.table, game.number) for game in library.games} >= whole
    for summary in library.games:
        played = results[summary.table, summary.number]
        assert (summary.winners, summary.over) == (played.winners, played.over)
        try:
            export, game = checked(summary)
        except RaiderError:
            # Only the middle of one hand with a mishap in it was stored.
            assert summary.partial
            assert len({c.after.hand.number for c in load_game(summary).changes}) <= 2
            seen["too little"] += 1
            continue
        assert result(game) == result(played), export.text
        lines = tomllib.loads(export.text)["moves"].splitlines()
        seen.update(line.rpartition(": ")[2].split()[0] for line in lines)
        seen.update([summary.game, "games", *played.rules.changes()])
        seen.update(["late"] * summary.partial + ["unfinished"] * (not summary.over))
    return seen


def test_rough_evenings_export_to_the_same_result():
    seen = prove(range(36))
    happenings = "resign join buy last recast absent hide forfeit reroll total take fold call"
    rules = "wild_ones open_cups rake opener feed coin duel echo folded_cups cocked max_bet"
    for case in f"raider cup late unfinished Close TimeUp TopUp {happenings} {rules}".split():
        assert seen[case], case
    assert seen["too little"] <= seen["late"] // 4


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_open_cups_leave_no_face_unknown(game):
    evening = Evening(1, make_rules(game, changes={"open_cups": True, "dice": 3}), NAMES[:3])
    keep(evening.play_game())
    export, _ = checked(find_game("last"))
    assert "?" not in export.text


def test_faces_are_the_ones_that_the_seats_held_and_unshown_cups_stay_unknown():
    evening = Evening(2, make_rules("raider", "quick", {"opener": "Ann"}))
    evening.start()
    evening.settle()
    cups = ["".join(map(str, evening.vault.cup(evening.table, seat))) for seat in ("Ann", "Bo")]
    evening.move("Ann", "6x6")
    evening.move("Bo", "call")
    evening.settle()
    evening.move("Ann", "fold")
    keep(evening)
    export, _ = checked(find_game("last"))
    assert tomllib.loads(export.text)["moves"].splitlines() == [
        "# hand 1",
        f"cast {cups[0]} {cups[1]}",
        "Ann: 6x6",
        "Bo: call",
        "# hand 2",
        "cast ?? ???",
        "Ann: fold",
    ]
    assert export.caveats == ["The game is unfinished, so this stops part-way."]


def test_a_spectator_who_came_in_the_last_hand_exports_that_hand():
    evening = Evening(3, make_rules("raider", changes={"dice": 1, "opener": "Ann"}))
    evening.start()
    evening.settle()
    evening.move("Ann", "total 7")
    evening.checkpoint()
    first = len(evening.records)
    evening.move("Bo", "call")
    evening.settle()
    keep(evening, evening.entries[first - 1 :], name=None)
    export, game = checked(find_game("last"))
    assert "Ann: total 7" in export.text
    assert game.winner and result(game) == result(evening.table.game)


def test_after_a_gap_the_export_says_where_it_starts():
    evening = Evening(4, make_rules("raider", "quick"), NAMES[:3]).play_game()
    back = [r for r in evening.records if isinstance(r.act, acts.Checkpoint)][3]
    keep(evening, evening.entries[:20] + evening.entries[back.seq - 1 :])
    export, game = checked(find_game("last"))
    assert export.caveats == ["The game is stored here only in part, so this starts at hand 3."]
    assert f"# {export.caveats[0]}" in export.text
    assert result(game) == result(evening.table.game)


def test_a_game_that_ends_as_its_lot_is_drawn():
    evening = Evening(5, make_rules("raider"))
    evening.start()
    evening.act("Ann", acts.Remove("Bo"))
    evening.settle()
    keep(evening)
    _, game = checked(find_game("last"))
    assert game.winners == ("Ann",)
    assert structs.asdict(game) == structs.asdict(evening.table.game)
