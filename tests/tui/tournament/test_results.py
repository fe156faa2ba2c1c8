"""`raider-tui results`, on the stored sample of a tournament."""

import csv
import io
import json
import os
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from raider_tui.net.event.moderation import stored_moderation
from raider_tui.net.event.standings import Standings
from raider_tui.tui.cli import main
from raider_tui.tui.tournament.results import Results, Sheet, as_csv, as_html
from tests.net.event.tournament.test_store import SAMPLE, kept


@pytest.fixture
def results(home, capsysbinary):
    (home / "tournaments").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "tournaments")

    def results(*flags):
        assert main(["results", *flags]) == 0
        return capsysbinary.readouterr().out

    return results


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text)


def with_names(*names):
    sheet = Sheet("Standings", ("place", "name"), [(-1, name) for name in names])
    return Results(names[0], names, [sheet], sheet, [])


def test_csv_keeps_accents_and_runs_no_formula(results):
    data = results("--csv")
    assert data.startswith(b"\xef\xbb\xbfplace,name,points,")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["place"], row["name"], row["points"]) for row in rows[:3]] == [
        ("1", "Zoë", "100"),
        ("2", "'=1+1", "50"),
        ("3", "Ed, Jr", "50"),
    ]
    assert len(rows) == 6 and rows[0]["final"] == "1"
    assert "00112233445566778899" in rows[0]["fingerprints"]
    assert rows[0]["corrections"] == "round 1: corrected"


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_starts_a_formula_whatever_the_list_separator(separator):
    data = as_csv(with_names("+1", "-A1", "@SUM(A1)", "＝1", "x;=1+1", 'x;"=1', "a-b"))
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert not [cell for row in rows for cell in row[1:] if cell[:1] in tuple("=+-@＝")]
    assert b"\n-1,a-b\r\n" in data, "numbers and harmless names are left alone"


def test_a_name_that_reads_as_a_number_or_a_date_stays_text():
    values, words = ["007", "1/2", "1e5", "12:30", "(5)", "$5", "True"], ["R2D2", "4 Aces", "e"]
    rows = list(csv.reader(io.StringIO(as_csv(with_names(*values, *words)).decode())))
    assert [row[1] for row in rows[1:]] == [*(f"'{name}" for name in values), *words]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_keeps_each_name_as_text(tmp_path):
    names = ["Zoë", "骰子 🎲", "Ed, Jr", 'a "b"', "=1+1", "@SUM(A1)", "-1", "007", "2026-01-02"]
    (tmp_path / "results.csv").write_bytes(as_csv(with_names(*names)))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    commas = "--infilter=CSV:44,34"  # and no character set, so the byte order mark decides
    command = ["soffice", profile, "--headless", commas, "--convert-to", "fods", "results.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    sheet = ElementTree.parse(tmp_path / "results.fods")
    cells = [row[1] for row in sheet.findall(".//{*}table-row")[1:]]
    assert ["".join(cell.itertext()).strip().removeprefix("'") for cell in cells] == names
    assert {value for cell in cells for value in cell.attrib.values()} == {"string"}


def test_json_is_the_tournament_line_with_fingerprints_and_corrections(results):
    line = json.loads(results("--json"))
    assert (line["type"], line["phase"], line["round"]) == ("tournament", "over", 2)
    assert line["champion"] == "Zoë"
    assert line["standings"][0] == {
        "place": 1,
        "name": "Zoë",
        "points": 100,
        "wins": 1,
        "rivals": 25,
        "certain": 0,
    }
    assert line["tables"][0]["places"] == {"Zoë": 1, "Ann": 2, "Bo": 3}
    assert line["tables"][2]["fingerprint"] == "aabbccddeeff00112233"
    assert line["corrections"][0] == {
        "round": 1,
        "table": 1,
        "change": "corrected",
        "before": "Ann, Bo, Zoë",
        "after": "Zoë, Ann, Bo",
    }


def test_the_page_and_the_text_hold_it_all(results):
    page, text = Page(results("--html")).texts, results().decode()
    for part in (
        "Zoë is the champion.",
        "=1+1",
        "aabbccddeeff00112233",
        "Zoë, Ann, Bo",
        "replayed",
    ):
        assert part in page and part in text
    assert "Rude" not in text and "ABC234" not in text


def test_names_stay_text_on_the_page():
    page = Page(as_html(with_names("<script>x", "</title><b>")))
    assert not page.tags & {"script", "b"} and "<script>x" in page.texts


def test_with_nothing_stored_it_says_where_to_ask(capsys):
    assert main(["results", "--csv"]) == 1
    assert "has no results" in capsys.readouterr().err


def test_with_no_tournament_it_prints_the_events_standings(home, capsysbinary):
    home.mkdir()
    shutil.copy(SAMPLE.parents[2] / "samples" / "standings-v1.json", home / "standings.json")
    rows_kept = [row for board in Standings().boards(stored_moderation()) for row in board.rows]
    assert main(["results", "--csv"]) == 0
    head, *rows = csv.reader(io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig")))
    assert head[:3] == ["place", "name", "points"] and rows_kept
    assert [row[:3] for row in rows] == [[str(r.place), r.name, str(r.points)] for r in rows_kept]


def test_every_form_marks_a_result_that_was_not_played_out(results):
    note = "Not played out: round 1, table 2 (stopped early) and round 1, table 1 (corrected)."
    assert note in results().decode() and note in Page(results("--html")).texts
    rows = list(csv.DictReader(io.StringIO(results("--csv").decode("utf-8-sig"))))
    assert [row["not played out"] for row in rows[:2]] == [
        "round 1: corrected",
        "round 1: stopped early",
    ]
    tables = json.loads(results("--json"))["tables"]
    assert [table["ending"] for table in tables] == ["corrected", "stopped", "played"]


def test_every_tournament_is_listed_and_can_be_named(results, home):
    older, damaged = kept(1, 30, "round"), home / "tournaments" / "bad.log"
    damaged.write_text("rubbish")
    os.utime(damaged, (0, 0))
    lines = [json.loads(line) for line in results("--list", "--json").splitlines()]
    assert [(line["id"], line["phase"], line["champion"]) for line in lines] == [
        ("v1", "over", "Zoë"),
        (older, "round", None),
        ("bad", None, None),
    ]
    for form in ([], ["--csv"], ["--html"]):
        text = results("--list", *form).decode()
        assert older in text and "Zoë is the champion." in text and "move the file away" in text
    assert json.loads(results(older[:3], "--json"))["id"] == older
    assert json.loads(results("--json"))["title"] == "Friday"
    assert (main(["results", "9"]), main(["results", older, "--list"])) == (1, 2)
