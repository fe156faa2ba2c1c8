import os
import re
import signal
import socket
import subprocess
import sys

import pytest

from .processes import COMMAND, DOCS, FAST, LOOPBACK, PATIENCE, json_lines, run

SOLO = ("solo", "--json", "--name", "Ann", "--bots", "1", "--seed", "1", "--rule", "opener=Ann")

# Released. Add to these, and never take away.
RELEASED = {
    "state": """type seq table game phase hand host you turn bid cup dice purses pot rake legal
        shown winner name step seconds_left window link table_name owner closed number money rules
        seats members playing moves caller outcome winners last_hand call_price dice_in_play bet
        holder dealer lap rerolled palifico petition cheat phones absent awaited waiting_for_room
        unchecked line minutes minutes_left""",
    "error": "type message",
    "notice": "type message",
    "invite": "type addresses code",
    "chat": "type seq seat text",
    "standings": "type standings transfers winners awards",
    "answer": "type topic lines",
    "table": "type table name game phase host people seats free private address addresses rules",
    "behind": "type table hand bids",
    "give_back": "type name url",
    "guess": "type right guesses so_far",
    "guessers": "type best",
    "remote": "type name url",
    "web": "type url",
    "seat_request": "type phone name text",
    "event": "type standings",
}


def assert_released(lines):
    for line in lines:
        assert set(line) == set(RELEASED[line["type"]].split())


def test_the_manual_describes_every_released_key():
    manual = (DOCS / "json.md").read_text(encoding="utf-8")
    rows = dict(
        re.findall(r"(?m)^\| `(\w+)` \| (.*) \|$", manual.split("## At a table")[1].split("##")[0])
    )
    assert set(rows) - {"type"} == set(RELEASED)
    for kind in RELEASED.keys() - {"state"}:
        assert re.findall(r"`(\w+)`", rows[kind].split("|")[0]) == RELEASED[kind].split()[1:]
    keys = re.findall(r"(?m)^\| `(\w+)` \|", manual.split("## The state line")[1].split("##")[0])
    assert keys == RELEASED["state"].split()


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_a_script_is_played_in_order_and_every_line_has_its_released_keys(game):
    script = "1x2\nsay hello\nnonsense\ncall\nhelp\nlast hand\nclose\n"
    done = run(*SOLO, *FAST, "--game", game, typed=script)
    lines = json_lines(done.stdout)
    assert (done.returncode, done.stderr) == (0, b"")
    assert_released(lines)
    states = json_lines(done.stdout, "state")
    seqs = [state["seq"] for state in states]
    assert list(dict.fromkeys(seqs)) == list(range(seqs[0], seqs[-1] + 1))
    assert {"seat": "Ann", "count": 1, "face": 2} in [state["bid"] for state in states]
    assert [line["text"] for line in json_lines(done.stdout, "chat")] == ["hello"]
    assert len(json_lines(done.stdout, "error")) == 1
    assert len({sum(s["purses"].values()) + s["pot"] + s["rake"] for s in states}) == 1
    assert all(s["turn"] is None for s in states if s["phase"] != "bidding")
    reveal = next(state for state in states if state["phase"] == "reveal")
    assert reveal["caller"] == "Ann" and reveal["shown"] and reveal["legal"] == []
    assert set(reveal["outcome"]) == {"how", "true", "found", "winner", "losers", "won", "penalty"}
    assert reveal["members"]["Ann"] == {"role": "seated", "presence": "here", "bot": None}
    assert reveal["moves"][0] == {"seat": "Ann", "move": "1x2"}
    assert states[-1]["closed"] and states[-1]["phase"] == "over"
    assert set(lines[-1]["standings"][0]) == {
        "money",
        "name",
        "purse",
        "net",
        "games",
        "wins",
        "points",
        "place",
    }
    assert set(lines[-1]["transfers"][0]) == {"money", "payer", "payee", "amount"}


def test_a_refused_move_changes_nothing_and_says_what_is_legal(start):
    ann = start(*SOLO, "--rule", "pause=0.4")
    turn = ann.line("state", turn="Ann")
    assert turn["legal"][:2] == ["1x1", "1x2"] and turn["legal"][-2:] == ["12x6", "fold"]
    assert turn["rules"]["clock"] == 0 and turn["seconds_left"] is None
    for typed, told in [
        ("call", "bid 1x1 to 12x6 or fold"),
        ("13x2", "bid 1x1 to 12x6 or fold"),
        ("3x7", "faces 1 to 6"),
        ("1x2 bet 99", "1 to 10"),
        ("take", "bid 1x1 to 12x6 or fold"),
        ("\x1b[2J", "You may bid 1x1 to 12x6 or fold"),
        ("x" * 100_000, "is not a move"),
        (f"@{turn['step'] - 1} 1x2", "moved on"),
    ]:
        ann.send(typed)
        line = ann.until(lambda _: True)
        assert line["type"] == "error" and told in line["message"]
        assert "\x1b" not in line["message"]
    ann.send("table")
    assert ann.line("state") == turn
    ann.send("quit")
    assert ann.status() == 0


