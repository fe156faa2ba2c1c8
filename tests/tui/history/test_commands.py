import json
import re

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.table import acts
from raider_tui.tui.cli import main
from tests.net.history.evening import NAMES, Evening
from tests.net.history.keeping import keep


@pytest.fixture
def evening():
    rules = make_rules("raider", changes={"dice": 2})
    evening = Evening(1, rules, NAMES[:5]).play_game(hands=3)
    evening.log, evening.id = keep(evening), f"{evening.table.id[-7:]}-1"
    return evening


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        return capsys.readouterr()

    return run


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def damage(log):
    data = bytearray(log.read_bytes())
    data[len(data) // 2] ^= 1
    log.write_bytes(data)


def test_an_empty_history_says_so(run):
    assert "No game is stored yet" in run("history").out
    assert run("history", "--json").out == ""


def test_history_lists_the_game_and_every_player(run, evening):
    heading, _, day, row, _, _, *records = run("history").out.splitlines()
    assert re.fullmatch(r"\w+day 2[89] May 2026: 1 game, 5 people", day)
    assert heading.split() == ["ID", "DATE", "TABLE", "GAME", "WINNER", "PLAYERS"]
    game = evening.table.game
    assert re.split(" {2,}", row)[2:] == [
        "The Blacktop",
        "raider",
        ", ".join(game.winners),
        ", ".join(game.seats),
    ]
    assert row.startswith(evening.id)
    assert {re.split(" {2,}", record)[0] for record in records} == set(NAMES[:5])


def test_the_json_lines_of_history(run, evening):
    game, record, *_ = lines(run("history", "--json").out)
    tally = ["games", "wins", "bluffs", "bluffs_held", "calls", "calls_right"]
    played = evening.table.game
    assert list(game.pop("records")["Ann"]) == tally
    assert game == {
        "type": "game",
        "id": evening.id,
        "date": "2026-05-28T20:26:50+00:00",
        "table": evening.table.id,
        "table_name": "The Blacktop",
        "number": 1,
        "game": "raider",
        "players": list(played.seats),
        "bots": [],
        "hands": 3,
        "over": True,
        "winner": played.winner,
        "winners": list(played.winners),
        "partial": False,
        "forked": False,
    }
    assert list(record) == ["type", "name", "bot", *tally]


def test_a_hosts_wild_calendar_breaks_nothing(run):
    keep(Evening(1, make_rules("cup"), time=2**53 - 100).play_game(hands=1))
    assert "unknown" in run("history").out
    assert lines(run("history", "--json").out)[0]["date"] is None
    assert "moves" in run("export", "last").out


def test_damage_is_named_beside_what_is_left(run, evening):
    damage(evening.log)
    for words in (["history"], ["export", "last"], ["replay", "last", "--plain"]):
        out, err = run(*words)
        assert evening.id in out and f"{evening.log} is damaged" in err
    last = lines(run("history", "--json").out)[-1]
    assert (last["type"], last["log"]) == ("damage", str(evening.log))


def test_check_accepts_what_export_prints(run, evening, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(run("export", evening.id).out, encoding="utf-8")
    (verdict,) = lines(run("check", str(path), "--json").out)
    game = evening.table.game
    assert (verdict["winner"], verdict["purses"]) == (game.winner, game.purses)


def test_verify_passes_and_then_names_the_entry(run, evening):
    assert f"Entries 1 to {len(evening.records)} are sound: " in run("verify", "last").out
    assert " are sound: " in run("verify", str(evening.log.parent)).out
    damage(evening.log)
    (report,) = lines(run("verify", str(evening.log), "--json", status=1).out)
    assert list(report) == [
        *("ok", "log", "table", "first", "last", "entries", "signatures", "commitments", "moves"),
        *("unconfirmed", "torn", "fingerprints", "trusted", "caught", "fault", "error", "cheat"),
    ]
    assert list(report["fault"]) == ["entry", "problem", "game", "hand"] and not report["ok"]
    named = f"Entry {report['fault']['entry']} (game {evening.id}, hand 2) was tampered with"
    assert named in run("verify", evening.id, status=1).out


def test_verify_says_what_it_took_on_trust(run, evening):
    one, two = [r.seq for r in evening.records if isinstance(r.act, acts.Checkpoint)][1:3]
    keep(evening, evening.entries[one - 1 : one + 2] + evening.entries[two - 1 :])
    out = run("verify", "last").out
    assert "part of the log was taken on trust" in out
    assert f"The log starts at a checkpoint, entry {one}" in out
    assert f"Entries {one + 3} to {two - 1} are not in the log" in out
    assert "Part of the game is not stored here" in run("replay", "last", "--plain").out


def test_a_plain_replay_tells_every_move(run, evening):
    out = run("replay", "last", "--plain").out
    moves = [record for record in evening.records if isinstance(record.act, acts.Play)]
    assert len(re.findall(r" (bids|calls .* raider|folds)", out)) == len(moves)
    assert re.search("wins the game|is shared by", out.splitlines()[-1])
    late = run("replay", "last", "--plain", "--hand", "2").out
    assert "Hand 1" not in late and late.endswith(out[out.index("Hand 2") :])


def test_a_json_replay_is_a_spectators_state_lines(run, evening):
    states = lines(run("replay", "last", "--json").out)
    assert [state["seq"] for state in states] == [
        *range(states[0]["seq"], len(evening.records) + 1)
    ]
    assert {(state["you"], state["cup"]) for state in states} == {(None, None)}
    assert (states[0]["hand"], states[-1]["winner"]) == (0, evening.table.game.winner)


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["export", "zz"], 1, 'No stored game is "zz"'),
        (["verify", "no/such"], 1, "There is no log"),
        (["verify", "~nobody-at-all/log"], 1, "There is no log"),
        (["replay", "\x1b[2J"], 1, 'No stored game is "[2J"'),
        (["replay", "last", "--plain", "--hand", "9"], 1, "choose from 1 to 3"),
        (["replay", "last"], 2, "needs a terminal"),
        (["replay", "last", "--wall", "--json"], 2, "--wall"),
        (["export"], 2, "GAME"),
    ],
)
def test_errors_are_one_sentence(run, evening, words, status, says):
    (line,) = run(*words, status=status).err.splitlines()
    assert says in line
