import json
import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

from raider_tui.tui.cli import main
from raider_tui.tui.commands.parser import build, parse
from tests.tui.lines.processes import DOCS

RELEASED = {
    "host": "--table --game --preset --rule --bots --level --start-at --port --private --spectate "
    "--interface --name --plain --json",
    "join": "--code --spectate --interface --name --plain --json",
    "watch": "--code --behind --web --new-event --no-chat --interface --name --plain --json",
    "solo": "--game --preset --rule --bots --level --seed --name --plain --json",
    "tables": "--json --interface",
    "check": "--json",
    "history": "--json",
    "replay": "--hand --wall --plain --json",
    "verify": "--json",
    "export": "",
    "resume": "--interface --name --plain --json",
    "doctor": "--interface",
}


def flags(parser):
    return set(re.findall(r"--[a-z-]+", parser.format_usage()))


def test_every_released_command_and_flag_is_still_there():
    commands = build()[1]
    for command, released in RELEASED.items():
        assert flags(commands[command]) >= set(released.split())


def test_the_manual_lists_every_command_and_flag():
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    parser, commands = build()
    assert set(re.findall(r"(?m)^\| `raider-tui (\w+)", manual)) == set(commands)
    every = flags(parser).union(*map(flags, commands.values()))
    assert set(re.findall(r"(?m)^\| `(--[a-z-]+)", manual)) == every


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("hots", 'did you mean "host"?'),
        ("--json", "That needs a command"),
        ("--plain", "solo --plain"),
        ("solo --bot 2", "did you mean --bots?"),
        ("solo --port 1", "has no option --port"),
        ("solo --bots", "--bots: expected one argument"),
        ("solo --bots 0", "from 1 to 7"),
        ("solo --bots two", "from 1 to 7"),
        ("solo --level hrad", 'did you mean "hard"?'),
        ("solo --game poker", "choose from raider, cup"),
        ("solo --game cup --preset grist", "choose from standard, high-stakes"),
        ("solo --rule dice", "like dice=3"),
        ("solo --rule dice=9", "from 1 to 6"),
        ("solo --rule wild_one=1", 'did you mean "wild_ones"?'),
        ("solo --rule min_bet=20", "above max_bet"),
        ("solo --rule '\x1b[2J=1'", "no house rule"),
        ("solo --name ' '", "1 to 16 visible characters"),
        ("solo --name 'seventeen letters'", "1 to 16 visible characters"),
        ("solo --plain=yes", "--plain: ignored explicit argument"),
        ("solo", "--plain or --json"),
        ("", "--plain or --json"),
        ("watch", "--plain or --json"),
        ("host --bots 8", "--spectate"),
        ("host --start-at 1", "from 2 to 8"),
        ("host --port 65536", "from 0 to 65535"),
        ("host --interface eth0", "IPv4"),
        ("join The Snug", "quote a name"),
        ("watch --web Snug", "from 0 to 65535"),
        ("watch --seats", "add --web"),
        ("host --web Snug", "from 0 to 65535"),
        ("solo --web", "has no option --web"),
        ("host --name You", "choose another name"),
        ("check", "required: FILE"),
        ("export", "required: GAME"),
        ("replay last --hand x", "use a whole number"),
    ],
)
def test_wrong_usage_is_one_sentence_and_status_2(words, told, capsys):
    assert main(shlex.split(words)) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert told in sentence and sentence.isprintable() and sentence[-1] in ".?"


def test_a_program_is_told_of_wrong_usage_in_json(capsys):
    assert main(["solo", "--json", "--plain"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out) == {"type": "error", "message": err.strip()}
    assert "not allowed with" in err


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--version", f"raider-tui {version('raider-tui')}\n"),
        ("--help", "raider-tui join"),
        ("help join", "--code"),
        ("solo --help", "wild_ones=false"),
    ],
)
def test_help_and_version(words, told, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words.split())
    assert stop.value.code == 0 and told in capsys.readouterr().out


def test_the_web_port_is_optional():
    ports = [parse(["watch", *words]).web for words in ([], ["--web"], ["--web", "0"])]
    assert ports == [None, 8047, 0]


def test_a_fault_of_our_own_is_a_sentence_that_quotes_nothing(monkeypatch, capsys, home):
    def broken(_):
        raise KeyError("a secret")

    monkeypatch.setattr("raider_tui.tui.commands.check.check", broken)
    monkeypatch.delenv("RAIDER_DEBUG", raising=False)
    assert main(["check", "x"]) == 1
    (sentence,) = capsys.readouterr().err.splitlines()
    (crash,) = home.glob("crashes/*")
    assert str(crash) in sentence and "secret" not in sentence + crash.read_text()
    crash.unlink()
    monkeypatch.setenv("RAIDER_DEBUG", "1")
    with pytest.raises(KeyError):
        main(["check", "x"])


def test_reading_the_command_line_loads_nothing_slow():
    code = "import sys, raider_tui.tui.cli as cli; cli.parse(['join']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"textual", "zeroconf", "cryptography", "aiohttp", "asyncio"} & set(loaded)


def test_closed_streams_are_read_as_empty_and_written_to_nowhere(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setenv("RAIDER_DEBUG", "1")
    assert (main(["check", "-"]), main(["history"])) == (1, 0)
    sys.stdin.close()
    sys.stdout.close()


def test_flags_may_come_before_the_command():
    args = parse(["--name", "join", "--json", "join", "Snug"])
    assert (args.command, args.name, args.json, args.target) == ("join", "join", True, "Snug")
