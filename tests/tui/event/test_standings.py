import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.table import acts
from raider_tui.tui.event.standings import Row, Standings
from tests.tui.wall.puppet import Puppet

SAMPLE = Path(__file__).parent / "samples" / "standings-v1.json"


def counting(table, standings=None):
    standings = standings or Standings()
    standings.count(table.table)
    table.subscribe(lambda update: standings.count(update.view.table))
    return standings


def rows(standings, game="raider"):
    return {row.name: row for b in standings.boards() if b.game == game for row in b.rows}


def games(standings):
    return {name: row.games for name, row in rows(standings).items()}


def test_a_version_1_file_ranks_by_wins_then_winnings_for_each_game_apart(tmp_path):
    standings = Standings(Path(shutil.copy(SAMPLE, tmp_path)))
    raider, cup = standings.boards()
    assert standings.problem is None
    assert [(row.place, row.name) for row in raider.rows] == [
        (1, "Bo"),
        (2, "Zoë"),
        (3, "Ann"),
        (3, "Cy"),
        (5, "Di"),
    ]
    assert cup.rows[0] == Row(1, "ed", 1, 2, {"gold": 3, "copper": -80})
    assert cup.rows[1].winnings == "-3 gold, +80 copper"


def test_people_are_added_up_over_every_table_and_bots_are_left_out():
    standings, wins, net = Standings(), Counter(), Counter()
    for seed, names in ((1, ("Ann", "Bo")), (2, ("Bo", "Cy"))):
        table = Puppet(names=names, seed=seed, bots=1, dice=2)
        counting(table, standings)
        for _ in range(3):
            wins.update(table.start().finish().game.winners)
        net.update({name: table.game.purses[name] - table.game.rules.purse for name in names})
    assert games(standings) == {"Ann": 3, "Bo": 6, "Cy": 3}
    for name, row in rows(standings).items():
        assert (row.wins, row.net) == (wins[name], {"shells": net[name]})


def test_a_game_counts_when_it_ends_under_the_game_that_it_was():
    table = Puppet(dice=1)
    standings = counting(table)
    table.start().moves("1x2")
    assert standings.boards() == []
    table.finish().order(acts.Configure(make_rules("cup", changes={"opener": "Ann"})))
    table.start().moves("5x6", "call").cast()
    assert rows(standings, "cup") == {}
    table.order(acts.Close())
    assert games(standings) == {"Ann": 1, "Bo": 1, "Cy": 1}
    best = standings.boards()[1].rows[0]
    assert (best.name, best.wins, best.net) == ("Bo", 1, {"copper": 2})


def test_a_top_up_is_not_winnings():
    table = Puppet(dice=1)
    standings = counting(table)
    table.start().finish()
    table.act(standings.boards()[0].rows[-1].name, acts.TopUp())
    table.start().finish()
    total = sum(row.net["shells"] for row in rows(standings).values())
    assert total == -table.table.rakes["shells"]


def test_a_restart_counts_nothing_twice_and_catches_up_on_what_it_missed():
    table = Puppet(dice=1).start().finish()
    first = Standings()
    first.count(table.table)
    assert Standings().boards() == first.boards() != []
    table.start().finish().start().finish()
    again = Standings()
    assert again.count(table.table)
    assert not again.count(table.table)
    assert games(again) == {"Ann": 3, "Bo": 3, "Cy": 3}


def test_two_screens_on_one_machine_count_a_game_once():
    table = Puppet(dice=1)
    one, other = counting(table), counting(table)
    table.start().finish()
    assert games(one) == games(other) == games(Standings()) == {"Ann": 1, "Bo": 1, "Cy": 1}


@pytest.mark.parametrize("watched", [True, False])
def test_a_forked_game_is_left_out_and_the_next_one_counts(watched):
    table = Puppet(dice=2)
    standings = Standings()
    table.start().finish().start().moves("1x2")
    standings.count(table.table)
    before = standings.boards()
    if watched:
        counting(table, standings)
    table.fork(absent=["Cy"]).finish()
    counting(table, standings)
    assert standings.boards() == before
    table.start().finish()
    assert games(standings) == {"Ann": 2, "Bo": 2, "Cy": 1}


def test_a_new_event_keeps_the_old_file_and_does_not_count_old_games_again(home):
    table = Puppet(dice=1)
    standings = counting(table)
    table.start().finish()
    old = standings.boards()
    standings.begin_event()
    assert standings.boards() == Standings().boards() == []
    assert Standings(standings.path.with_name("standings-1.json")).boards() == old
    table.start().finish()
    assert games(standings) == {"Ann": 1, "Bo": 1, "Cy": 1}


@pytest.mark.parametrize(
    ("data", "way_out"),
    [
        (b"", "move it away"),
        (b"\xff{", "move it away"),
        (b'{"version": 1, "scores": []}', "move it away"),
        (b'{"version": 2, "scores": []}', "upgrade"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_kept_while_counting_goes_on(
    tmp_path, data, way_out
):
    path = tmp_path / "standings.json"
    path.write_bytes(data)
    table = Puppet(dice=1)
    standings = counting(table, Standings(path))
    table.start().finish()
    assert str(path) in standings.problem
    assert way_out in standings.problem
    assert path.read_bytes() == data
    path.unlink()
    table.start().finish()
    assert standings.problem is None
    assert games(Standings(path)) == {"Ann": 2, "Bo": 2, "Cy": 2}


def test_a_folder_that_cannot_be_written_is_told(tmp_path):
    (tmp_path / "file").touch()
    table = Puppet(dice=1)
    standings = counting(table, Standings(tmp_path / "file" / "standings.json"))
    table.start().finish()
    assert "cannot be saved" in standings.problem
    assert len(rows(standings)) == 3


def test_a_name_edited_into_the_file_cannot_reach_the_terminal_as_an_escape(tmp_path):
    path = tmp_path / "standings.json"
    path.write_text(json.dumps({"version": 1, "scores": {"shells": {"\x1b[2JAl": {"games": 1}}}}))
    [name] = rows(Standings(path))
    assert name.endswith("Al")
    assert name.isprintable()
