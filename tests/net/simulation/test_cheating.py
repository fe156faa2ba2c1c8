"""The quick set of games with a cheat in them, and proof that they notice a planted fault."""

import math

import pytest

from raider_tui.net.protocol import following, statements, timekeeper, vault, witness
from raider_tui.net.protocol.log import start_from
from raider_tui.net.table import terms

from .cheating import run_cheating

RARE = (
    45,  # two stories, and nobody has a secret to release
    1502,  # the new host's log is shorter than the old one's
    4007,  # one machine leaves over a forgery before the proof reaches it
)


@pytest.mark.parametrize("seed", [*range(36), *RARE])
def test_a_cheat_gains_nothing(seed):
    assert run_cheating(seed)


def jump_to_any_checkpoint(monkeypatch):
    def start_at(self, entry, gap):
        self._replica.start_at(start_from(entry))

    monkeypatch.setattr(following.Following, "_start_at", start_at)


def compare_nothing(monkeypatch):
    monkeypatch.setattr(witness.Witness, "examine", lambda *_: None)


def keep_no_time(monkeypatch):
    monkeypatch.setattr(timekeeper.Timekeeper, "earliest", lambda *_: -math.inf)


def take_any_secret(monkeypatch):
    monkeypatch.setattr(vault.Vault, "adopt", lambda self, _, offered: self.add(offered))


def believe_any_proof(monkeypatch):
    monkeypatch.setattr(statements.Proof, "holds", lambda self, _: self.offence is not None)


def blame_nobody(monkeypatch):
    def without_bots_cups(table, real=terms.without_bots_cups):
        return real(table).but(benched=())

    monkeypatch.setattr("raider_tui.net.table.clock.without_bots_cups", without_bots_cups)


FAULTS = {
    jump_to_any_checkpoint: "continues no log|against the rules",
    compare_nothing: "two stories were told",
    keep_no_time: "early",
    take_any_secret: "chose an honest machine's secret",
    believe_any_proof: "an honest machine was named",
    blame_nobody: "rolled again for free",
}
# Chance seldom picks these at the right moment.
TRICKS = {blame_nobody: "lose_the_bots_cups", jump_to_any_checkpoint: "serve_a_checkpoint"}


@pytest.mark.parametrize("plant", FAULTS)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=FAULTS[plant]):
        for seed in range(400):
            run_cheating(seed, TRICKS.get(plant))