def test_a_move_sent_twice_does_not_land_on_the_next_turn(start):
    ann = start(*SOLO, *FAST)
    ann.line("state", turn="Ann")
    ann.send("1x1\nfold")
    assert "moved on" in ann.line("error")["message"]
    ann.send("table")
    assert ann.line("state")["dice"]["Ann"] == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_input_as_windows_writes_it(encoding):
    typed = "say Zoë\r\nsay no newline".encode(encoding)
    done = run(*SOLO, typed=typed, PYTHONIOENCODING="cp1252")
    assert done.stdout.isascii()
    assert [line["text"] for line in json_lines(done.stdout, "chat")] == ["Zoë", "no newline"]


def test_odd_names_and_chat_stay_text_for_players_and_spectators(host, start):
    bob, address, _ = host("--table", "\x1b]0;x\x07骰子", "--rule", "opener=骰子", name="[/]Bob")
    guest = start("join", address, "--json", "--name", "\u202e骰子\x1b", *LOOPBACK)
    wall = start("watch", address, "--json", "--web", "0", *LOOPBACK)
    quiet = start("watch", address, "--plain", "--no-chat", *LOOPBACK)
    assert guest.line("state")["table_name"] == "]0;x骰子"
    assert wall.line("web")["url"].startswith("http://127.0.0.1:")
    quiet.sentence("[/]Bob")
    bob.send("say \x1b[31mZoë")
    assert guest.line("chat")["text"] == wall.line("chat")["text"] == "[31mZoë"
    bob.send("start")
    mine, seen = guest.line("state", turn="骰子"), wall.line("state", turn="骰子")
    assert len(mine["cup"]) == 6 and mine["seq"] == seen["seq"]
    assert (seen["you"], seen["cup"], seen["legal"]) == (None, None, [])
    wall.send("1x2\nstandings")
    assert "only watch" in wall.line("error")["message"]
    wall.line("event")
    bob.send("1x2")
    assert "骰子's turn" in bob.line("error")["message"]
    guest.send("fold")
    quiet.sentence("骰子 folds")
    assert not any("Zoë" in line or "\x1b" in line for line in quiet.lines)
    bob.send("close")
    assert bob.status() == guest.status() == 0
    wall.send("quit")
    assert wall.status() == 0
    assert_released(bob.lines + guest.lines + wall.lines)


def test_behind_marks_each_bid_once_the_cups_are_open_and_not_before(host, start):
    ann, address, _ = host("--rule", "opener=Ann", "--rule", "open_cups=on", "--start-at", "2")
    wall = start("watch", address, "--json", "--behind", *LOOPBACK)
    reader = start("watch", address, "--plain", "--behind", *LOOPBACK)
    wall.line("state")
    reader.sentence("Seated: Ann")
    bo = start("join", address, "--json", "--name", "Bo", *LOOPBACK)
    anns = ann.line("state", turn="Ann")["cup"]
    ann.send(f"1x{anns[0]}")
    bos = bo.line("state", turn="Bo")["cup"]
    lie = f"12x{anns[0] % 6 + 1}"
    bo.send(lie)
    assert wall.line("state", bid={"seat": "Bo", "count": 12, "face": int(lie[-1])})
    assert all(line["type"] == "state" and not line["shown"] for line in wall.lines)
    ann.line("state", turn="Ann")
    ann.send("fold")
    assert wall.line("behind")["bids"] == [
        {"seat": "Ann", "move": f"1x{anns[0]}", "cup": anns, "verdict": "truth"},
        {"seat": "Bo", "move": lie, "cup": bos, "verdict": "bluff"},
    ]
    assert_released(wall.lines)
    assert reader.sentence("a bluff.").startswith(f"Bo held {' '.join(map(str, bos))} and bid 12")


def refusal(*words):
    done = run(*words, "--json", *LOOPBACK)
    (line,) = json_lines(done.stdout)
    assert done.returncode == 1 and line["type"] == "error"
    assert done.stderr.decode().splitlines() == [line["message"]]
    return line["message"]


