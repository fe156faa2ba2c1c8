"""Games that real processes played on loopback, each with a home of its own, read back."""

import json
from random import Random

import pytest
from msgspec import structs

from raider_tui.net.codec import pack, unpack
from raider_tui.net.storage.journal import HEADER, Confirmed, Wrote, framed, read_journal
from raider_tui.net.table import acts
from raider_tui.tui.cli import main
from tests.tui.lines.processes import FAST, LOOPBACK, Running, json_lines

RULES = {
    "raider": ("--rule", "dice=2", "--rule", "rake=10"),
    "cup": ("--game", "cup", "--rule", "window=0", "--rule", "purse=4", "--rule", "rake=10"),
}
PUBLIC = ("table", "hand", "host", "bid", "dice", "purses", "pot", "shown", "winner", "moves")


class Machines:
    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self._monkeypatch, self._capsys = folder, monkeypatch, capsys
        self.players, self.started = {}, []
        self._rng, self._step = Random(1), -1

    def start(self, name, *words):
        self._monkeypatch.setenv("RAIDER_HOME", str(self.folder / name))
        self.players[name] = player = Running(*words, "--json", "--name", name)
        self.started.append(player)
        return player

    def run(self, name, *words, status=0):
        self._monkeypatch.setenv("RAIDER_HOME", str(self.folder / name))
        assert main(words) == status
        return self._capsys.readouterr().out

    def play(self, witness, moves):
        """Make moves as `witness` sees them fall due, and stop with the next one still to make."""
        for made in range(moves + 1):
            state = self._latest(self.players[witness], self._is_due)
            if state["phase"] == "over" or made == moves:
                break
            self._step = state["step"]
            if player := self.players.get(state["turn"]):
                self._move(player)
        return state

    def _is_due(self, state):
        return state["phase"] == "over" or (state["turn"] and state["step"] > self._step)

    def _latest(self, player, wanted):
        states = [line for line in player.lines if line["type"] == "state"]
        if states and wanted(states[-1]):
            return states[-1]
        return player.until(lambda line: line["type"] == "state" and wanted(line))

    def _move(self, player):
        mine = self._latest(player, lambda state: state["step"] == self._step and state["legal"])
        legal = [move for move in mine["legal"] if move != "fold"]
        move = self._rng.choice(legal[:2] + [move for move in legal if move.isalpha()])
        player.send(f"@{self._step} {move.replace('reroll', 'reroll 1 4')}")


@pytest.fixture
def machines(tmp_path, monkeypatch, capsys):
    machines = Machines(tmp_path, monkeypatch, capsys)
    yield machines
    for each in machines.started:
        each.end()


def read_back(machines, name, live):
    """Every command agrees with the `live` lines of the game. Returns what `verify` said."""
    states = {line["seq"]: line for line in live if line["type"] == "state"}
    end = next(state for state in states.values() if state["phase"] == "over")
    game, *_ = json_lines(machines.run(name, "history", "--json"))
    assert (game["table"], game["winners"]) == (end["table"], end["winners"])
    assert game["over"] and not game["partial"]

    transcript = machines.folder / "game.toml"
    transcript.write_text(machines.run(name, "export", game["id"]), encoding="utf-8")
    verdict = json.loads(machines.run(name, "check", str(transcript), "--json"))
    assert all(verdict[key] == end[key] for key in ("winner", "purses", "pot", "rake"))

    replayed = json_lines(machines.run(name, "replay", game["id"], "--json"))
    assert replayed[-1]["seq"] == end["seq"]
    for state in (state for state in replayed if state["seq"] >= min(states)):
        assert [state[key] for key in PUBLIC] == [states[state["seq"]][key] for key in PUBLIC]
    return json.loads(machines.run(name, "verify", game["id"], "--json"))


def forge_a_move(log):
    """Swap in another move, with good checksums. Returns the entry's number."""
    journal = read_journal(log)
    acted = {e.index: unpack(e.signed.act, acts.Act) for e in journal.entries}
    plays = [(index, act) for index, act in acted.items() if isinstance(act, acts.Play)]
    index, play = plays[-1]
    other = next(act.move for _, act in plays if act.move != play.move)
    entries = [
        structs.replace(e, signed=structs.replace(e.signed, act=pack(acts.Play(play.step, other))))
        if e.index == index
        else e
        for e in journal.entries
    ]
    lines = [*map(Wrote, entries), Confirmed(journal.confirmed)]
    log.write_bytes(HEADER + b"".join(map(framed, lines)))
    return index


@pytest.mark.parametrize("game", RULES)
def test_a_solo_game(machines, game):
    ann = machines.start("Ann", "solo", "--bots", "2", "--seed", "2", *FAST, *RULES[game])
    machines.play("Ann", 30)
    ann.send("close")
    assert ann.status() == 0
    assert not read_back(machines, "Ann", ann.lines)["trusted"]


@pytest.mark.parametrize("game", RULES)
def test_three_machines_keep_the_same_game_through_a_killed_host(machines, game):
    words = ("--port", "0", "--start-at", "3", *LOOPBACK, *FAST, *RULES[game])
    ann = machines.start("Ann", "host", *words)
    address = ann.line("invite")["addresses"][0]
    bo, cy = (machines.start(name, "join", address, *LOOPBACK) for name in ("Bo", "Cy"))
    address = bo.line("invite")["addresses"][0]
    machines.play("Bo", 2)
    ann.process.kill()
    cy.until(lambda line: line.get("host") in ("Bo", "Cy"))
    machines.start("Ann", "join", address, *LOOPBACK).line("invite")
    owner = machines.play("Bo", 15)["owner"]
    machines.players[owner].send("close")
    assert [player.status() for player in machines.players.values()] == [0, 0, 0]

    reports = [read_back(machines, name, bo.lines) for name in machines.players]
    assert len({fingerprint for r in reports for fingerprint in r["fingerprints"].values()}) == 1
    assert " is now the host." in machines.run("Cy", "replay", "last", "--plain")

    (log,) = (machines.folder / "Cy").glob("tables/*/log")
    assert f"Entry {forge_a_move(log)} (game " in machines.run("Cy", "verify", "last", status=1)
