import json

import pytest

from raider_tui.tui.cli import main
from tests.tui.lines.processes import json_lines, run

GOOD = '''game = "raider"
seats = ["Zoë", "骰子"]
dice = [2, 1]
moves = """
cast 34 5
Zoë: 1x3
骰子: call
"""
'''
WON = {
    "ok": True,
    "dice": {"Zoë": 2, "骰子": 0},
    "purses": {"Zoë": 2002, "骰子": 1998},
    "pot": 0,
    "rake": 0,
    "turn": None,
    "winner": "Zoë",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.toml").write_text(GOOD, encoding="utf-8")
    (tmp_path / "notepad[1].toml").write_text(GOOD, encoding="utf-16", newline="\r\n")
    (tmp_path / "illegal.txt").write_text(GOOD.replace("1x3", "4x3"), encoding="utf-8")
    (tmp_path / "misspelt.txt").write_text(GOOD.replace("seats", "seets"), encoding="utf-8")


def test_a_line_for_each_file_in_order_and_status_1_if_any_is_wrong(capsys):
    names = ["illegal.txt", "misspelt.txt", "missing", ".", "notepad[1].toml"]
    assert main(["check", *names, "--json"]) == 1
    *wrong, good = json_lines(capsys.readouterr().out)
    assert good == WON
    assert [(line["ok"], line["move"]) for line in wrong] == [(False, 2), *[(False, None)] * 3]
    for line, told in zip(wrong, ["1 to 3", '"seats"', "no such file", "folder"], strict=True):
        assert set(line) == {"ok", "move", "error"} and told in line["error"]


def test_people_get_the_file_the_move_and_a_sentence(capsys):
    assert main(["check", "good.toml", "illegal.txt"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "good.toml: ok. Won by Zoë. Dice: Zoë 2, 骰子 0. Purses: Zoë 2002, 骰子 1998.",
        "illegal.txt, move 2: The count runs from 1 to 3: bid 1x1 to 3x6 or fold.",
    ]


def test_a_pattern_that_the_shell_left_alone(capsys):
    assert main(["check", "--json", "*.toml"]) == 0
    assert json_lines(capsys.readouterr().out) == [WON, WON]


def test_standard_input_and_an_ascii_terminal():
    assert json.loads(run("check", "-", "--json", typed=GOOD).stdout) == WON
    done = run("check", "good.toml", PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and rb"Won by Zo\xeb." in done.stdout
