"""`raider-tui tournament` and an entrant's `join`, in the line modes."""

import subprocess

import pytest

from raider_tui.tui.cli import main
from tests.lan import COMMAND, Lan, need_namespaces


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--rounds 0", "from 1 to 20"),
        ("--final 1", "use 2 to 8"),
        ("--start-at 129", "from 4 to 128"),
        ("--minutes nan", "from 0 to 600"),
        ("--break soon", "from 0 to 3600"),
        ("--rule opener=Ann", "leave out the opener rule"),
        ("--game cup --rule ante=60", "nobody could play"),
        ("--resume 0a1b --rounds 5", "leave its settings out"),
        ("--resume --rounds 5", "leave its settings out"),
    ],
)
def test_wrong_usage_opens_nothing(words, told, capsys, home):
    assert main(["tournament", "--json", "--interface", "127.0.0.1", *words.split()]) == 2
    assert told in capsys.readouterr().err
    assert not (home / "tournaments").exists()


class Reader:
    """A command with --plain."""

    def __init__(self, lan, machine, *words):
        self.text = ""
        self.popen = subprocess.Popen(
            lan.machines[machine].command("timeout", "180", *COMMAND, *words, "--plain"),
            env=lan.environment(machine),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def type(self, line):
        print(line, file=self.popen.stdin, flush=True)

    def hears(self, phrase):
        while phrase not in self.text:
            line = self.popen.stdout.readline()
            assert line, self.text
            self.text += line
        self.text = self.text.partition(phrase)[2]


def test_plain_tells_the_organiser_and_an_entrant_what_comes_next(tmp_path):
    need_namespaces()
    with Lan(3, tmp_path) as lan:
        organiser = Reader(lan, 1, "tournament", "--title", "Friday", "--rounds", "1", "--web")
        with organiser.popen:
            organiser.hears("Phones enter at http://10.88.0.1:8047")
            crowd = "import runpy; runpy.run_module('tests.games.phone_crowd', run_name='__main__')"
            lan.python(2, crowd, "http://10.88.0.1:8047", "Bo", "Cy", "Di")
            organiser.hears("Di has entered, which makes 3 entrants.")
            ann = Reader(lan, 3, "join", "--name", "Ann")
            with ann.popen:
                ann.hears("You are in. Round 1 starts when the organiser says")
                ann.type("call")
                ann.hears("You are not at a table just now")
                organiser.hears("Type start for round 1.")
                organiser.type("start")
                ann.hears("at table 1.")
                ann.hears("Your cup")
                organiser.type("result 1: Bo, Ann, Cy = Di")
                organiser.hears("Round 1, table 1 ended: Bo, Ann, ")
                ann.hears("You are 2nd of 4, with 66.7 points. You came 2nd at your table")
                ann.hears("(corrected)")
                ann.hears("You are in the final")
                organiser.type("end")
                ann.hears("Bo is the champion.")
                organiser.hears("raider-tui results")
                organiser.type("quit")
                assert ann.popen.wait(60) == organiser.popen.wait(60) == 0