def test_a_taken_name_and_a_port_in_use(host, tmp_path, monkeypatch):
    ann, address, _ = host("--bots", "6", "--table", "Snug")
    monkeypatch.setenv("RAIDER_HOME", str(tmp_path / "another machine"))
    assert "--name" in refusal("join", address, "--name", "ann")
    ann.send("add bot hard")
    ann.until(lambda line: len(line.get("seats", ())) == 8)
    port = address.split(":")[1]
    assert port in refusal("host", "--name", "Bo", "--port", port)
    found = json_lines(run("tables", "--json", *LOOPBACK).stdout)
    assert_released(found)
    assert [(t["name"], t["free"]) for t in found if t["address"] == address] == [("Snug", 0)]


@pytest.mark.parametrize("command", ["join", "watch"])
def test_an_unreachable_address(command):
    with socket.socket() as silent:  # bound, so that nothing else has the port
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert address in refusal(command, address, "--name", "Bo")


def test_someone_without_a_seat_is_a_spectator_until_they_sit(host):
    ann, _, _ = host("--spectate")
    assert (ann.lines[0]["you"], ann.lines[0]["name"], ann.lines[0]["seats"]) == (None, "Ann", [])
    ann.send("sit")
    assert ann.line("state", you="Ann")["seats"] == ["Ann"]


def test_being_removed_is_a_failure_that_says_so(host, start):
    ann, address, _ = host()
    bo = start("join", address, "--json", "--name", "Bo", *LOOPBACK)
    bo.line("state")
    ann.send("remove bo")
    assert bo.status() == 1 and "removed you" in bo.lines[-1]["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be sent these there")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_table_properly(host, start, number):
    ann, address, _ = host()
    bo = start("join", address, "--json", "--name", "Bo", *LOOPBACK)
    bo.line("state")
    ann.process.send_signal(number)
    assert ann.status() == 0 and ann.process.stderr.read() == ""
    assert bo.line("state", host="Bo", owner="Bo")["seats"] == ["Bo"]


def test_a_closed_pipe_ends_it_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, *SOLO], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.stdout.close()
        os.write(process.stdin.fileno(), b"table\n")
        assert process.wait(PATIENCE) == 0 and process.stderr.read() == b""


def test_a_reader_that_stops_does_not_hold_up_the_table(start):
    words = ["host", "--json", "--name", "Ann", "--port", "0", *LOOPBACK]
    with subprocess.Popen([*COMMAND, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ann:
        try:
            ann.stdout.readline()
            (invite,) = json_lines(ann.stdout.readline())
            os.write(ann.stdin.fileno(), b"table\n" * 500)  # far more than a pipe holds
            bo = start("join", invite["addresses"][0], "--json", "--name", "Bo", *LOOPBACK)
            assert bo.line("state")["seats"] == ["Ann", "Bo"]
        finally:
            ann.kill()


def test_resume_gives_the_same_cup_back():
    left = json_lines(run(*SOLO, *FAST, typed="call\n").stdout, "state")[-1]
    (game,) = json_lines(run("history", "--json").stdout, "game")
    back = json_lines(run("resume", game["id"], "--json", "--name", "Ann").stdout, "state")[0]
    assert len(left["cup"]) == 6
    assert (back["table"], back["cup"]) == (left["table"], left["cup"])


def test_a_join_that_fits_several_tables_lists_them(host):
    name = f"Twin {os.getpid()}"  # other tests may have tables on loopback too
    addresses = {host("--table", name, name=owner)[1] for owner in ("Ann", "Cy")}
    done = run("join", name, "--json", "--name", "Bo", *LOOPBACK)
    *tables, error = lines = json_lines(done.stdout)
    assert done.returncode == 1 and "several tables" in error["message"]
    assert {table["address"] for table in tables} == addresses
    assert_released(lines)


def test_minutes_choose_the_dice_and_no_rule_for_them_is_silently_overruled():
    typed = "cancel\nrules dice=1\nminutes 0\nrules dice=1\n"
    words = ("solo", "--json", "--name", "Ann", "--minutes", "12", "--rule", "opener=Ann")
    lines = json_lines(run(*words, typed=typed).stdout)
    states = [line for line in lines if line["type"] == "state"]
    assert (states[0]["rules"]["dice"], states[0]["minutes_left"]) == (4, 12)
    assert ["minutes 0" in line["message"] for line in lines if line["type"] == "error"] == [True]
    assert (states[-1]["rules"]["dice"], states[-1]["minutes"]) == (1, None)
    for more in (("--rule", "dice=2"), ("--minutes", "0"), ("--minutes", "601")):
        done = run(*words, *more)
        assert done.returncode == 2 and b"--minutes" in done.stderr
