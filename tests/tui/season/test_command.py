import csv
import io
import json
import time

import pytest

from raider_tui.engine.rating import START
from raider_tui.net.event.moderation import moderation_file
from raider_tui.net.season.events import read_events
from raider_tui.tui.cli import main
from raider_tui.tui.present.season import form_line
from tests.net.history.evening import NOON
from tests.net.season.club import WEEK, play
from tests.releases import rooms


@pytest.fixture
def run(capsysbinary):
    def run(*words, status=0):
        assert main(words) == status
        out, run.err = (each.decode() for each in capsysbinary.readouterr())
        return out

    return run


@pytest.fixture
def club():
    return play("Ann", "Bo", "Cy"), play("Bob", "Ann", week=1)


def standings(run, *words):
    line = json.loads(run("season", "--json", *words))
    return [(row["name"], row["games"], row["wins"]) for row in line["standings"]]


def test_an_empty_season_in_every_form(run, home):
    assert "No game counts yet" in run("season")
    assert json.loads(run("season", "--json")) == {
        "type": "season",
        "title": "Season 1",
        "evenings": 0,
        "standings": [],
    }
    assert run("season", "--csv") == "\ufeffplace,name,rating,games,wins,evenings\r\n"
    assert "<h1>Season 1</h1>" in run("season", "--html")
    assert "Season 2 has begun" in run("season", "--new")


def test_the_season_and_one_person(run, club):
    line = json.loads(run("season", "--json"))
    first = line["standings"][0]
    assert line["evenings"] == 2 and first.pop("rating") > START
    assert first == {"place": 1, "name": "Bob", "games": 1, "wins": 1, "evenings": 1}
    assert "2 evenings, 2 games, 4 people.\nBob won last time, on " in run("season")
    ann = run("season", "ANN")
    assert "1 win in 2 games, over 2 evenings" in ann and "Form: 1000 " in ann
    assert f"ahead of Bo and Cy ({club[0].table.id[-7:]}-1)" in ann
    rivals = json.loads(run("season", "ann", "--json"))["head_to_head"]
    assert [tuple(each.values()) for each in rivals] == [
        ("Bo", 1, 0, 0),
        ("Bob", 0, 1, 0),
        ("Cy", 1, 0, 0),
    ]


def test_tonight_does_not_hide_last_times_winner(run, club, monkeypatch):
    monkeypatch.setattr("raider_tui.tui.present.season.time", lambda: NOON + WEEK + 60)
    assert "Ann won last time" in (text := run("season")) and "Bob is top today" in text


def test_two_names_become_one_person_and_part_again(run, club):
    before = standings(run)
    run("season", "--same", "bob=Bo")
    assert sorted(standings(run)) == [("Ann", 2, 1), ("Bo", 2, 1), ("Cy", 1, 0)]
    assert run("season", "Bob").startswith("Bo, Season 1")
    run("season", "--same", "Bob=Bob")
    assert standings(run) == before


def test_the_old_season_is_kept(run, club):
    before, history = standings(run), run("history")
    assert "--number 1" in run("season", "--new", "Spring [b]")
    assert run("season").startswith("Spring [b]\n") and standings(run) == []
    assert standings(run, "--number", "1") == before and run("history") == history
    play("Cy", "Ann", week=(int(time.time()) - NOON) // WEEK + 1)
    assert standings(run) == [("Cy", 1, 1), ("Ann", 1, 0)]


def test_names_stay_text(run):
    names = ["=1+1", "<b>&", "007", "@x;=y"]
    play(*names)
    rows = csv.DictReader(io.StringIO(run("season", "--csv").lstrip("\ufeff")))
    assert [row["name"] for row in rows] == ["'=1+1", "<b>&", "'007", "'@x;'=y"]
    assert "'007" in run("season", "=1+1", "--csv")
    for page in (run("season", "--html"), run("season", "<b>&", "--html")):
        assert "<b>" not in page and "&lt;b&gt;&amp;" in page
    run("season", "--same", "=1+1=Two")
    assert standings(run)[0] == ("Two", 1, 1)


def test_a_name_that_the_big_screen_hides_stays_hidden(run, club):
    file = moderation_file()
    with file.editing():
        file.content.moderation = file.content.moderation.renamed("Bob", "Player 1")
    assert "Bob" not in run("season") + run("season", "Ann") + run("season", "Player 1")


def test_damage_is_named_beside_the_rest(run, club):
    club[1].log.write_bytes(b"rubbish")
    assert len(standings(run)) == 3 and str(club[1].log) in run.err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["Anm"], 1, 'did you mean "Ann"?'),
        ([""], 1, "has no rated game"),
        (["--same", "Ann"], 2, "give two names"),
        (["--same", "=Ann"], 2, "give two names"),
        (["--same", "Zed=Ann"], 1, '"Zed" has no rated game'),
        (["--same", "Ann=" + "x" * 99], 1, "A name needs"),
        (["--new", "\x1b"], 2, "visible characters"),
        (["Ann", "--new"], 2, "go by themselves"),
        (["--number", "2"], 1, "the latest is 1"),
        (["--csv", "--json"], 2, "not allowed"),
    ],
)
def test_bad_input_changes_nothing(run, club, home, words, status, message):
    run("season", *words, status=status)
    assert message in run.err and not (home / "seasons.json").exists()


def test_a_line_of_form_ends_at_the_latest_rating_and_fits():
    assert form_line([1000, 1100, 900], 9) == "▃▆▁"
    assert form_line(range(1000, 2000), 6) == "▁▂▃▄▅▆"
    assert form_line([1000, 1001], 8) == "▃▄"


def test_history_is_by_evening_and_midnight_does_not_end_one(run):
    night = time.mktime((2026, 5, 28, 23, 30, 0, 0, 0, -1))
    for hours in (0, 2, 20):
        play("Ann", "Bo", week=(night + 3600 * hours - NOON) / WEEK)
    days = [line for line in run("history").splitlines() if "May 2026" in line]
    assert days == [
        "Thursday 28 May 2026: 2 games, 2 people",
        "Friday 29 May 2026: 1 game, 2 people",
    ]


@pytest.mark.parametrize("room", [room for room in rooms.ROOMS if "tournament" in room])
def test_history_names_an_evenings_event_and_its_winner(run, room, home):
    rooms.install(room, "organiser", home)
    [event], _ = read_events()
    won = f", won by {event.winners[0]}" if event.winners else ""
    assert f" people. {event.title}{won}\n" in run("history")
