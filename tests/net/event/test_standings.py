"""A screen's standings over many tables, and their file."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.event.standings import RankingRow, Standings
from raider_tui.net.table import acts
from raider_tui.net.table.state import Account, Member
from tests.tui.wall.puppet import Puppet

from .counting import catch_up, counting, games, rows

SAMPLE = Path(__file__).parent / "samples" / "standings-v1.json"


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
    assert cup.rows[0] == RankingRow(1, "ed", 1, 2, {"gold": 3, "copper": -80}, points=100)
    assert cup.rows[1].winnings == "-3 gold, +80 copper"


def test_a_version_1_file_goes_on_from_the_games_that_it_had_counted(tmp_path):
    path, table = tmp_path / "standings.json", Puppet(dice=1).start().finish().start().finish()
    path.write_text(SAMPLE.read_text().replace("29de0a01fdff5f90fd42", table.table.id))
    counting(table, Standings(path))
    assert json.loads(path.read_text())["version"] == 2
    assert games(Standings(path)) == {"Ann": 4, "Bo": 4, "Cy": 3, "Zoë": 3, "Di": 1}
    assert rows(Standings(path), "cup") == rows(Standings(SAMPLE), "cup")


def test_a_version_2_file_reads_as_it_was_written():
    path = SAMPLE.with_name("standings-v2.json")
    assert list(rows(Standings(path)).values()) == [
        RankingRow(1, "Ann", 2, 3, {"shells": 40}, points=250),
        RankingRow(2, "Bo", 1, 3, {"shells": -7}, points=133),
    ]
    assert list(rows(Standings(path, code="k7q-2mx"))) == ["Ann", "Bo", "Secret"]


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
    table.start().moves("5x6", "call").cast().moves("5x6", "call").cast()
    table.moves("5x6", "call").cast().moves("5x6", "call").cast()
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
    catch_up(first, table)
    assert first.counted_up_to(table.table.id) == table.view.seq
    assert Standings().boards() == first.boards() != []
    table.start().finish().start().finish()
    again = Standings()
    assert catch_up(again, table) == 2
    assert catch_up(again, table) == 0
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
    catch_up(standings, table)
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


def test_the_runner_up_ranks_above_someone_who_folded_out_first_and_kept_his_purse():
    table = Puppet(dice=1, opener="Cy", min_bet=10)
    standings = counting(table)
    table.start().moves("fold", "3x6", "call")
    assert [(row.place, row.name, row.points) for row in rows(standings).values()] == [
        (1, "Bo", 100),
        (2, "Ann", 50),
        (3, "Cy", 0),
    ]
    assert rows(standings)["Cy"].net["shells"] > rows(standings)["Ann"].net["shells"]


def test_a_game_that_goes_on_at_both_sides_of_a_fork_counts_once():
    table = Puppet(dice=2).start().moves("1x2", "1x3")
    standings, child = counting(table), Puppet()
    child.recent.clear()
    child.begin_at(table.table)
    counting(child.fork(absent=["Cy"]).finish(), standings)
    table.finish()
    assert games(standings) == {"Ann": 1, "Bo": 1, "Cy": 1}
    assert sum(row.wins for row in rows(standings).values()) == 1


def test_a_checkpoint_neither_invents_nor_erases_wins():
    table = Puppet(names=("Ann", "Bo"), dice=1).start().finish()
    standings = counting(table)
    before, champion = standings.boards(), table.game.winner
    for table_id, number, name, won in (
        ("e" * 20, 1, "Zed", 999),
        ("f" * 20, 1, champion, 1),
        ("f" * 20, 2, champion, 0),
        (table.table.id, 2, champion, 0),
    ):
        members = {**table.table.members, name: Member(name, b"k" * 32)}
        accounts = {"shells": {name: Account(1, 1, won, won)}}
        table.begin_at(
            table.table.but(id=table_id, number=number, members=members, accounts=accounts)
        )
    assert standings.boards() == before != []


def test_a_table_that_is_left_out_stops_counting_until_it_is_let_back():
    one, other = Puppet(dice=1), Puppet(names=("Bo", "Di"), seed=2, dice=1)
    standings = counting(other, counting(one))
    one.start().finish()
    alone = standings.boards()
    other.start().finish()
    assert standings.boards(Moderation().leaving_out(other.table.id)) == alone
    assert games(standings) == {"Ann": 1, "Bo": 2, "Cy": 1, "Di": 1}


def test_a_private_game_is_shown_only_to_a_screen_with_its_code():
    table = Puppet(dice=1)
    table.begin_at(table.table.but(private=True))
    counting(table.start().finish(), Standings(code="K7Q2MX"))
    assert len(rows(Standings(code="k7q 2mx"))) == 3
    for other in (Standings(), Standings(code="AAAAAA")):
        assert (other.boards(), other.tables()) == ([], {})


@pytest.mark.parametrize(
    ("data", "way_out"),
    [
        (b"", "move it away"),
        (b"\xff{", "move it away"),
        (b'{"version": 1, "scores": []}', "move it away"),
        (b'{"version": 3, "scores": []}', "upgrade"),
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
